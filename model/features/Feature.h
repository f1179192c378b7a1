#pragma once

#include "model/features/Track.h"

namespace fitcanyon {

/// Levels count from 1. The three others mark what is not known.
using Level = uint8_t;
constexpr Level missingLevel = 0; ///< A gap in the data: a level of its own.
constexpr Level unknownLevel = 254; ///< A state that the model never met.
constexpr Level unassayedLevel = 255; ///< The cell type has no file for the feature.

enum class FeatureKind { Presence, States, Signal, Conservation };

/// How a feature's raw data falls into levels. A model keeps its own, so it means the same on any data.
struct FeatureLevels {
    QString name;
    bool ordered = false;
    QStringList levels;
    /// For values: level i + 2 starts at cuts[i].
    std::vector<double> cuts;
    /// For states, where a level is several of them. Otherwise each is the level of its name.
    std::vector<QStringList> members;

    static FeatureLevels fromCuts(const QString& name, bool ordered, const std::vector<double>& cuts);

    bool isForValues() const { return levels == fromCuts({}, true, cuts).levels; }
    Level levelOfValue(float value) const;
    Level levelOfState(const QString& state) const;
    QString nameOf(int level) const;

    void fields(auto&& field)
    {
        field("name", name);
        field("ordered", ordered);
        field("levels", levels);
        field("cuts", cuts);
        field("members", members);
    }
};

/// One kind of data across a project's cell types.
struct Feature {
    struct Source {
        std::shared_ptr<const Track> track; ///< Null where the feature was not assayed.
        /// For each of the track's states, its index in `states`, or -1 for missing. Several features may share a
        /// track.
        std::vector<int> stateOfCode;
        /// For peaks, by chromosome: whether a base without one has none. If empty, `hasData` decides.
        std::vector<bool> covers = {};
    };

    QString name;
    FeatureKind kind = FeatureKind::Presence;
    bool ordered = true;
    bool perCellType = false;
    std::vector<Source> sources; ///< One for each cell type, or one for all.
    Source pooled; ///< Peaks of all cell types together, where those are many.
    QStringList states;
    QStringList stateLabels; ///< In plain words, where known.
    /// What a gap means on a chromosome that has data: a value, a state's index, or NaN for missing.
    float uncovered = NAN;
    std::vector<bool> hasData; ///< By chromosome: whether any of the feature's files mentions it.
    std::shared_ptr<const Regions> gaps = {}; ///< Where it has no data, whatever its files say. May be null.

    bool hasStates() const { return kind == FeatureKind::Presence || kind == FeatureKind::States; }
    const Source& source(int cellType) const { return sources[perCellType ? cellType : 0]; }
    bool isAssayedIn(int cellType) const { return source(cellType).track != nullptr; }
    /// Unlike `hasData`, also true for a scaffold too short to expect a peak.
    bool covers(int chromosome) const { return covers(pooled, chromosome); }
    bool covers(const Source& from, int chromosome) const
    {
        return from.covers.empty() ? hasData[chromosome] : from.covers[chromosome];
    }

    /// Values, or indices into `states`. NaN is missing, and so is everything where the feature was not assayed.
    ValueRuns read(int cellType, const Query& region) const { return read(source(cellType), region); }
    ValueRuns read(const Source& from, const Query& region) const;
    /// The highest value that any of these cell types has.
    ValueRuns readPooled(std::span<const int> cellTypes, const Query& region) const;
    /// The same for one run of the source's track.
    float interpret(const Source& from, int chromosome, float raw) const
    {
        if (std::isnan(raw))
            return covers(from, chromosome) ? uncovered : NAN;
        if (raw == statedMissing || (hasStates() && from.stateOfCode[size_t(raw)] < 0))
            return NAN;
        return hasStates() ? float(from.stateOfCode[size_t(raw)]) : raw;
    }

    /// Of the values in all cell types together.
    std::vector<HistogramBar> histogram() const;
    /// Changes with the data of these cell types, and with what gaps mean.
    QString digest(const std::vector<int>& cellTypes) const;
};

/// Up to `count` - 1 round numbers that divide a histogram's bases evenly. A value that many bases share gets a bin to
/// itself.
std::vector<double> quantileCuts(const std::vector<HistogramBar>& histogram, int count);

}
