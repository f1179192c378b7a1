#include "model/formats/GeneFile.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/FileFormat.h"
#include "model/formats/GffFile.h"

namespace fitcanyon {
namespace {

std::vector<int64_t> positionList(const RowReader& row, size_t column, int64_t count)
{
    Fields items;
    items.split(row[column], ',');
    std::vector<int64_t> positions;
    for (size_t i = 0; i < items.size() && parseWhole(items[i]); ++i)
        positions.push_back(parseWhole(items[i]).value_or(0));
    if (int64_t(positions.size()) != count || items.size() != positions.size())
        row.failAt(column, countOf(double(count), "number") + " separated by commas");
    return positions;
}

Span spanWithin(const Region& region, int64_t start, int64_t end)
{
    return {Position(std::clamp<int64_t>(start, region.start, region.end)),
            Position(std::clamp<int64_t>(end, region.start, region.end))};
}

void addExon(Transcript& transcript, const RowReader& row, int64_t start, int64_t end)
{
    const Span exon = spanWithin(transcript.region, start, end);
    if (end < start || (!transcript.exons.empty() && exon.start < transcript.exons.back().end))
        row.fail("expected exons in order and without overlaps");
    if (exon.length() > 0)
        transcript.exons.push_back(exon);
}

std::vector<Transcript> readBedGenes(const QString& path, const Genome& genome, ImportReport& report,
                                     const Progress& progress)
{
    std::vector<Transcript> transcripts;
    for (BedReader bed(path, genome, report, progress); bed.next();) {
        const RowReader& row = bed.row();
        Transcript& transcript = transcripts.emplace_back();
        transcript.gene = toText(row[3]).section('|', 0, 0);
        transcript.id = toText(row[3]).section('|', 1, 1);
        transcript.region = bed.region();
        transcript.reverse = row[5] == "-";
        if (row.size() < 10)
            continue;
        if (row[5] != "+" && row[5] != "-")
            row.failAt(5, "the strand, + or -,");
        const int64_t codingStart = row.whole(6, "the start of the coding part");
        transcript.coding = spanWithin(transcript.region, codingStart,
                                       std::max(codingStart, row.whole(7, "the end of the coding part")));
        const int64_t count = row.whole(9, "the number of exons");
        const auto sizes = positionList(row, 10, count);
        const auto offsets = positionList(row, 11, count);
        for (int64_t i = 0; i < count; ++i)
            addExon(transcript, row, transcript.region.start + offsets[i],
                    transcript.region.start + offsets[i] + sizes[i]);
    }
    return transcripts;
}

/// The extended form says whether the coding part starts with a start codon, and in which frame.
void readGenePredFrames(Transcript& transcript, const RowReader& row, size_t strand, int64_t count)
{
    transcript.hasStartCodon = row[strand + (transcript.reverse ? 11 : 10)] != "incmpl";
    if (transcript.hasStartCodon)
        return;
    auto frames = positionList(row, strand + 12, count);
    std::erase(frames, -1);
    if (!frames.empty())
        transcript.phase = int(3 - std::clamp<int64_t>(transcript.reverse ? frames.back() : frames.front(), 0, 2)) % 3;
}

std::vector<Transcript> readGenePred(const QString& path, const Genome& genome, ImportReport& report,
                                     const Progress& progress)
{
    std::vector<Transcript> transcripts;
    Placer placer(genome, report);
    for (RowReader row(path, progress); row.next();) {
        // refFlat starts with the gene's name, and UCSC's tables with a bin number.
        const size_t strand = row[2] == "+" || row[2] == "-" ? 2 : 3;
        if (row[strand] != "+" && row[strand] != "-") {
            if (report.rows > 0)
                row.failAt(strand, "the strand, + or -,");
            report.note("title or header lines skipped", row.lineNumber());
            continue;
        }
        const int64_t start = row.whole(strand + 1, "a start");
        const auto region = placer.place(row[strand - 1], start, row.whole(strand + 2, "an end"), row.lineNumber());
        if (!region)
            continue;
        Transcript& transcript = transcripts.emplace_back();
        const bool isExtended = row.size() > strand + 12;
        transcript.id = toText(row[strand - 2]);
        transcript.gene = isExtended             ? toText(row[strand + 9])
            : strand == 3 && !parseWhole(row[0]) ? toText(row[0])
                                                 : transcript.id;
        transcript.region = *region;
        transcript.reverse = row[strand] == "-";
        const int64_t codingStart = row.whole(strand + 3, "the start of the coding part");
        transcript.coding = spanWithin(*region, codingStart,
                                       std::max(codingStart, row.whole(strand + 4, "the end of the coding part")));
        const int64_t count = row.whole(strand + 5, "the number of exons");
        const auto starts = positionList(row, strand + 6, count);
        const auto ends = positionList(row, strand + 7, count);
        for (int64_t i = 0; i < count; ++i)
            addExon(transcript, row, starts[i], ends[i]);
        if (isExtended)
            readGenePredFrames(transcript, row, strand, count);
    }
    placer.finish();
    return transcripts;
}

}

std::vector<Transcript> readGenes(const QString& path, const Genome& genome, ImportReport& report,
                                  const Progress& progress)
{
    report.path = path;
    const FileFormat format = formatOf(path);
    const auto read = format == FileFormat::Gff ? readGff
        : format == FileFormat::GenePred        ? readGenePred
                                                : readBedGenes;
    auto transcripts = read(path, genome, report, progress);
    if (transcripts.empty())
        throw Error(path, "this file holds no genes");
    return transcripts;
}

}
