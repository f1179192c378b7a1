#include "model/formats/VcfLines.h"

#include "model/core/Error.h"
#include "model/formats/FileFormat.h"

#include <QFileInfo>

#include <htslib/bgzf.h>
#include <htslib/hfile.h>
#include <htslib/vcf.h>

namespace fitcanyon {

struct VcfLines::Binary {
    Binary(const QString& path, Progress progress)
        : file(hts_open(localFileForHtslib(path), "r"), hts_close),
          size(double(QFileInfo(path).size())),
          progress(std::move(progress))
    {
        if (file)
            header.reset(bcf_hdr_read(file.get()));
        if (!header || bcf_hdr_format(header.get(), 0, &text) < 0)
            throw Error(path, "this BCF file is damaged");
        headerText.assign(text.s, text.l);
    }
    ~Binary() { ks_free(&text); }
    Q_DISABLE_COPY_MOVE(Binary)

    std::unique_ptr<htsFile, int (*)(htsFile*)> file;
    std::unique_ptr<bcf_hdr_t, void (*)(bcf_hdr_t*)> header{nullptr, bcf_hdr_destroy};
    std::unique_ptr<bcf1_t, void (*)(bcf1_t*)> record{bcf_init(), bcf_destroy};
    kstring_t text = KS_INITIALIZE;
    std::string headerText;
    size_t headerCursor = 0;
    qint64 lines = 0;
    double size;
    Progress progress;
};

VcfLines::VcfLines(const QString& path, const Progress& progress) : m_path(path)
{
    if (formatOf(path) == FileFormat::Bcf)
        m_binary = std::make_unique<Binary>(path, progress);
    else
        m_text = std::make_unique<LineReader>(path, progress);
}

VcfLines::~VcfLines() = default;

bool VcfLines::next(std::string_view& line)
{
    if (m_text)
        return m_text->next(line);
    Binary& binary = *m_binary;
    if (++binary.lines % 1024 == 0 && binary.file->is_bgzf)
        binary.progress.report(double(htell(binary.file->fp.bgzf->fp)) / binary.size);
    if (binary.headerCursor < binary.headerText.size()) {
        line = std::string_view(binary.headerText).substr(binary.headerCursor);
        line = line.substr(0, line.find('\n'));
        binary.headerCursor += line.size() + 1;
        return true;
    }
    const int status = bcf_read(binary.file.get(), binary.header.get(), binary.record.get());
    if (status == -1 && (!binary.file->is_bgzf || binary.file->fp.bgzf->errcode == 0))
        return false;
    if (status < 0 || vcf_format(binary.header.get(), binary.record.get(), ks_clear(&binary.text)) < 0)
        fail("this BCF file is truncated or damaged");
    line = {binary.text.s, binary.text.l - 1};
    return true;
}

qint64 VcfLines::lineNumber() const
{
    return m_text ? m_text->lineNumber() : m_binary->lines;
}

void VcfLines::fail(const QString& problem) const
{
    throw Error(m_path, lineNumber(), problem);
}

}
