#pragma once

#include "model/explore/Bins.h"
#include "model/project/Dataset.h"

namespace fitcanyon {

enum class Significance : uint8_t { None, Pathogenic, Benign, Uncertain, Other };

inline QStringList enumNames(Significance)
{
    return {"", "pathogenic", "benign", "uncertain", "other"};
}

/// ClinVar's words or its older numbers. "Likely" counts with its class; a conflict is uncertain.
Significance significanceOf(std::string_view text);

/// The rows of a file of regions, variants or chromosome bands, sorted by place.
struct Items {
    /// BED and its kin, or VCF.
    static Items read(const QString& path, const Genome& genome, const Progress& progress);
    /// The same, parsed only when the file changes: ClinVar has millions of rows.
    static Items cached(const QString& path, const Dataset& data, const Progress& progress);

    size_t size() const { return regions.size(); }
    QString name(size_t index) const { return textAt(2 * index); }
    /// A variant's alleles, or a band's stain.
    QString detail(size_t index) const { return textAt(2 * index + 1); }
    /// The range of indices that holds every item that overlaps a region, and perhaps a few that do not.
    std::pair<size_t, size_t> near(const Region& region) const;
    /// Up to `most` items whose names start so, in any letter case.
    std::vector<size_t> startingWith(const QString& prefix, size_t most) const;

    bool areVariants = false;
    bool areBands = false;
    Regions regions;
    std::vector<Significance> significance;
    ImportReport report;

private:
    /// A VCF may give a variant several names, separated by semicolons. Each is found.
    struct NameEntry {
        uint32_t item;
        uint32_t offset;
    };

    std::string_view bytesOf(const NameEntry& entry) const;
    std::string_view bytesAt(size_t slot) const
    {
        return std::string_view(m_text).substr(m_texts[slot].first, m_texts[slot].second);
    }
    QString textAt(size_t slot) const;
    void add(const Region& region, std::string_view name, std::string_view detail, Significance kind);
    void finish();

    std::string m_text;
    std::vector<std::pair<size_t, size_t>> m_texts;
    std::vector<NameEntry> m_byName;
    Position m_longest = 0;
};

/// One of the project's overlays, ready to show: items or a signal, or else the reason why neither.
struct OverlayData {
    static std::shared_ptr<const OverlayData> load(const Overlay& overlay, const Dataset& data,
                                                   const Progress& progress);

    QString name;
    QString path;
    QString cellType;
    QString problem;
    Items items;
    ScoreFunction signal;
    std::shared_ptr<const BigWigSignal> bigWig; ///< Null for any other file.
    bool isScore = false; ///< The signal shares FitCons2's scale.
    /// For a signal. A bigWig is read in place, from its own zoom levels.
    std::function<Bins(const Region&, Position width, const Progress&)> bins;
};

using Overlays = std::vector<std::shared_ptr<const OverlayData>>;

Overlays loadOverlays(const Project& project, const Dataset& data, const Progress& progress,
                      const Overlays& alreadyLoaded = {});

/// The ready-made scores of single cell types, as rows that can be read within one locus.
struct CellTypeFiles {
    /// Fetches what is remote, and throws if the locus is too long for that.
    CellTypeFiles(const Overlays& overlays, const Region& locus, const Progress& progress);

    QStringList cellTypes;
    RowSource rows;
};

/// Coordinates, a gene, a named locus, or the name of one of the user's regions or variants. Throws if it is none.
Region findLocus(const QString& text, const Dataset& data, const Overlays& overlays);

}
