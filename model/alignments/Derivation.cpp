#include "model/alignments/Derivation.h"

#include "model/alignments/BlockTerms.h"
#include "model/alignments/RawAlignments.h"
#include "model/alignments/Survey.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"

namespace fitcanyon {
namespace {

constexpr Position derivedBlockLength = 5000;
constexpr int spectrumBins = 25;

/// The neutral sites in the 10 kb around a block.
struct NeutralWindow {
    std::array<double, 256> tags{};
    double polymorphic = 0;
};

NeutralRates ratesFrom(const NeutralWindow& window, const NeutralRates& mean)
{
    std::vector<std::pair<double, double>> counts;
    double monomorphic = 0;
    for (int tag = 1; tag < 256; ++tag) {
        if (window.tags[tag] > 0)
            counts.emplace_back(standardTags()[tag], window.tags[tag]);
        monomorphic += window.tags[tag];
    }
    NeutralRates rates{mean.lambda,
                       (window.polymorphic + shrinkageSites * mean.t)
                           / (monomorphic + window.polymorphic + shrinkageSites)};
    for (int iteration = 0; iteration < 20; ++iteration) {
        double diverged = shrinkageSites * mean.lambda;
        for (const auto& [z, count] : counts)
            diverged += count * divergedShare(z, rates.lambda);
        rates.lambda = diverged / (monomorphic + shrinkageSites);
    }
    return rates;
}

std::vector<Block> blocksOf(const Region& whole, const FilteredSites& sites, const AlignmentData& data,
                            const NeutralRates& mean, const Progress& progress)
{
    const Regions pieces = cutIntoPieces({whole}, derivedBlockLength);
    std::vector<Block> blocks(pieces.size());
    parallelFor(pieces.size(), progress, [&](size_t i) {
        NeutralWindow window;
        const Region around{whole.chromosome, pieces[i].start - derivedBlockLength / 2,
                            pieces[i].end + derivedBlockLength / 2};
        for (const Region& part : partsWithin(data.neutral, around)) {
            countTags(data.tags, {part.start, part.end}, 1, window.tags);
            window.polymorphic += double(std::count(sites.status.begin() + part.start, sites.status.begin() + part.end,
                                                    SiteStatus::Polymorphic));
        }
        blocks[i] = {{pieces[i].start, pieces[i].end}, ratesFrom(window, mean)};
    });
    return blocks;
}

/// A single copy of an allele is always rare, so in a small sample the cut lies between one copy and two.
double commonFrequencyFor(int sampleSize)
{
    if (sampleSize == CallRecord::unknown)
        return commonAlleleFrequency;
    if (sampleSize < 4)
        throw Error("The population has only " + countOf(sampleSize, "chromosome")
                    + ". Telling rare alleles from common ones takes four or more: two diploid samples.");
    return std::max(commonAlleleFrequency, 1.5 / sampleSize);
}

class Derivation {
public:
    Derivation(const AlignmentInputs& inputs, const Genome& genome, const std::shared_ptr<const Genes>& genes,
               const QString& scratch, AlignmentsBuilder& builder, const Progress& reading)
        : m_inputs(inputs),
          m_genome(genome),
          m_builder(builder),
          m_quality(builder.quality),
          m_neutral(inputs, genome, genes, m_quality.reports, reading.silent()),
          m_raw(inputs, genome, scratch, m_quality, reading),
          m_chromosomes(m_raw.chromosomes())
    {
        if (m_chromosomes.empty())
            throw Error("The VCF and the MAF have no chromosome in common.");
        m_quality.sampleSize = std::max(m_raw.sampleSize(), 0);
        m_quality.commonFrequency = inputs.commonFrequency.value_or(commonFrequencyFor(m_raw.sampleSize()));
        if (genes->transcripts().empty() && inputs.neutralRegions.isEmpty())
            m_quality.remarks
                << "The project has no genes, so sites in and near exons count as neutral, which lowers ρ. Add genes.";
    }

