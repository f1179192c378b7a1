#include "model/genome/GeneContext.h"

#include <array>

namespace fitcanyon {
namespace {

constexpr Position promoterLength = 1000;

std::optional<GenePart> codingPartAt(const Transcript& transcript, const Region& region)
{
    constexpr std::array ofCodonPosition{GenePart::CodonPosition1, GenePart::CodonPosition2, GenePart::CodonPosition3};
    if (region.end <= transcript.coding.start || region.start >= transcript.coding.end)
        return {};
    std::optional<GenePart> highest;
    Position before = 0;
    for (const CodingPart& part : transcript.codingParts()) {
        const Position start = std::max(region.start, part.span.start);
        const Position end = std::min(region.end, part.span.end);
        const Position first = transcript.reverse ? part.span.end - end : start - part.span.start;
        // Three bases hold every codon position.
        for (Position offset = first; offset < first + std::min(end - start, 3); ++offset) {
            const bool isStart = transcript.hasStartCodon && before + offset < 3;
            const GenePart here = isStart ? GenePart::StartCodon : ofCodonPosition[part.codonPositionAt(offset)];
            highest = std::max(highest.value_or(here), here);
        }
        before += part.span.length();
    }
    return highest;
}

GenePart partOfIntron(const Span& intron, const Region& region)
{
    const Position fromExon = std::min(region.start - intron.start, intron.end - region.end) + 1;
    if (fromExon <= 2)
        return GenePart::SpliceCore;
    if (fromExon <= 6)
        return GenePart::SpliceProximal;
    return fromExon <= 20 ? GenePart::SpliceDistal : GenePart::Intron;
}

GenePart partAt(const Transcript& transcript, const Region& region)
{
    if (const auto coding = codingPartAt(transcript, region))
        return *coding;
    const auto touches = [&](const Span& span) { return span.start < region.end && region.start < span.end; };
    const Region& whole = transcript.region;
    GenePart part = touches({whole.start, whole.end}) ? GenePart::Intron : GenePart::Intergenic;
    if (touches(transcript.reverse ? Span{whole.end, whole.end + promoterLength}
                                   : Span{whole.start - promoterLength, whole.start}))
        part = GenePart::Promoter;
    for (size_t i = 0; i < transcript.exons.size(); ++i) {
        if (touches(transcript.exons[i]))
            part = std::max(part, GenePart::NonCodingExon);
        if (i == 0)
            continue;
        const Span intron{transcript.exons[i - 1].end, transcript.exons[i].start};
        if (intron.length() >= shortestIntron && touches(intron))
            part = std::max(part, partOfIntron(intron, region));
    }
    return part;
}

}

bool GeneContext::isCoding() const
{
    return part >= GenePart::CodonPosition3 && !isSplice();
}

bool GeneContext::isSplice() const
{
    return part == GenePart::SpliceCore || part == GenePart::SpliceProximal || part == GenePart::SpliceDistal;
}

GeneContext geneContextOf(const Genes& genes, const Region& region)
{
    constexpr Position reach = 200'000;
    const auto weight = [&](const GeneContext& context) {
        const Region& whole = context.transcript->region;
        const Position distance = std::max({0, whole.start - region.end, region.start - whole.end});
        return std::tuple(context.isCoding(), context.part, -distance);
    };
    GeneContext best;
    for (const Transcript* transcript :
         genes.overlapping({region.chromosome, region.start - reach, region.end + reach})) {
        const bool isNear = transcript->region.overlaps(
            {region.chromosome, region.start - promoterLength, region.end + promoterLength});
        const GeneContext own{isNear ? partAt(*transcript, region) : GenePart::Intergenic, transcript};
        if (!best.transcript || weight(own) > weight(best))
            best = own;
    }
    return best;
}

}
