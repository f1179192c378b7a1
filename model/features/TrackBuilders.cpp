#include "model/features/TrackBuilders.h"

#include "model/core/IdMap.h"
#include "model/core/Limits.h"
#include "model/core/Text.h"
#include "model/features/GeneFeatures.h"
#include "model/features/PooledLevels.h"
#include "model/formats/FileFormat.h"

#include <numeric>
#include <set>

namespace fitcanyon {
namespace {

uint64_t keyOfState(std::string_view name)
{
    uint64_t packed = 0;
    for (const char c : name.substr(0, 8))
        packed = packed << 8 | uchar(c);
    return name.size() <= 8 ? packed : std::hash<std::string_view>()(name);
}

/// A bigWig gives each chromosome's rows together, unless it has two names for one.
bool keepsChromosomesTogether(const QString& path, const Genome& genome)
{
    if (formatOf(path) != FileFormat::BigWig)
        return false;
    const BigReader file(path);
    std::set<int> seen;
    return std::ranges::all_of(file.chromosomes(), [&](const BigReader::Chromosome& chromosome) {
        const auto index = genome.find(toText(chromosome.name));
        return !index || seen.insert(*index).second;
    });
}

}

void addFiles(Track::Writer& writer, const QStringList& paths, const Genome& genome, IntervalContent content,
              const Progress& progress, const QHash<QString, ColumnChoice>& choiceOfPath)
{
    const bool hasNames = content == IntervalContent::Name || content == IntervalContent::Code;
    const int mostStates = content == IntervalContent::Code ? limits::statesPerFile : limits::levels;
    IdMap names;
    std::vector<float> valueOfName;
    const auto valueOfNewName = [&](const IntervalRow& row, const QString& path) {
        if (row.name == "NA" || row.name == "NaN" || row.name == ".")
            return NAN;
        if (writer.states.size() == mostStates)
            throw Error(path, row.line,
                        "this file has more than the limit of " + countOf(mostStates, "state")
                            + ". If column 4 names peaks or holds values, set its kind to presence or signal");
        writer.states << toText(row.name);
        return float(writer.states.size() - 1);
    };
    // Storing each chromosome as it ends spares writing its rows to scratch space and reading them back.
    const bool closesEarly =
        content == IntervalContent::Value && paths.size() == 1 && keepsChromosomesTogether(paths.front(), genome);
    int chromosome = -1;
    std::optional<PooledLevels> pooled;
    if (content == IntervalContent::ValueWithReads)
        pooled.emplace();
    for (const QString& path : paths) {
        const auto done = double(writer.reports.size());
        const Progress own = progress.part(done / double(paths.size()), (done + 1) / double(paths.size()));
        const auto addRow = [&](const IntervalRow& row) {
            if (closesEarly && std::exchange(chromosome, row.region.chromosome) != row.region.chromosome)
                writer.closeChromosomes(progress);
            if (pooled)
                return pooled->add(row);
            if (!hasNames)
                return writer.add(row.region, row.value);
            const auto [id, isNew] = names.add(keyOfState(row.name));
            if (isNew) [[unlikely]]
                valueOfName.push_back(valueOfNewName(row, path));
            writer.add(row.region, valueOfName[id]);
        };
        writer.reports.push_back(readIntervals(path, genome, content, own, addRow, choiceOfPath.value(path)));
    }
    if (pooled)
        pooled->writeTo(writer, progress);
    if (content == IntervalContent::Presence) {
        writer.states = presenceStates;
        writer.precedence = {1, 0};
    } else if (hasNames) {
        writer.precedence.resize(writer.states.size());
        std::iota(writer.precedence.begin(), writer.precedence.end(), 0);
        std::ranges::sort(writer.precedence, [&](int a, int b) {
            return content == IntervalContent::Code ? writer.states[a] < writer.states[b]
                                                    : naturalLess(writer.states[a], writer.states[b]);
        });
    }
}

void addGeneFeature(Track::Writer& writer, const QString& name, const Genes& genes, const Progress& progress)
{
    writer.states = name == cdsFeatureName ? cdsStates : spliceStates();
    writer.precedence.resize(writer.states.size());
    std::iota(writer.precedence.rbegin(), writer.precedence.rend(), 0);
    (name == cdsFeatureName ? forEachCodingBase
                            : forEachSpliceBase)(genes, progress, [&](int chromosome, Position position, int state) {
        writer.add({chromosome, position, position + 1}, float(state));
    });
    // A chromosome with non-coding genes alone is known to have no coding bases.
    for (const Transcript& transcript : genes.transcripts())
        writer.add({transcript.region.chromosome, transcript.region.start, transcript.region.start + 1}, 0);
}

void addGcContent(Track::Writer& writer, const Region& chromosome, const Sequence& sequence, const Progress& progress)
{
    constexpr Position step = 25;
    constexpr Position window = 100;
    for (const Region& piece : cutIntoPieces({chromosome}, step << 14)) {
        progress.check();
        const Region around{piece.chromosome, std::max(piece.start - window, 0),
                            piece.end + std::min(window, chromosome.end - piece.end)};
        const std::string bases = sequence.read(around);
        if (bases.empty())
            return;
        int strong = 0;
        int known = 0;
        const auto slide = [&](Position& edge, Position to, int sign) {
            for (; edge < std::min(to - around.start, around.length()); ++edge) {
                const bool isStrong = bases[edge] == 'G' || bases[edge] == 'C';
                strong += sign * isStrong;
                known += sign * (isStrong || bases[edge] == 'A' || bases[edge] == 'T');
            }
        };
        Position first = 0;
        Position last = 0;
        for (Position start = piece.start; start < piece.end; start += step) {
            slide(last, start + (step + window) / 2, 1);
            slide(first, start + (step + window) / 2 - window, -1);
            if (known * 2 >= last - first)
                writer.add({piece.chromosome, start, std::min(start + step, piece.end)},
                           std::round(100.0F * float(strong) / float(known)));
        }
    }
    writer.closeChromosomes(progress);
}

}