    void run(const Progress& progress)
    {
        const int given = int(m_inputs.outgroups.size());
        const Survey first = survey(ColumnRules(given, false), progress.part(0, 0.3));
        m_neutral.choose(first.sitesByZone(), first.allSites);
        first.requireEvenCoverage(m_neutral, !m_inputs.callableMask.isEmpty());
        SiteTally neutral = first.chosenBy(m_neutral);
        m_quality.neutralSites = m_neutral.describe();
        if (neutral.sites < shrinkageSites)
            throw Error("Only " + countOf(neutral.sites, "neutral site") + " (" + m_quality.neutralSites
                        + ") are both aligned and called: too few to estimate neutral rates. Use more of the genome, "
                          "or choose other neutral sites (--neutral).");
        describeBranches(Phylogeny(given, neutral.patterns));

        const int used = m_inputs.published ? given : outgroupsFitForRooting(given, neutral.patterns);
        const ColumnRules rules(used, used > 1 && !m_inputs.published);
        // Fewer outgroups make fewer CpGs, and so other neutral sites.
        if (used < given)
            neutral = survey(rules, progress.part(0.3, 0.5)).chosenBy(m_neutral);
        Phylogeny phylogeny(used, neutral.patterns);
        if (used == 1 && !m_inputs.published)
            phylogeny.rootAtOutgroup();
        m_quality.outgroupsUsed = m_inputs.outgroups.first(used);
        m_tagOf.resize(patternCount(used));
        for (size_t pattern = 0; pattern < m_tagOf.size(); ++pattern)
            std::ranges::transform(phylogeny.ancestor(pattern), m_tagOf[pattern].begin(), standardTagOf);

        const NeutralRates mean{phylogeny.referenceDivergence(), neutral.polymorphic / neutral.sites};
        m_quality.spectrum.resize(spectrumBins);
        for (size_t i = 0; i < m_chromosomes.size(); ++i) {
            progress.report(0.5 + 0.5 * double(i) / double(m_chromosomes.size()));
            m_builder.add(m_chromosomes[i], summarise(m_chromosomes[i], rules, mean, progress.silent()), progress);
        }
        describeChoices();
    }

private:
    /// Of the autosomes, where there are any.
    Survey survey(const ColumnRules& rules, const Progress& progress)
    {
        std::vector<int> typical = m_chromosomes;
        std::erase_if(typical, [&](int chromosome) { return !m_genome.isAutosome(chromosome); });
        if (typical.empty())
            typical = m_chromosomes;
        Survey result;
        for (size_t i = 0; i < typical.size(); ++i) {
            progress.report(double(i) / double(typical.size()));
            Coverage coverage = m_raw.coverageOf(typical[i], m_neutral.exonsOn(typical[i]));
            const FilteredSites sites = m_raw.sitesOf(typical[i], std::exchange(coverage.status, {}), rules, progress);
            result.add(typical[i], coverage, sites, m_neutral, m_quality.commonFrequency);
        }
        return result;
    }

    AlignmentData summarise(int chromosome, const ColumnRules& rules, const NeutralRates& mean,
                            const Progress& progress)
    {
        Coverage coverage = m_raw.coverageOf(chromosome, m_neutral.exonsOn(chromosome));
        m_inferred.insert(m_inferred.end(), coverage.inferred.begin(), coverage.inferred.end());
        FilteredSites sites = m_raw.sitesOf(chromosome, std::move(coverage.status), rules, progress);
        m_swapped += sites.swappedReferences;

        AlignmentData data{.neutral = m_neutral.on(chromosome, sites.referenceBases), .statuses = sites.statusRuns()};
        data.losses = std::move(coverage.losses);
        std::erase_if(data.losses, [&](const Loss& loss) {
            const SiteStatus status = sites.status[loss.position];
            return status >= SiteStatus::Unaligned && status <= SiteStatus::NotCovered;
        });
        data.tags.resize(sites.patterns.size());
        for (size_t i = 0; i < data.tags.size(); ++i) {
            if (sites.status[i] == SiteStatus::Monomorphic)
                data.tags[i] = m_tagOf[sites.patterns[i]][baseInPattern(sites.patterns[i], 0)];
        }
        m_dropped[size_t(SiteStatus::CpG)] += double(std::ranges::count(sites.status, SiteStatus::CpG));
        for (Position start = 0; const auto& [end, status] : data.statuses)
            m_dropped[status] += end - std::exchange(start, end);
        for (const SegregatingSite& site : sites.segregating) {
            const auto& tags = m_tagOf[sites.patterns[site.position]];
            const bool isNeutral = !partsWithin(data.neutral, {chromosome, site.position, site.position + 1}).empty();
            data.polymorphisms.push_back({site.position, tags[site.major], tags[site.minor],
                                          site.isCommon(m_quality.commonFrequency), isNeutral});
            ++m_quality.spectrum[std::min(int(site.minorFrequency * 2 * spectrumBins), spectrumBins - 1)];
        }
        data.blocks = blocksOf(m_genome.whole(chromosome), sites, data, mean, progress);
        if (!m_inputs.published)
            data.bases = std::move(sites.referenceBases);
        return data;
    }

