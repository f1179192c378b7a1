#pragma once

#include "model/formats/Table.h"

namespace fitcanyon {

/// What was read from one file, and what had to be repaired or skipped.
struct ImportReport {
    struct Note {
        QString what;
        qint64 count = 0;
        qint64 firstLine = 0; ///< 0 in a file without lines.

        void fields(auto&& field)
        {
            field("what", what);
            field("count", count);
            field("first_line", firstLine);
        }
    };

    QString path;
    QString trackName;
    qint64 rows = 0;
    std::vector<Note> notes;

    void note(const char* what, qint64 line, qint64 count = 1);
    /// "clipped at the chromosome's end: 3 (first at line 12)", one for each note.
    QStringList describeNotes() const;

    void fields(auto&& field)
    {
        field("path", path);
        field("track_name", trackName);
        field("rows", rows);
        field("notes", notes);
    }
};

/// A row for each file; those with something to say come first.
Table tableOfReports(std::vector<ImportReport> reports);

}
