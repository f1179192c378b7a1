#include "model/formats/BedReader.h"

#include "model/core/Error.h"
#include "model/core/Text.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

qsizetype columnNamed(const QStringList& header, const QStringList& names)
{
    const auto found = std::ranges::find_if(header, [&](const QString& name) { return names.contains(name); });
    return found == header.end() ? -1 : found - header.begin();
}

}

BedRows::BedRows(const QString& path, ImportReport& report, const Progress& progress)
    : m_report(report), m_rows(path, progress)
{
    m_report.path = path;
}

bool BedRows::isTrackLine()
{
    const std::string_view first = m_rows[0].substr(0, m_rows[0].find(' '));
    if (first != "track" && first != "browser")
        return false;
    static const QRegularExpression setting(R"re(\bname=(?:"+([^"]*)"|([^\s,;]+)))re");
    if (const auto match = setting.match(toText(m_rows.line())); match.hasMatch())
        m_report.trackName = match.captured(match.lastCapturedIndex());
    return true;
}

void BedRows::followHeader(const QStringList& header)
{
    const auto chromosome = columnNamed(header, {"chr", "chrom", "chromosome", "seqnames", "seqname"});
    const auto start = columnNamed(header, {"start", "chromstart", "begin"});
    const auto end = columnNamed(header, {"end", "chromend", "stop"});
    if (chromosome < 0 || start < 0 || end < 0)
        return;
    // R writes row names without a heading for them.
    const auto hasSpanAt = [&](size_t offset) {
        return parseWhole(m_rows[start + offset]).value_or(INT64_MAX) <= parseWhole(m_rows[end + offset]).value_or(-1);
    };
    const bool looksLikeRowName = m_rows[0] == "1" || m_rows.line().starts_with('"');
    const size_t shift =
        m_rows.size() == size_t(header.size()) + 1 && hasSpanAt(1) && (looksLikeRowName || !hasSpanAt(0));
    m_columns = {chromosome + shift, start + shift, end + shift};
    const auto width = header.indexOf("width");
    if (width >= 0) {
        const auto at = [&](qsizetype column) { return parseWhole(m_rows[column + shift]).value_or(0); };
        m_oneBased = at(width) == at(end) - at(start) + 1;
    }
    for (qsizetype column = 0; column < header.size(); ++column) {
        const bool isRowName = column == 0 && QStringList{"", "bin", "x", "index", "unnamed0"}.contains(header[0]);
        const bool isRangesColumn = width >= 0 && (column == width || header[column] == "strand");
        if (column != chromosome && column != start && column != end && !isRowName && !isRangesColumn)
            m_columns.push_back(column + shift);
    }
    if (chromosome + shift == 0 && start == 1 && end == 2 && width < 0)
        m_columns.clear();
}

bool BedRows::startsData()
{
    Fields names;
    names.split(m_header, m_rows.separator());
    if (names.size() < 3)
        names.split(m_header, separatorOf(m_header));
    QStringList header;
    for (size_t column = 0; column < names.size(); ++column)
        header << looseName(toText(names[column]));
    m_columns.clear();
    followHeader(header);

    const auto isNumber = [&](size_t column) { return parseWhole(m_rows[column]).has_value(); };
    // UCSC's tables start with a bin number, and a spreadsheet's may start with an empty column.
    if (m_columns.empty() && (isNumber(0) || m_rows[0].empty()) && !isNumber(1) && isNumber(2) && isNumber(3)) {
        for (size_t column = 1; column < std::max<size_t>(m_rows.size(), 13); ++column)
            m_columns.push_back(column);
    }
    const auto at = [&](size_t column) { return m_columns.empty() ? column : m_columns[column]; };
    if (isNumber(at(1)) && isNumber(at(2)))
        return true;
    // A damaged first row is an error like any other, not a title.
    static const QRegularExpression chromosome(R"(^(chr(?!om|$)\S*|\d+|[XY]|MT?)$)",
                                               QRegularExpression::CaseInsensitiveOption);
    return chromosome.match(toText(m_rows[at(0)])).hasMatch()
        && (isNumber(at(1)) || isNumber(at(2)) || m_rows.separator() == '\t');
}

bool BedRows::next()
{
    constexpr int mostTitleLines = 20;
    while (m_inData ? m_rows.next() : m_rows.nextOrComment()) {
        if ((m_rows[0].starts_with('t') || m_rows[0].starts_with('b')) && isTrackLine())
            continue;
        if (!m_inData && m_rows[0].starts_with('#')) {
            m_header = m_rows.line();
            continue;
        }
        if (!m_inData && !startsData()) {
            m_header = m_rows.line();
            m_report.note("title or header lines skipped", m_rows.lineNumber());
            m_firstSkippedLine = m_firstSkippedLine ? m_firstSkippedLine : m_rows.lineNumber();
            if (m_report.notes.back().count > mostTitleLines)
                break;
            continue;
        }
        // Files that were joined end to end repeat their header.
        if (std::exchange(m_inData, true) && m_rows.line() == m_header)
            continue;
        if (!m_columns.empty())
            m_rows.fields().reorder(m_columns);
        return true;
    }
    if (!m_inData && m_firstSkippedLine > 0)
        throw Error(m_rows.path(), m_firstSkippedLine,
                    "expected a chromosome, a start and an end, but found no such row");
    return false;
}

bool BedReader::next(const std::function<bool(const RowReader&)>& ignore)
{
    while (m_rows.next()) {
        if (ignore && ignore(row()))
            continue;
        if (row()[0].empty())
            row().failAt(0, "a chromosome");
        const int64_t start = m_rows.start();
        if (const auto region = m_placer.place(row()[0], start, m_rows.end(), row().lineNumber())) {
            m_region = *region;
            return true;
        }
    }
    m_placer.finish();
    return false;
}

}
