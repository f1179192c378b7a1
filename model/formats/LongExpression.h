#pragma once

#include "model/formats/ExpressionTable.h"

/// Tables of expression with a row for each gene and sample.
namespace fitcanyon {

/// A column that may say whose value each row has.
struct RowFactor {
    QString heading;
    QStringList cells;
    bool isNumeric = false;
};

/// Whether many rows repeat another's names, not just the few of any list of symbols.
bool repeatsGenes(const ExpressionTable& table);

/// For each row, its sample: "liver", or "liver LPS" where it takes two columns to tell the rows of a gene apart.
/// Empty names where only replicates differ, and none at all if the table is not long. `values` are those of a measure.
QStringList samplesOfRows(const ExpressionTable& table, const std::vector<RowFactor>& factors,
                          const QStringList& values);

/// Gives each sample a column, with the mean of its rows of each gene.
void widen(ExpressionTable& table, const QStringList& samples);

}
