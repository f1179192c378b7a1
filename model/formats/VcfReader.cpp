#include "model/formats/VcfReader.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/FileFormat.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <htslib/bgzf.h>
#include <htslib/hfile.h>
#include <htslib/vcf.h>

namespace fitcanyon {

/// htslib turns BCF into VCF text, so that both are interpreted by the same code.
struct VcfReader::Binary {
    Binary(const QString& path, Progress progress)
        : file(hts_open(localFileForHtslib(path), "r"), hts_close), size(double(QFileInfo(path).size())), progress(std::move(progress))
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

VcfReader::VcfReader(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress)
    : m_path(path), m_placer(genome, report)
{
    report.path = path;
    if (formatOf(path) == FileFormat::Bcf)
        m_binary = std::make_unique<Binary>(path, progress);
    else
        m_text = std::make_unique<LineReader>(path, progress);

    for (std::string_view line; nextLine(line);) {
        m_fields.split(line, separatorOf(line));
        if (looseName(toText(m_fields[0])) == "chrom" && looseName(toText(m_fields[1])) == "pos") {
            for (size_t column = 9; column < m_fields.size(); ++column)
                m_samples << toText(m_fields[column]);
            return;
        }
        if (parseWhole(m_fields[1]) && m_fields.size() >= 8 && !line.starts_with('#'))
            break;
        readHeaderLine(line);
    }
    fail("expected a VCF's header, ending in a #CHROM line");
}

VcfReader::~VcfReader() = default;

void VcfReader::readHeaderLine(std::string_view line)
{
    static const QRegularExpression contig(R"(^"?##contig=<ID=([^,>]+).*[,]length=(\d+))");
    if (const auto match = contig.match(toText(line)); match.hasMatch())
        m_placer.checkLength(match.captured(1).toStdString(), match.captured(2).toLongLong());
}

bool VcfReader::nextLine(std::string_view& line)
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

bool VcfReader::next()
{
    for (std::string_view line; nextLine(line);) {
        if (line.starts_with('#'))
            continue;
        // Thousands of genotypes may follow the nine fixed columns; they are not split unless asked for.
        m_separator = separatorOf(line.substr(0, 200));
        size_t fixedEnd = 0;
        for (int column = 0; column < 9 && fixedEnd != std::string_view::npos; ++column) {
            fixedEnd = line.find(m_separator, fixedEnd + 1);
            while (m_separator == blankSeparator && fixedEnd < line.size() - 1 && line[fixedEnd + 1] == ' ')
                ++fixedEnd;
        }
        m_fields.split(line.substr(0, fixedEnd), m_separator);
        m_genotypes = fixedEnd == std::string_view::npos ? std::string_view() : line.substr(fixedEnd + 1);
        if (m_fields.size() == 0)
            continue;
        const auto position = parseWhole(m_fields[1]);
        if (!position || m_fields.size() < 5 || reference().empty())
            fail("expected CHROM, POS, ID, REF and ALT, but found " + inQuotes(line));
        const int64_t start = std::max<int64_t>(*position - 1, 0);
        if (const auto region = m_placer.place(m_fields[0], start, start + int64_t(reference().size()), lineNumber())) {
            m_region = *region;
            return true;
        }
    }
    m_placer.finish();
    return false;
}

bool VcfReader::isFiltered() const
{
    const std::string_view filter = m_fields[6];
    return !filter.empty() && filter != "." && filter != "PASS" && filter != "pass";
}

std::string_view VcfReader::info(std::string_view key) const
{
    const std::string_view all = m_fields[7];
    for (size_t at = all.find(key); at != std::string_view::npos; at = all.find(key, at + 1)) {
        const size_t value = at + key.size() + 1;
        if ((at == 0 || all[at - 1] == ';') && value <= all.size() && all[value - 1] == '=')
            return all.substr(value, all.find(';', value) - value);
    }
    return {};
}

void VcfReader::countGenotypes(const std::vector<bool>& chosen, std::vector<int>& counts) const
{
    if (!m_fields[8].starts_with("GT"))
        return;
    qsizetype sample = 0;
    for (size_t i = 0; i < m_genotypes.size(); ++i, ++sample) {
        while (i < m_genotypes.size() && m_genotypes[i] == ' ')
            ++i;
        if (i == m_genotypes.size())
            break;
        const bool wanted = sample < m_samples.size() && (chosen.empty() || chosen[sample]);
        while (wanted && i < m_genotypes.size() && m_genotypes[i] != ':' && m_genotypes[i] != m_separator) {
            const size_t first = i;
            size_t allele = 0;
            for (; i < m_genotypes.size() && m_genotypes[i] >= '0' && m_genotypes[i] <= '9' && allele < counts.size(); ++i)
                allele = allele * 10 + (m_genotypes[i] - '0');
            if (allele >= counts.size())
                fail("a genotype names an allele that ALT does not list");
            if (i > first)
                ++counts[allele];
            else
                ++i;
        }
        while (i < m_genotypes.size() && m_genotypes[i] != m_separator)
            ++i;
    }
    if (sample < m_samples.size())
        fail("expected " + countOf(double(m_samples.size()), "genotype") + ", but found " + formatCount(double(sample)));
}

qint64 VcfReader::lineNumber() const
{
    return m_text ? m_text->lineNumber() : m_binary->lines;
}

void VcfReader::fail(const QString& problem) const
{
    throw Error(m_path, lineNumber(), problem);
}

}
