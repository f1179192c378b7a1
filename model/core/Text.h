#pragma once

#include <QStringList>

#include <string_view>

namespace fitcanyon {

inline QString toText(std::string_view bytes)
{
    return QString::fromUtf8(bytes.data(), qsizetype(bytes.size()));
}

/// Input quoted in a message, cut short if long.
QString inQuotes(const QString& text);
inline QString inQuotes(std::string_view bytes)
{
    return inQuotes(toText(bytes.substr(0, 200)));
}

/// Lower case without blanks or punctuation, so that "Cell type" and "cell_type" compare equal.
QString looseName(const QString& name);

/// Orders "2_PromU" before "10_TxEnh", the same in every locale.
bool naturalLess(const QString& left, const QString& right);

/// 1,234,567
QString formatCount(double count);
/// "1 file", "3 files"
QString countOf(double count, const QString& noun);
/// 774 bp, 31.2 kb, 1.05 Gb
QString formatBases(double bases);
/// Three significant digits for small numbers and whole ones for large; a dash for NaN.
QString formatNumber(double value);
/// "a, b, c and 4 more"
QString listSome(const QStringList& names, int most = 6);

}
