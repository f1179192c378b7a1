#pragma once

#include "model/formats/Fields.h"
#include "model/formats/LineReader.h"

namespace fitcanyon {

/// The rows of a delimited text file, past empty rows and # comments, with errors that name file, line and column.
class RowReader {
public:
    RowReader(const QString& path, const Progress& progress) : m_lines(path, progress) {}
    explicit RowReader(std::unique_ptr<ByteReader> bytes) : m_lines(std::move(bytes)) {}

    bool next();
    /// The same, but comments are rows too.
    bool nextOrComment();
    /// Makes next() give the current row once more.
    void repeat() { m_repeat = true; }
    /// By default each line's own separator is used.
    void setSeparator(char separator) { m_fixedSeparator = separator; }

    std::string_view line() const { return m_line; }
    char separator() const { return m_separator; }
    Fields& fields() { return m_fields; }
    const Fields& fields() const { return m_fields; }
    std::string_view operator[](size_t column) const { return m_fields[column]; }
    size_t size() const { return m_fields.size(); }

    /// `what` completes "expected …".
    int64_t whole(size_t column, const char* what) const;
    /// NaN where the field says NA or is empty.
    double number(size_t column, const char* what);
    /// A number that must be there and lie in a range.
    double numberBetween(size_t column, double low, double high, const char* what);

    LineReader& lines() { return m_lines; }
    qint64 lineNumber() const { return m_lines.lineNumber(); }
    const QString& path() const { return m_lines.path(); }
    [[noreturn]] void fail(const QString& problem) const { m_lines.fail(problem); }
    QString expectedAt(size_t column, const QString& what) const;
    [[noreturn]] void failAt(size_t column, const QString& what) const { fail(expectedAt(column, what)); }

private:
    LineReader m_lines;
    std::string_view m_line;
    std::string m_joinedLines;
    Fields m_fields;
    char m_separator = '\t';
    char m_fixedSeparator = 0;
    bool m_repeat = false;
    bool m_hasDecimalCommas = false;
};

}
