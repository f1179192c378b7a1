#include "model/genome/Region.h"

namespace fitcanyon {

Regions unionOf(Regions regions)
{
    std::ranges::sort(regions);
    Regions merged;
    for (const Region& region : regions) {
        if (region.isEmpty())
            continue;
        if (!merged.empty() && merged.back().chromosome == region.chromosome && region.start <= merged.back().end)
            merged.back().end = std::max(merged.back().end, region.end);
        else
            merged.push_back(region);
    }
    return merged;
}

Regions cutIntoPieces(const Regions& regions, Position size)
{
    Regions pieces;
    for (const Region& region : regions) {
        for (Position start = region.start; start < region.end; start = pieces.back().end) {
            const int64_t cut = (int64_t(start) / size + 1) * size;
            pieces.push_back({region.chromosome, start, Position(std::min<int64_t>(cut, region.end))});
        }
    }
    return pieces;
}

Regions partsWithin(const Regions& sorted, const Region& window)
{
    auto region = std::ranges::partition_point(sorted, [&](const Region& r) {
        return std::pair(r.chromosome, r.end) <= std::pair(window.chromosome, window.start);
    });
    Regions parts;
    for (; region != sorted.end() && region->overlaps(window); ++region)
        parts.push_back(region->clippedTo(window));
    return parts;
}

Regions withoutRegions(const Regions& regions, const Regions& removed)
{
    Regions left;
    for (Region rest : regions) {
        for (const Region& hole : partsWithin(removed, rest)) {
            if (hole.start > rest.start)
                left.push_back({rest.chromosome, rest.start, hole.start});
            rest.start = hole.end;
        }
        if (!rest.isEmpty())
            left.push_back(rest);
    }
    return left;
}

double totalLength(const Regions& regions)
{
    double total = 0;
    for (const Region& region : regions)
        total += region.length();
    return total;
}

Regions evenSample(const Regions& regions, double bases, Position window)
{
    const double spacing = totalLength(regions) / bases * window;
    if (spacing <= window)
        return regions;
    Regions sample;
    double offset = (spacing - window) / 2;
    for (const Region& region : regions) {
        for (; offset < region.length(); offset += spacing) {
            const Position start = region.start + Position(offset);
            sample.push_back({region.chromosome, start, std::min(start + window, region.end)});
        }
        offset -= region.length();
    }
    return sample;
}

}
