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

/// Blocks that overlap, touch or come out of order are joined.
void setExons(Transcript& transcript, const RowReader& row, const std::vector<int64_t>& starts,
              const std::vector<int64_t>& ends)
{
    Regions blocks;
    for (size_t i = 0; i < starts.size(); ++i) {
        if (ends[i] < starts[i])
            row.fail("expected each exon to end after its start");
        if (const Span exon = spanWithin(transcript.region, starts[i], ends[i]); exon.length() > 0)
            blocks.push_back({0, exon.start, exon.end});
    }
    for (const Region& exon : unionOf(std::move(blocks)))
        transcript.exons.push_back({exon.start, exon.end});
}

/// Without a strand there is no telling the codon positions, nor a donor from an acceptor.
void dropCodingWithoutStrand(Transcript& transcript, std::string_view strand, ImportReport& report, qint64 line)
{
    if (strand != "." || !transcript.isCoding())
        return;
    transcript.coding = {};
    report.note("rows read as non-coding, for lack of a strand", line);
}

bool isStrandOrDot(std::string_view text)
{
    return text == "+" || text == "-" || text == ".";
}

/// refFlat starts with the gene's name, and UCSC's tables with a bin number.
size_t strandColumnOfGenePred(const Fields& row)
{
    return isStrandOrDot(row[2]) ? 2 : 3;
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
        if (!isStrandOrDot(row[5]))
            row.failAt(5, "the strand, +, - or a dot,");
        const int64_t codingStart = row.whole(6, "the start of the coding part");
        transcript.coding = spanWithin(transcript.region, codingStart,
                                       std::max(codingStart, row.whole(7, "the end of the coding part")));
        const int64_t count = row.whole(9, "the number of exons");
        auto ends = positionList(row, 10, count);
        auto starts = positionList(row, 11, count);
        for (int64_t i = 0; i < count; ++i) {
            starts[i] += transcript.region.start;
            ends[i] += starts[i];
        }
        setExons(transcript, row, starts, ends);
        dropCodingWithoutStrand(transcript, row[5], report, row.lineNumber());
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
        const size_t strand = strandColumnOfGenePred(row.fields());
        if (!isStrandOrDot(row[strand])) {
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
        setExons(transcript, row, positionList(row, strand + 6, count), positionList(row, strand + 7, count));
        dropCodingWithoutStrand(transcript, row[strand], report, row.lineNumber());
        if (isExtended)
            readGenePredFrames(transcript, row, strand, count);
    }
    placer.finish();
    return transcripts;
}

}

bool isGenePredRow(const Fields& row)
{
    const size_t strand = strandColumnOfGenePred(row);
    const auto isWhole = [&](size_t after) { return parseWhole(row[strand + after]).has_value(); };
    return row.size() >= strand + 8 && isStrandOrDot(row[strand])
        && !(parseWhole(row[strand - 2]) && parseWhole(row[strand - 1]))
        && std::ranges::all_of(std::array<size_t, 5>{1, 2, 3, 4, 5}, isWhole);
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
    if (transcripts.empty() && !report.hasOnlyOtherMitochondrion())
        throw Error(path, "this file holds no genes");
    return transcripts;
}

}
