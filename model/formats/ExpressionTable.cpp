#include "model/formats/ExpressionTable.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/RowReader.h"

#include <cmath>

namespace fitcanyon {
namespace {

/// A gene whose values are all missing counts too.
bool hasNumbers(const RowReader& row)
{
    bool isBlank = row.size() > 1;
    for (size_t column = 1; column < row.size(); ++column) {
        if (!row[column].empty() && parseNumber(row[column], true))
            return true;
        isBlank &= row[column].empty();
    }
    return isBlank;
}

struct ExpressionColumns {
    QStringList cellTypes; ///< For each column; empty where it describes the gene.
    size_t gene = 0;
};

ExpressionColumns expressionColumns(const std::string& headerLine, const RowReader& firstRow)
{
    Fields header;
    header.split(headerLine, firstRow.separator());
    // R writes no heading for row names.
    QStringList names(firstRow.size() == header.size() + 1 ? 1 : 0);
    for (size_t column = 0; column < header.size(); ++column)
        names << toText(header[column]);
    static const QStringList namesTheGene{"geneid", "gene", "genename", "symbol", "genesymbol", "ensemblid"};
    static const QStringList aboutTheGene{"length",      "start",   "end",      "chr",  "chrom", "strand",  "entrezid",
                                          "description", "biotype", "genetype", "note", "notes", "comment", "comments"};
    // The gene is in the first column, unless that holds numbers or nothing and a later one is headed as the gene.
    const auto headed =
        std::ranges::find_if(names, [](const QString& name) { return namesTheGene.contains(looseName(name)); });
    const bool startsWithText = !firstRow[0].empty() && !parseNumber(firstRow[0], true);
    const size_t gene = startsWithText || headed == names.end() ? 0 : headed - names.begin();
    static const QStringList rowNumbers{"x", "index", "row", "no", "id", "unnamed0"};
    for (qsizetype column = 0; column < names.size(); ++column) {
        const QString name = looseName(names[column]);
        if (size_t(column) == gene || namesTheGene.contains(name) || aboutTheGene.contains(name)
            || (column == 0 && rowNumbers.contains(name)))
            names[column].clear();
        else if (!names[column].isEmpty() && names.indexOf(names[column]) < column)
            firstRow.fail("the header above names " + inQuotes(names[column]) + " twice");
    }
    return {names, gene};
}

}

ExpressionTable readExpressionTable(const QString& path, const Progress& progress, bool headerOnly)
{
    RowReader row(path, progress);
    std::string header;
    while (row.nextOrComment() && (header.empty() || row[0].starts_with('#') || !hasNumbers(row)))
        header = row.line();
    if (!hasNumbers(row))
        throw Error(path, "expected a header of cell types, then a gene and its values in each row");
    const auto [columns, geneColumn] = expressionColumns(header, row);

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
