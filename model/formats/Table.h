#pragma once

#include <QStringList>
#include <QVariant>

#include <vector>

namespace fitcanyon {

/// Results as rows of text and numbers. NaN is missing.
struct Table {
    QStringList columns;
    std::vector<QVariantList> rows;
};

/// One tab-separated line. Text that a spreadsheet would run as a formula gets a leading apostrophe.
QByteArray tsvLine(const QVariantList& cells);
/// The columns' names, after a comment if the data are simulated.
QByteArray tsvHeading(const QStringList& columns, bool simulated);
QByteArray toTsv(const Table& table, bool simulated);
/// Removes the apostrophe that tsvLine adds.
QString fromSpreadsheetText(const QString& text);

}
