#include "model/formats/RowReader.h"

#include "model/core/Error.h"
#include "model/core/Text.h"

namespace fitcanyon {

bool RowReader::nextOrComment()
{
    if (std::exchange(m_repeat, false))
        return true;
    while (m_lines.next(m_line)) {
        m_separator = m_fixedSeparator ? m_fixedSeparator : separatorOf(m_line);
        // A spreadsheet's cell may hold line breaks. Blank-separated files are never written by one.
        const qint64 firstLine = lineNumber();
        while (!m_fields.split(m_line, m_separator) && m_separator != blankSeparator && !m_line.starts_with('#')) {
            constexpr int mostLinesInCell = 50;
            m_joinedLines = std::string(m_line) + ' ';
            if (lineNumber() - firstLine > mostLinesInCell || !m_lines.next(m_line))
                throw Error(path(), firstLine, "a quote opens here and is never closed");
            m_line = m_joinedLines += m_line;
        }
        constexpr std::string_view dosEndMark = "\x1a";
        if (size() > 0 && m_line != dosEndMark)
            return true;
    }
    return false;
}

bool RowReader::next()
{
    while (nextOrComment()) {
        if (!m_fields[0].starts_with('#'))
            return true;
    }
    return false;
}

int64_t RowReader::whole(size_t column, const char* what) const
{
    const auto value = parseWhole(m_fields[column]);
    if (!value)
        failAt(column, what);
    return *value;
}

double RowReader::number(size_t column, const char* what)
{
    const std::string_view text = m_fields[column];
    if (const auto value = parseNumber(text))
        return *value;
    const auto value = parseNumber(text, true);
    if (!value)
        failAt(column, what);
    const bool couldBeThousands =
        text.find(',') + 4 == text.size() && text.size() <= 7 && text[0] != '0' && !text.starts_with("-0");
    if (couldBeThousands && !m_hasDecimalCommas && m_separator != ';')
        fail(inQuotes(text)
             + " could have a decimal comma or a thousands separator. Save the file with decimal points and no "
               "thousands separators");
    m_hasDecimalCommas = true;
    return *value;
}

double RowReader::numberBetween(size_t column, double low, double high, const char* what)
{
    const double value = number(column, what);
    if (!(value >= low && value <= high))
        failAt(column, QString("%1 from %2 to %3").arg(what).arg(low).arg(high));
    return value;
}

QString RowReader::expectedAt(size_t column, const QString& what) const
{
    const QString found = m_fields[column].empty() ? "nothing" : inQuotes(m_fields[column]);
    return "expected " + what + " in column " + QString::number(column + 1) + ", but found " + found;
}

}
