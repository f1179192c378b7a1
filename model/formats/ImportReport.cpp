#include "model/formats/ImportReport.h"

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
        const QString where = note.firstLine > 0 ? " (first at line " + QString::number(note.firstLine) + ")" : QString();
        lines << note.what + ": " + formatCount(double(note.count)) + where;
    }
    return lines;
}

}
