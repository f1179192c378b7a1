#pragma once

#include "model/core/Progress.h"
#include "model/formats/ExpressionHeadings.h"
#include "model/formats/ImportReport.h"

#include <span>
#include <string>

namespace fitcanyon {

/// A gene or a transcript in each row, and a sample in each column.
struct ExpressionTable {
    struct Row {
        QStringList names; ///< One from each column that may name it.
        std::vector<float> values; ///< NaN is missing.
        qint64 line = 0;
    };

    /// For each sample. Replicates have the same.
    QStringList cellTypes;
    /// For each sample, as written. Empty for the one sample of a quantifier's file, whose cell type is only guessed.
    QStringList headings;
    ExpressionUnit unit = ExpressionUnit::Unstated;
    bool listsTranscripts = false; ///< As far as its headings say.
    bool isoformsShareReads = false; ///< A read counts for each that it fits, so they must not be added up.
    std::vector<Row> rows;
    ImportReport report;
};

/// Reads a table of genes by cell types, GCT, a long table with a column of samples, and what salmon, kallisto, RSEM,
/// featureCounts, HTSeq, STAR, HOMER, eXpress, StringTie and Cufflinks write. With `headerOnly`, rows may be missing.
ExpressionTable readExpressionTable(const QString& path, const Progress& progress, bool headerOnly = false);

/// Whether a file that starts with these lines is one of those.
bool isExpressionTable(std::span<const std::string> firstLines);

}
