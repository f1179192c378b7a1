#include "model/features/Expression.h"

#include "model/core/Error.h"
#include "model/core/Text.h"

namespace fitcanyon {
namespace {

/// GENCODE's sequences, and so salmon's and kallisto's rows, are named "ENST…|ENSG…|…"; RSEM may append "_SYMBOL".
QString knownSpelling(const QString& name, const Genes& genes)
{
    const QString beforeSymbol = name.startsWith("ENS") ? name.section('_', 0, 0) : QString();
    // StringTie's own IDs, as in "MSTRG.7|TP53", are in no gene file.
    const QString afterId = name.count('|') == 1 ? name.section('|', 1) : QString();
    for (const QString& spelling : {name, name.section('|', 0, 0), beforeSymbol, afterId}) {
        if (!spelling.isEmpty() && genes.find(spelling))
            return spelling;
    }
    return {};
}

/// For each row; empty where the gene files lack it.
QStringList bestKnownNames(const ExpressionTable& table, const Genes& genes)
{
    QStringList best(qsizetype(table.rows.size()));
    for (qsizetype column = 0; !table.rows.empty() && column < table.rows.front().names.size(); ++column) {
        QStringList names;
        for (const ExpressionTable::Row& row : table.rows)
            names << knownSpelling(row.names[column], genes);
        if (names.count(QString()) < best.count(QString()))
            best = names;
    }
    return best;
}

/// Missing values drop out, and NaN stays only where all are missing.
void combineValues(std::vector<float>& known, const std::vector<float>& values, bool addsUp)
{
    known.resize(values.size(), NAN);
    for (size_t i = 0; i < values.size(); ++i) {
        const float sum = known[i] + values[i];
        known[i] = addsUp && !std::isnan(sum) ? sum : std::fmax(known[i], values[i]);
    }
}

}

PlacedExpression::PlacedExpression(const ExpressionTable& table, const Genes& genes) : report(table.report)
{
    const QStringList names = bestKnownNames(table, genes);
    std::map<QString, std::vector<float>> ofGenes;
    for (size_t i = 0; i < table.rows.size(); ++i) {
        const QString& name = names[qsizetype(i)];
        if (name.isEmpty()) {
            report.note("rows skipped, for a gene that the gene files lack", table.rows[i].line);
            continue;
        }
        ++report.rows;
        const QString gene = genes.geneOfTranscript(name);
        combineValues(ofGenes[gene.isEmpty() ? name : gene], table.rows[i].values,
                      !table.isoformsShareReads && (table.listsTranscripts || !gene.isEmpty()));
    }
    if (report.rows == 0) {
        const QString first = table.rows.empty() ? QString() : table.rows.front().names.value(0);
        const QString known = genes.transcripts().empty()
            ? "the project has no genes"
            : "the gene files say " + inQuotes(genes.transcripts().front().gene);
        throw Error(report.path, "none of its genes is known: the table says " + inQuotes(first) + ", and " + known);
    }
    for (const auto& [gene, own] : ofGenes) {
        for (const Region& copy : genes.findAll(gene))
            combineValues(values[copy], own, false);
    }
}

void addExpression(Track::Writer& writer, const std::vector<ExpressionSample>& replicates)
{
    std::map<Region, std::pair<double, int>> sums;
    for (const auto& [table, column] : replicates) {
        for (const auto& [region, values] : table->values) {
            auto& [sum, count] = sums[region];
            if (!std::isnan(values[column])) {
                sum += values[column];
                ++count;
            }
        }
        writer.reports.push_back(table->report);
    }
    for (const auto& [region, total] : sums)
        writer.add(region, total.second > 0 ? float(total.first / total.second) : NAN);
}

}
