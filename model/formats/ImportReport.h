#pragma once

#include "model/formats/Table.h"

#include <optional>

namespace fitcanyon {

constexpr const char* otherMitochondrionNote =
    "rows skipped, on the other human mitochondrion (hg19's chrM and MT differ in their positions)";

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
    /// How a file of intervals was read. Empty for any other file.
    QString format;
    QString valueColumn;
    std::optional<int> base;
    QStringList firstRows; ///< As understood, with loci as a browser shows them. Empty if no row was of use.

    void note(const char* what, qint64 line, qint64 count = 1);
    /// "clipped at the chromosome's end: 3 (first at line 12)", one for each note.
    QStringList describeNotes() const;
    /// Such a file stops no project that has it: a genome often comes as one file for each chromosome.
    bool hasOnlyOtherMitochondrion() const;
    /// Throws for a file of intervals that was left with none, and for any of the other mitochondrion alone.
    void requireRows() const;
    /// "narrowPeak, 0-based, column 7 (signal)"
    QString describeReading() const;

    void fields(auto&& field)
    {
        field("path", path);
        field("track_name", trackName);
        field("rows", rows);
        field("notes", notes);
        field("format", format);
        field("value_column", valueColumn);
        field("base", base);
        field("first_rows", firstRows);
    }
};

/// A row for each file; those with something to say come first.
Table tableOfReports(std::vector<ImportReport> reports);

}
