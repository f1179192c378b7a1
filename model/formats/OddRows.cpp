#include "model/formats/OddRows.h"

#include "model/core/Error.h"
#include "model/core/Text.h"

namespace fitcanyon {

void OddRows::skip(const RowReader& row, const QString& problem)
{
    if (m_count++ == 0) {
        m_firstLine = row.lineNumber();
        m_firstProblem = problem;
    }
    m_report.note("rows skipped, that could not be read", row.lineNumber());
    // No need to go through all of a large file that is hopeless.
    if (m_count > 10'000 && m_count * 2 > row.lineNumber())
        finish(row.lineNumber());
}

void OddRows::finish(qint64 allRows) const
{
    constexpr int handful = 10;
    if (m_count * 100 <= allRows || (m_count <= handful && m_count * 4 <= allRows))
        return;
    const QString others = m_count > 1 ? " (and " + countOf(double(m_count - 1), "more odd row") + ")" : QString();
    throw Error(m_report.path, m_firstLine, m_firstProblem + others);
}

}
