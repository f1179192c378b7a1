#include "model/alignments/RawAlignments.h"

#include "model/alignments/CallableMask.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"

namespace fitcanyon {

RawAlignments::RawAlignments(const AlignmentInputs& inputs, const Genome& genome, const QString& scratchFolder,
                             AlignmentQuality& quality, const Progress& progress)
    : m_inputs(inputs),
      m_genome(genome),
      m_columns(scratchFolder, 32 << 20),
      m_alleles(scratchFolder, 32 << 20),
      m_records(scratchFolder, 32 << 20)
{
    const QStringList files = inputs.mafs + inputs.vcfs;
    std::vector<ImportReport> reports(files.size());
    std::vector<QString> remarks(files.size());
    parallelFor(files.size(), files.size() > 2 ? progress : progress.silent(), [&](size_t i) {
        const Progress own = files.size() <= 2 && i == 0 ? progress : progress.silent();
        if (qsizetype(i) < inputs.mafs.size())
            return readMaf(files[qsizetype(i)], reports[i], own);
        remarks[i] = readAlleleCounts(files[qsizetype(i)], genome, inputs.samples, reports[i], own, visitor());
    });
    quality.reports.insert(quality.reports.end(), reports.begin(), reports.end());
    quality.remarks.append(QStringList(remarks.begin() + inputs.mafs.size(), remarks.end()));
    if (inputs.vcfs.isEmpty())
        quality.remarks << "Allele counts come from " + countOf(double(inputs.samples.size()), "row") + " of the MAF.";
    if (!inputs.callableMask.isEmpty())
        m_callable = readCallableMask(inputs.callableMask, genome, quality.reports.emplace_back(), progress.silent());
}

CallVisitor RawAlignments::visitor()
{
    return {[this](int chromosome, const CallRecord& record) {
                const std::lock_guard lock(m_mutex);
                m_records.add(chromosome) = record;
                m_calls.add(chromosome, record);
            },
            [this](int chromosome, const AlleleObservation& observation) {
                const std::lock_guard lock(m_mutex);
                m_alleles.add(chromosome) = observation;
            }};
}

void RawAlignments::readMaf(const QString& path, ImportReport& report, const Progress& progress)
{
    QStringList species = QStringList{m_inputs.reference} + m_inputs.outgroups;
    std::vector<size_t> population;
    for (const QString& sample : m_inputs.vcfs.isEmpty() ? m_inputs.samples : QStringList()) {
        const bool isReference = sample.compare(m_inputs.reference, Qt::CaseInsensitive) == 0;
        population.push_back(isReference ? 0 : species.size());
        if (!isReference)
            species << sample;
    }
    MafReader maf(path, species, m_genome, report, progress);
    std::vector<ColumnPattern> patterns;
    for (MafBlock block; maf.next(block);) {
        patterns.assign(block.bases[0].begin(), block.bases[0].end());
        for (int outgroup = 1; outgroup <= m_inputs.outgroups.size(); ++outgroup) {
            const int place = patternCount(outgroup - 1);
            for (size_t i = 0; i < patterns.size(); ++i)
                patterns[i] += place * block.bases[outgroup][i];
        }
        for (size_t i = 0; i < patterns.size(); ++i)
            patterns[i] = block.bases[0][i] == noBase ? unalignedColumn : patterns[i];
        if (!population.empty())
            countAllelesInRows(block, population, visitor());
        const std::lock_guard lock(m_mutex);
        m_blocks[block.region.chromosome].push_back(block.region);
        m_columns.add(block.region.chromosome, patterns);
    }
    for (qsizetype i = 0; i < species.size(); ++i) {
        // One chromosome's file may well lack a distant outgroup.
        if (maf.seen()[i] || (i >= 2 && m_inputs.mafs.size() > 1))
            continue;
        const QStringList others = speciesInMaf(path);
        throw Error(path,
                    "it has no species " + inQuotes(species[i])
                        + (others.isEmpty() ? ", nor any other" : ", but has " + listSome(others, 12)));
    }
}

std::vector<int> RawAlignments::chromosomes() const
{
    std::vector<int> both = m_records.keys();
    std::erase_if(both, [&](int chromosome) { return !m_blocks.contains(chromosome); });
    return both;
}

Coverage RawAlignments::coverageOf(int chromosome, const Regions& exons)
{
    Coverage coverage(m_genome.whole(chromosome), m_records.all(chromosome), m_calls.usualCalls(chromosome),
                      m_callable ? &*m_callable : nullptr);
    if (!m_inputs.published)
        coverage.dropShortHoles(exons);
    return coverage;
}

FilteredSites RawAlignments::sitesOf(int chromosome, std::vector<SiteStatus> coverage, const ColumnRules& rules,
                                     const Progress& progress)
{
    std::vector<ColumnPattern> patterns(m_genome.length(chromosome), unalignedColumn);
    auto block = m_blocks[chromosome].begin();
    Position position = block->start;
    m_columns.forEachPiece(chromosome, [&](const std::vector<ColumnPattern>& piece) {
        progress.check();
        for (const ColumnPattern pattern : piece) {
            while (position == block->end)
                position = (++block)->start;
            patterns[position] = patterns[position] == unalignedColumn ? pattern : twiceAlignedColumn;
            ++position;
        }
    });
    FilteredSites sites(std::move(patterns), std::move(coverage), m_alleles.all(chromosome), rules, m_inputs.dropCpG);
    if (sites.otherReferences > 10 && sites.otherReferences * 10 > sites.comparedReferences)
        throw Error("The VCF and the MAF are from different assemblies: on " + m_genome.name(chromosome)
                    + ", neither REF nor ALT is the alignment's base at " + formatCount(sites.otherReferences) + " of "
                    + countOf(sites.comparedReferences, "site") + ".");
    progress.check();
    return sites;
}

}
