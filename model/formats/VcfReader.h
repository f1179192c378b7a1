#pragma once

#include "model/formats/Placer.h"
#include "model/formats/RowReader.h"

namespace fitcanyon {

/// The records of a VCF or BCF, placed on a genome. INFO keys need not be declared.
class VcfReader {
public:
    VcfReader(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress);
    ~VcfReader();
    Q_DISABLE_COPY_MOVE(VcfReader)

    const QStringList& samples() const { return m_samples; }
    bool next();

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

    qint64 lineNumber() const;
    [[noreturn]] void fail(const QString& problem) const;

private:
    struct Binary;

    bool nextLine(std::string_view& line);
    void readHeaderLine(std::string_view line);

    QString m_path;
    Placer m_placer;
    std::unique_ptr<LineReader> m_text;
    std::unique_ptr<Binary> m_binary;
    QStringList m_samples;
    Fields m_fields;
    std::string_view m_genotypes;
    char m_separator = '\t';
    Region m_region;
};

}
