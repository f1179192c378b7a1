#pragma once

#include "model/core/Progress.h"
#include "model/formats/ImportReport.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

/// What to take from each row beyond its place.
enum class IntervalContent {
    Presence, ///< Rows of a file of values count where the value is above 0.
    Value, ///< Column 4; a peak file's signal column; or a BED's score where column 4 is a name.
    Name, ///< Column 4 as text.
    Code, ///< The published program's digits. Rows of zeros are padding.
    PerBaseValues, ///< A motif site, with one value for each of its positions, 5' to 3', separated by commas.
};

struct IntervalRow {
    Region region;
    float value = 1; ///< NaN is missing.
    std::string_view name; ///< Of a state, or of a bigBed's row.
    qint64 line = 0;
};

/// Reads BED and its kin, bedGraph, wig, bigWig and bigBed alike.
ImportReport readIntervals(const QString& path, const Genome& genome, IntervalContent content, const Progress& progress,
                           const std::function<void(const IntervalRow&)>& visit);

/// The union of a file's rows.
Regions readRegions(const QString& path, const Genome& genome, const Progress& progress,
                    ImportReport* report = nullptr);

}
