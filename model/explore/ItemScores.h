#pragma once

#include "model/explore/Overlays.h"
#include "model/formats/Table.h"
#include "model/scores/Workspace.h"

namespace fitcanyon {

/// A table whose cells are made when asked for, so that a million rows cost little. Safe for any thread.
struct LazyTable {
    static LazyTable of(Table table, Regions places = {});

    QStringList columns;
    size_t rows = 0;
    std::function<QVariant(size_t row, int column)> cell;
    /// Where a row lies, if rows have places.
    std::function<Region(size_t row)> place;
};

/// The rows that contain `filter` in any cell, sorted by a column (or as they are, for -1). Missing values come last.
std::vector<uint32_t> arrangeRows(const LazyTable& table, const QString& filter, int column, bool descending,
                                  const Progress& progress);

/// Each item's mean score under the fitted models, its top cell type with the score there, and its best class.
LazyTable scoreItems(const Workspace& workspace, const std::shared_ptr<const Items>& items, const Progress& progress);

/// A region's mean score in each cell type, under each fitted model and in ready-made scores. The dataset's cell types
/// come first.
Table scoreCellTypes(const Workspace& workspace, const Overlays& overlays, const Region& region,
                     const Progress& progress);

/// Class numbers, from 1, in place of scores. A base short of a class is NaN.
RowSource classRows(const std::shared_ptr<const FitConsScorer>& scorer, const std::vector<int>& cellTypes);

/// The nearest stretch of a node's bases after the region, or before it, going on through the other chromosomes.
std::optional<Region> findNodeBases(const FitConsScorer& scorer, int cellType, const QString& path, const Region& from,
                                    bool forwards, const Progress& progress);

}
