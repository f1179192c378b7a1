#include "model/core/Text.h"

#include <QLocale>

#include <cmath>

namespace fitcanyon {

QString naturalKey(const QString& text)
{
    constexpr int width = 12;
    QString padded;
    for (qsizetype i = 0; i < text.size();) {
        qsizetype end = i;
        while (end < text.size() && text[end].isDigit())
            ++end;
        padded += end > i ? text.mid(i, end - i).rightJustified(width, '0') : QString(text[i].toLower());
        i = std::max(end, i + 1);
    }
    return padded;
}

QString inQuotes(const QString& text)
{
    constexpr int most = 60;
    return '"' + (text.size() > most ? text.left(most) + "…" : text) + '"';
}

QString looseName(const QString& name)
{
    return name.toLower().removeIf([](QChar c) { return !c.isLetterOrNumber(); });
}

bool naturalLess(const QString& left, const QString& right)
{
    return std::pair(naturalKey(left), left) < std::pair(naturalKey(right), right);
}

QString formatCount(double count)
{
    return QLocale(QLocale::English).toString(qlonglong(std::llround(count)));
}

QString countOf(double count, const QString& noun)
{
    return formatCount(count) + ' ' + noun + (std::llround(count) == 1 ? "" : noun.endsWith('s') ? "es" : "s");
}

QString formatBases(double bases)
{
    for (const auto& [size, unit] : {std::pair(1e9, " Gb"), std::pair(1e6, " Mb"), std::pair(1e3, " kb")}) {
        if (bases >= size * 0.9995)
            return QString::number(bases / size, 'g', 3) + unit;
    }
    return formatCount(bases) + " bp";
}

QString formatBytes(double bytes)
{
    return QLocale(QLocale::English).formattedDataSize(qint64(bytes), bytes >= 1e9 ? 1 : 0, QLocale::DataSizeSIFormat);
}

QString formatNumber(double value)
{
    if (std::isnan(value))
        return "–";
    return std::abs(value) >= 999.5 && std::isfinite(value) ? formatCount(value) : QString::number(value, 'g', 3);
}

QString formatProbability(double p)
{
    return p < 1e-12 ? "< 1e-12" : "= " + QString::number(p, 'g', 2);
}

QString listSome(const QStringList& names, int most)
{
    if (names.size() <= most + 1)
        return names.join(", ");
    return names.first(most).join(", ") + " and " + formatCount(double(names.size() - most)) + " more";
}

}
