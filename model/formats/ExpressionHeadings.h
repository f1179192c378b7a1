#pragma once

#include <QStringList>

/// What the headings of expression tables mean, as the common quantifiers write them.
namespace fitcanyon {

/// "gene_id", "Gene Name", "target_id", "t_name"
bool namesGenes(const QString& heading);
bool namesTranscripts(const QString& heading);
/// The column of a long table that says whose value each row has.
bool namesSamples(const QString& heading);
/// In a long table, a column that parts the samples of one cell type: "treatment", "time".
bool namesConditions(const QString& heading);
/// In a long table, a column whose rows are averaged: "replicate", "donor".
bool namesReplicates(const QString& heading);
/// Lengths, places, row numbers and test statistics: numbers that are no expression.
bool describesGenes(const QString& heading, const QStringList& allHeadings);

/// From the most to the least comparable between genes and samples.
enum class ExpressionUnit { Tpm, Fpkm, Cpm, Count, Unstated };

struct MeasureHeading {
    ExpressionUnit unit = ExpressionUnit::Unstated;
    QString sample; ///< What is left without the unit: "liver" of "liver_TPM", and nothing of "TPM".
};

MeasureHeading measureOf(const QString& heading);
/// "TPM", "counts"
QString nameOfUnit(ExpressionUnit unit);
/// What "salmon.merged.gene_tpm.tsv" says.
ExpressionUnit unitOfFileName(const QString& name);
/// "salmon.merged.gene_lengths.tsv" looks like its neighbours in all but its name.
bool isFileOfLengths(const QString& name);

bool areHomerHeadings(const QStringList& headings);
/// Those of HOMER's analyzeRepeats, as other tools would write them.
QStringList plainHomerHeadings(QStringList headings);

/// "K562" for "K562_rep2".
QString cellTypeOfSample(const QString& name);
/// "K562" for "K562/quant.sf", "K562_rep1.genes.results" and "bam/K562.sorted.bam".
QString cellTypeOfQuantifierFile(const QString& path);

}
