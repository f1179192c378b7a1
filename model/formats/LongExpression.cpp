#include "model/formats/LongExpression.h"

#include <QHash>
#include <QSet>

#include <cmath>

namespace fitcanyon {
namespace {

/// Rows that nothing has told apart yet have the same number.
struct RowGroups {
    explicit RowGroups(const ExpressionTable& table)
    {
        QHash<QStringList, qsizetype> numbers;
        for (const ExpressionTable::Row& row : table.rows)
            ofRow.push_back(*numbers.insert(row.names, numbers.value(row.names, numbers.size())));
        count = numbers.size();
    }

    RowGroups partedBy(const QStringList& cells) const
    {
        RowGroups parted = *this;
        QHash<std::pair<qsizetype, QString>, qsizetype> numbers;
        for (size_t row = 0; row < ofRow.size(); ++row) {
            const std::pair<qsizetype, QString> key(ofRow[row], cells[qsizetype(row)]);
            parted.ofRow[row] = *numbers.insert(key, numbers.value(key, numbers.size()));
        }
        parted.count = numbers.size();
        return parted;
    }

    /// By a quarter, which stray duplicates do not reach.
    bool areClearlyFewerThan(qsizetype others) const { return 4 * others >= 5 * count; }

    std::vector<qsizetype> ofRow;
    qsizetype count = 0;
};

bool hasHeadingOfSamples(const RowFactor& factor)
{
    return namesSamples(factor.heading) || namesConditions(factor.heading);
}

/// Samples come again with each gene; probes and read counts do not.
bool recursAcrossGenes(const RowFactor& factor)
{
    return 2 * QSet<QString>(factor.cells.begin(), factor.cells.end()).size() <= factor.cells.size() + 1;
}

/// The columns that together name the samples.
std::vector<const RowFactor*> namingFactors(RowGroups groups, const std::vector<RowFactor>& factors, bool valuesDiffer)
{
    std::vector<const RowFactor*> naming;
    for (const RowFactor& factor : factors) {
        if (!hasHeadingOfSamples(factor))
            continue;
        const RowGroups parted = groups.partedBy(factor.cells);
        if (parted.count > groups.count || (naming.empty() && namesSamples(factor.heading) && !factor.isNumeric)) {
            naming.push_back(&factor);
            groups = parted;
        }
    }
    // A gene that is listed once for each of its pathways has the same value each time.
    if (!valuesDiffer)
        return naming;
    const auto takeOthers = [&](bool numeric) {
        for (const RowFactor& factor : factors) {
            if (factor.isNumeric != numeric || namesReplicates(factor.heading) || !recursAcrossGenes(factor))
                continue;
            if (const RowGroups parted = groups.partedBy(factor.cells); groups.areClearlyFewerThan(parted.count)) {
                naming.push_back(&factor);
                groups = parted;
            }
        }
    };
    takeOthers(false);
    // Numbers that differ only between replicates are by-products of the measure.
    for (const RowFactor& factor : factors) {
        if (namesReplicates(factor.heading))
            groups = groups.partedBy(factor.cells);
    }
    takeOthers(true);
    return naming;
}

}

bool repeatsGenes(const ExpressionTable& table)
{
    return RowGroups(table).areClearlyFewerThan(qsizetype(table.rows.size()));
}

QStringList samplesOfRows(const ExpressionTable& table, const std::vector<RowFactor>& factors,
                          const QStringList& values)
{
    const RowGroups genes(table);
    const bool valuesDiffer = !values.isEmpty() && genes.areClearlyFewerThan(genes.partedBy(values).count);
    const std::vector<const RowFactor*> naming = namingFactors(genes, factors, valuesDiffer);
    const bool hasReplicates = valuesDiffer && std::ranges::any_of(factors, namesReplicates, &RowFactor::heading);
    if (naming.empty() && !hasReplicates)
        return {};
    QStringList samples(qsizetype(table.rows.size()));
    for (const RowFactor* factor : naming) {
        for (qsizetype row = 0; row < samples.size(); ++row) {
            const QString& cell = factor->cells[row];
            const QString part = factor->isNumeric && naming.size() > 1 ? factor->heading + ' ' + cell : cell;
            // "liver" and "liver_rep1" say it only once.
            samples[row] = part.startsWith(samples[row]) ? part : (samples[row] + ' ' + part).trimmed();
        }
    }
    return samples;
}

void widen(ExpressionTable& table, const QStringList& samples)
{
    table.headings = samples;
    table.headings.removeDuplicates();
    if (table.headings.size() > 1)
        table.headings.removeAll(QString());
    QHash<QString, size_t> columnOf;
    for (const QString& sample : table.headings) {
        columnOf[sample] = size_t(table.cellTypes.size());
        table.cellTypes << (sample.isEmpty() ? cellTypeOfQuantifierFile(table.report.path) : cellTypeOfSample(sample));
    }
    const size_t width = size_t(columnOf.size());
    const RowGroups genes(table);
    std::vector<ExpressionTable::Row> wide(size_t(genes.count));
    std::vector<int> counts(wide.size() * width);
    for (size_t i = 0; i < table.rows.size(); ++i) {
        const ExpressionTable::Row& row = table.rows[i];
        const auto gene = size_t(genes.ofRow[i]);
        if (wide[gene].values.empty())
            wide[gene] = {row.names, std::vector<float>(width, NAN), row.line};
        const auto column = columnOf.constFind(samples[qsizetype(i)]);
        if (row.values.empty() || std::isnan(row.values.front()) || column == columnOf.constEnd())
            continue;
        float& mean = wide[gene].values[*column];
        const int count = ++counts[gene * width + *column];
        mean = count == 1 ? row.values.front() : mean + (row.values.front() - mean) / float(count);
    }
    table.rows = std::move(wide);
}

}
