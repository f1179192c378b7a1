#include "model/formats/FileFormat.h"

#include "model/core/Text.h"
#include "model/formats/BigFormat.h"
#include "model/formats/RowReader.h"
#include "model/formats/Sheet.h"

#include <QRegularExpression>
#include <QtEndian>

namespace fitcanyon {
namespace {

std::optional<FileFormat> binaryFormatOf(const QString& path)
{
    constexpr uint32_t twoBitMagic = 0x1A412743;
    std::array<char, 4> head{};
    ByteReader(path, {}).read(head.data(), head.size());
    for (const uint32_t magic : {qFromLittleEndian<uint32_t>(head.data()), qFromBigEndian<uint32_t>(head.data())}) {
        if (magic == big::wigMagic || magic == big::bedMagic)
            return magic == big::wigMagic ? FileFormat::BigWig : FileFormat::BigBed;
        if (magic == twoBitMagic)
            return FileFormat::TwoBit;
    }
    return std::string_view(head.data(), head.size()) == "BCF\2" ? std::optional(FileFormat::Bcf) : std::nullopt;
}

std::optional<FileFormat> formatByKeyword(const RowReader& row)
{
    const std::string_view line = trimmed(row.line());
    if (row[0].starts_with("##fileformat=VCF") || (row[0] == "#CHROM" && row[1] == "POS"))
        return FileFormat::Vcf;
    if (line.starts_with("##maf") || line == "a" || line.starts_with("a score="))
        return FileFormat::Maf;
    if (line.starts_with("##gff"))
        return FileFormat::Gff;
    if (line.starts_with('>'))
        return FileFormat::Fasta;
    if (line.starts_with("fixedStep") || line.starts_with("variableStep"))
        return FileFormat::Wig;
    if (row[0] == "covset")
        return FileFormat::Covdef;
    if ((row[0] == "samples" && row.size() == 2) || (row[0] == "block" && line.find("theta") != std::string_view::npos))
        return FileFormat::Ins;
    return !line.starts_with("# ") && isSheetHeader(line) ? std::optional(FileFormat::Sheet) : std::nullopt;
}

std::optional<FileFormat> formatByColumns(const RowReader& row, bool afterGeneHeader)
{
    const auto isWhole = [&](size_t column) { return parseWhole(row[column]).has_value(); };
    const auto isStrand = [&](size_t column) { return row[column] == "+" || row[column] == "-"; };
    if (row.size() >= 8 && !isWhole(2) && isWhole(3) && isWhole(4) && (isStrand(6) || row[6] == ".") && !isWhole(1))
        return FileFormat::Gff;
    if (row.size() >= 10 && (isStrand(2) || isStrand(3)))
        return FileFormat::GenePred;
    const bool hasNumbers = row.size() > 1 && (parseNumber(row[1], true) || parseNumber(row[row.size() - 1], true));
    if (afterGeneHeader && hasNumbers)
        return FileFormat::Expression;
    if (isWhole(1)
        && (row.size() == 2
            || (row.size() == 5 && isWhole(2) && isWhole(3) && isWhole(4) && parseWhole(row[4]) > parseWhole(row[3])
                && parseWhole(row[2]) < parseWhole(row[1]))))
        return FileFormat::ChromSizes;
    return (isWhole(1) || isWhole(3)) && isWhole(2) ? std::optional(FileFormat::Bed) : std::nullopt;
}

}

FileFormat formatOf(const QString& path)
{
    if (const auto format = binaryFormatOf(path))
        return *format;
    RowReader rows(path, {});
    bool afterGeneHeader = false;
    size_t quotedHeadings = 0;
    for (int seen = 0; seen < 50 && rows.nextOrComment();) {
        if (const auto format = formatByKeyword(rows))
            return *format;
        if (rows[0].starts_with('#'))
            continue;
        ++seen;
        // R quotes its headings, and writes none over the row names.
        const bool hasRowName = quotedHeadings > 0 && rows.size() == quotedHeadings + 1 && !parseWhole(rows[0]);
        if (const auto format = formatByColumns(rows, afterGeneHeader || hasRowName))
            return *format;
        static const QRegularExpression geneColumn(
            R"(^\W*(gene|ensembl|symbol|name|id\b|[,;\t])|[,;\t]"?gene([ _]?id)?\b)",
            QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression startColumn(R"(start\b)", QRegularExpression::CaseInsensitiveOption);
        const QString line = toText(rows.line());
        afterGeneHeader = geneColumn.match(line).hasMatch() && !startColumn.match(line).hasMatch();
        quotedHeadings = line.startsWith('"') && !startColumn.match(line).hasMatch() ? rows.size() : 0;
    }
    return FileFormat::Bed;
}

}
