#pragma once

#include "model/formats/Placer.h"
#include "model/formats/RowReader.h"

namespace fitcanyon {

/// The rows of any file that starts with chromosome, start and end. Skips what precedes the data, and follows a
/// header that puts those columns elsewhere, so that row() always has them first.
class BedRows {
public:
    BedRows(const QString& path, ImportReport& report, const Progress& progress);

    bool next();
    RowReader& row() { return m_rows; }
    int64_t start() const { return m_rows.whole(1, "a whole number for the start") - m_oneBased; }
    int64_t end() const { return m_rows.whole(2, "a whole number for the end"); }

private:
    bool isTrackLine();
    bool startsData();
    void followHeader(const QStringList& header);

    ImportReport& m_report;
    RowReader m_rows;
    std::vector<size_t> m_columns;
    std::string m_header;

    qint64 m_firstSkippedLine = 0;
    bool m_inData = false;
    bool m_oneBased = false;
};

/// BedRows, placed on a genome.
class BedReader {
public:
    BedReader(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress)
        : m_rows(path, report, progress), m_placer(genome, report)
    {
    }

    /// Rows that `ignore` picks are dropped before they are checked against the genome.
    bool next(const std::function<bool(const RowReader&)>& ignore = {});
    const Region& region() const { return m_region; }
    RowReader& row() { return m_rows.row(); }

private:
    BedRows m_rows;
    Placer m_placer;
    Region m_region;
};

}
