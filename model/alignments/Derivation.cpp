#include "model/alignments/Derivation.h"

#include "model/alignments/SiteFilter.h"
#include "model/core/Parallel.h"
#include "model/core/Spill.h"
#include "model/core/Text.h"
#include "model/formats/IntervalFile.h"
#include "model/formats/MafReader.h"

namespace fitcanyon {
namespace {

constexpr Position derivedBlockLength = 5000;
constexpr Position exonMargin = 1000;
/// A block's rates are shrunk towards the genome's by this many sites.
constexpr double shrinkageSites = 2000;
constexpr int spectrumBins = 25;

/// The neutral sites in the 10 kb around a block.
struct NeutralSites {
    std::array<double, 256> tags{};
    double polymorphic = 0;
};

NeutralRates ratesFrom(const NeutralSites& window, const NeutralRates& mean)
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

class Derivation {
public:
    Derivation(const AlignmentInputs& inputs, const Genome& genome, const QString& scratch, AlignmentsBuilder& builder)
        : m_inputs(inputs),
          m_genome(genome),
          m_builder(builder),
          m_quality(builder.quality),
          m_outgroups(int(inputs.outgroups.size())),
          m_columns(scratch, 32 << 20),
          m_alleles(scratch, 32 << 20)
    {
    }

    void run(const Regions& exons, const Progress& progress)
    {
        readInputs(progress.part(0, 0.6, "Reading the VCF and the MAF"));
        chooseNeutralRegions(exons, progress.silent());
        std::vector<int> chromosomes = m_alleles.keys();
        std::erase_if(chromosomes, [&](int chromosome) { return !m_blocks.contains(chromosome); });
        if (chromosomes.empty())
            throw Error("The VCF and the MAF have no chromosome in common.");

        const Progress deriving = progress.part(0.6, 1, "Deriving alignment summaries");
        const double share = 0.5 / double(chromosomes.size());
        const bool hasAutosome =
            std::ranges::any_of(chromosomes, [&](int chromosome) { return m_genome.isAutosome(chromosome); });
        std::vector<double> patternCounts(patternCount(m_outgroups));
        double polymorphic = 0;
        double neutral = 0;
        for (size_t i = 0; i < chromosomes.size(); ++i) {
            deriving.report(double(i) * share);
            if (hasAutosome && !m_genome.isAutosome(chromosomes[i]))
                continue;
            const FilteredSites sites = filter(chromosomes[i], progress);
            forEachNeutralSite(m_genome.whole(chromosomes[i]), sites, [&](Position position, bool isPolymorphic) {
                ++(isPolymorphic ? polymorphic : patternCounts[sites.patterns[position]]);
                ++neutral;
            });
        }
        if (neutral < shrinkageSites)
            throw Error("Only " + countOf(neutral, "neutral site")
                        + " are both aligned and covered by the VCF: too few to estimate neutral rates.");

        const Phylogeny phylogeny(m_outgroups, patternCounts);
        m_quality.spectrum.resize(spectrumBins);
        for (size_t i = 0; i < chromosomes.size(); ++i) {
            deriving.report(0.5 + double(i) * share);
            m_builder.add(chromosomes[i],
                          summarise(chromosomes[i], phylogeny, {phylogeny.referenceDivergence(), polymorphic / neutral},
                                    progress),
                          progress);
        }
        for (size_t status = size_t(SiteStatus::Unaligned); status < m_statusCounts.size(); ++status) {
            if (m_statusCounts[status] > 0)
                m_quality.dropped.push_back({describeSiteStatus(SiteStatus(status)), m_statusCounts[status]});
        }
        if (m_inputs.callableMask.isEmpty())
            m_quality.remarks
                << "There is no callable mask, so the VCF is taken to cover only where its records are dense: "
                    + formatBases(totalLength(m_inferred)) + " in " + countOf(double(m_inferred.size()), "region")
                    + ", the first being " + m_genome.describe(m_inferred.front()) + ".";
    }

private:
    void readMaf(const QString& path, ImportReport& report, const Progress& progress)
    {
        const QStringList species = QStringList{m_inputs.reference} + m_inputs.outgroups;
        MafReader maf(path, species, m_genome, report, progress);
        std::vector<ColumnPattern> patterns;
        for (MafBlock block; maf.next(block);) {
            patterns.assign(block.bases[0].begin(), block.bases[0].end());
            for (int outgroup = 1; outgroup <= m_outgroups; ++outgroup) {
                const int place = patternCount(outgroup - 1);
                for (size_t i = 0; i < patterns.size(); ++i)
                    patterns[i] += place * block.bases[outgroup][i];
            }
            for (size_t i = 0; i < patterns.size(); ++i)
                patterns[i] = block.bases[0][i] == noBase ? unalignedColumn : patterns[i];
            const std::lock_guard lock(m_mutex);
            m_blocks[block.region.chromosome].push_back(block.region);
            m_columns.add(block.region.chromosome, patterns);
        }
        for (qsizetype i = 0; i < species.size(); ++i) {
            // One chromosome's file may well lack a distant outgroup.
            if (!maf.seen()[i] && (i < 2 || m_inputs.mafs.size() == 1))
                throw Error(path,
                            "it has no species " + inQuotes(species[i])
                                + (speciesInMaf(path).isEmpty() ? ", nor any other"
                                                                : ", but has " + listSome(speciesInMaf(path), 12)));
        }
    }

