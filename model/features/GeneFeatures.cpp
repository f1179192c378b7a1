#include "model/features/GeneFeatures.h"

#include <set>

namespace fitcanyon {
namespace {

constexpr int spliceReach = 50;
constexpr int exonEdgeState = 2 * spliceReach + 1;

/// `offset` counts from 1, into the intron.
int spliceState(int offset, bool isDonor)
{
    return 2 * (spliceReach - offset) + 1 + isDonor;
}

}

const QStringList& spliceStates()
{
    static const QStringList states = [] {
        QStringList names{"none"};
        for (int offset = spliceReach; offset >= 1; --offset)
            names << QString("acceptor -%1").arg(offset) << QString("donor +%1").arg(offset);
        return names << "exon edge";
    }();
    return states;
}

FeatureLevels defaultSpliceLevels()
{
    FeatureLevels levels{
        spliceFeatureName, true, {"none", "distal", "proximal", "core"}, {}, {{"none"}, {}, {}, {"exon edge"}}};
    for (int offset = 1; offset <= spliceReach; ++offset) {
        for (const bool isDonor : {false, true})
            levels.members[offset <= 2        ? 3
                               : offset <= 6  ? 2
                               : offset <= 20 ? 1
                                              : 0]
                << spliceStates()[spliceState(offset, isDonor)];
    }
    return levels;
}

void forEachCodingBase(const Genes& genes, const Progress& progress, const BaseVisitor& visit)
{
    constexpr std::array stateOfCodonPosition{2, 3, 1};
    constexpr int startCodon = 4;
    // Isoforms share most exons, in the same frame.
    std::set<std::tuple<Region, bool, int, int>> seen;
    for (const Transcript& transcript : genes.transcripts()) {
        progress.check();
        const int chromosome = transcript.region.chromosome;
        int done = 0;
        for (const CodingPart& part : transcript.codingParts()) {
            const Span& exon = part.span;
            const int startBases = transcript.hasStartCodon ? std::max(3 - done, 0) : 0;
            const bool isNew =
                seen.emplace(Region{chromosome, exon.start, exon.end}, transcript.reverse, part.phase, startBases)
                    .second;
            for (int i = 0; isNew && i < exon.length(); ++i) {
                const Position position = transcript.reverse ? exon.end - 1 - i : exon.start + i;
                visit(chromosome, position,
                      i < startBases ? startCodon : stateOfCodonPosition[part.codonPositionAt(i)]);
            }
            done += exon.length();
        }
    }
}

void forEachSpliceBase(const Genes& genes, const Progress& progress, const BaseVisitor& visit)
{
    std::set<std::tuple<int, Position, int, int, bool>> seen;
    for (const Transcript& transcript : genes.transcripts()) {
        progress.check();
        const int chromosome = transcript.region.chromosome;
        // `edge` is the exon's last base before the intron, which lies in `direction`.
        const auto addSite = [&](Position edge, int direction, Position intronLength) {
            const int reach = std::min(spliceReach, intronLength);
            const bool isDonor = (direction > 0) != transcript.reverse;
            const auto isCoding = [&](Position position) {
                return position >= transcript.coding.start && position < transcript.coding.end;
            };
            if (intronLength < shortestIntron || !isCoding(edge)
                || !seen.emplace(chromosome, edge, direction, reach, isDonor).second)
                return;
            for (int offset = isCoding(edge - direction) ? -1 : 0; offset <= reach; ++offset) {
                const Position position = edge + direction * offset;
                visit(chromosome, position, offset <= 0 ? exonEdgeState : spliceState(offset, isDonor));
            }
        };
        for (size_t i = 1; i < transcript.exons.size(); ++i) {
            const Span intron{transcript.exons[i - 1].end, transcript.exons[i].start};
            addSite(intron.start - 1, 1, intron.length());
            addSite(intron.end, -1, intron.length());
        }
    }
}

}
