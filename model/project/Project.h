#pragma once

#include "model/alignments/Alignments.h"
#include "model/canyon/CanyonModel.h"
#include "model/core/Text.h"
#include "model/features/KnownNames.h"
#include "model/formats/TableLayout.h"
#include "model/tree/Information.h"

namespace fitcanyon {

enum class InputKind { Presence, States, Signal, Conservation, Motif, Expression };

inline QStringList enumNames(InputKind)
{
    return {"presence", "states", "signal", "conservation", "motif", "expression"};
}

/// A file of one feature in one cell type. Several files for the same pair are read as one.
struct Input {
    QString feature;
    QString cellType; ///< Empty: shared by all; for an expression table, every column.
    QString path;
    InputKind kind = InputKind::Presence;
    ColumnChoice columns = {};
    bool keepsHeadings = false; ///< An expression table's columns are cell types as headed, even "liver_rep1".

    bool operator==(const Input&) const = default;

    void fields(auto&& field)
    {
        field("feature", feature);
        field("cell_type", cellType);
        field("path", path);
        field("kind", kind);
        columns.fields(field);
        field("keeps_headings", keepsHeadings);
    }
};

struct FeatureSettings {
    QString name;
    std::optional<bool> ordered; ///< By default, everything but states is.
    bool uncoveredIsNone = false; ///< Otherwise a stretch without rows is missing.
    std::vector<double> cuts; ///< Empty: where they carry most information.

    void fields(auto&& field)
    {
        field("name", name);
        field("ordered", ordered);
        field("uncovered_is_none", uncoveredIsNone);
        field("cuts", cuts);
    }
};

/// What a model is fitted on. An absent list means the model's default.
struct DataChoice {
    std::optional<QStringList> features;
    std::optional<QStringList> cellTypes;
    std::optional<QStringList> chromosomes;
    QString training; ///< A BED or VCF. Empty: everywhere.
    int window = 0; ///< If not 0, train on this many bases around the middle of each row.

    void fields(auto&& field)
    {
        field("features", features);
        field("cell_types", cellTypes);
        field("chromosomes", chromosomes);
        field("training", training);
        field("window", window);
    }
};

struct TreeSettings {
    DataChoice choice;
    double minBits = defaultMinBits;
    double priorSites = defaultPriorSites;
    bool heldOut = true;
    /// Chosen features that the tree may not use. Unlike a change of choice, this needs no new pass over the genome.
    QStringList without;
    std::vector<ChosenSplit> chosenSplits;

    void fields(auto&& field)
    {
        choice.fields(field);
        field("min_bits", minBits);
        field("prior", priorSites);
        field("held_out", heldOut);
        field("without", without);
        field("chosen_splits", chosenSplits);
    }
};

struct TreeFit {
    Tree grown;
    double grownToBits = lowestUsualBits;
    Information information;
    double priorSites = defaultPriorSites;
    bool heldOut = true;
    QStringList cellTypes;
    QStringList leftOut; ///< Cell types that lack one of the features.
    QStringList chromosomes;
    QString digest; ///< Of the data and settings that it came from. Empty for a model fitted in another project.

    void fields(auto&& field)
    {
        grown.fields(field);
        field("grown_to_bits", grownToBits);
        field("information", information);
        field("prior", priorSites);
        field("held_out", heldOut);
        field("cell_types", cellTypes);
        field("left_out", leftOut);
        field("chromosomes", chromosomes);
        field("digest", digest);
    }
};

/// A file that is shown beside the scores but not fitted: regions, variants, a signal or chromosome bands.
struct Overlay {
    QString name;
    QString path;
    QString cellType = {}; ///< For one cell type's ready-made FitCons2 scores, which are shown together.

    void fields(auto&& field)
    {
        field("name", name);
        field("path", path);
        field("cell_type", cellType);
    }
};

struct Bookmark {
    QString locus;
    QString note;

    void fields(auto&& field)
    {
        field("locus", locus);
        field("note", note);
    }
};

/// All that the user has chosen and fitted. Paths are absolute here; in the file they are relative, or addresses.
struct Project {
    QString path;
    bool simulated = false;
    std::vector<Chromosome> chromosomes;
    bool exactLengths = true;

    std::vector<Input> inputs;
    QStringList genes;
    QStringList sequences;
    QString covdef;
    std::optional<QStringList> covdefCellTypes; ///< Those to read of it; by default all.
    AlignmentInputs alignments;
    std::vector<Overlay> overlays;
    std::vector<FeatureSettings> features;
    std::vector<CellType> cellTypes; ///< Only those that the user has described.

    TreeSettings tree;
    DataChoice canyon;
    bool canyonPublished = false; ///< For the next fit; see CanyonModel.
    std::shared_ptr<const TreeFit> treeFit;
    std::shared_ptr<const CanyonModel> canyonFit;

    std::vector<Bookmark> bookmarks;
    QJsonObject view;

    /// Beside the project file. It can be deleted at any time.
    QString cacheFolder() const { return path + "-cache"; }
    FeatureSettings settingsOf(const QString& feature) const;
    void setSettings(const FeatureSettings& settings);
    /// With the user's description, or else Roadmap's.
    CellType cellType(const QString& name) const;
    void setCellType(const CellType& cellType);

    void forEachPath(const std::function<void(QString&)>& visit);
    QStringList paths() const;

    void fields(auto&& field)
    {
        field("simulated", simulated);
        field("chromosomes", chromosomes);
        field("exact_lengths", exactLengths);
        field("inputs", inputs);
        field("genes", genes);
        field("sequences", sequences);
        field("covdef", covdef);
        field("covdef_cell_types", covdefCellTypes);
        field("alignments", alignments);
        field("overlays", overlays);
        field("features", features);
        field("cell_types", cellTypes);
        field("tree", tree);
        field("canyon", canyon);
        field("canyon_published", canyonPublished);
        field("tree_fit", treeFit);
        field("canyon_fit", canyonFit);
        field("bookmarks", bookmarks);
        field("view", view);
    }
};

}
