#include "model/features/PooledLevels.h"

#include <QDir>

namespace fitcanyon {

PooledLevels::PooledLevels() : m_levels(QDir::tempPath()) {}

void PooledLevels::add(const IntervalRow& row)
{
    if (!std::isnan(row.value) && row.region.length() > 0)
        m_levels.add(row.region.chromosome) = {row.region.start, row.region.end, row.value, row.reads};
}

float PooledLevels::meanOf(const std::vector<Level>& levels)
{
    const bool haveReads = std::ranges::all_of(levels, [](const Level& level) { return level.reads > 0; });
    double sum = 0;
    double weights = 0;
    for (const Level& level : levels) {
        const double weight = haveReads ? level.reads : 1;
        sum += weight * level.value;
        weights += weight;
    }
    return float(sum / weights);
}

void PooledLevels::writeTo(Track::Writer& writer, const Progress& progress)
{
    for (const int chromosome : m_levels.keys()) {
        progress.check();
        std::vector<Level> levels = m_levels.take(chromosome);
        std::ranges::stable_sort(levels, {}, &Level::start);
        std::vector<Level> open;
        Position start = 0;
        for (auto next = levels.begin(); next != levels.end() || !open.empty();) {
            if (open.empty())
                start = next->start;
            for (; next != levels.end() && next->start == start; ++next)
                open.push_back(*next);
            Position end = std::ranges::min(open, {}, &Level::end).end;
            if (next != levels.end())
                end = std::min(end, next->start);
            writer.add({chromosome, start, end}, meanOf(open));
            std::erase_if(open, [&](const Level& level) { return level.end == end; });
            start = end;
        }
        writer.closeChromosomes(progress);
    }
}

}
