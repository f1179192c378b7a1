#include "model/formats/LineReader.h"

#include "model/core/Error.h"
#include "model/core/Limits.h"
#include "model/core/Text.h"

namespace fitcanyon {

LineReader::LineReader(std::unique_ptr<ByteReader> bytes) : m_bytes(std::move(bytes))
{
    refill();
    if (const auto encoding = QStringConverter::encodingForData(m_buffer); encoding == QStringConverter::Utf8) {
        m_buffer.erase(0, 3);
    } else if (encoding) {
        m_decoder = QStringDecoder(*encoding);
        m_buffer = QString(m_decoder(m_buffer)).toStdString();
    }
    refuseIfNotText();
    if (m_buffer.find('\n') == std::string::npos && m_buffer.find('\r') != std::string::npos)
        m_ending = '\r';
}

void LineReader::refuseIfNotText() const
{
    const QByteArray head = QByteArray::fromStdString(m_buffer.substr(0, 1024));
    const QByteArray markup = head.trimmed().toLower();
    const auto refuseIf = [&](bool is, const char* problem) {
        if (is)
            throw Error(path(), problem);
    };
    refuseIf(markup.startsWith("{\\rtf"), "this is a rich text (RTF) document. Save it as plain text");
    refuseIf(markup.startsWith("<!doctype") || markup.startsWith("<html") || markup.startsWith("<?xml"),
             "this is a web page (HTML or XML), perhaps an error page saved in place of the data. "
             "Download the file again, or save it as plain text");
    refuseIf(head.startsWith("PK\x03\x04") || head.startsWith("\xd0\xcf\x11\xe0"),
             "this is a workbook or a zip archive. Save the sheet as CSV or tab-separated text, or unpack the archive");
    refuseIf(head.startsWith("\x1f\x8b"), "this gzip file is truncated or was compressed twice");
    refuseIf(head.startsWith("%PDF") || head.contains('\0'), "expected text, but this is a binary file");
}

bool LineReader::refill()
{
    if (!m_holdsStart)
        m_buffer.erase(0, std::exchange(m_cursor, 0));
    const size_t kept = m_buffer.size();
    if (kept - m_cursor > limits::lineBytes)
        throw Error(path(), m_lineNumber + 1,
                    "this line is longer than the limit of " + countOf(limits::lineBytes, "byte"));
    // Growing with the unfinished line keeps the search for its end linear.
    const size_t wanted = std::max<size_t>(1 << 17, kept);
    m_buffer.resize(kept + wanted);
    const size_t count = m_bytes->read(m_buffer.data() + kept, wanted);
    m_buffer.resize(kept + count);
    if (m_decoder.isValid())
        m_buffer.replace(kept, count, QString(m_decoder(m_buffer.substr(kept))).toStdString());
    return count > 0;
}

bool LineReader::next(std::string_view& line)
{
    size_t end = std::string_view(m_buffer).find(m_ending, m_cursor);
    while (end == std::string::npos) {
        if (refill())
            end = m_buffer.find(m_ending, m_cursor);
        else if (m_cursor == m_buffer.size())
            return false;
        else
            end = m_buffer.size();
    }
    line = std::string_view(m_buffer).substr(m_cursor, end - m_cursor);
    m_cursor = std::min(end + 1, m_buffer.size());
    ++m_lineNumber;
    while (line.ends_with('\r'))
        line.remove_suffix(1);
    return true;
}

void LineReader::returnToStart()
{
    m_holdsStart = false;
    m_cursor = 0;
    m_lineNumber = 0;
}

void LineReader::fail(const QString& problem) const
{
    throw Error(path(), m_lineNumber, problem);
}

}
