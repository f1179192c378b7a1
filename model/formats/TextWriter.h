#pragma once

#include "model/core/OutputFile.h"

#include <charconv>
#include <memory>
#include <string>

namespace fitcanyon {

/// Writes large tab-separated files quickly: to standard output if the path is empty, and as bgzip if it ends in .gz.
class TextWriter {
public:
    explicit TextWriter(const QString& path, OutputFile::Mode mode = OutputFile::Replace);

    void write(std::string_view text);

    template <class... Cell>
    void row(const Cell&... cells)
    {
        ((append(cells), m_buffer += '\t'), ...);
        m_buffer.back() = '\n';
        write({});
    }

    void commit();

private:
    template <class Cell>
    void append(const Cell& cell)
    {
        if constexpr (std::is_arithmetic_v<Cell>) {
            std::array<char, 32> digits;
            m_buffer.append(digits.data(),
                            std::to_chars(digits.data(), digits.data() + digits.size(), cell).ptr - digits.data());
        } else {
            m_buffer += cell;
        }
    }

    void flush();

    std::unique_ptr<OutputFile> m_file;
    bool m_compressed;
    std::string m_buffer;
};

}
