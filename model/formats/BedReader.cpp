#include "model/formats/BedReader.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/Recognition.h"

namespace fitcanyon {

BedRows::BedRows(std::unique_ptr<InputFile> file, ImportReport& report, const ColumnChoice& choice)
    : m_report(report), m_file(std::move(file)), m_odd(report)
{
    const RecognisedTable table = recogniseTable(*m_file, choice);
    m_layout = table.layout;
    m_header = table.sample.headerLine;
    m_report.path = m_file->path();
    m_report.trackName = table.sample.trackName();
    m_rows = &m_file->fromStart();
}

bool BedRows::isPlain() const
{
    return m_layout.chromosome == 0 && m_layout.start == 1 && m_layout.end == 2 && !m_layout.includesEnd
        && !m_layout.ignores && m_rows->separator() == '\t';
}

QString BedRows::problemWithPlace() const
{
    const RowReader& row = *m_rows;
    if (m_layout.chromosome == m_layout.start)
        return row.expectedAt(m_layout.chromosome, "a locus such as chr1:101-200");
    if (row[m_layout.chromosome].empty())
        return row.expectedAt(m_layout.chromosome, "a chromosome");
    if (!parseWhole(row[m_layout.start]))
        return row.expectedAt(m_layout.start, "a whole number for the start");
    return row.expectedAt(m_layout.end, "a whole number for the end");
}

bool BedRows::takeSpan()
{
    const auto span = m_layout.spanOf(m_rows->fields());
    if (!span) {
        skipAsOdd(problemWithPlace());
        return false;
    }
    m_span = *span;
    if (m_span.end < m_span.start || m_span.end < 0) {
        skipAsOdd(QString("expected a start of 0 or more and an end after it, but found %1 and %2")
                      .arg(m_span.start + m_layout.base)
                      .arg(m_span.end));
        return false;
    }
    if (m_span.start < 0) {
        m_report.note("rows clipped at the chromosome's start", m_rows->lineNumber());
        m_span.start = 0;
    }
    return true;
}

bool BedRows::next()
{
    RowReader& row = *m_rows;
    while (row.next()) {
        if ((row[0].starts_with('t') || row[0].starts_with('b')) && isTrackLine(row.fields()))
            continue;
        // Files that were joined end to end repeat their header.
        if (row.line() == m_header || (row.lineNumber() < m_layout.firstLine && row[0].starts_with('@')))
            continue;
        if (row.lineNumber() < m_layout.firstLine) {
            m_report.note("title lines skipped", row.lineNumber());
            continue;
        }
        // A GFF may end in sequences.
        if (row[0].starts_with('>') && m_layout.format == "GFF")
            break;
        if (m_layout.ignores && m_layout.ignores(row.fields())) {
            m_report.note(m_layout.ignoredRows, row.lineNumber());
            continue;
        }
        ++m_count;
        if (takeSpan())
            return true;
    }
    m_odd.finish(m_count);
    return false;
}

BedReader::BedReader(std::unique_ptr<InputFile> file, const Genome& genome, ImportReport& report,
                     const ColumnChoice& choice)
    : m_rows(std::move(file), report, choice), m_placer(genome, report), m_genome(genome), m_report(report)
{
    if (layout().isBaseOpen)
        throw Error(report.path,
                    "nothing shows whether its starts count from 0 or from 1. Put a header above its rows: "
                    "\"name chrom start end\" for 0, as in BED, or \"GeneID Chr Start End Strand\" for 1, as in SAF");
}

bool BedReader::nextAsWritten(const std::function<bool(const RowReader&)>& ignore)
{
    while (m_rows.next()) {
        if (ignore && ignore(row()))
            continue;
        RowSpan span = m_rows.span();
        if (span.start == span.end && span.start > 0 && m_takesPoints && layout().hasPoints) {
            m_report.note("rows with start = end, read as that one base", row().lineNumber());
            --span.start;
        }
        if (const auto region = m_placer.place(span.chromosome, span.start, span.end, row().lineNumber())) {
            m_region = *region;
            return true;
        }
    }
    m_placer.finish();
    return false;
}

bool BedReader::next()
{
    const bool hasRow = nextAsWritten();
    if (hasRow && !layout().bedOrder.empty())
        row().fields().reorder(layout().bedOrder);
    return hasRow;
}

void BedReader::skipAsOdd(const QString& problem)
{
    --m_report.rows;
    m_rows.skipAsOdd(problem);
}

}
