#pragma once

#include <QStringList>

#include <string_view>

namespace fitcanyon {

/// On every view and export of a simulated project.
inline const QString simulatedNotice = "SIMULATED data, not results for any real genome";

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
/// Text that sorts that way by plain comparison.
QString naturalKey(const QString& text);

/// 1,234,567
QString formatCount(double count);
/// "1 file", "3 files"
QString countOf(double count, const QString& noun);
/// 774 bp, 31.2 kb, 1.05 Gb
QString formatBases(double bases);
/// 12 kB, 3.4 MB, 2.5 GB
QString formatBytes(double bytes);

/// Three significant digits for small numbers and whole ones for large; a dash for NaN.
QString formatNumber(double value);
/// "= 0.03", or "< 1e-12" where the figure would only show the test's approximations.
QString formatProbability(double p);
/// "a, b, c and 4 more"
QString listSome(const QStringList& names, int most = 6);

}
