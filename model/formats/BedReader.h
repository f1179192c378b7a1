#pragma once

#include "model/formats/InputFile.h"
#include "model/formats/OddRows.h"
#include "model/formats/Placer.h"
#include "model/formats/TableLayout.h"

#include <QtEndian>

#include <bit>
#include <cstring>

namespace fitcanyon {

/// The rows of any table of intervals, past what precedes them and without the odd ones.
class BedRows {
public:
    BedRows(std::unique_ptr<InputFile> file, ImportReport& report, const ColumnChoice& choice = {});

    bool next();
    const TableLayout& layout() const { return m_layout; }
    const RowSpan& span() const { return m_span; }
    RowReader& row() { return *m_rows; }
    /// Whether the present row is a BED's, with tabs between its columns.
    bool isPlain() const;
    void skipAsOdd(const QString& problem) { m_odd.skip(*m_rows, problem); }
    /// For rows that were taken past this reader.
    void countRows(qint64 count) { m_count += count; }

private:
    bool takeSpan();
    QString problemWithPlace() const;

    ImportReport& m_report;
    std::unique_ptr<InputFile> m_file;
    RowReader* m_rows = nullptr;
    TableLayout m_layout;
    std::string m_header;
    OddRows m_odd;
    qint64 m_count = 0;
    RowSpan m_span;
};

/// BedRows, placed on a genome.
class BedReader {
public:
    BedReader(std::unique_ptr<InputFile> file, const Genome& genome, ImportReport& report, const ColumnChoice& choice);
    BedReader(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress)
        : BedReader(std::make_unique<InputFile>(path, progress), genome, report, {})
    {
    }

    /// row() then has its columns where a BED has them.
    bool next();
    /// Here it has them where layout() says. Rows that `ignore` picks are dropped before they are checked against the
    /// genome.
    bool nextAsWritten(const std::function<bool(const RowReader&)>& ignore = {});
    /// Takes back the present row.
    void skipAsOdd(const QString& problem);
    /// Among values, a stray row with start = end must not overwrite the base before it.
    void skipEmptyRows() { m_takesPoints = false; }
    /// The fast lane, for the rows after the present one that need no thought: the same chromosome, two whole numbers
    /// within it, and tabs. `take(region, field, line)` gets the field in `column`, if that is not 0, and may decline
    /// the row. next() goes on from the first row that was not taken.
    template <class Take>
    void takePlainRows(size_t column, Take take);

    const TableLayout& layout() const { return m_rows.layout(); }
    const Region& region() const { return m_region; }
    RowReader& row() { return m_rows.row(); }

private:
    BedRows m_rows;
    Placer m_placer;
    const Genome& m_genome;
    ImportReport& m_report;
    Region m_region;
    bool m_takesPoints = true;
};

constexpr size_t wordBytes = 8;

/// Reads the digits at `at`, eight at a time; so it looks at up to seven bytes past them. UINT64_MAX for none, or too
/// many.
inline uint64_t takeDigits(const char*& at)
{
    constexpr uint64_t eachByte = 0x0101010101010101;
    uint64_t value = qFromLittleEndian<uint64_t>(at) ^ (eachByte * '0');
    const int count = std::countr_zero(((value + eachByte * (0x80 - 10)) | value) & (eachByte * 0x80)) / 8;
    if (count == 0)
        return UINT64_MAX;
    value <<= 64 - 8 * count;
    value = (value * 10 + (value >> 8)) & 0x00ff00ff00ff00ff;
    value = (value * 100 + (value >> 16)) & 0x0000ffff0000ffff;
    value = (value * 10'000 + (value >> 32)) & 0xffffffff;
    for (at += count; uchar(*at - '0') < 10; ++at) {
        if (value > INT32_MAX)
            return UINT64_MAX;
        value = value * 10 + uchar(*at - '0');
    }
    return value;
}

template <class Take>
void BedReader::takePlainRows(size_t column, Take take)
{
    LineReader& lines = row().lines();
    const std::string_view chromosome = row().line().substr(0, row()[0].size() + 1);
    if (!m_rows.isPlain() || !chromosome.starts_with(row()[0]) || !chromosome.ends_with('\t'))
        return;
    std::string_view text = lines.ahead();
    text = text.substr(0, text.rfind('\n', std::max(text.size(), wordBytes) - wordBytes) + 1);
    if (text.size() + wordBytes > lines.ahead().size() + 1)
        return;
    const auto length = uint64_t(m_genome.length(m_region.chromosome));
    const char* const last = text.data() + text.size();
    const char* line = text.data();
    qint64 count = 0;
    for (; last - line > ptrdiff_t(chromosome.size()); ++count) {
        const char* at = line;
        if (!std::ranges::all_of(chromosome, [&](char c) { return *at++ == c; }))
            break;
        const uint64_t start = takeDigits(at);
        const uint64_t end = *at == '\t' ? takeDigits(++at) : 0;
        if (start >= end || end > length || (*at != '\t' && *at != '\n' && *at != '\r'))
            break;
        std::string_view field;
        for (size_t index = 3; index <= column && *at == '\t'; ++index) {
            const char* first = ++at;
            // Blanks, quotes and all that is not ASCII are left to the full reader.
            while (static_cast<signed char>(*at) > '"')
                ++at;
            field = index == column ? std::string_view(first, at) : std::string_view();
        }
        if (*at == '\t') {
            const std::string_view rest(at, static_cast<const char*>(std::memchr(at, '\n', last - at)));
            at += rest.find('"') == std::string_view::npos ? rest.size() : 0;
        }
        at += *at == '\r';
        if (*at != '\n' || (column > 0 && field.empty())
            || !take(Region{m_region.chromosome, Position(start), Position(end)}, field,
                     lines.lineNumber() + count + 1))
            break;
        line = at + 1;
    }
    lines.skip(line - text.data(), count);
    m_report.rows += count;
    m_rows.countRows(count);
}

}
