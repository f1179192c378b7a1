#pragma once

#include "model/formats/ImportReport.h"
#include "model/genome/Genome.h"

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace fitcanyon {

/// Puts one file's rows on the genome: matches chromosome names, clips and counts what overhangs, and tells
/// a few stray rows from a file of another assembly.
class Placer {
public:
    Placer(const Genome& genome, ImportReport& report) : m_genome(genome), m_report(report) {}

    std::optional<int> chromosome(std::string_view name);
    /// Empty if the row is skipped. `line` is 0 in a binary file.
    std::optional<Region> place(std::string_view name, int64_t start, int64_t end, qint64 line);
    /// For files that state their chromosomes' lengths.
    void checkLength(std::string_view name, int64_t length);
    /// Call after the last row: throws if the file as a whole does not fit the genome.
    void finish() const;

private:
    std::optional<int> match(std::string_view name);
    /// For a name that could be another genome's: whether the file's other names let it be this one's.
    bool fitsOtherNames(const QString& name);

    const Genome& m_genome;
    ImportReport& m_report;
    std::unordered_map<std::string, std::optional<int>> m_known;
    std::unordered_set<std::string> m_otherMitochondria;
    std::optional<QHash<QString, qint64>> m_rowsByName;
    std::string m_lastName;
    std::optional<int> m_last;
    QString m_firstUnknown;
    qint64 m_farOutside = 0;
    QString m_firstFarOutside;
};

}
