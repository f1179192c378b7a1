#include "model/formats/Columns.h"

#include "model/core/Text.h"
#include "model/formats/TableLayout.h"

#include <QRegularExpression>

#include <map>

namespace fitcanyon {
namespace {

using CellTest = bool (*)(std::string_view);

bool isWholeCell(std::string_view cell)
{
    return parseWhole(cell).has_value();
}

bool isNumberCell(std::string_view cell)
{
    return !cell.empty() && parseNumber(cell, true);
}

bool isTextCell(std::string_view cell)
{
    return !cell.empty() && !isWholeCell(cell);
}

template <int most>
bool isShareCell(std::string_view cell)
{
    const double value = parseNumber(cell, true).value_or(-1);
    return !cell.empty() && !(value < 0 || value > most);
}

bool isOneOfLetters(std::string_view cell, std::string_view letters)
{
    return cell.size() == 1 && letters.find(cell[0]) != std::string_view::npos;
}

bool isContextCell(std::string_view cell)
{
    return cell.size() >= 2 && cell.size() <= 5 && cell.find_first_not_of("ACGTHNXpx-") == std::string_view::npos;
}

bool isListCell(std::string_view cell)
{
    return !cell.empty() && cell.find_first_not_of("0123456789, ") == std::string_view::npos;
}

bool isStainCell(std::string_view cell)
{
    return cell == "gneg" || cell.starts_with("gpos") || cell == "gvar" || cell == "acen" || cell == "stalk";
}

}

bool cellFits(std::string_view column, std::string_view cell)
{
    static const std::map<std::string_view, CellTest> tests{
        {"chrom", [](std::string_view text) { return !text.empty(); }},
        {"contig", isTextCell},
        {"type", isTextCell},
        {"bin", [](std::string_view text) { return text.empty() || isWholeCell(text); }},
        {"start", isWholeCell},
        {"end", isWholeCell},
        {"pos", isWholeCell},
        {"locus", [](std::string_view text) { return parseLocus(text).has_value(); }},
        {"strand", [](std::string_view text) { return isOneOfLetters(text, "+-.*?"); }},
        {"sense", [](std::string_view text) { return isOneOfLetters(text, "+-"); }},
        {"frame", [](std::string_view text) { return isOneOfLetters(text, ".012"); }},
        {"base", [](std::string_view text) { return isOneOfLetters(text, "CG"); }},
        {"context", isContextCell},
        {"thickStart", isWholeCell},
        {"thickEnd", isWholeCell},
        {"count", isWholeCell},
        {"sizes", isListCell},
        {"starts", isListCell},
        {"stain", isStainCell},
        {"score", isNumberCell},
        {"value", isNumberCell},
        {"signal", isNumberCell},
        {"pValue", isNumberCell},
        {"qValue", isNumberCell},
        {"percent", isShareCell<100>},
        {"fraction", isShareCell<1>},
        {"methylated", isWholeCell},
        {"unmethylated", isWholeCell},
        {"coverage", isWholeCell}};
    const auto test = tests.find(column);
    return test == tests.end() || test->second(cell);
}

QString columnOfHeading(const QString& heading)
{
    static const std::vector<std::pair<QRegularExpression, QString>> synonyms{
        {QRegularExpression("^(chr(om(osome)?)?(name|id)?|seqnames?|seqid|contig|chromosomescaffoldname)$"), "chrom"},
        {QRegularExpression("^((chrom|chr|peak|region)?start(pos|position)?|begin|(gene)?startbp)$"), "start"},
        {QRegularExpression("^((chrom|chr|peak|region)?end(pos|position)?|stop|(gene)?endbp)$"), "end"},
        {QRegularExpression("^(pos|position|bp|base|basepairlocation|chrpos|genpos)$"), "pos"},
        {QRegularExpression("^(name|id|snp|snps|rsid|snpid|markername|variantid|state|label|peakid.*)$"), "name"},
        {QRegularExpression("^(ratio|methratio)$"), "fraction"},
        {QRegularExpression("^numcs$"), "methylated"},
        {QRegularExpression("^width$"), "length"}};
    const QString loose = looseName(heading);
    const auto synonym =
        std::ranges::find_if(synonyms, [&](const auto& entry) { return entry.first.match(loose).hasMatch(); });
    return synonym == synonyms.end() ? loose : synonym->second;
}

bool looksLikeChromosome(std::string_view cell)
{
    static const QRegularExpression chromosome(R"(^(chr(?!om|base|$)\S*|\d+|[XY]|MT?)$)",
                                               QRegularExpression::CaseInsensitiveOption);
    return chromosome.match(toText(cell)).hasMatch();
}

}
