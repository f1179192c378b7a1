#include "model/formats/TextWriter.h"

#include "model/core/Error.h"
#include "model/core/Parallel.h"

#include <htslib/bgzf.h>

#include <cstdio>

namespace fitcanyon {
namespace {

/// An empty text gives the block that marks a bgzip file's end.
std::string bgzipBlock(std::string_view text)
{
    std::string block(BGZF_MAX_BLOCK_SIZE, '\0');
    size_t size = block.size();
    if (bgzf_compress(block.data(), &size, text.data(), text.size(), 2) != 0)
        throw Error("Compression failed.");
    block.resize(size);
    return block;
}

}

TextWriter::TextWriter(const QString& path, OutputFile::Mode mode)
    : m_file(path.isEmpty() ? nullptr : std::make_unique<OutputFile>(path, mode)),
      m_compressed(path.endsWith(".gz", Qt::CaseInsensitive))
{
}

void TextWriter::write(std::string_view text)
{
    m_buffer += text;
    if (m_buffer.size() >= 2 << 20)
        flush();
}

void TextWriter::flush()
{
    if (m_compressed) {
        std::vector<std::string> blocks((m_buffer.size() + BGZF_BLOCK_SIZE - 1) / BGZF_BLOCK_SIZE);
        parallelFor(blocks.size(), {}, [&](size_t i) {
            blocks[i] = bgzipBlock(std::string_view(m_buffer).substr(i * BGZF_BLOCK_SIZE, BGZF_BLOCK_SIZE));
        });
        for (const std::string& block : blocks)
            m_file->write(block);
    } else if (m_file) {
        m_file->write(m_buffer);
    } else if (std::fwrite(m_buffer.data(), 1, m_buffer.size(), stdout) != m_buffer.size()
               || std::fflush(stdout) != 0) {
        throw Error("The output cannot be written (" + qt_error_string() + ").");
    }
    m_buffer.clear();
}

void TextWriter::commit()
{
    flush();
    if (m_compressed)
        m_file->write(bgzipBlock({}));
    if (m_file)
        m_file->commit();
}

}
