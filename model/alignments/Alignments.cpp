#include "model/alignments/Alignments.h"

#include "model/alignments/AlignmentsBuilder.h"
#include "model/alignments/Derivation.h"
#include "model/alignments/InsFile.h"
#include "model/alignments/NeutralSites.h"
#include "model/alignments/PublishedFormat.h"
#include "model/core/Json.h"
#include "model/formats/MafReader.h"

#include <QFileInfo>

namespace fitcanyon {
namespace {

/// Ready-made summaries without a sequence are the same under both models.
bool dependsOnModel(const AlignmentInputs& inputs, const GenomeAnnotation& annotation)
{
    return inputs.summaries.isEmpty() || annotation.sequence;
}

QString stampOfAlignments(const AlignmentInputs& inputs, const Genome& genome, const GenomeAnnotation& annotation)
{
    QStringList files = inputs.vcfs + inputs.mafs + QStringList{inputs.callableMask};
    if (!inputs.summaries.isEmpty())
        files = QFileInfo(inputs.summaries).isDir() ? publishedFiles(inputs.summaries) : QStringList{inputs.summaries};
    files << inputs.excluded << inputs.neutralRegions;
    files.removeAll(QString());
    if (!dependsOnModel(inputs, annotation))
        return digestOf(genome.digest(), stampOfFiles(files));
    const bool usesSequence = !inputs.summaries.isEmpty();
    return digestOf(genome.digest(), stampOfFiles(files), inputs.reference, inputs.outgroups, inputs.samples,
                    inputs.dropCpG, inputs.callableMask.isEmpty(), inputs.excluded.isEmpty(), inputs.neutralDistance,
                    inputs.neutralFourfold, inputs.commonFrequency, annotation.genesDigest,
                    usesSequence ? annotation.sequence->digest() : QString());
}

/// Each model has a file, so that comparing them reads the inputs only once for each.
QString cachePathOf(const AlignmentInputs& inputs, const GenomeAnnotation& annotation, const QString& cacheFolder)
{
    return cacheFolder
        + (inputs.published && dependsOnModel(inputs, annotation) ? "/alignments-published" : "/alignments");
}

void readReadyMade(const AlignmentInputs& inputs, const Genome& genome, const GenomeAnnotation& annotation,
                   AlignmentsBuilder& builder, const Progress& progress)
{
    if (annotation.sequence && !inputs.published) {
        NeutralSites neutral(inputs, genome, annotation.genes, builder.quality.reports, progress.silent());
        neutral.chooseByLength();
        builder.addSequence = [&, neutral](int chromosome, AlignmentData& data) {
            const std::string bases = annotation.sequence->read(genome.whole(chromosome));
            if (bases.empty())
                return;
            data.bases = packBases(Position(bases.size()), [&](Position at) { return baseCode(bases[at]); });
            data.neutral = neutral.on(chromosome, data.bases);
        };
    }
    if (QFileInfo(inputs.summaries).isDir())
        readPublishedFormat(inputs.summaries, genome, builder, progress);
    else
        readInsFile(inputs.summaries, genome, builder, progress);
}

}

Alignments::Alignments(const AlignmentInputs& inputs, const Genome& genome, const GenomeAnnotation& annotation,
                       const QString& cacheFolder, const Progress& progress)
    : m_cache(
          cachePathOf(inputs, annotation, cacheFolder), stampOfAlignments(inputs, genome, annotation),
          [=](CacheWriter& writer, const Progress& building) {
              AlignmentsBuilder builder(writer, genome, cacheFolder);
              const double reading = dependsOnModel(inputs, annotation) && !inputs.published ? 0.8 : 0.95;
              if (inputs.summaries.isEmpty())
                  deriveAlignments(inputs, genome, annotation.genes, cacheFolder, builder, building.part(0, reading));
              else
                  readReadyMade(inputs, genome, annotation, builder, building.part(0, reading));
              builder.finish(building.part(reading, 1));
          },
          progress),
      m_header(fromJson<Header>(m_cache.header())),
      m_correction(inputs.published ? Correction::Published : m_header.correction),
      m_digest(digestOf(m_cache.digestFrom(0), m_header.tags))
{
    TagTable tags{};
    std::ranges::copy(m_header.tags, tags.begin());
    m_tables.setTags(tags);
    m_tables.genomeBeta = m_header.background.beta;
    if (const auto section = m_cache.section(AlignmentsBuilder::factorsSection)) {
        std::ranges::copy(section->array<RateFactors>(0), std::back_inserter(m_tables.factors));
        std::ranges::copy(section->array<float>(1), std::back_inserter(m_tables.contextShares));
        m_tables.classes = RateClasses(m_tables.factors);
    }
}

AlignedChromosome Alignments::sitesOf(int index) const
{
    const auto sites = m_cache.section(AlignmentsBuilder::sitesSection(index));
    if (!sites)
        return {};
    return {.blocks = sites->array<Block>(0), .polymorphisms = sites->array<Polymorphism>(1), .sections = {sites}};
}

ChromosomeCalls Alignments::callsOn(int index) const
{
    const auto section = m_cache.section(AlignmentsBuilder::callsSection(index));
    return section ? ChromosomeCalls{section->array<Run<int32_t>>(0), section->array<Loss>(1), section}
                   : ChromosomeCalls{};
}

AlignedChromosome Alignments::chromosome(int index) const
{
    AlignedChromosome aligned = sitesOf(index);
    if (const auto section = m_cache.section(AlignmentsBuilder::tagsSection(index))) {
        aligned.tags = section->array<uint8_t>(0);
        aligned.bases = section->array<uint8_t>(1);
        aligned.ratesBeforeFactors = section->array<NeutralRates>(2);
        aligned.sections[1] = section;
    }
    return aligned;
}

}
