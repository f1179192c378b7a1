#include "model/scores/Colors.h"

#include "model/core/Text.h"

namespace fitcanyon {

Rgb paletteColor(size_t index)
{
    constexpr std::array<Rgb, 12> colors{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0xD55E00, 0x56B4E9,
                                         0x882255, 0x999933, 0x332288, 0x44AA99, 0xAA4499, 0x777777};
    return colors[index % colors.size()];
}

Rgb featureColor(const QStringList& allFeatures, const QString& feature)
{
    static const QStringList papers{"cds", "chrom", "rna", "splice", "dnase", "melt", "tfbs", "wgbs", "smrna"};
    const auto placeInPaper = [](const QString& name) {
        return size_t(std::ranges::find_if(
                          papers, [loose = looseName(name)](const QString& known) { return loose.startsWith(known); })
                      - papers.begin());
    };
    std::vector<bool> taken(papers.size() + allFeatures.size() + 1);
    QStringList others;
    for (const QString& name : allFeatures) {
        const size_t place = placeInPaper(name);
        const bool isPapers = place < size_t(papers.size()) && !taken[place];
        if (isPapers && name == feature)
            return paletteColor(place);
        if (isPapers)
            taken[place] = true;
        else
            others << name;
    }
    size_t place = 0;
    for (auto before = others.indexOf(feature); taken[place] || before-- > 0;)
        ++place;
    return paletteColor(place);
}

Rgb mixColors(Rgb from, Rgb to, double share)
{
    Rgb mixed = 0;
    for (const int shift : {0, 8, 16})
        mixed |= Rgb(std::lround(
                     std::lerp(double(from >> shift & 255), double(to >> shift & 255), std::clamp(share, 0.0, 1.0))))
            << shift;
    return mixed;
}

Rgb alongRamp(std::span<const Rgb> stops, double share)
{
    const double place = std::clamp(share, 0.0, 1.0) * double(stops.size() - 1);
    const size_t stop = std::min(size_t(place), stops.size() - 2);
    return mixColors(stops[stop], stops[stop + 1], place - double(stop));
}

Rgb classColor(size_t rank, size_t classes)
{
    constexpr std::array<Rgb, 6> viridis{0x482475, 0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xF4EB8A};
    return alongRamp(viridis, classes > 1 ? double(rank) / double(classes - 1) : 0.5);
}

Rgb cellTypeColor(const std::vector<CellType>& all, size_t index)
{
    if (const auto own = parseHexColor(all[index].color))
        return *own;
    const auto keyOf = [](const CellType& cellType) {
        return cellType.group.isEmpty() ? cellType.name : cellType.group;
    };
    QStringList keys;
    for (const CellType& cellType : all)
        keys << keyOf(cellType);
    keys.removeDuplicates();
    return paletteColor(keys.indexOf(keyOf(all[index])));
}

QString hexColor(Rgb color)
{
    return '#' + QString::number(color, 16).rightJustified(6, '0');
}

QString decimalColor(Rgb color)
{
    return QString("%1,%2,%3").arg(color >> 16 & 255).arg(color >> 8 & 255).arg(color & 255);
}

std::optional<Rgb> parseHexColor(const QString& text)
{
    bool isNumber = false;
    const Rgb color = text.mid(1).toUInt(&isNumber, 16);
    return isNumber && text.size() == 7 && text[0] == '#' ? std::optional(color) : std::nullopt;
}

}
