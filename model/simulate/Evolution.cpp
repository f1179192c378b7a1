#include "model/simulate/Evolution.h"

namespace fitcanyon {
namespace {

/// Alleles by their standing with the outgroups: the likely ancestor, its one rival, and any other base.
enum Allele { Favoured, Rival, Other };

Allele mutated(Allele from, Random& random)
{
    const int draw = random.below(3);
    return from == Other ? Allele(draw) : draw > 0 ? Other : from == Favoured ? Rival : Favoured;
}

void evolveSite(Position position, const NeutralRates& rates, int rhoPercent, Random& random, AlignmentData& data)
{
    // The outgroups agree at 99% of sites.
    const uint64_t bits = random.bits();
    const int favouredTag = bits % 128 == 0 ? 128 + int(bits >> 8 & 31) : 228 + int(bits >> 8 & 3);
    const auto tagOf = [&](Allele allele) {
        return uint8_t(allele == Favoured ? favouredTag : allele == Rival ? 256 - favouredTag : 1);
    };
    Allele allele = random.chance(standardTags()[favouredTag]) ? Favoured : Rival;
    bool diverges = double(bits >> 16 & 0xffffff) < rates.lambda * 0x1p24;
    bool varies = double(bits >> 40) < rates.t * 0x1p24;
    const bool isSelected = (diverges || varies) && random.below(100) < rhoPercent;
    if (isSelected) {
        diverges = diverges && random.chance(planted::eta);
        varies = varies && !diverges && random.chance(planted::gamma);
    }
    if (diverges)
        allele = mutated(allele, random);
    if (!varies) {
        data.tags[position] = tagOf(allele);
        return;
    }
    const double frequency = isSelected ? 0 : random.uniform();
    const bool isCommon = frequency >= planted::beta[0] && frequency < planted::beta[0] + planted::beta[1];
    const bool derivedIsMajor = isCommon ? random.chance(0.5) : frequency >= planted::beta[0];
    const std::array tags{tagOf(allele), tagOf(mutated(allele, random))};
    data.polymorphisms.push_back(
        {position, tags[derivedIsMajor], tags[!derivedIsMajor], isCommon, !isSelected && rhoPercent < 10});
}

}

AlignmentData simulateAlignments(std::span<const uint8_t> rhoPercent, Random& random)
{
    AlignmentData data;
    const auto length = Position(rhoPercent.size());
    data.tags.resize(length);
    for (const Region& piece : cutIntoPieces({{0, 0, length}}, 5000)) {
        const NeutralRates rates{planted::meanRates.lambda * std::exp(random.normal(0, 0.2)),
                                 planted::meanRates.t * std::exp(random.normal(0, 0.25))};
        data.blocks.push_back({{piece.start, piece.end}, rates});
        // Repeats and CpGs leave 54% of bases informative.
        for (Position position = piece.start; position < piece.end; position += Position(random.exponential(260))) {
            for (const Position end = std::min(piece.end, position + 1 + Position(random.exponential(290)));
                 position < end; ++position)
                evolveSite(position, rates, rhoPercent[position], random, data);
        }
    }
    return data;
}

}
