#include "model/alignments/NeutralSites.h"

#include "model/alignments/AlignmentData.h"
#include "model/core/Text.h"
#include "model/formats/IntervalFile.h"

#include <QFileInfo>

#include <numeric>

namespace fitcanyon {
namespace {

Regions exonsOrGenes(const Genes& genes)
{
    Regions regions = genes.exons();
    for (size_t i = 0, count = regions.empty() ? genes.transcripts().size() : 0; i < count; ++i)
        regions.push_back(genes.transcripts()[i].region);
    return unionOf(std::move(regions));
}

/// Under the standard code, with bases numbered in the order ACGT: NCN, and CTN, GTN, CGN and GGN.
bool startsFourfoldCodon(int first, int second)
{
    constexpr int a = 0;
    constexpr int c = 1;
    constexpr int g = 2;
    return second == c || (second != a && (first == c || first == g));
}

}

NeutralSites::NeutralSites(const AlignmentInputs& inputs, const Genome& genome, std::shared_ptr<const Genes> genes,
                           std::vector<ImportReport>& reports, const Progress& progress)
    : m_inputs(inputs), m_genome(genome), m_genes(std::move(genes)), m_exons(exonsOrGenes(*m_genes))
{
    if (!inputs.excluded.isEmpty())
        m_excluded = readRegions(inputs.excluded, genome, progress, &reports.emplace_back());
    if (!inputs.neutralRegions.isEmpty())
        m_stated = readRegions(inputs.neutralRegions, genome, progress, &reports.emplace_back());
    if (inputs.neutralFourfold && std::ranges::none_of(m_genes->transcripts(), &Transcript::isCoding))
        throw Error("Fourfold degenerate sites can be found only with coding genes. Add a gene file.");
    // They take a while to find, and outnumber the sites far from exons only under a mask, or where exons are dense.
    double withExons = 0;
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome)
        withExons += exonsOn(chromosome).empty() ? 0 : genome.length(chromosome);
    m_mayUseFourfold =
        inputs.neutralFourfold || !inputs.callableMask.isEmpty() || totalLength(m_exons) > 0.2 * withExons;
}

Regions NeutralSites::fartherThan(Position distance, int chromosome) const
{
    Regions near = exonsOn(chromosome);
    for (Region& exon : near)
        exon = {chromosome, exon.start - distance, exon.end + distance};
    return withoutRegions({m_genome.whole(chromosome)}, unionOf(std::move(near)));
}

Regions NeutralSites::fourfoldSites(int chromosome, std::span<const uint8_t> bases) const
{
    // A site must be free to change in every isoform that codes with it.
    enum Role : uint8_t { Free = 1, Bound = 2 };
    const auto transcripts = m_genes->overlapping(m_genome.whole(chromosome));
    std::vector<uint8_t> roles(transcripts.empty() ? 0 : m_genome.length(chromosome));
    for (const Transcript* transcript : transcripts) {
        std::vector<Position> coding;
        for (const Span& exon : transcript->codingExons()) {
            for (Position position = exon.start; position < std::min(exon.end, Position(roles.size())); ++position)
                coding.push_back(position);
        }
        if (transcript->reverse)
            std::ranges::reverse(coding);
        const auto baseOf = [&](int i) {
            return transcript->reverse ? 3 - baseAt(bases, coding[i]) : baseAt(bases, coding[i]);
        };
        for (int i = 0; i < int(coding.size()); ++i) {
            const bool isThird = i - transcript->phase >= 2 && (i - transcript->phase) % 3 == 2;
            roles[coding[i]] |= isThird && startsFourfoldCodon(baseOf(i - 2), baseOf(i - 1)) ? Free : Bound;
        }
    }
    Regions sites;
    for (Position position = 0; position < Position(roles.size()); ++position) {
        if (roles[position] == Free)
            sites.push_back({chromosome, position, position + 1});
    }
    return sites;
}

Regions NeutralSites::zoneOn(size_t zone, int chromosome, std::span<const uint8_t> bases) const
{
    Regions regions;
    if (zone == fourfoldZone)
        regions = m_mayUseFourfold ? fourfoldSites(chromosome, bases) : Regions();
    else if (zone == usersZone && m_inputs.neutralDistance)
        regions = fartherThan(*m_inputs.neutralDistance, chromosome);
    else if (zone == usersZone)
        regions = partsWithin(m_stated, m_genome.whole(chromosome));
    else if (zone == 0)
        regions = fartherThan(ringDistances[0], chromosome);
    else
        regions = withoutRegions(fartherThan(ringDistances[zone], chromosome),
                                 fartherThan(ringDistances[zone - 1], chromosome));
    return withoutRegions(regions, m_excluded);
}

void NeutralSites::choose(const ByZone<double>& sites, double allSites)
{
    m_chosen = {};
    const double outsideExons = std::accumulate(sites.begin(), sites.begin() + fourfoldZone, 0.0);
    const bool isCrowded =
        outsideExons < std::max(0.02 * allSites, shrinkageSites) && sites[fourfoldZone] > outsideExons;
    if (m_inputs.neutralDistance || !m_inputs.neutralRegions.isEmpty()) {
        m_chosen[usersZone] = true;
    } else if (m_inputs.neutralFourfold || isCrowded) {
        m_chosen[fourfoldZone] = true;
    } else {
        // Nearer sites are likelier to be regulatory, so no more are taken than the blocks' rates need.
        const double needed = std::max(std::min(0.1 * allSites, outsideExons / 2), shrinkageSites);
        double taken = 0;
        for (size_t ring = 0; ring < fourfoldZone && taken < needed; ++ring) {
            m_chosen[ring] = true;
            taken += sites[ring];
        }
    }
}

void NeutralSites::chooseByLength()
{
    ByZone<double> bases{};
    double allBases = 0;
    for (int chromosome = 0; chromosome < m_genome.size(); ++chromosome) {
        allBases += m_genome.length(chromosome);
        for (size_t ring = 0; ring < fourfoldZone; ++ring)
            bases[ring] += totalLength(zoneOn(ring, chromosome, {}));
    }
    choose(bases, allBases);
}

Regions NeutralSites::on(int chromosome, std::span<const uint8_t> bases) const
{
    Regions regions;
    for (size_t zone = 0; zone < zoneCount; ++zone) {
        if (m_chosen[zone])
            std::ranges::copy(zoneOn(zone, chromosome, bases), std::back_inserter(regions));
    }
    return unionOf(std::move(regions));
}

QString NeutralSites::describe() const
{
    QString text;
    if (m_chosen[fourfoldZone]) {
        text = "fourfold degenerate sites";
    } else if (!m_inputs.neutralRegions.isEmpty()) {
        text = "those of " + QFileInfo(m_inputs.neutralRegions).fileName();
    } else if (m_exons.empty()) {
        text = "all sites";
    } else {
        const auto rings = size_t(std::ranges::count(m_chosen, true));
        text =
            "those " + formatBases(m_inputs.neutralDistance.value_or(ringDistances[rings - 1])) + " or more from exons";
    }
    return m_excluded.empty() ? text : text + ", outside " + QFileInfo(m_inputs.excluded).fileName();
}

}
