#include "model/alignments/PublishedFormat.h"

#include "model/alignments/AlignmentsBuilder.h"
#include "model/core/Error.h"
#include "model/core/Limits.h"
#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/Covdef.h"
#include "model/formats/TextWriter.h"

#include <QDir>

namespace fitcanyon {
namespace {

enum PublishedFile { BlockFile, PolyFile, NeutralFile, TagFile, ChromosomeFile, BaseFile };
constexpr std::array publishedNames{"block.bedg",  "poly.bedg",     "polyn.bedg",
                                    "monoDB.tags", "monoDB.chroms", "monoDB.db"};

/// Tags that the file lacks are NaN.
TagTable readTagFile(const QString& path)
{
    TagTable tags;
    tags.fill(NAN);
    for (RowReader row(path, {}); row.next();)
        tags[size_t(row.numberBetween(0, 0, 255, "a tag"))] = row.numberBetween(1, 0, 1, "a probability");
    tags[0] = NAN;
    return tags;
}

void readPolymorphisms(BedReader bed, const TagTable& tags, bool neutral, std::map<int, AlignmentData>& data)
{
    while (bed.next()) {
        const RowReader& row = bed.row();
        if (row[3] != "L" && row[3] != "H")
            row.failAt(3, "L or H");
        const auto tagAt = [&](size_t column) {
            const int64_t tag = row.whole(column, "a tag");
            if (tag < 1 || tag > 255 || std::isnan(tags[tag]))
                row.failAt(column, "a tag that monoDB.tags lists");
            return uint8_t(tag);
        };
        for (Position position = bed.region().start; position < bed.region().end; ++position)
            data[bed.region().chromosome].polymorphisms.push_back(
                {position, tagAt(4), tagAt(5), row[3] == "H", neutral});
    }
}

std::vector<uint8_t> readBases(ByteReader& bases, size_t count, const TagTable& tags)
{
    constexpr size_t piece = 4 << 20;
    std::vector<uint8_t> read;
    read.reserve(count);
    std::array<bool, 256> seen{};
    const bool listsEveryTag = std::none_of(tags.begin() + 1, tags.end(), [](double z) { return std::isnan(z); });
    while (read.size() < count) {
        const size_t size = std::min(piece, count - read.size());
        read.resize(read.size() + size);
        if (bases.read(read.data() + read.size() - size, size) != size)
            throw Error(bases.path(), "this file is shorter than monoDB.chroms says");
        for (const uint8_t tag : std::span(read).last(listsEveryTag ? 0 : size))
            seen[tag] = true;
    }
    for (int tag = 1; tag < 256; ++tag) {
        if (seen[tag] && std::isnan(tags[tag]))
            throw Error(bases.path(), QString("it uses tag %1, which monoDB.tags does not list").arg(tag));
    }
    return read;
}

}

bool isPublishedFolder(const QString& folder)
{
    return !QDir(folder).entryList({"monoDB.chroms*"}).isEmpty();
}

QStringList publishedFiles(const QString& folder)
{
    QStringList paths;
    for (const char* name : publishedNames)
        paths << plainOrPacked(QDir(folder).filePath(name));
    return paths;
}

void readPublishedFormat(const QString& folder, const Genome& genome, AlignmentsBuilder& builder,
                         const Progress& progress)
{
    const QStringList files = publishedFiles(folder);
    const TagTable tags = readTagFile(files[TagFile]);
    std::ranges::transform(tags, builder.tags.begin(), [](double z) { return std::isnan(z) ? 0 : z; });
    builder.quality.sampleSize = publishedSampleSize;

    std::map<int, AlignmentData> data;
    builder.quality.reports.resize(builder.quality.reports.size() + 3);
    const std::span reports = std::span(builder.quality.reports).last(3);
    for (BedReader bed(files[BlockFile], genome, reports[0], progress.part(0, 0.02)); bed.next();) {
        const double theta = bed.row().numberBetween(3, 0, 0.19, "θ");
        const NeutralRates rates{bed.row().numberBetween(4, 0, 0.75, "λ"), theta * harmonicNumber(publishedSampleSize)};
        data[bed.region().chromosome].blocks.push_back({{bed.region().start, bed.region().end}, rates});
    }
    readPolymorphisms({files[PolyFile], genome, reports[1], progress.part(0.02, 0.1)}, tags, false, data);
    readPolymorphisms({files[NeutralFile], genome, reports[2], progress.part(0.1, 0.15)}, tags, true, data);

    ByteReader bases(files[BaseFile], progress.part(0.15, 1));
    for (RowReader row(files[ChromosomeFile], {}); row.next();) {
        const auto covered = size_t(row.numberBetween(2, 0, limits::chromosomeLength, "a number of bases"));
        const auto chromosome = genome.find(toText(row[0]));
        if (chromosome && covered > size_t(genome.length(*chromosome)))
            row.fail("this is from another assembly: " + genome.name(*chromosome) + " has only "
                     + countOf(genome.length(*chromosome), "base"));
        std::vector<uint8_t> read = readBases(bases, covered, tags);
        if (auto entry = data.extract(chromosome.value_or(-1))) {
            entry.mapped().tags = std::move(read);
            builder.add(entry.key(), std::move(entry.mapped()), progress);
        }
    }
    if (char extra = 0; bases.read(&extra, 1) > 0)
        throw Error(bases.path(), "this file is longer than monoDB.chroms says");
    for (const auto& [chromosome, left] : data) {
        if (!left.blocks.empty() && !left.polymorphisms.empty())
            throw Error(files[ChromosomeFile], genome.name(chromosome) + " has polymorphisms but is not listed here");
    }
}

void writePublishedFormat(const QString& folder, const Genome& genome, const TagTable& tags,
                          const std::function<AlignmentData(int)>& dataOf, const Progress& progress)
{
    OutputFolder draft(folder);
    std::vector<std::unique_ptr<TextWriter>> files;
    for (const char* name : publishedNames) {
        const bool isSmall = files.size() == TagFile || files.size() == ChromosomeFile;
        files.push_back(std::make_unique<TextWriter>(draft.filePath(name) + (isSmall ? "" : ".gz")));
    }
    // Insight2 fails on a number of more than 15 characters.
    for (int tag = 1; tag < 256; ++tag)
        files[TagFile]->row(tag, QByteArray::number(tags[tag], 'g', 10).data());
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
        progress.report(double(chromosome) / genome.size());
        const AlignmentData data = dataOf(chromosome);
        if (data.blocks.empty())
            continue;
        const std::string name = genome.name(chromosome).toStdString();
        for (const Block& block : data.blocks)
            files[BlockFile]->row(name, block.span.start, block.span.end,
                                  block.rates.t / harmonicNumber(publishedSampleSize), block.rates.lambda);
        for (const Polymorphism& site : data.polymorphisms) {
            for (int file = PolyFile; file <= (site.isNeutral ? NeutralFile : PolyFile); ++file)
                files[file]->row(name, site.position, site.position + 1, site.isCommon ? "H" : "L", site.majorTag,
                                 site.minorTag);
        }
        files[ChromosomeFile]->row(name, 0, data.tags.size());
        const std::string_view bytes(reinterpret_cast<const char*>(data.tags.data()), data.tags.size());
        for (size_t start = 0; start < bytes.size(); start += 1 << 20) {
            progress.check();
            files[BaseFile]->write(bytes.substr(start, 1 << 20));
        }
    }
    for (const auto& file : files)
        file->commit();
    draft.commit();
}

void exportPublishedFormat(const QString& folder, const Genome& genome, const Alignments& alignments,
                           const Progress& progress)
{
    const auto dataOf = [&](int chromosome) {
        const AlignedChromosome aligned = alignments.chromosome(chromosome);
        return AlignmentData{{aligned.blocks.begin(), aligned.blocks.end()},
                             {aligned.polymorphisms.begin(), aligned.polymorphisms.end()},
                             {aligned.tags.begin(), aligned.tags.end()}};
    };
    writePublishedFormat(folder, genome, alignments.tags(), dataOf, progress);
}

}
