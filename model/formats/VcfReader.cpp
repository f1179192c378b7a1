#include "model/formats/VcfReader.h"

#include "model/core/Text.h"

#include <QRegularExpression>

namespace fitcanyon {

VcfReader::VcfReader(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress)
    : m_lines(path, progress), m_placer(genome, report)
{
    report.path = path;
    for (std::string_view line; m_lines.next(line);) {
        m_fields.split(line, separatorOf(line));
        m_header.emplace_back(line);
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

void VcfReader::readHeaderLine(std::string_view line)
{
    static const QRegularExpression contig(R"(^"?##contig=<ID=([^,>]+).*[,]length=(\d+))");
    if (const auto match = contig.match(toText(line)); match.hasMatch())
        m_placer.checkLength(match.captured(1).toStdString(), match.captured(2).toLongLong());
}

bool VcfReader::next()
{
    while (nextAnywhere()) {
        if (m_isPlaced)
            return true;
    }
    return false;
}

bool VcfReader::nextAnywhere()
{
    for (std::string_view line; m_lines.next(line);) {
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
        const auto region = m_placer.place(m_fields[0], start, start + int64_t(reference().size()), lineNumber());
        m_region = region.value_or(Region());
        m_isPlaced = region.has_value();
        return true;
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
            for (; i < m_genotypes.size() && m_genotypes[i] >= '0' && m_genotypes[i] <= '9' && allele < counts.size();
                 ++i)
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
        fail("expected " + countOf(double(m_samples.size()), "genotype") + ", but found "
             + formatCount(double(sample)));
}

}
