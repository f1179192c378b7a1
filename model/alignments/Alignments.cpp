#include "model/alignments/Alignments.h"

#include "model/alignments/AlignmentsBuilder.h"
#include "model/alignments/Derivation.h"
#include "model/alignments/InsFile.h"
#include "model/alignments/PublishedFormat.h"
#include "model/core/Json.h"

#include <QFileInfo>

namespace fitcanyon {
namespace {

QString stampOfAlignments(const AlignmentInputs& inputs, const Genome& genome, const Regions& exons)
{
    if (QFileInfo(inputs.summaries).isDir())
        return digestOf(genome.digest(), stampOfFiles(publishedFiles(inputs.summaries)));
    if (!inputs.summaries.isEmpty())
        return digestOf(genome.digest(), stampOfFiles({inputs.summaries}));
    QStringList files = inputs.vcfs + inputs.mafs + QStringList{inputs.callableMask, inputs.excluded};
    files.removeAll(QString());
    return digestOf(genome.digest(), stampOfFiles(files), inputs.reference, inputs.outgroups, inputs.samples,
                    inputs.dropCpG, inputs.callableMask.isEmpty(), digestOfBytes(std::as_bytes(std::span(exons))));
}

}

Alignments::Alignments(const AlignmentInputs& inputs, const Genome& genome, const Regions& exons,
                       const QString& cachePath, const Progress& progress)
    : m_cache(
          cachePath, stampOfAlignments(inputs, genome, exons),
          [=](CacheWriter& writer, const Progress& building) {
              AlignmentsBuilder builder(writer, genome);
              const Progress reading = building.part(0, 0.95);
              if (inputs.summaries.isEmpty())
                  deriveAlignments(inputs, genome, exons, QFileInfo(cachePath).path(), builder, reading);
              else if (QFileInfo(inputs.summaries).isDir())
                  readPublishedFormat(inputs.summaries, genome, builder, reading);
              else
                  readInsFile(inputs.summaries, genome, builder, reading);
              builder.finish(building.part(0.95, 1));
          },
          progress),
      m_header(fromJson<Header>(m_cache.header())),
      m_digest(digestOf(m_cache.digest(), m_header.tags))
{
    std::ranges::copy(m_header.tags, m_tags.begin());
}

AlignedChromosome Alignments::sitesOf(int index) const
{
    const auto sites = m_cache.section(AlignmentsBuilder::sitesSection(index));
    return sites ? AlignedChromosome{sites->array<Block>(0), sites->array<Polymorphism>(1), {}, {sites}}
                 : AlignedChromosome{};
}

AlignedChromosome Alignments::chromosome(int index) const
{
    AlignedChromosome aligned = sitesOf(index);
    aligned.sections[1] = m_cache.section(AlignmentsBuilder::tagsSection(index));
    if (aligned.sections[1])
        aligned.tags = aligned.sections[1]->array<uint8_t>(0);
    return aligned;
}

BinnedSite Alignments::binned(const Polymorphism& site, const Block& block) const
{
    return BinnedSite::polymorphic(site.isCommon, m_tags[site.majorTag], m_tags[site.minorTag], block.rates,
                                   background().beta);
}

}
