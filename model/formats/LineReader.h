#pragma once

#include "model/formats/ByteReader.h"

#include <QStringDecoder>

#include <string>
#include <string_view>

namespace fitcanyon {

/// The lines of a text file as UTF-8, without their endings. Every text format is read through it.
class LineReader {
public:
    LineReader(const QString& path, const Progress& progress);

    /// `line` is valid until the next call.
    bool next(std::string_view& line);
    /// Text that has been read ahead, for a caller that takes several lines at once and then skips them.
    std::string_view ahead() const
    {
        return m_ending == '\n' ? std::string_view(m_buffer).substr(m_cursor) : std::string_view();
    }
    void skip(size_t bytes, qint64 lines)
    {
        m_cursor += bytes;
        m_lineNumber += lines;
    }
    qint64 lineNumber() const { return m_lineNumber; }
    const QString& path() const { return m_bytes.path(); }
    [[noreturn]] void fail(const QString& problem) const;

private:
    bool refill();
    void refuseIfNotText() const;

    ByteReader m_bytes;
    QStringDecoder m_decoder;
    std::string m_buffer;
    size_t m_cursor = 0;
    qint64 m_lineNumber = 0;
    char m_ending = '\n';
};

}
