#pragma once

#include "model/genome/Region.h"

#include <QHash>
#include <QString>

#include <optional>

namespace fitcanyon {

struct Transcript {
    QString gene; ///< The name that users know.
    QString geneId;
    QString id;
    Region region;
    bool reverse = false;
    Span coding; ///< Empty if non-coding. Includes the stop codon.
    int phase = 0; ///< Coding bases before the first whole codon, in an incomplete transcript.
    bool hasStartCodon = true;
    std::vector<Span> exons; ///< In the chromosome's order. Empty where the file gives only the gene's extent.

    bool isCoding() const { return coding.length() > 0; }
    std::vector<Span> codingExons() const;
};

/// A gene model, searchable by place and by name.
class Genes {
public:
    Genes() = default;
    explicit Genes(std::vector<Transcript> transcripts);

    /// Sorted by place.
    const std::vector<Transcript>& transcripts() const { return m_transcripts; }
    std::vector<const Transcript*> overlapping(const Region& region) const;
    /// The extent of a gene, by its name or an identifier, in any letter case and with or without a version.
    std::optional<Region> find(const QString& name) const;
    /// The same for every place that has a copy of the gene.
    Regions findAll(const QString& name) const;
    QStringList names() const;
    Regions exons() const;

private:
    std::vector<Transcript> m_transcripts;
    Position m_longest = 0;
    QHash<QString, std::vector<int>> m_byName;
};

}
