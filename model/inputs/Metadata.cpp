#include "model/inputs/Metadata.h"

#include "model/core/Error.h"
#include "model/core/Patterns.h"
#include "model/core/Text.h"
#include "model/formats/RowReader.h"

#include <QDir>

namespace fitcanyon {
namespace {

const QString accessionPattern = R"(GSM\d+|ENCFF\d{3}[A-Z]{3}|[SED]R[RX]\d{5,})";

/// One sample's values, by their loose headings.
using SampleFacts = QMap<QString, QString>;

/// A series matrix has a column for each sample, and its characteristics are "heading: value".
void readMatrixRow(const RowReader& row, std::vector<SampleFacts>& samples)
{
    samples.resize(std::max(samples.size(), row.size() - 1));
    const QString heading = looseName(toText(row[0])).remove(anyCase(R"(^sample|ch\d$)"));
    for (size_t column = 1; column < row.size(); ++column) {
        const QString cell = toText(row[column]);
        if (heading == "characteristics")
            samples[column - 1][looseName(cell.section(':', 0, 0))] = cell.section(':', 1).trimmed();
        else
            samples[column - 1][heading] = cell;
    }
}

std::vector<SampleFacts> readSamples(const QString& path)
{
    std::vector<SampleFacts> samples;
    QStringList headings;
    for (RowReader row(path, {}); row.next() && !row[0].starts_with("!series_matrix_table");) {
        if (row[0].starts_with("!Sample_")) {
            readMatrixRow(row, samples);
        } else if (row[0].starts_with('!')) {
            continue;
        } else if (headings.isEmpty() && row.size() > 1) {
            for (size_t column = 0; column < row.size(); ++column)
                headings << looseName(toText(row[column]));
            row.setSeparator(row.separator());
        } else {
            SampleFacts& facts = samples.emplace_back();
            for (qsizetype column = 0; column < headings.size(); ++column)
                facts[headings[column]] = toText(row[column]);
        }
    }
    return samples;
}

QString firstFact(const SampleFacts& facts, const QStringList& headings)
{
    for (const QString& heading : headings) {
        if (const QString value = facts.value(heading); !mentions(value, "^(|none|n/?a|missing|not applicable|-+)$"))
            return value;
    }
    return {};
}

/// "GATA1_deletion". A tag that was inserted for the antibody leaves the cell type as it is.
QStringList geneticModification(const SampleFacts& facts)
{
    const auto fact = [&](const QString& name) { return firstFact(facts, {"biosamplegeneticmodifications" + name}); };
    if (mentions(fact("categories"), "^(insertion|tagging)$") && !facts["experimenttarget"].isEmpty())
        return {};
    QStringList words{fact("targets"), fact("genetargets"), fact("sitecoordinates")};
    words.removeAll(QString());
    return {words.value(0).remove(anyCase("/(targets|genes)/|-(human|mouse|dmelanogaster|celegans)|/")),
            fact("categories").isEmpty() ? fact("methods") : fact("categories")};
}

QString whyUnfit(const SampleFacts& facts)
{
    if (mentions(facts["filestatus"], "revoked|deleted|replaced"))
        return "it was " + facts["filestatus"];
    if (mentions(facts["outputtype"], "and background|ranked peaks|cut rate"))
        return "it holds " + inQuotes(facts["outputtype"]) + ", which no threshold has parted from noise";
    return {};
}

}

ArchiveEntries readMetadata(const QString& path)
{
    const std::vector<SampleFacts> samples = readSamples(path);
    QStringList conditions{"biosampletreatments", "biosampletreatmentsamount", "biosampletreatmentsduration"};
    for (const char* heading : {"treatment", "condition", "genotype", "genotypevariation", "time", "timepoint", "stage",
                                "developmentalstage", "devstage", "age", "disease", "diseasestate"}) {
        if (std::ranges::any_of(samples,
                                [&](const SampleFacts& one) { return one[heading] != samples.front()[heading]; }))
            conditions << heading;
    }
    ArchiveEntries entries;
    for (const SampleFacts& facts : samples) {
        QStringList cell{firstFact(facts, {"biosampletermname", "cellline", "celltype", "tissue", "sourcename"})};
        for (const QString& heading : cell.front().isEmpty() ? QStringList() : conditions)
            cell << firstFact(facts, {heading});
        if (!cell.front().isEmpty())
            cell << geneticModification(facts);
        cell.removeAll(QString());
        QString target = firstFact(facts,
                                   {"experimenttarget", "target", "chiptarget", "chipantibody", "antibody", "assay",
                                    "librarystrategy", "assaytype"});
        const ArchiveEntry entry{
            target.remove(anyCase(R"(-(human|mouse|dmelanogaster|celegans)$|^(eGFP|3xFLAG|FLAG|HA)-|\s*[(,;].*)")),
            cell.join('_'),
            facts["title"],
            facts["outputtype"],
            firstFact(facts, {"fileassembly", "assembly"}),
            facts["experimenttarget"].isEmpty() ? QString() : facts["assay"],
            whyUnfit(facts)};
        for (const QString& value : facts) {
            if (mentions(value, "^(" + accessionPattern + ")$"))
                entries[value.toUpper()] = entry;
        }
    }
    return entries;
}

QStringList metadataBeside(const QString& path)
{
    const QFileInfo file(path);
    QStringList tables;
    if (!mentions(file.fileName(), accessionPattern))
        return tables;
    for (const QFileInfo& table :
         file.dir().entryInfoList({"metadata.tsv", "*series_matrix.txt*", "SraRunTable.*"}, QDir::Files))
        tables << table.filePath();
    return tables;
}

}
