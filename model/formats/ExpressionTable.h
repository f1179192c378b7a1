#pragma once

#include "model/core/Progress.h"
#include "model/formats/ImportReport.h"

namespace fitcanyon {

/// A gene in each row and a cell type in each column.
struct ExpressionTable {
    struct Row {
        QString gene;
        std::vector<float> values; ///< NaN is missing.
        qint64 line = 0;
    };

    QStringList cellTypes;
    std::vector<Row> rows;
    ImportReport report;
};

ExpressionTable readExpressionTable(const QString& path, const Progress& progress, bool headerOnly = false);

}
