#include "model/export/AffectedBases.h"

#include <cctype>

namespace fitcanyon {
namespace {

/// No allele at all, or any that the record does not list.
bool isStandInAllele(std::string_view allele)
{
    return allele == "." || allele == "<NON_REF>" || allele == "<*>" || allele == "<X>";
}

Region basesUpTo(const Region& anchor, Position start, int64_t end)
{
    return end > anchor.end ? Region{anchor.chromosome, start, Position(std::min<int64_t>(end, INT32_MAX))} : anchor;
}

/// <DEL>, <DUP:TANDEM>, <INS> and their kin. POS is the base before the event.
Region basesOfSymbolicAllele(const VcfReader& vcf, std::string_view allele, size_t index)
{
    const Region anchor = vcf.region();
    if (allele.starts_with("<INS"))
        return {anchor.chromosome, anchor.start, anchor.end + 1};
    // A translocation's END is its other breakpoint, usually on another chromosome.
    const bool endsElsewhere = !vcf.info("CHR2").empty() && vcf.info("CHR2") != vcf.columns()[0];
    if (allele == "<TRA>" || allele == "<BND>" || allele == "<CTX>" || endsElsewhere)
        return anchor;
    Fields lengths;
    lengths.split(vcf.info("SVLEN"), ',');
    const int64_t length = std::abs(parseWhole(lengths[lengths.size() > 1 ? index : 0]).value_or(0));
    return basesUpTo(anchor, anchor.start + 1, parseWhole(vcf.info("END")).value_or(anchor.start + 1 + length));
}

/// What is left of REF without the bases that the allele shares at either end; if nothing is, the two beside the gap.
Region basesChanged(const Region& record, std::string_view reference, std::string_view allele)
{
    const auto isSame = [](unsigned char left, unsigned char right) {
        return std::toupper(left) == std::toupper(right);
    };
    const auto trimEnds = [&](size_t kept) {
        while (std::min(reference.size(), allele.size()) > kept && isSame(reference.back(), allele.back())) {
            reference.remove_suffix(1);
            allele.remove_suffix(1);
        }
    };
    // The end goes first, so that a change in a repeat lies leftmost, as in a normalised record.
    trimEnds(1);
    Position start = record.start;
    for (; !reference.empty() && !allele.empty() && isSame(reference.front(), allele.front()); ++start) {
        reference.remove_prefix(1);
        allele.remove_prefix(1);
    }
    trimEnds(0);
    if (!reference.empty())
        return {record.chromosome, start, start + Position(reference.size())};
    return allele.empty() ? record : Region{record.chromosome, std::max<Position>(start, 1) - 1, start + 1};
}

Region basesOfAllele(const VcfReader& vcf, std::string_view allele, size_t index)
{
    // A block of reference calls includes POS.
    if (isStandInAllele(allele))
        return basesUpTo(vcf.region(), vcf.region().start, parseWhole(vcf.info("END")).value_or(0));
    if (allele.starts_with('<'))
        return basesOfSymbolicAllele(vcf, allele, index);
    const bool isSequence = !allele.empty() && allele.find_first_of("[].*") == std::string_view::npos;
    return isSequence ? basesChanged(vcf.region(), vcf.reference(), allele) : vcf.region();
}

}

Region basesAffected(const VcfReader& vcf, const Genome& genome)
{
    if (vcf.region().isEmpty())
        return vcf.region();
    std::optional<Region> all;
    size_t index = 0;
    for (std::string_view rest = vcf.alternatives(); !rest.empty(); ++index) {
        const std::string_view allele = rest.substr(0, rest.find(','));
        const bool isAlone = allele.size() == vcf.alternatives().size();
        rest.remove_prefix(std::min(allele.size() + 1, rest.size()));
        // A star stands for an allele that another record describes.
        if (!isAlone && (isStandInAllele(allele) || allele == "*"))
            continue;
        const Region own = basesOfAllele(vcf, allele, index);
        all = all ? Region{own.chromosome, std::min(all->start, own.start), std::max(all->end, own.end)} : own;
    }
    return all.value_or(vcf.region()).clippedTo(genome.whole(vcf.region().chromosome));
}

}
