#include "model/genome/Locus.h"

#include "model/core/Json.h"
#include "model/core/OutputFile.h"
#include "model/core/Text.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

double positionWithUnit(QString number, const QString& unit)
{
    const QChar prefix = unit.isEmpty() ? QChar() : unit[0].toLower();
    const double scale = prefix == 'g' ? 1e9 : prefix == 'm' ? 1e6 : prefix == 'k' ? 1e3 : 1;
    // "5,2 Mb" has a decimal comma, since thousands come in threes.
    static const QRegularExpression decimalComma(R"(^(\d+),(\d{1,2})$)");
    if (scale > 1)
        number.replace(decimalComma, R"(\1.\2)");
    static const QRegularExpression dottedThousands(R"(^\d{1,3}(\.\d{3})+$)");
    if (scale == 1 && dottedThousands.match(number).hasMatch())
        number.remove('.');
    const double position = number.remove(',').remove('_').toDouble() * scale;
    return std::abs(position - std::round(position)) < 1e-3 ? std::round(position) : notANumber;
}

}

std::vector<NamedRegion> namedLoci(const Genome& genome)
{
    std::vector<NamedRegion> loci;
    static const QJsonDocument all = QJsonDocument::fromJson(readFile(":/named-loci.json"));
    for (const auto& entry : all[genome.assembly()].toArray()) {
        const QJsonObject locus = entry.toObject();
        if (const auto region = parseCoordinates(locus["position"].toString(), genome))
            loci.push_back({locus["name"].toString(), *region});
    }
    return loci;
}

std::optional<Region> parseCoordinates(const QString& text, const Genome& genome)
{
    if (const auto chromosome = genome.find(text.trimmed()))
        return genome.whole(*chromosome);

    const QString number = R"((\d+(?:[,_.]\d+)*)\s*([kmg]bp?|[kmg]|bp)?)";
    static const QRegularExpression form(R"(^(.+?)(?:\s*:\s*|\s+))" + number + R"((?:(?:\s*(?:[-–—:]|\.\.)\s*|\s+))"
                                             + number + ")?$",
                                         QRegularExpression::CaseInsensitiveOption);
    const auto match = form.match(text.trimmed());
    const auto chromosome = match.hasMatch() ? genome.find(match.captured(1)) : std::nullopt;
    if (!chromosome)
        return {};

    const bool isRange = match.capturedLength(4) > 0;
    // In "5.2-5.3Mb" the unit belongs to both ends.
    const double last = isRange ? positionWithUnit(match.captured(4), match.captured(5)) : notANumber;
    const bool sharesUnit =
        match.capturedLength(3) == 0 && positionWithUnit(match.captured(2), match.captured(5)) <= last;
    const double first = positionWithUnit(match.captured(2), match.captured(sharesUnit ? 5 : 3));
    const double end = isRange ? last : first;
    if (!(first <= end))
        throw Error(inQuotes(text) + " should give whole positions, the start before the end.");
    const Position length = genome.length(*chromosome);
    if (first > length || end < 1)
        throw Error(inQuotes(text) + " lies outside " + genome.name(*chromosome) + ", which has "
                    + countOf(length, "base") + ".");
    return Region{*chromosome, Position(std::max(first, 1.0)) - 1, Position(std::min<double>(end, length))};
}

}
