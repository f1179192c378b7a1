#include "model/features/Track.h"

#include "model/core/Json.h"

#include <QFileInfo>

#include <bit>

namespace fitcanyon {
namespace {

constexpr int histogramSection = -1;
constexpr uint16_t gapCode = UINT16_MAX;
constexpr uint16_t statedMissingCode = UINT16_MAX - 1;

/// A float's top 16 bits, rearranged so that they sort as the values do.
uint16_t histogramStep(float value)
{
    const auto bits = std::bit_cast<uint32_t>(value);
    return (value < 0 ? ~bits : bits | 0x80000000) >> 16;
}

float lowestOfStep(uint32_t step)
{
    return std::bit_cast<float>(step & 0x8000 ? (step << 16) & 0x7fffffff : ~(step << 16));
}

}

void Track::Writer::write(CacheWriter& cache, const Progress& progress)
{
    // States are renumbered so that the highest wins, which also makes the track the same for any order of rows.
    Header header{{}, reports, m_rows.keys()};
    std::vector<float> rank(states.size());
    for (auto state = precedence.rbegin(); state != precedence.rend(); ++state) {
        rank[*state] = float(header.states.size());
        header.states << states[*state];
    }
    std::vector<double> basesInStep(states.isEmpty() ? 1 << 16 : 0);
    for (const int chromosome : header.chromosomes) {
        progress.check();
        std::vector<Interval> rows = m_rows.all(chromosome);
        for (Interval& row : rows)
            row.value = states.isEmpty() || row.value == statedMissing ? row.value : rank[size_t(row.value)];
        const Flattened flat = flatten(std::move(rows));
        if (!header.reports.empty()) {
            header.reports.front().note("overlapping rows merged", 0, flat.overlaps);
            header.reports.front().note("chromosomes sorted", 0, flat.wasUnsorted && reports.size() == 1);
        }

        std::vector<Position> ends(flat.runs.size());
        std::vector<uint16_t> codes(states.isEmpty() ? 0 : ends.size());
        std::vector<float> values(states.isEmpty() ? ends.size() : 0);
        for (size_t i = 0; i < ends.size(); ++i) {
            const float value = flat.runs[i].value;
            ends[i] = flat.runs[i].end;
            if (!states.isEmpty())
                codes[i] = std::isnan(value) ? gapCode : value == statedMissing ? statedMissingCode : uint16_t(value);
            else
                values[i] = value;
            if (states.isEmpty() && std::isfinite(value))
                basesInStep[histogramStep(value)] += ends[i] - (i > 0 ? ends[i - 1] : 0);
        }
        cache.addSection(chromosome, ends, codes, values);
    }
    std::vector<float> steps;
    for (uint32_t step = 0; step < basesInStep.size(); ++step) {
        if (basesInStep[step] > 0)
            steps.push_back(lowestOfStep(step));
    }
    std::erase(basesInStep, 0);
    cache.addSection(histogramSection, steps, basesInStep);
    cache.header = toJson(header).toObject();
}

Track::Track(const QString& cachePath, const QString& stamp, const Builder& builder, const Progress& progress)
    : m_cache(
          cachePath, stamp,
          [builder, cachePath](CacheWriter& cache, const Progress& building) {
              Writer writer(QFileInfo(cachePath).path());
              builder(writer, building);
              writer.write(cache, building);
          },
          progress),
      m_header(fromJson<Header>(m_cache.header())),
      m_digest(digestOf(m_cache.digest(), m_header.states))
{
}

ValueRuns Track::read(const Region& region) const
{
    ValueRuns runs;
    if (const auto section = m_cache.section(region.chromosome)) {
        const auto ends = section->array<Position>(0);
        const auto codes = section->array<uint16_t>(1);
        const auto values = section->array<float>(2);
        const size_t first = std::ranges::upper_bound(ends, region.start) - ends.begin();
        const size_t last =
            std::min<size_t>(std::ranges::lower_bound(ends, region.end) - ends.begin() + 1, ends.size());
        runs.reserve(last - first + 1);
        runs.resize(last - first);
        for (size_t i = first; i < last; ++i) {
            const float value = codes.empty()  ? values[i]
                : codes[i] < statedMissingCode ? float(codes[i])
                : codes[i] == gapCode          ? NAN
                                               : statedMissing;
            runs[i - first] = {std::min(ends[i], region.end), value};
        }
    }
    if (runs.empty() || runs.back().end < region.end)
        runs.push_back({region.end, NAN});
    return runs;
}

std::vector<HistogramBar> Track::histogram() const
{
    const auto section = m_cache.section(histogramSection);
    std::vector<HistogramBar> bars(section->array<float>(0).size());
    for (size_t i = 0; i < bars.size(); ++i)
        bars[i] = {section->array<float>(0)[i], section->array<double>(1)[i]};
    return bars;
}

}
