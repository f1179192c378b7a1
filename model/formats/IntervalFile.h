#pragma once

#include "model/core/Progress.h"
#include "model/formats/ImportReport.h"
#include "model/formats/TableLayout.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

/// What to take from each row beyond its place.
enum class IntervalContent {
    Presence, ///< Rows of a file of values count where the value is above 0.
    Value, ///< The number in the format's value column.
    Name, ///< A BED's column 4, as text.
    Code, ///< The published program's digits. Rows of zeros are padding.
    PerBaseValues, ///< A motif site, with one value for each of its positions, 5' to 3', separated by commas.
    ValueWithReads, ///< A level of methylation that is to be pooled with others. Slower than Value.
};

struct IntervalRow {
    Region region;
    float value = 1; ///< NaN is missing.
    std::string_view name; ///< Of a state, or of a bigBed's row.
    qint64 line = 0;
    float reads = 0; ///< Behind the value; 0 if the file does not say.
};

/// Reads every table of intervals, wig, bigWig and bigBed alike.
ImportReport readIntervals(const QString& path, const Genome& genome, IntervalContent content, const Progress& progress,
                           const std::function<void(const IntervalRow&)>& visit, const ColumnChoice& choice = {});

/// Whether it is a table of one of the methylation callers.
bool holdsMethylation(const QString& path, const ColumnChoice& choice);

/// The union of a file's rows.
Regions readRegions(const QString& path, const Genome& genome, const Progress& progress,
                    ImportReport* report = nullptr);
/// The same, but throws if the file has none.
Regions requireRegions(const QString& path, const Genome& genome, const Progress& progress);

}
