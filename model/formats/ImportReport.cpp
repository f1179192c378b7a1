#include "model/formats/ImportReport.h"

#include "model/core/Error.h"
#include "model/core/Text.h"

namespace fitcanyon {

void ImportReport::note(const char* what, qint64 line, qint64 count)
{
    for (Note& known : notes) {
        if (known.what == QLatin1String(what)) {
            known.count += count;
            return;
        }
    }
    if (count > 0)
        notes.push_back({what, count, line});
}

QStringList ImportReport::describeNotes() const
{
    QStringList lines;
    for (const Note& note : notes) {
        const QString where =
            note.firstLine > 0 ? " (first at line " + QString::number(note.firstLine) + ")" : QString();
        lines << note.what + ": " + formatCount(double(note.count)) + where;
    }
    return lines;
}

bool ImportReport::hasOnlyOtherMitochondrion() const
{
    return rows == 0 && std::ranges::count(notes, QLatin1String(otherMitochondrionNote), &Note::what) > 0;
}

void ImportReport::requireRows() const
{
    if (hasOnlyOtherMitochondrion())
        throw Error(
            path,
            "its mitochondrion is not the genome's: hg19's chrM has 16,571 bases and the standard MT (NC_012920) "
            "16,569, so their positions differ. Leave it out, or give the project the chromosome sizes of the file's "
            "own reference");
    if (format.isEmpty() || !firstRows.isEmpty())
        return;
    throw Error(path,
                notes.empty() ? "this file has no rows" : "no row is left to use (" + describeNotes().join("; ") + ")");
}

QString ImportReport::describeReading() const
{
    QStringList parts{format, base ? QString("%1-based").arg(*base) : QString(), valueColumn};
    parts.removeAll(QString());
    return parts.join(", ");
}

Table tableOfReports(std::vector<ImportReport> reports)
{
    std::ranges::stable_partition(reports,
                                  [](const ImportReport& report) { return report.rows == 0 || !report.notes.empty(); });
    Table table{{"File", "Rows read", "Repaired or skipped", "Read as"}, {}};
    for (const ImportReport& report : reports) {
        const QString track = report.trackName.isEmpty() ? QString() : " (" + report.trackName + ")";
        table.rows.push_back(
            {report.path.section('/', -2) + track, double(report.rows),
             report.rows == 0 && report.notes.empty() ? "the file has no rows" : report.describeNotes().join("; "),
             report.describeReading()});
    }
    return table;
}

}
