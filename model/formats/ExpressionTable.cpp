#include "model/formats/ExpressionTable.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/RowReader.h"

#include <cmath>

namespace fitcanyon {
namespace {

bool endsInNumbers(const RowReader& row)
{
    return row.size() > 1 && parseNumber(row[row.size() - 1], true).has_value();
}

/// For each column of the first row of data, its cell type, or nothing where it describes the gene.
QStringList expressionColumns(const std::string& headerLine, const RowReader& firstRow)
{
    Fields header;
    header.split(headerLine, firstRow.separator());
    // R writes no heading for row names.
    QStringList names(firstRow.size() == header.size() + 1 ? 1 : 0);
    for (size_t column = 0; column < header.size(); ++column)
        names << toText(header[column]);
    static const QStringList aboutTheGene{"length", "start",    "end",  "chr",      "chrom",  "strand",
                                          "geneid", "entrezid", "gene", "genename", "symbol", "description"};
    for (qsizetype column = 0; column < names.size(); ++column) {
        if (column == 0 || aboutTheGene.contains(looseName(names[column])))
            names[column].clear();
        else if (!names[column].isEmpty() && names.indexOf(names[column]) < column)
            firstRow.fail("the header above names " + inQuotes(names[column]) + " twice");
    }
    return names;
}

}

ExpressionTable readExpressionTable(const QString& path, const Progress& progress, bool headerOnly)
{
    RowReader row(path, progress);
    std::string header;
    while (row.nextOrComment() && (header.empty() || row[0].starts_with('#') || !endsInNumbers(row)))
        header = row.line();
    if (!endsInNumbers(row))
        throw Error(path, "expected a header of cell types, then a gene and its values in each row");
    const QStringList columns = expressionColumns(header, row);
    // After row numbers or an empty first column, the gene is the first text.
    const size_t geneColumn =
        (row[0].empty() || parseWhole(row[0])) && columns.value(1).isEmpty() && !parseWhole(row[1]);

    ExpressionTable table;
    table.report.path = path;
    table.cellTypes = columns;
    table.cellTypes.removeAll(QString());
    if (table.cellTypes.isEmpty())
        row.fail("expected the names of cell types in the line above");
    row.setSeparator(row.separator());
    for (row.repeat(); !headerOnly && row.next();) {
        if (row.line() == header)
            continue;
        if (qsizetype(row.size()) > columns.size())
            row.fail(
                QString("expected %1 columns, as in the header, but found %2").arg(columns.size()).arg(row.size()));
        ExpressionTable::Row& entry = table.rows.emplace_back();
        entry.gene = toText(row[geneColumn]);
        entry.line = row.lineNumber();
        for (qsizetype column = 0; column < columns.size(); ++column) {
            if (columns[column].isEmpty())
                continue;
            const double value = row.number(column, "a number");
            entry.values.push_back(std::abs(value) < 1e30 ? float(value) : NAN);
        }
    }
    return table;
}

}
