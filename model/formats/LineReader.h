#pragma once

#include "model/formats/ByteReader.h"

#include <QStringDecoder>

#include <string>
#include <string_view>

namespace fitcanyon {

/// The lines of a text file as UTF-8, without their endings. Every text format is read through it.
class LineReader {
public:
    explicit LineReader(std::unique_ptr<ByteReader> bytes);
    LineReader(const QString& path, const Progress& progress) : LineReader(std::make_unique<ByteReader>(path, progress))
    {
    }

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
    /// Before the first line: keeps all that is read, until returnToStart().
    void holdStart() { m_holdsStart = true; }
    void returnToStart();
    qint64 lineNumber() const { return m_lineNumber; }
    const QString& path() const { return m_bytes->path(); }
    [[noreturn]] void fail(const QString& problem) const;

private:
    bool refill();
    void refuseIfNotText() const;

    std::unique_ptr<ByteReader> m_bytes;
    QStringDecoder m_decoder;
    std::string m_buffer;
    size_t m_cursor = 0;
    qint64 m_lineNumber = 0;
    char m_ending = '\n';
    bool m_holdsStart = false;
};

}
