#include "model/features/Track.h"

#include "model/core/Parallel.h"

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

/// Searches outwards from `from`, so that a run nearby is found in few steps. Past the last run, it is their number.
size_t runHolding(std::span<const Position> ends, size_t from, Position position)
{
    size_t reach = 16;
    for (; from + reach < ends.size() && ends[from + reach] <= position; reach *= 2)
        from += reach;
    for (; reach > 16; reach /= 2)
        from += from + reach / 2 < ends.size() && ends[from + reach / 2] <= position ? reach / 2 : 0;
    return from + std::ranges::count_if(ends.subspan(from, std::min(reach, ends.size() - from)), [&](Position end) {
               return end <= position;
           });
}

float lowestOfStep(uint32_t step)
{
    return std::bit_cast<float>(step & 0x8000 ? (step << 16) & 0x7fffffff : ~(step << 16));
}

std::vector<HistogramBar> histogramOfSample(const BigWigSignal& signal, const Regions& sample)
{
    std::map<uint16_t, double> bases;
    for (const Region& window : sample) {
        Position start = window.start;
        for (const auto& [end, value] : signal.read(window)) {
            if (!std::isnan(value))
                bases[histogramStep(value)] += end - start;
            start = end;
        }
    }
    std::vector<HistogramBar> bars;
    for (const auto& [step, count] : bases)
        bars.push_back({lowestOfStep(step), count});
    return bars;
}

}

void Track::Writer::store(int chromosome, std::span<const ValueRuns> pieces)
{
    size_t count = 0;
    for (const ValueRuns& runs : pieces)
        count += runs.size();
    const bool hasStates = !states.isEmpty();
    std::vector<Position> ends(count);
    std::vector<uint16_t> codes(hasStates ? count : 0);
    std::vector<float> values(hasStates ? 0 : count);
    m_basesInStep.resize(hasStates ? 0 : 1 << 16);
    size_t i = 0;
    Position start = 0;
    for (const ValueRuns& runs : pieces) {
        for (const auto& [end, value] : runs) {
            if (hasStates)
                codes[i] = std::isnan(value) ? gapCode : value == statedMissing ? statedMissingCode : uint16_t(value);
            else
                values[i] = value;
            if (!hasStates && std::isfinite(value))
                m_basesInStep[histogramStep(value)] += end - start;
            ends[i++] = start = end;
        }
    }
    m_cache.addSection(chromosome, ends, codes, values);
    m_chromosomes.push_back(chromosome);
}

void Track::Writer::addComputed(const Regions& chromosomes, const std::function<ValueRuns(const Region&)>& read,
                                const Progress& progress)
{
    const double total = totalLength(chromosomes);
    double done = 0;
    for (const Region& chromosome : chromosomes) {
        const Regions pieces = cutIntoPieces({chromosome}, 1 << 19);
        std::vector<ValueRuns> runs(pieces.size());
        parallelFor(pieces.size(), progress.part(done / total, (done + chromosome.length()) / total),
                    [&](size_t i) { runs[i] = read(pieces[i]); });
        store(chromosome.chromosome, runs);
        done += chromosome.length();
    }
}

void Track::Writer::closeChromosomes(const Progress& progress)
{
    for (const int chromosome : m_rows.keys()) {
        progress.check();
        std::vector<Interval> rows = m_rows.take(chromosome);
        for (size_t i = 0, count = states.isEmpty() ? 0 : rows.size(); i < count; ++i)
            rows[i].value = rows[i].value == statedMissing ? statedMissing : m_rankOfState[int(rows[i].value)];
        progress.check();
        const Flattened flat = flatten(std::move(rows));
        progress.check();
        m_overlaps += flat.overlaps;
        m_unsorted += flat.wasUnsorted;
        store(chromosome, std::span(&flat.runs, 1));
    }
}

