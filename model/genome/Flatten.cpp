#include "model/genome/Flatten.h"

#include <cmath>
#include <queue>

namespace fitcanyon {

Flattened flatten(std::vector<Interval> intervals)
{
    Flattened flat;
    flat.wasUnsorted = !std::ranges::is_sorted(intervals, {}, &Interval::start);
    if (flat.wasUnsorted)
        std::ranges::sort(intervals, {}, &Interval::start);
    flat.runs.reserve(intervals.size() + 1);

    // Intervals that have started, by value. Those that have also ended leave when they come to the top.
    std::priority_queue<std::pair<float, Position>> open;
    Position done = 0;
    Position reach = 0;
    const auto advanceTo = [&](Position target) {
        while (done < target) {
            while (!open.empty() && open.top().second <= done)
                open.pop();
            done = open.empty() ? target : std::min(target, open.top().second);
            appendRun(flat.runs, done, open.empty() ? NAN : open.top().first);
        }
    };
    for (size_t i = 0; i < intervals.size(); ++i) {
        const Interval& interval = intervals[i];
        advanceTo(interval.start);
        const bool overlapsEarlier = interval.start < reach;
        flat.overlaps += overlapsEarlier;
        reach = std::max(reach, interval.end);
        if (overlapsEarlier || (i + 1 < intervals.size() && intervals[i + 1].start < interval.end))
            open.emplace(interval.value, interval.end);
        else
            appendRun(flat.runs, done = interval.end, interval.value);
    }
    advanceTo(reach);
    return flat;
}

}
