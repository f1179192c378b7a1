#include "model/simulate/Landscape.h"

#include "model/features/GeneFeatures.h"

namespace fitcanyon {
namespace {

constexpr Position chromatinGrid = 25;
constexpr unsigned everyTissue = (1U << simulatedTissues) - 1;

Position onGrid(double position)
{
    return Position(position / chromatinGrid) * chromatinGrid;
}

void fillSpan(std::vector<uint8_t>& levels, Span span, int level)
{
    const auto size = Position(levels.size());
    std::fill(levels.begin() + std::min(span.start, size), levels.begin() + std::min(span.end, size), uint8_t(level));
}

unsigned someTissues(Random& random, double everywhere)
{
    return random.chance(everywhere) ? everyTissue
                                     : 1U << random.below(simulatedTissues) | 1U << random.below(simulatedTissues);
}

Element::Type typeInTissue(const Element& element, int tissue, Random& random)
{
    const bool isActive = bool(element.tissues >> tissue & 1) != random.chance(0.04);
    return isActive || element.type == Element::Heterochromatin ? element.type
        : element.type == Element::Promoter                     ? Element::Polycomb
                                                                : Element::Quiet;
}

EpigenomeRun drawEpigenomeRun(Element::Type type, Random& random)
{
    // For each type: its chromatin states, and how far its DNase and RNA levels reach.
    struct Look {
        std::array<uint8_t, 8> states;
        std::array<double, 2> dnaseAndRna;
        std::array<double, 5> chances; ///< Of low methylation, then of each histone mark.
    };
    static constexpr std::array<Look, 6> looks{
        {{{24, 24, 24, 24, 24, 24, 24, 7}, {0.35, 0.45}, {0.02, 0.005, 0.005, 0.03, 0.03}},
         {{0, 0, 0, 1, 1, 2, 3, 8}, {3.0, 1.5}, {0.9, 0.95, 0.85, 0.5, 0.1}},
         {{4, 5, 5, 6, 6, 7, 10, 11}, {0.6, 2.6}, {0.02, 0.02, 0.05, 0.15, 0.85}},
         {{12, 13, 14, 15, 16, 17, 18, 9}, {2.5, 0.9}, {0.4, 0.15, 0.75, 0.9, 0.1}},
         {{23, 23, 23, 23, 23, 23, 21, 22}, {0.6, 0.4}, {0.2, 0.1, 0.005, 0.1, 0.01}},
         {{20, 20, 20, 19, 19, 24, 24, 24}, {0.2, 0.3}, {0.02, 0.005, 0.005, 0.01, 0.05}}}};
    const Look& look = looks[type];
    const auto level = [&](double centre) {
        return uint8_t(std::clamp(centre + 2 * (random.uniform() + random.uniform() - 1) * 0.75 + 0.3, 0.0, 3.0));
    };
    EpigenomeRun run{0,
                     look.states[random.below(8)],
                     level(look.dnaseAndRna[0]),
                     level(look.dnaseAndRna[1]),
                     random.chance(look.chances[0]),
                     {}};
    for (size_t mark = 0; mark < run.marks.size(); ++mark)
        run.marks[mark] = random.chance(look.chances[mark + 1]);
    return run;
}

}

Landscape::Landscape(int chromosome, Position bases, uint64_t seed)
    : length(bases), cds(bases), splice(bases), melting(bases), smallRna(bases), binding(bases), rhoPercent(bases)
{
    Random random(seed, chromosome);
    placeGenes(chromosome, random);
    placeElements(random);
    placeAnnotations(random);
    assignSelection();
}

void Landscape::placeGenes(int chromosome, Random& random)
{
    for (Position start = 10'000; start + 60'000 < length;
         start = genes.back().region.end + 6000 + Position(random.exponential(62'000))) {
        Transcript& gene = genes.emplace_back();
        gene.gene = QString("SIM%1-%2").arg(chromosome + 1).arg(genes.size());
        gene.reverse = random.chance(0.5);
        const int exons = random.between(4, 12);
        for (Position position = start; int(gene.exons.size()) < exons;
             position = gene.exons.back().end + random.between(300, 4000)) {
            const bool hasUtr = gene.exons.empty() || int(gene.exons.size()) + 1 == exons;
            gene.exons.push_back({position, position + random.between(80, 200) + (hasUtr ? 300 : 0)});
        }
        gene.region = {chromosome, start, gene.exons.back().end};
        gene.coding = {start + 300, gene.region.end - 300};
        Position codingBases = 0;
        for (const Span& part : gene.codingExons())
            codingBases += part.length();
        gene.coding.end -= codingBases % 3;
    }
}

void Landscape::placeElements(Random& random)
{
    const auto extendTo = [&](Position end, Element::Type type, unsigned tissues) {
        const Position start = elements.empty() ? 0 : elements.back().span.end;
        if (end > start)
            elements.push_back({{start, end}, type, tissues});
    };
    const auto fillWithEnhancers = [&](Position end, Element::Type type, unsigned tissues) {
        for (Position position = elements.empty() ? 0 : elements.back().span.end; position < end;
             position = elements.back().span.end) {
            const double draw = type == Element::Quiet ? random.uniform() : 1;
            const auto between = draw < 0.12 ? Element::Polycomb : draw < 0.2 ? Element::Heterochromatin : type;
            extendTo(std::min(end, position + 500 + onGrid(random.exponential(11'000))), between,
                     between == type ? tissues : someTissues(random, 0.3));
            extendTo(std::min(end, elements.back().span.end + onGrid(random.between(500, 1500))), Element::Enhancer,
                     someTissues(random, 0.4));
        }
    };
    for (const Transcript& gene : genes) {
        const unsigned tissues = someTissues(random, 0.45);
        const Span promoter = gene.reverse ? Span{gene.region.end - 800, gene.region.end + 1200}
                                           : Span{gene.region.start - 1200, gene.region.start + 800};
        fillWithEnhancers(onGrid(std::min(promoter.start, gene.region.start)), Element::Quiet, 0);
        fillWithEnhancers(onGrid(promoter.start), Element::GeneBody, tissues);
        extendTo(onGrid(promoter.end), Element::Promoter, tissues);
        fillWithEnhancers(onGrid(gene.region.end), Element::GeneBody, tissues);
    }
    fillWithEnhancers(length, Element::Quiet, 0);
}

void Landscape::placeAnnotations(Random& random)
{
    const Genes model(genes);
    const FeatureLevels spliceLevels = defaultSpliceLevels();
    forEachCodingBase(model, {}, [&](int, Position position, int state) { cds[position] = uint8_t(state); });
    forEachSpliceBase(model, {}, [&](int, Position position, int state) {
        splice[position] = spliceLevels.levelOfState(spliceStates()[state]) - 1;
    });

    for (Position start = 0, end = 0; start < length; start = end) {
        end = start + chromatinGrid + onGrid(random.exponential(170));
        fillSpan(melting, {start, end}, int(std::clamp(random.normal(2.5, 0.85), 0.0, 4.0)));
    }
    for (Position start = 0; (start += 200 + Position(random.exponential(25'000))) < length;)
        fillSpan(smallRna, {start, start + random.between(22, 150)}, random.between(1, 3));
    for (const Element& element : elements) {
        const double spacing = element.isRegulatory() ? (element.tissues == everyTissue ? 70 : 400) : 1600;
        for (Position start = element.span.start;
             (start += 16 + Position(random.exponential(spacing))) + 14 < element.span.end;) {
            const Span& site = motifs.emplace_back(Span{start, start + random.between(8, 14)});
            for (Position position = site.start; position < site.end; ++position)
                binding[position] =
                    position > site.start && random.chance(0.5) ? binding[position - 1] : uint8_t(random.between(1, 3));
        }
    }
}

void Landscape::assignSelection()
{
    constexpr std::array ofElement{planted::backgroundRho, 0.26, 0.10, 0.17, 0.06, 0.01};
    constexpr std::array ofSplice{0.0, 0.30, 0.55, 0.92};
    constexpr std::array ofMelting{0.20, 0.0, 0.0, 0.0, 0.24};
    constexpr std::array ofSmallRna{0.0, 0.2, 0.4, 0.65};
    // Motifs matter only in chromatin that is open in every tissue: the planted synergy.
    constexpr std::array ofOpenMotif{0.0, 0.75, 0.85, 0.95};
    for (const Element& element : elements) {
        for (Position i = element.span.start; i < element.span.end; ++i) {
            const double rho =
                std::max({ofElement[element.type], ofSplice[splice[i]], ofMelting[melting[i]], ofSmallRna[smallRna[i]],
                          element.isRegulatory() && element.tissues == everyTissue ? ofOpenMotif[binding[i]] : 0});
            rhoPercent[i] = uint8_t(std::lround(100 * (cds[i] > 0 ? planted::codingRho[cds[i]] : rho)));
        }
    }
}

std::vector<EpigenomeRun> simulateEpigenome(const Landscape& landscape, int tissue, Random& random)
{
    std::vector<EpigenomeRun> runs;
    Position position = 0;
    for (const Element& element : landscape.elements) {
        const Element::Type type = typeInTissue(element, tissue, random);
        // No two cell types draw a boundary at quite the same place.
        const Position end = element.span.end == landscape.length ? landscape.length
                                                                  : element.span.end - chromatinGrid * random.below(5);
        while (position < end) {
            position = std::min(end, position + chromatinGrid + onGrid(random.exponential(420)));
            runs.emplace_back(drawEpigenomeRun(type, random)).end = position;
        }
    }
    return runs;
}

}
