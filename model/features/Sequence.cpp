#include "model/features/Sequence.h"

#include "model/core/Json.h"
#include "model/formats/Placer.h"
#include "model/formats/SequenceFile.h"

namespace fitcanyon {

Sequence::Sequence(const QStringList& paths, const Genome& genome, const QString& cachePath, const Progress& progress)
    : m_cache(
          cachePath, digestOf(genome.digest(), stampOfFiles(paths)),
          [paths, genome](CacheWriter& writer, const Progress& building) {
              for (const QString& path : paths) {
                  ImportReport report{path};
                  Placer placer(genome, report);
                  readSequences(path, building, [&](const std::string& name, const std::string& bases) {
                      placer.checkLength(name, int64_t(bases.size()));
                      if (const auto region = placer.place(name, 0, int64_t(bases.size()), 0))
                          writer.addSection(region->chromosome, std::string_view(bases).substr(0, region->end));
                  });
                  placer.finish();
              }
          },
          progress)
{
}

std::string Sequence::read(const Region& region) const
{
    const auto section = m_cache.section(region.chromosome);
    if (!section)
        return {};
    const auto bases = section->array<char>(0);
    std::string text(std::string_view(bases.data(), bases.size())
                         .substr(std::min<size_t>(region.start, bases.size()), region.length()));
    text.resize(region.length(), 'N');
    return text;
}

}
