#pragma once

#include "model/formats/RowReader.h"

#include <deque>

namespace fitcanyon {

/// An open input. Recognition looks ahead at its first rows, and then its reader takes the same stream from the start.
class InputFile {
public:
    struct Row {
        std::string text;
        Fields fields;
        char separator = '\t';
        qint64 line = 0;

        bool isComment() const { return fields[0].starts_with('#'); }
    };

    explicit InputFile(const QString& path, const Progress& progress = {});

    const QString& path() const { return m_path; }
    /// Whether the first four bytes are this number, in either byte order.
    bool hasMagic(uint32_t magic) const;
    /// Comments are rows too, and a bigBed's rows come as text. Null past the end, and past the first few megabytes.
    const Row* peek(size_t index);
    /// For all rows, in place of the separator that each line suggests.
    void splitAtBlanks();
    /// The text from its first line on. There is no peeking after this.
    RowReader& fromStart();

private:
    RowReader& text();
    void peekAtBigBed();
    void keep(std::string_view text, char separator, qint64 line);

    QString m_path;
    std::unique_ptr<ByteReader> m_bytes;
    std::string m_magic;
    std::optional<RowReader> m_text;
    std::deque<Row> m_rows;
    size_t m_peekedBytes = 0;
};

}
