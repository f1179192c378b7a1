#include "model/formats/ChromosomeList.h"

#include "model/core/Error.h"
#include "model/core/Limits.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/BigReader.h"
#include "model/formats/FileFormat.h"
#include "model/formats/IntervalFormats.h"
#include "model/formats/SequenceFile.h"
#include "model/formats/VcfLines.h"

namespace fitcanyon {
namespace {

Position statedLength(int64_t length)
{
    return Position(std::clamp<int64_t>(length, 0, limits::chromosomeLength + 1));
}

std::vector<Chromosome> readSizesFile(const QString& path)
{
    std::vector<Chromosome> chromosomes;
    for (RowReader row(path, {}); row.next();) {
        const bool isTitle = chromosomes.empty() && !parseWhole(row[1]) && row.lineNumber() <= 20;
        if (isTitle)
            continue;
        // A BED of whole chromosomes serves too.
        const size_t column = row[1] == "0" && row.size() > 2 ? 2 : 1;
        const int64_t length = row.whole(column, "the chromosome's length");
        if (length < 1 || length > limits::chromosomeLength)
            row.failAt(column, "a length from 1 to " + formatCount(limits::chromosomeLength));
        chromosomes.push_back({toText(row[0]), Position(length)});
    }
    return chromosomes;
}

std::vector<Chromosome> reachOfFile(const QString& path, const Progress& progress)
{
    auto file = std::make_unique<InputFile>(path, progress);
    const FileFormat format = formatOf(*file);
    if (format == FileFormat::BigWig || format == FileFormat::BigBed)
        return readChromosomeList(path, progress);
    if (format == FileFormat::Gff ? holdsGeneModels(path) : format != FileFormat::Bed)
        return {};
    std::vector<Chromosome> reach;
    ImportReport ignored;
    std::string name;
    for (BedRows rows(std::move(file), ignored); rows.next();) {
        if (reach.empty() || rows.span().chromosome != name)
            reach.push_back({toText(name = rows.span().chromosome), 1});
        reach.back().length = std::max(reach.back().length, statedLength(rows.span().end));
    }
    return reach;
}

}

std::vector<Chromosome> readChromosomeList(const QString& path, const Progress& progress)
{
    std::vector<Chromosome> chromosomes;
    const FileFormat format = formatOf(path);
    if (format == FileFormat::BigWig || format == FileFormat::BigBed) {
        const BigReader file(path);
        for (const auto& chromosome : file.chromosomes())
            chromosomes.push_back({toText(chromosome.name), statedLength(chromosome.length)});
        std::ranges::sort(chromosomes, naturalLess, &Chromosome::name);
    } else if (format == FileFormat::Fasta || format == FileFormat::TwoBit) {
        readSequences(path, progress, [&](const std::string& name, const std::string& bases) {
            chromosomes.push_back({toText(name), statedLength(int64_t(bases.size()))});
        });
    } else {
        chromosomes = readSizesFile(path);
    }
    if (chromosomes.empty())
        throw Error(path, "expected a chromosome's name and length in each row");
    return chromosomes;
}

std::vector<Chromosome> chromosomesInVcfHeader(const QString& path)
{
    std::vector<Chromosome> chromosomes;
    VcfLines lines(path, {});
    for (std::string_view line; lines.next(line) && line.starts_with("##");) {
        if (!line.starts_with("##contig="))
            continue;
        const QString name = anyCase("[<,]ID=([^,>]+)").match(toText(line)).captured(1);
        const int64_t length = anyCase(R"([<,]length=(\d+))").match(toText(line)).captured(1).toLongLong();
        if (name.isEmpty() || length < 1 || length > limits::chromosomeLength)
            return {};
        chromosomes.push_back({name, Position(length)});
    }
    return chromosomes;
}

std::vector<Chromosome> chromosomesReachedBy(const QStringList& paths, std::vector<Chromosome> known,
                                             const Progress& progress)
{
    std::vector<std::vector<Chromosome>> reaches(paths.size());
    parallelFor(reaches.size(), progress,
                [&](size_t i) { reaches[i] = reachOfFile(paths[qsizetype(i)], progress.silent()); });
    reaches.push_back(std::move(known));
    QHash<QString, Chromosome> byKey;
    for (const auto& reach : reaches) {
        for (const Chromosome& chromosome : reach) {
            Chromosome& entry = byKey[chromosomeKey(chromosome.name)];
            entry = {entry.name.isEmpty() ? chromosome.name : entry.name, std::max(entry.length, chromosome.length)};
        }
    }
    std::vector<Chromosome> chromosomes(byKey.begin(), byKey.end());
    std::ranges::sort(chromosomes, naturalLess, &Chromosome::name);
    return chromosomes;
}

}
