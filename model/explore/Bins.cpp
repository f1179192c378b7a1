#include "model/explore/Bins.h"

#include "model/core/Parallel.h"
#include "model/features/BigWigSignal.h"

#include <QElapsedTimer>

namespace fitcanyon {
namespace {

constexpr Position coarseBin = 8192;
constexpr Position coarseTile = 64 * coarseBin;

}

Bins::Bins(const Region& wanted, Position binWidth, Position chromosomeLength, size_t rows)
    : region{wanted.chromosome, std::max(wanted.start, 0) / binWidth * binWidth,
             std::min((wanted.end + binWidth - 1) / binWidth * binWidth, chromosomeLength)},
      width(binWidth),
      cells(rows * columns())
{
}

const Statistics* Bins::at(size_t index, Position position) const
{
    return index < rows() && position >= region.start && position < region.end
        ? &row(index)[(position - region.start) / width]
        : nullptr;
}

void Bins::add(size_t row, Position start, const ValueRuns& runs)
{
    Statistics* cell = &cells[row * columns() + (start - region.start) / width];
    Position cellEnd = (start / width + 1) * width;
    for (const auto& [end, value] : runs) {
        while (start < end) {
            const Position stop = std::min(end, cellEnd);
            if (!std::isnan(value))
                cell->add(value, float(stop - start));
            start = stop;
            if (start == cellEnd) {
                ++cell;
                cellEnd += width;
            }
        }
    }
}

void Bins::add(size_t row, Span span, const Statistics& statistics)
{
    const Position end = std::min(span.end, region.end);
    for (Position start = std::max(span.start, region.start); statistics.bases > 0 && start < end;) {
        const Position stop = std::min(end, (start / width + 1) * width);
        const float share = float(stop - start) / float(span.length());
        Statistics part = statistics;
        part.bases *= share;
        part.sum *= share;
        cells[row * columns() + (start - region.start) / width].add(part);
        start = stop;
    }
}

Bins binsOfBigWig(const BigWigSignal& file, const Region& region, Position width, Position chromosomeLength,
                  const Progress& progress)
{
    Bins bins(region, width, chromosomeLength, 1);
    const bool zoomed =
        file.forEachZoomRecord(bins.region, width, progress.silent(), [&](const big::ZoomRecord& record) {
            const Span span{Position(record.start), Position(std::min<uint32_t>(record.end, INT32_MAX))};
            bins.add(0, span, {float(record.bases), record.sum, record.maximum, record.minimum});
        });
    for (const Region& piece : zoomed ? Regions() : cutIntoPieces({bins.region}, 1 << 20)) {
        progress.check();
        file.fetch(piece, progress.silent());
        bins.add(0, piece.start, file.read(piece));
    }
    return bins;
}

std::shared_ptr<const Bins> Binner::tile(const Region& region, const Progress& progress) const
{
    const std::pair key{region.chromosome, region.start};
    if (const std::lock_guard lock(m_mutex); m_tiles.contains(key))
        return *m_tiles[key];
    const auto bins = std::make_shared<Bins>(region, coarseBin, region.end, m_source.rows);
    m_source.read(region, [&](size_t row, const ValueRuns& runs) {
        progress.check();
        bins->add(row, region.start, runs);
    });
    const std::lock_guard lock(m_mutex);
    m_tiles.insert(key, new std::shared_ptr<const Bins>(bins), qsizetype(bins->cells.size() * sizeof(Statistics)));
    return bins;
}

Bins Binner::load(const Region& region, Position width, Position chromosomeLength, const Progress& progress,
                  const std::function<void(const Bins&)>& partial) const
{
    Bins bins(region, width, chromosomeLength, m_source.rows);
    if (width < coarseBin) {
        // Pieces of whole bins, so that no two threads share one.
        const Position piece = (std::clamp(bins.region.length() / 4, 20'000, coarseTile) / width + 1) * width;
        const Regions pieces = cutIntoPieces({bins.region}, piece);
        parallelFor(pieces.size(), progress, [&](size_t i) {
            m_source.read(pieces[i], [&](size_t row, const ValueRuns& runs) { bins.add(row, pieces[i].start, runs); });
        });
        return bins;
    }

    const Regions tiles = cutIntoPieces({Bins(bins.region, coarseTile, chromosomeLength, 0).region}, coarseTile);
    constexpr size_t tilesAtOnce = 16;
    QElapsedTimer sinceShown;
    sinceShown.start();
    for (size_t first = 0; first < tiles.size(); first += tilesAtOnce) {
        std::vector<std::shared_ptr<const Bins>> read(std::min(tilesAtOnce, tiles.size() - first));
        parallelFor(read.size(), progress.silent(), [&](size_t i) { read[i] = tile(tiles[first + i], progress); });
        for (const auto& coarse : read) {
            for (size_t row = 0; row < m_source.rows; ++row) {
                for (size_t column = 0; column < coarse->columns(); ++column)
                    bins.add(row, coarse->spanOf(column), coarse->row(row)[column]);
            }
        }
        if (partial && sinceShown.elapsed() > 150) {
            Bins ready = bins;
            ready.loadedUpTo = read.back()->region.end;
            partial(ready);
            sinceShown.restart();
        }
    }
    return bins;
}

}