    void readInputs(const Progress& progress)
    {
        const QStringList files = m_inputs.mafs + m_inputs.vcfs;
        m_quality.reports.resize(files.size());
        std::vector<QString> remarks(files.size());
        parallelFor(files.size(), files.size() > 2 ? progress : progress.silent(), [&](size_t i) {
            const Progress own = files.size() == 2 && i == 0 ? progress : progress.silent();
            if (qsizetype(i) < m_inputs.mafs.size())
                return readMaf(files[qsizetype(i)], m_quality.reports[i], own);
            remarks[i] = readAlleleCounts(files[qsizetype(i)], m_genome, m_inputs.samples, m_quality.reports[i], own,
                                          [&](int chromosome, const AlleleObservation& observation) {
                                              const std::lock_guard lock(m_mutex);
                                              m_alleles.add(chromosome) = observation;
                                          });
        });
        m_quality.remarks.append(QStringList(remarks.begin() + m_inputs.mafs.size(), remarks.end()));
    }

    void chooseNeutralRegions(const Regions& exons, const Progress& progress)
    {
        if (!m_inputs.callableMask.isEmpty())
            m_callable = readRegions(m_inputs.callableMask, m_genome, progress, &m_quality.reports.emplace_back());
        if (!m_inputs.excluded.isEmpty())
            m_notNeutral = readRegions(m_inputs.excluded, m_genome, progress, &m_quality.reports.emplace_back());
        for (const Region& exon : exons)
            m_notNeutral.push_back({exon.chromosome, exon.start - exonMargin, exon.end + exonMargin});
        m_notNeutral = unionOf(std::move(m_notNeutral));
        if (exons.empty())
            m_quality.remarks
                << "The project has no genes, so sites in and near exons count as neutral, which lowers ρ. Add genes.";
    }

    FilteredSites filter(int chromosome, const Progress& progress)
    {
        std::vector<ColumnPattern> patterns(m_genome.length(chromosome), unalignedColumn);
        auto block = m_blocks[chromosome].begin();
        Position position = block->start;
        m_columns.forEachPiece(chromosome, [&](const std::vector<ColumnPattern>& piece) {
            progress.check();
            for (const ColumnPattern pattern : piece) {
                if (position == block->end)
                    position = (++block)->start;
                patterns[position] = patterns[position] == unalignedColumn ? pattern : twiceAlignedColumn;
                ++position;
            }
        });
        auto observations = m_alleles.all(chromosome);
        const bool hasMask = !m_inputs.callableMask.isEmpty();
        Regions covered = coveredByRecords(chromosome, observations);
        if (!hasMask) {
            m_inferred.insert(m_inferred.end(), covered.begin(), covered.end());
            m_inferred = unionOf(std::move(m_inferred));
        } else if (!covered.empty()) {
            // A mask for the whole genome says nothing of a VCF that was cut to one stretch.
            covered = partsWithin(
                m_callable,
                {chromosome, covered.front().start - derivedBlockLength, covered.back().end + derivedBlockLength});
        }
        FilteredSites sites(std::move(patterns), std::move(observations), covered, m_outgroups, m_inputs.dropCpG);
        if (sites.otherReferences > 10 && sites.otherReferences * 10 > sites.comparedReferences)
            throw Error("The VCF and the MAF are from different assemblies: on " + m_genome.name(chromosome)
                        + ", REF differs from the alignment's base at " + formatCount(sites.otherReferences) + " of "
                        + countOf(sites.comparedReferences, "site") + ".");
        progress.check();
        return sites;
    }

