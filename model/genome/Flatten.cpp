#include "model/genome/Flatten.h"

#include <cmath>
#include <queue>

namespace fitcanyon {

namespace {

/// The usual file, in order and without overlaps, needs no queue.
ValueRuns runsOfDisjoint(const std::vector<Interval>& intervals, size_t gaps)
{
    ValueRuns runs(intervals.size() + gaps);
    Run<float>* next = runs.data();
    Run<float> last{0, NAN};
    for (const auto& [start, end, value] : intervals) {
        if (start > last.end)
            *next++ = {start, NAN};
        else if (value == last.value)
            --next;
        *next++ = last = {end, value};
    }
    runs.resize(next - runs.data());
    return runs;
}

}

Flattened flatten(std::vector<Interval> intervals)
{
    size_t gaps = 0;
    size_t irregular = 0;
    for (size_t i = 0; i < intervals.size(); ++i) {
        const Position before = i > 0 ? intervals[i - 1].end : 0;
        gaps += intervals[i].start > before;
        irregular +=
            intervals[i].start < before || intervals[i].end <= intervals[i].start || std::isnan(intervals[i].value);
    }
    if (irregular == 0)
        return {runsOfDisjoint(intervals, gaps)};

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
