#pragma once

#include <QHash>
#include <QStringList>

#include <vector>

namespace fitcanyon {

/// A word of a file's or a folder's name.
struct NameWord {
    enum Sense {
        Unknown,
        Assay,
        Factor,
        CellLine,
        Tissue,
        Condition, ///< A treatment, a genotype or a time point.
        Variant, ///< Tells one track of a feature from another, as "pval" or "46way" do.
        Number,
        Accession,
        Control,
        Versus, ///< What follows is the control that was used.
        Filler ///< Replicates, tools, formats and assemblies.
    };

    QString text;
    Sense sense = Unknown;

    bool isFeature() const { return sense == Assay || sense == Factor; }
    bool isCell() const { return sense == CellLine || sense == Tissue; }
};

using NameWords = std::vector<NameWord>;

/// The words that labs, consortia and tools put in names, and those that a project has taught it.
class Vocabulary {
public:
    /// `spelling` comes to mean `word`, in any letter case and with any separators.
    void learn(const QString& spelling, const NameWord& word);
    NameWords wordsOf(const QString& name) const;

private:
    std::optional<NameWord> lookUp(const QString& text) const;

    QHash<QString, NameWord> m_learnt;
};

/// Like looseName, but CD4+ is not CD4.
QString nameKey(const QString& name);

/// FOXA2 or Gata1, rather than liver.
bool looksLikeGeneSymbol(const QString& word);
/// Of those whose results are peaks.
bool namesPeakAssay(const QString& name);

/// A file's name without its folder, its format's ending and .gz.
QString stemOf(const QString& path);

}