    template <class Visit>
    void forEachNeutralSite(const Region& within, const FilteredSites& sites, Visit visit) const
    {
        for (const Region& region : withoutRegions({within}, m_notNeutral)) {
            for (Position position = region.start; position < region.end; ++position) {
                if (sites.status[position] <= SiteStatus::Polymorphic)
                    visit(position, sites.status[position] == SiteStatus::Polymorphic);
            }
        }
    }

    AlignmentData summarise(int chromosome, const Phylogeny& phylogeny, const NeutralRates& mean,
                            const Progress& progress)
    {
        const FilteredSites sites = filter(chromosome, progress);
        std::vector<std::array<uint8_t, 4>> tagOf(patternCount(m_outgroups));
        for (size_t pattern = 0; pattern < tagOf.size(); ++pattern)
            std::ranges::transform(phylogeny.ancestor(pattern), tagOf[pattern].begin(), standardTagOf);

        AlignmentData data;
        data.tags.resize(sites.patterns.size());
        for (size_t i = 0; i < data.tags.size(); ++i) {
            if (sites.status[i] == SiteStatus::Monomorphic)
                data.tags[i] = tagOf[sites.patterns[i]][baseInPattern(sites.patterns[i], 0)];
        }
        for (auto first = sites.status.begin(); first != sites.status.end();) {
            const auto last =
                std::find_if(first, sites.status.end(), [&](SiteStatus status) { return status != *first; });
            m_statusCounts[size_t(*first)] += double(last - first);
            first = last;
        }
        for (const SegregatingSite& site : sites.segregating) {
            const auto& tags = tagOf[sites.patterns[site.position]];
            const bool isNeutral = partsWithin(m_notNeutral, {chromosome, site.position, site.position + 1}).empty();
            data.polymorphisms.push_back({site.position, tags[site.major], tags[site.minor],
                                          site.minorFrequency >= commonAlleleFrequency - 1e-7, isNeutral});
            ++m_quality.spectrum[std::min(int(site.minorFrequency * 2 * spectrumBins), spectrumBins - 1)];
        }
        data.blocks = blocksOf(chromosome, sites, data.tags, mean, progress);
        return data;
    }

    std::vector<Block> blocksOf(int chromosome, const FilteredSites& sites, const std::vector<uint8_t>& tags,
                                const NeutralRates& mean, const Progress& progress) const
    {
        const Region whole = m_genome.whole(chromosome);
        const Regions pieces = cutIntoPieces({whole}, derivedBlockLength);
        std::vector<Block> blocks(pieces.size());
        parallelFor(pieces.size(), progress.silent(), [&](size_t i) {
            NeutralSites window;
            const Region around{chromosome, pieces[i].start - derivedBlockLength / 2,
                                pieces[i].end + derivedBlockLength / 2};
            forEachNeutralSite(around.clippedTo(whole), sites, [&](Position position, bool isPolymorphic) {
                ++(isPolymorphic ? window.polymorphic : window.tags[tags[position]]);
            });
            blocks[i] = {{pieces[i].start, pieces[i].end}, ratesFrom(window, mean)};
        });
        return blocks;
    }

    const AlignmentInputs& m_inputs;
    const Genome& m_genome;
    AlignmentsBuilder& m_builder;
    AlignmentQuality& m_quality;
    int m_outgroups;

    std::mutex m_mutex;
    std::map<int, Regions> m_blocks; ///< Where the columns belong, in the order in which they were stored.
    Spill<ColumnPattern> m_columns;
    Spill<AlleleObservation> m_alleles;
    Regions m_callable;
    Regions m_inferred;
    Regions m_notNeutral;
    std::array<double, size_t(SiteStatus::Count)> m_statusCounts{};
};

}

void deriveAlignments(const AlignmentInputs& inputs, const Genome& genome, const Regions& exons,
                      const QString& scratchFolder, AlignmentsBuilder& builder, const Progress& progress)
{
    if (inputs.vcfs.isEmpty() || inputs.mafs.isEmpty() || inputs.reference.isEmpty() || inputs.outgroups.isEmpty())
        throw Error(
            "Alignment summaries need a VCF, a MAF, the reference's name in the MAF and at least one outgroup.");
    if (inputs.outgroups.size() > mostOutgroups)
        throw Error("Choose at most " + countOf(mostOutgroups, "outgroup") + ".");
    if ((QStringList{inputs.reference} + inputs.outgroups).removeDuplicates() > 0)
        throw Error("The reference and each outgroup must be different species.");
    Derivation(inputs, genome, scratchFolder, builder).run(exons, progress);
}

}
