#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace fitcanyon {

/// 0-based. Only text that users read or type is 1-based.
using Position = int32_t;

/// Half-open.
struct Span {
    Position start = 0;
    Position end = 0;

    Position length() const { return end - start; }
    auto operator<=>(const Span&) const = default;
};

/// Half-open, on a chromosome given by its index in the Genome.
struct Region {
    int chromosome = 0;
    Position start = 0;
    Position end = 0;

    Position length() const { return end - start; }
    bool isEmpty() const { return end <= start; }
    bool overlaps(const Region& other) const
    {
        return chromosome == other.chromosome && start < other.end && other.start < end;
    }
    Region clippedTo(const Region& other) const
    {
        return {chromosome, std::max(start, other.start), std::min(end, other.end)};
    }
    /// About `bases` around the middle, which may pass the chromosome's ends.
    Region around(Position bases) const
    {
        const Position middle = start + length() / 2;
        return {chromosome, middle - bases / 2, middle + bases / 2 + 1};
    }
    auto operator<=>(const Region&) const = default;

    void fields(auto&& field)
    {
        field("chromosome", chromosome);
        field("start", start);
        field("end", end);
    }
};

using Regions = std::vector<Region>;

/// A region to read. With `sites`, only those bases need be right, so that the cost follows their number and not the
/// region's length.
struct Query : Region {
    Query(const Region& region, std::span<const Position> sortedSites = {}) : Region(region), sites(sortedSites) {}
    Query(int onChromosome, Position from, Position to) : Region{onChromosome, from, to} {}

    std::span<const Position> sites;
};

/// Sorted, with no base twice.
Regions unionOf(Regions regions);
/// The same bases, cut at every multiple of `size`.
Regions cutIntoPieces(const Regions& regions, Position size);
/// The parts of a union that lie within `window`.
Regions partsWithin(const Regions& sorted, const Region& window);
/// What the union `regions` has and the union `removed` has not.
Regions withoutRegions(const Regions& regions, const Regions& removed);
double totalLength(const Regions& regions);
/// Evenly spaced windows with about `bases` in all; everything, if that is no more.
Regions evenSample(const Regions& regions, double bases, Position window);

/// A stretch of one value that starts where the previous run ends.
template <class Value>
struct Run {
    Position end;
    Value value;

    bool operator==(const Run&) const = default;
};

/// Extends runs to `end`. Runs of NaN join too.
template <class Value>
void appendRun(std::vector<Run<Value>>& runs, Position end, Value value)
{
    if (!runs.empty() && (runs.back().value == value || (std::isnan(value) && std::isnan(runs.back().value))))
        runs.back().end = end;
    else
        runs.push_back({end, value});
}

/// NaN is missing.
using ValueRuns = std::vector<Run<float>>;

/// Calls `visit(start, end, a, b)` for each stretch in which two lists of runs over the same bases are both constant.
template <class A, class B, class Visit>
void forEachJointRun(Position start, const std::vector<Run<A>>& first, const std::vector<Run<B>>& second, Visit visit)
{
    auto b = second.begin();
    for (auto a = first.begin(); a != first.end() && b != second.end();) {
        const Position end = std::min(a->end, b->end);
        visit(start, end, a->value, b->value);
        a += a->end == end;
        b += b->end == end;
        start = end;
    }
}

}
