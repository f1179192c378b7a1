#pragma once

#include "model/core/Progress.h"
#include "model/genome/Region.h"

#include <cmath>
#include <span>

namespace fitcanyon {

/// Values for any region, computed on request from any thread. NaN is no data.
using ScoreFunction = std::function<ValueRuns(const Query&)>;

/// Several such rows that are cheaper to compute together, such as one model's scores in every cell type.
struct RowSource {
    using Visitor = std::function<void(size_t row, const ValueRuns&)>;

    static RowSource of(const std::vector<ScoreFunction>& functions);

    size_t rows = 0;
    /// Visits the rows in order.
    std::function<void(const Query&, const Visitor&)> read;
};

/// Of the bases in some stretch that have data.
struct Statistics {
    float bases = 0;
    float sum = 0;
    float highest = NAN;
    float lowest = NAN;
    /// The value of the longest run: what a pixel of states shows.
    float commonest = NAN;
    float longestRun = 0;

    float mean() const { return bases == 0 ? NAN : highest == lowest ? highest : sum / bases; }

    void add(float value, float length) { add({length, value * length, value, value, value, length}); }

    void add(const Statistics& part)
    {
        highest = bases > 0 && highest > part.highest ? highest : part.highest;
        lowest = bases > 0 && lowest < part.lowest ? lowest : part.lowest;
        bases += part.bases;
        sum += part.sum;
        if (part.longestRun > longestRun) {
            commonest = part.commonest;
            longestRun = part.longestRun;
        }
    }
};

/// Calls `visit(item, row, statistics)` for regions in any order. Calls come from several threads, but those for one
/// item come from one, in the rows' order. Empty regions are skipped.
void forEachStatistic(const RowSource& source, std::span<const Region> items, const Progress& progress,
                      const std::function<void(size_t item, size_t row, const Statistics&)>& visit);

/// The same for one row.
std::vector<Statistics> statisticsOf(const ScoreFunction& scores, std::span<const Region> items,
                                     const Progress& progress);

}
