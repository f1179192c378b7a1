#include "model/export/ScoreExport.h"

#include "model/core/Parallel.h"
#include "model/formats/BigWigWriter.h"
#include "model/formats/TextWriter.h"

namespace fitcanyon {

void streamScores(const ScoreFunction& scores, const Regions& regions, const Progress& progress,
                  const std::function<void(const Region&, const ValueRuns&)>& consume)
{
    const Regions pieces = cutIntoPieces(regions, 1 << 19);
    constexpr size_t piecesAtOnce = 16;
    // A piece's last run waits for the next piece, which may continue it.
    Region waiting;
    float waitingValue = NAN;
    const auto flush = [&] {
        if (!waiting.isEmpty())
            consume(waiting, {{waiting.end, waitingValue}});
    };
    for (size_t first = 0; first < pieces.size(); first += piecesAtOnce) {
        std::vector<ValueRuns> runs(std::min(piecesAtOnce, pieces.size() - first));
        parallelFor(runs.size(), progress.silent(), [&](size_t i) { runs[i] = scores(pieces[first + i]); });
        for (size_t i = 0; i < runs.size(); ++i) {
            Region piece = pieces[first + i];
            if (waiting.chromosome == piece.chromosome && waiting.end == piece.start
                && waitingValue == runs[i].front().value)
                piece.start = waiting.start;
            else
                flush();
            waitingValue = runs[i].back().value;
            runs[i].pop_back();
            waiting = {piece.chromosome, runs[i].empty() ? piece.start : runs[i].back().end, piece.end};
            if (!runs[i].empty())
                consume({piece.chromosome, piece.start, waiting.start}, runs[i]);
            progress.report(double(first + i + 1) / double(pieces.size()));
        }
    }
    flush();
}

double writeScores(const QString& path, const Dataset& data, const ScoreFunction& scores, const Regions& regions,
                   const Progress& progress)
{
    const bool asBigWig = path.endsWith(".bw", Qt::CaseInsensitive) || path.endsWith(".bigwig", Qt::CaseInsensitive);
    const auto bigWig = asBigWig ? std::make_unique<BigWigWriter>(path, data.genome) : nullptr;
    const auto text = asBigWig ? nullptr : std::make_unique<TextWriter>(path);
    if (text && data.simulated)
        text->row("# " + simulatedNotice.toStdString());
    double bases = 0;
    streamScores(scores, regions, progress, [&](const Region& region, const ValueRuns& runs) {
        if (bigWig)
            bigWig->add(region, runs);
        const std::string name = data.genome.name(region.chromosome).toStdString();
        Position start = region.start;
        for (const auto& [end, value] : runs) {
            if (text && !std::isnan(value))
                text->row(name, start, end, value);
            bases += std::isnan(value) ? 0 : end - start;
            start = end;
        }
    });
    bigWig ? bigWig->commit() : text->commit();
    return bases;
}

}
