#pragma once

#include "model/formats/Fields.h"
#include "model/formats/Placer.h"
#include "model/formats/VcfLines.h"

namespace fitcanyon {

/// One record's genotypes.
struct GenotypeCounts {
    std::vector<int> ofAllele; ///< REF first.
    /// Samples.
    int called = 0;
    int missing = 0;
    int withReferenceAlone = 0;
};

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
    std::string_view filter() const { return m_fields[6]; }
    bool isFiltered() const;
    /// Empty if the key is absent.
    std::string_view info(std::string_view key) const;
    bool hasGenotypes() const { return !m_samples.isEmpty() && m_fields[8].starts_with("GT"); }
    /// Of the chosen samples, or of all if none is chosen. A call on no reads or with no quality is missing, though
    /// callers write it as 0/0.
    GenotypeCounts countGenotypes(const std::vector<bool>& chosen, size_t alternatives) const;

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
