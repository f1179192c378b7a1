#include "model/features/BigWigSignal.h"

#include "model/formats/Placer.h"

namespace fitcanyon {

BigWigSignal::BigWigSignal(const QString& path, const Genome& genome) : m_file(path)
{
    ImportReport report{path};
    Placer placer(genome, report);
    for (const auto& chromosome : m_file.chromosomes()) {
        placer.checkLength(chromosome.name, chromosome.length);
        if (const auto region = placer.place(chromosome.name, 0, 1, 0))
            m_ids[region->chromosome] = chromosome.id;
    }
    placer.finish();
}

std::vector<int> BigWigSignal::chromosomes() const
{
    std::vector<int> all;
    for (const auto& entry : m_ids)
        all.push_back(entry.first);
    return all;
}

void BigWigSignal::fetch(const Region& region, const Progress& progress) const
{
    if (const auto id = m_ids.find(region.chromosome); id != m_ids.end())
        m_file.fetchRows(id->second, region.start, region.end, progress);
}

ValueRuns BigWigSignal::read(const Region& region) const
{
    ValueRuns runs;
    Position done = region.start;
    if (const auto id = m_ids.find(region.chromosome); id != m_ids.end()) {
        m_file.forEachRow(id->second, region.start, region.end, {}, [&](const BigReader::Row& row) {
            if (int64_t(row.start) > done)
                runs.push_back({done = Position(row.start), NAN});
            if (int64_t(row.end) > done && done < region.end)
                runs.push_back({done = Position(std::min<int64_t>(row.end, region.end)),
                                std::isfinite(row.value) ? row.value : NAN});
        });
    }
    if (done < region.end)
        runs.push_back({region.end, NAN});
    return runs;
}

bool BigWigSignal::forEachZoomRecord(const Region& region, Position resolution, const Progress& progress,
                                     const std::function<void(const big::ZoomRecord&)>& visit) const
{
    const auto id = m_ids.find(region.chromosome);
    return id == m_ids.end()
        || m_file.forEachZoomRecord(id->second, region.start, region.end, resolution, progress, visit);
}

}
