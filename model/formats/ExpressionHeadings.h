#pragma once

#include <QStringList>

/// What the headings of expression tables mean, as the common quantifiers write them.
namespace fitcanyon {

/// "gene_id", "Gene Name", "target_id", "t_name"
bool namesGenes(const QString& heading);
bool namesTranscripts(const QString& heading);
/// The column of a long table that says whose value each row has.
bool namesSamples(const QString& heading);
/// Lengths, places, row numbers and test statistics: numbers that are no expression.
bool describesGenes(const QString& heading, const QStringList& allHeadings);

/// From the most to the least comparable between genes and samples.
enum class ExpressionUnit { Tpm, Fpkm, Cpm, Count, Unstated };

struct MeasureHeading {
    ExpressionUnit unit = ExpressionUnit::Unstated;
    QString sample; ///< What is left without the unit: "liver" of "liver_TPM", and nothing of "TPM".
};

MeasureHeading measureOf(const QString& heading);

/// "K562" for "K562_rep2".
QString cellTypeOfSample(const QString& name);
/// "K562" for "K562/quant.sf", "K562_rep1.genes.results" and "bam/K562.sorted.bam".
QString cellTypeOfQuantifierFile(const QString& path);

}
