#pragma once

#include "model/formats/Fields.h"
#include "model/formats/Placer.h"
#include "model/formats/VcfLines.h"

namespace fitcanyon {

/// The records of a VCF or BCF, placed on a genome. INFO keys need not be declared.
class VcfReader {
public:
    VcfReader(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress);

    const QStringList& samples() const { return m_samples; }
    const std::vector<std::string>& header() const { return m_header; }
    bool next();
    /// Also stops at records that are not on the genome; their region is empty.
    bool nextAnywhere();
    /// The record as text: up to nine fixed columns, and then the genotypes, unsplit.
    const Fields& columns() const { return m_fields; }
    std::string_view genotypes() const { return m_genotypes; }

    /// The bases of REF.
    const Region& region() const { return m_region; }
    std::string_view id() const { return m_fields[2]; }
    std::string_view reference() const { return m_fields[3]; }
    std::string_view alternatives() const { return m_fields[4]; }
    bool isFiltered() const;
    /// Empty if the key is absent.
    std::string_view info(std::string_view key) const;
    /// Adds each called allele of the chosen samples (all, if none is chosen) to `counts`, indexed by allele.
    void countGenotypes(const std::vector<bool>& chosen, std::vector<int>& counts) const;

    qint64 lineNumber() const { return m_lines.lineNumber(); }
    [[noreturn]] void fail(const QString& problem) const { m_lines.fail(problem); }

private:
    void readHeaderLine(std::string_view line);

    VcfLines m_lines;
    Placer m_placer;
    std::vector<std::string> m_header;
    QStringList m_samples;
    Fields m_fields;
    std::string_view m_genotypes;
    char m_separator = '\t';
    Region m_region;
    bool m_isPlaced = false;
};

}