    void describeBranches(const Phylogeny& phylogeny)
    {
        const std::vector<double> lengths = phylogeny.branchLengths();
        const QStringList& outgroups = m_inputs.outgroups;
        // Two species show only the sum of their branches.
        if (outgroups.size() == 1) {
            m_quality.branches = {{m_inputs.reference + " to " + outgroups[0], lengths[0] + lengths[1]}};
            return;
        }
        QStringList names = QStringList{m_inputs.reference} + outgroups;
        for (qsizetype inner = 1; inner <= outgroups.size() - 2; ++inner)
            names << "above " + names.first(inner + 1).join(" + ");
        for (qsizetype i = 0; i < names.size(); ++i)
            m_quality.branches.push_back({names[i], lengths[i]});
    }

    void describeChoices()
    {
        for (size_t status = size_t(SiteStatus::Unaligned); status < m_dropped.size(); ++status) {
            if (m_dropped[status] > 0)
                m_quality.dropped.push_back({describeSiteStatus(SiteStatus(status)), m_dropped[status]});
        }
        QStringList& remarks = m_quality.remarks;
        if (m_swapped > 0)
            remarks << "At " + countOf(m_swapped, "site")
                    + " the reference's base is in ALT, as PLINK writes it; the alleles are read by their bases.";
        if (!m_inferred.empty())
            remarks << "There is no callable mask, so the VCF is taken to cover only where its records are dense: "
                    + formatBases(totalLength(m_inferred)) + " in " + countOf(double(m_inferred.size()), "region")
                    + ", the first being " + m_genome.describe(m_inferred.front()) + ".";
        remarks << "Neutral sites are " + m_quality.neutralSites + ". An allele is common from a frequency of "
                + formatNumber(m_quality.commonFrequency) + ".";
        const QStringList unused = m_inputs.outgroups.mid(m_quality.outgroupsUsed.size());
        if (!unused.isEmpty())
            remarks << "Left out, as too distant or too seldom aligned to show the ancestor: " + listSome(unused) + ".";
        if (m_quality.outgroupsUsed.size() == 1 && !m_inputs.published)
            remarks << "Divergence, and so η, is measured over the whole path to " + m_inputs.outgroups[0] + ".";
    }

    const AlignmentInputs& m_inputs;
    const Genome& m_genome;
    AlignmentsBuilder& m_builder;
    AlignmentQuality& m_quality;
    NeutralSites m_neutral;
    RawAlignments m_raw;
    std::vector<int> m_chromosomes;

    std::vector<std::array<uint8_t, 4>> m_tagOf; ///< By pattern, then by base.
    Regions m_inferred;
    double m_swapped = 0;
    std::array<double, size_t(SiteStatus::Count)> m_dropped{};
};

}

void deriveAlignments(const AlignmentInputs& inputs, const Genome& genome, const std::shared_ptr<const Genes>& genes,
                      const QString& scratchFolder, AlignmentsBuilder& builder, const Progress& progress)
{
    if (!inputs.canDerive() || inputs.reference.isEmpty() || inputs.outgroups.isEmpty())
        throw Error("Alignment summaries need a MAF, the reference's name in it, at least one outgroup, and a "
                    "population: a VCF, or samples among the MAF's rows.");
    if (inputs.outgroups.size() > mostOutgroups)
        throw Error("Choose at most " + countOf(mostOutgroups, "outgroup") + ".");
    if ((QStringList{inputs.reference} + inputs.outgroups).removeDuplicates() > 0)
        throw Error("The reference and each outgroup must be different species.");
    if (inputs.vcfs.isEmpty() && (inputs.samples + inputs.outgroups).removeDuplicates() > 0)
        throw Error("Each sample among the MAF's rows must be named once, and cannot be an outgroup.");
    Derivation(inputs, genome, genes, scratchFolder, builder, progress.part(0, 0.6, "Reading the VCF and the MAF"))
        .run(progress.part(0.6, 1, "Deriving alignment summaries"));
}

}
