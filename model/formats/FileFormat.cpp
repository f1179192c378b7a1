#include "model/formats/FileFormat.h"

#include "model/core/Error.h"
#include "model/core/Patterns.h"
#include "model/core/Text.h"
#include "model/formats/BigFormat.h"
#include "model/formats/Columns.h"
#include "model/formats/ExpressionTable.h"
#include "model/formats/GffFile.h"
#include "model/formats/Sheet.h"
#include "model/formats/TableLayout.h"

namespace fitcanyon {
namespace {

/// A row of the file, and the one above it.
struct Glance {
    const Fields& row;
    std::string_view line;
    const InputFile::Row* above;

    bool isWhole(size_t column) const { return parseWhole(row[column]).has_value(); }
    bool startsWith(std::string_view text) const { return line.starts_with(text); }
};

bool holdsExpression(InputFile& file)
{
    constexpr size_t linesLookedAt = 200;
    std::vector<std::string> lines;
    for (size_t index = 0; index < linesLookedAt && file.peek(index); ++index) {
        const InputFile::Row& row = *file.peek(index);
        if (!row.isComment() && (parseLocus(row.fields[0]) || parseLocus(row.fields[1])))
            return false;
        lines.push_back(row.text);
    }
    return isExpressionTable(lines);
}

bool isSizesRow(const Glance& at)
{
    const Fields& row = at.row;
    const bool isFastaIndex = row.size() == 5 && at.isWhole(2) && at.isWhole(3)
        && parseWhole(row[4]) > parseWhole(row[3]) && parseWhole(row[2]) < parseWhole(row[1]);
    const bool isPosition = at.above && columnOfHeading(toText(at.above->fields[1])) == "pos";
    return at.isWhole(1) && (row.size() == 2 || isFastaIndex) && !parseLocus(row[0]) && !isPosition;
}

struct TextFormat {
    FileFormat format;
    bool (*fits)(const Glance&);
};

/// A line that gives a format away, even as a comment.
const std::array formatsByKeyword = std::to_array<TextFormat>(
    {{FileFormat::Vcf,
      [](const Glance& at) {
          return at.row[0].starts_with("##fileformat=VCF") || (at.row[0] == "#CHROM" && at.row[1] == "POS");
      }},
     {FileFormat::Maf,
      [](const Glance& at) { return at.startsWith("##maf") || at.line == "a" || at.startsWith("a score="); }},
     {FileFormat::Gff, [](const Glance& at) { return at.startsWith("##gff"); }},
     {FileFormat::Fasta, [](const Glance& at) { return at.startsWith(">"); }},
     {FileFormat::Wig, [](const Glance& at) { return at.startsWith("fixedStep") || at.startsWith("variableStep"); }},
     {FileFormat::Covdef, [](const Glance& at) { return at.row[0] == "covset"; }},
     {FileFormat::Ins,
      [](const Glance& at) {
          return (at.row[0] == "samples" && at.row.size() == 2)
              || (at.row[0] == "block" && at.line.find("theta") != std::string_view::npos);
      }},
     {FileFormat::Sheet, [](const Glance& at) { return !at.startsWith("# ") && isSheetHeader(at.line); }},
     {FileFormat::Metadata, [](const Glance& at) {
          return mentions(toText(at.line.substr(0, 2000)),
                          R"(^"?(File accession|!Series_|!Sample_|Run"?[,\t].*\b(BioSample|Assay Type)\b))");
      }}});

const std::array formatsByColumns = std::to_array<TextFormat>(
    {{FileFormat::Gff, [](const Glance& at) { return isGffRow(at.row); }},
     {FileFormat::GenePred, [](const Glance& at) { return isGenePredRow(at.row); }},
     {FileFormat::ChromSizes, isSizesRow},
     {FileFormat::Bed, [](const Glance& at) { return (at.isWhole(1) || at.isWhole(3)) && at.isWhole(2); }}});

/// Outputs that lie beside the useful ones, and whose rows of numbers could pass for intervals.
void refuseByProducts(InputFile& file)
{
    QString start;
    for (size_t index = 0; index < 3 && file.peek(index); ++index)
        start += toText(file.peek(index)->text.substr(0, 500)) + '\n';
    const char* const chromHmm = R"(^state \((from|\w+ order)|\n(probinit|maxstate)\b)"
                                 R"(|^[^\t\n]+\t[^\t\n]+\n(E1\tE2\b|[^\n]*[a-z][^\n]*\n[012](\t[012])*\n))";
    if (mentions(start, chromHmm) && !mentions(start, R"(\bchr(om(osome)?)?\b)"))
        throw Error(file.path(), "this output of ChromHMM has no coordinates. Give its _segments.bed or _dense.bed");
    if (mentions(start, R"(^(Bismark methylation extractor version|C(pG|HG|HH) context))"))
        throw Error(file.path(), "this output of Bismark has no methylation by base. Give its .cov or its bedGraph");
    if (mentions(start, R"(^[^\n]*\b(href|url|output[ _]?type|md5sum)\b)")
        && !mentions(start, R"(^[^\n]*\b(chr|gene|start))") && mentions(start, R"(^[^\n]*\t)"))
        throw Error(file.path(), "this is a catalogue of files, and holds no data itself");
}

FileFormat formatOfText(InputFile& file)
{
    const InputFile::Row* above = nullptr;
    for (size_t index = 0, seen = 0; seen < 50 && file.peek(index); ++index) {
        const InputFile::Row& row = *file.peek(index);
        const Glance glance{row.fields, trimmed(row.text), above};
        const auto fits = [&](const TextFormat& format) { return format.fits(glance); };
        if (const auto known = std::ranges::find_if(formatsByKeyword, fits); known != formatsByKeyword.end())
            return known->format;
        if (row.isComment())
            continue;
        if (index == 0)
            refuseByProducts(file);
        if (const auto known = std::ranges::find_if(formatsByColumns, fits); known != formatsByColumns.end())
            return known->format;
        above = &row;
        ++seen;
    }
    return FileFormat::Bed;
}

}

FileFormat formatOf(InputFile& file)
{
    constexpr uint32_t twoBitMagic = 0x1A412743;
    constexpr uint32_t bcfMagic = 0x02464342;
    for (const auto& [magic, format] :
         {std::pair(big::wigMagic, FileFormat::BigWig), std::pair(big::bedMagic, FileFormat::BigBed),
          std::pair(twoBitMagic, FileFormat::TwoBit), std::pair(bcfMagic, FileFormat::Bcf)}) {
        if (file.hasMagic(magic))
            return format;
    }
    const FileFormat format = formatOfText(file);
    const bool isAnyTable = format == FileFormat::Bed || format == FileFormat::ChromSizes;
    return isAnyTable && holdsExpression(file) ? FileFormat::Expression : format;
}

FileFormat formatOf(const QString& path)
{
    InputFile file(path);
    return formatOf(file);
}

}
