#pragma once

#include "model/formats/ImportReport.h"
#include "model/formats/RowReader.h"

namespace fitcanyon {

/// Rows that make no sense. A few are skipped and counted; more mean that the file is not what it is taken for.
class OddRows {
public:
    explicit OddRows(ImportReport& report) : m_report(report) {}

    void skip(const RowReader& row, const QString& problem);
    /// Throws the first problem unless they were few. `allRows` includes them.
    void finish(qint64 allRows) const;

private:
    ImportReport& m_report;
    qint64 m_count = 0;
    qint64 m_firstLine = 0;
    QString m_firstProblem;
};

}