void Track::Writer::finish(const Progress& progress)
{
    // States are renumbered so that the highest wins, which also makes the track the same for any order of rows.
    Header header{precedence.empty() ? states : QStringList(), reports, {}};
    m_rankOfState.resize(states.size());
    for (auto state = precedence.rbegin(); state != precedence.rend(); ++state) {
        m_rankOfState[*state] = float(header.states.size());
        header.states << states[*state];
    }
    closeChromosomes(progress);
    if (!header.reports.empty()) {
        header.reports.front().note("overlapping rows merged", 0, m_overlaps);
        header.reports.front().note("chromosomes sorted", 0, reports.size() == 1 ? m_unsorted : 0);
    }
    std::vector<float> steps;
    for (uint32_t step = 0; step < m_basesInStep.size(); ++step) {
        if (m_basesInStep[step] > 0)
            steps.push_back(lowestOfStep(step));
    }
    std::erase(m_basesInStep, 0);
    m_cache.addSection(histogramSection, steps, m_basesInStep);
    header.chromosomes = m_chromosomes;
    m_cache.header = toJson(header).toObject();
}

Track::Track(const QString& cachePath, const QString& stamp, const Builder& builder, const Progress& progress)
    : m_cache(std::make_unique<CacheFile>(
          cachePath, stamp,
          [builder, cachePath](CacheWriter& cache, const Progress& building) {
              Writer writer(cache, QFileInfo(cachePath).path());
              builder(writer, building);
              writer.finish(building);
          },
          progress)),
      m_header(fromJson<Header>(m_cache->header())),
      m_digest(digestOf(m_cache->digest(), m_header.states))
{
}

Track::Track(const QString& bigWigPath, const Genome& genome)
    : m_inPlace(std::make_shared<BigWigSignal>(bigWigPath, genome)),
      m_header{{}, {}, m_inPlace->chromosomes()},
      m_digest(m_inPlace->digest())
{
    for (const int chromosome : m_inPlace->isRemote() ? std::vector<int>() : m_header.chromosomes)
        m_sample.push_back(genome.whole(chromosome));
    m_sample = evenSample(m_sample, 2e6, 1000);
}

ValueRuns Track::read(const Query& region) const
{
    if (m_inPlace)
        return m_inPlace->read(region);
    const auto section = m_cache->section(region.chromosome);
    if (!section)
        return {{region.end, NAN}};
    const auto ends = section->array<Position>(0);
    const auto codes = section->array<uint16_t>(1);
    const auto values = section->array<float>(2);
    const auto valueOf = [&](size_t i) {
        return codes.empty()               ? values[i]
            : codes[i] < statedMissingCode ? float(codes[i])
            : codes[i] == gapCode          ? NAN
                                           : statedMissing;
    };
    const size_t first = std::ranges::upper_bound(ends, region.start) - ends.begin();
    const size_t last = std::min(runHolding(ends, first, region.end - 1) + 1, ends.size());
    ValueRuns runs;
    if (!region.sites.empty() && region.sites.size() < last - first) {
        runs.reserve(region.sites.size());
        size_t i = first;
        for (const Position site : region.sites) {
            i = runHolding(ends, i, site);
            appendRun(runs, site + 1, i < ends.size() ? valueOf(i) : NAN);
        }
        runs.back().end = region.end;
        return runs;
    }
    runs.reserve(last - first + 1);
    runs.resize(last - first);
    for (size_t i = first; i < last; ++i)
        runs[i - first] = {std::min(ends[i], region.end), valueOf(i)};
    if (runs.empty() || runs.back().end < region.end)
        runs.push_back({region.end, NAN});
    return runs;
}

std::vector<HistogramBar> Track::histogram() const
{
    if (m_inPlace)
        return histogramOfSample(*m_inPlace, m_sample);
    const auto section = m_cache->section(histogramSection);
    std::vector<HistogramBar> bars(section->array<float>(0).size());
    for (size_t i = 0; i < bars.size(); ++i)
        bars[i] = {section->array<float>(0)[i], section->array<double>(1)[i]};
    return bars;
}

}
