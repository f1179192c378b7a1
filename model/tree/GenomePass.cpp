#include "model/tree/GenomePass.h"

#include "model/core/Json.h"
#include "model/core/Parallel.h"
#include "model/tree/Sweep.h"

#include <QDir>

namespace fitcanyon {
namespace {

struct Stretch {
    Regions parts;
    int fold;
};

/// Stretches that are summarised, and cached, together: a chromosome, or several small ones.
using Batch = std::vector<Stretch>;

std::vector<Batch> batchesOf(const GenomePass& pass)
{
    constexpr double smallestBatch = 16e6;
    const Position length = pass.stretchLength();
    std::vector<Batch> batches;
    double basesInBatch = smallestBatch;
    std::pair<int, Position> current{-1, -1};
    int count = 0;
    for (const Region& part : cutIntoPieces(pass.regions, length)) {
        if (part.chromosome != current.first && basesInBatch >= smallestBatch) {
            batches.emplace_back();
            basesInBatch = 0;
        }
        if (const std::pair stretch{part.chromosome, part.start / length}; std::exchange(current, stretch) != stretch)
            batches.back().push_back({{}, count++ % foldCount});
        batches.back().back().parts.push_back(part);
        basesInBatch += part.length();
    }
    return batches;
}

double basesIn(const Batch& batch)
{
    double bases = 0;
    for (const Stretch& stretch : batch)
        bases += totalLength(stretch.parts);
    return bases;
}

/// `rowsHeld` are in memory already.
SummaryTable summarise(const GenomePass& pass, const Batch& batch, size_t rowsHeld, const Progress& progress)
{
    // A task has one fold and a table of its own. Their number depends on the batch alone, so sums keep their order.
    constexpr size_t stretchesPerTask = 16;
    const size_t tasks = foldCount * (batch.size() / (foldCount * stretchesPerTask) + 1);
    std::vector<SummaryTable> tables;
    while (tables.size() < tasks)
        tables.emplace_back(pass.features);
    std::atomic<size_t> done = 0;
    std::atomic<size_t> rows = rowsHeld;
    parallelFor(std::min(tasks, batch.size()), progress.silent(), [&](size_t task) {
        Sweeper sweep(*pass.alignments, tables[task], batch[task].fold);
        FingerprintRuns runs(pass.features);
        for (size_t i = task; i < batch.size(); i += tasks) {
            const Regions& parts = batch[i].parts;
            pass.read({parts.front().chromosome, parts.front().start, parts.back().end}, runs);
            const size_t before = tables[task].size();
            sweep.add(parts, runs, progress);
            SummaryTable::requireRoomFor(rows += tables[task].size() - before);
            progress.report(double(++done) / double(batch.size()));
        }
    });
    parallelFor(foldCount, progress.silent(), [&](size_t fold) {
        for (size_t task = fold + foldCount; task < tasks; task += foldCount) {
            progress.check();
            tables[fold].add(std::move(tables[task]));
        }
    });
    for (size_t fold = 1; fold < foldCount; ++fold) {
        progress.check();
        tables[0].add(std::move(tables[fold]));
    }
    return std::move(tables[0]);
}

SummaryTable sumOverBatches(const GenomePass& pass, const std::vector<Batch>& batches, const Progress& progress,
                            const std::function<SummaryTable(size_t batch, size_t rowsHeld, const Progress&)>& tableOf)
{
    SummaryTable table(pass.features);
    const double total = totalLength(pass.regions);
    double done = 0;
    for (size_t i = 0; i < batches.size(); ++i) {
        const double next = done + basesIn(batches[i]);
        table.add(tableOf(i, table.size(), progress.part(done / total, next / total)));
        done = next;
    }
    return table;
}

SummaryTable cachedTable(const GenomePass& pass, const QString& path, const Progress& progress,
                         const std::function<SummaryTable()>& compute)
{
    const QString stamp =
        digestOf(pass.digest, pass.alignments->digest(), digestOfBytes(std::as_bytes(std::span(pass.regions))));
    std::optional<SummaryTable> computed;
    const CacheFile cache(
        path, stamp, [&](CacheWriter& writer, const Progress&) { computed.emplace(compute()).save(writer); }, progress);
    return computed ? std::move(*computed) : SummaryTable::load(cache, pass.features, progress);
}

QString batchPath(const QString& path, size_t batch)
{
    return path + ".part" + QString::number(batch);
}

}

Position GenomePass::stretchLength() const
{
    constexpr Position usual = 1'000'000;
    const double span = totalLength(alignments->extents());
    return span >= double(foldCount) * usual ? usual : std::max(Position(span / foldCount), 1000);
}

SummaryTable GenomePass::run(const Progress& progress) const
{
    const std::vector<Batch> batches = batchesOf(*this);
    return sumOverBatches(*this, batches, progress, [&](size_t i, size_t held, const Progress& own) {
        return summarise(*this, batches[i], held, own);
    });
}

std::shared_ptr<const SummaryTable> GenomePass::runCached(const QString& path, const Progress& progress) const
{
    const std::vector<Batch> batches = batchesOf(*this);
    auto table = std::make_shared<const SummaryTable>(cachedTable(*this, path, progress, [&] {
        return sumOverBatches(*this, batches, progress, [&](size_t i, size_t held, const Progress& own) {
            const auto compute = [&] { return summarise(*this, batches[i], held, own); };
            const bool isLast = i + 1 == batches.size();
            return isLast && !QFile::exists(batchPath(path, i)) ? compute()
                                                                : cachedTable(*this, batchPath(path, i), own, compute);
        });
    }));
    for (size_t i = 0; i < batches.size(); ++i)
        QFile::remove(batchPath(path, i));
    return table;
}

void GenomePass::cacheChromosome(const QString& path, int chromosome, const Progress& progress) const
{
    const std::vector<Batch> batches = batchesOf(*this);
    for (size_t i = 0; i < batches.size(); ++i) {
        // Small chromosomes that share a batch are done with the first of them.
        if (batches[i].front().parts.front().chromosome == chromosome)
            cachedTable(*this, batchPath(path, i), progress, [&] { return summarise(*this, batches[i], 0, progress); });
    }
}

}
