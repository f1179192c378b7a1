#include "model/formats/VcfReader.h"

#include "model/core/Text.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

/// Of text such as GT:AD:DP, counted from 0. Empty past the last.
std::string_view fieldAt(size_t number, std::string_view fields)
{
    for (; number > 0; --number)
        fields.remove_prefix(std::min(fields.find(':'), fields.size() - 1) + 1);
    return fields.substr(0, fields.find(':'));
}

/// 0 if it is absent.
size_t fieldNumberOf(std::string_view key, std::string_view format)
{
    for (size_t number = 1; !fieldAt(number, format).empty(); ++number) {
        if (fieldAt(number, format) == key)
            return number;
    }
    return 0;
}

/// False if it names an allele beyond those counted.
bool addGenotype(GenotypeCounts& counts, std::string_view call)
{
    const auto isDigitAt = [&](size_t i) { return i < call.size() && call[i] >= '0' && call[i] <= '9'; };
    bool isCalled = false;
    bool hasAlternative = false;
    for (size_t i = 0; i < call.size() && call[i] != ':'; ++i) {
        if (!isDigitAt(i))
            continue;
        size_t allele = call[i] - '0';
        while (isDigitAt(i + 1) && allele < counts.ofAllele.size())
            allele = allele * 10 + (call[++i] - '0');
        if (allele >= counts.ofAllele.size())
            return false;
        ++counts.ofAllele[allele];
        isCalled = true;
        hasAlternative |= allele > 0;
    }
    ++(isCalled ? counts.called : counts.missing);
    counts.withReferenceAlone += isCalled && !hasAlternative;
    return true;
}

}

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
    return !filter().empty() && filter() != "." && filter() != "PASS" && filter() != "pass";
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

GenotypeCounts VcfReader::countGenotypes(const std::vector<bool>& chosen, size_t alternatives) const
{
    GenotypeCounts counts{std::vector<int>(alternatives + 1)};
    if (!hasGenotypes())
        return counts;
    std::array<size_t, 3> evidence{};
    std::ranges::transform(std::array{"DP", "MIN_DP", "GQ"}, evidence.begin(),
                           [&](const char* key) { return fieldNumberOf(key, m_fields[8]); });
    qsizetype sample = 0;
    for (size_t start = 0, end = 0; start < m_genotypes.size(); start = end + 1) {
        end = start;
        while (end < m_genotypes.size() && m_genotypes[end] != m_separator)
            ++end;
        const std::string_view call = m_genotypes.substr(start, end - start);
        if (call.empty() && m_separator == blankSeparator)
            continue;
        const bool wanted = sample < m_samples.size() && (chosen.empty() || chosen[sample]);
        ++sample;
        const auto isZero = [&](size_t field) { return field > 0 && fieldAt(field, call) == "0"; };
        if (wanted && std::ranges::any_of(evidence, isZero))
            ++counts.missing;
        else if (wanted && !addGenotype(counts, call))
            fail("a genotype names an allele that ALT does not list");
    }
    if (sample < m_samples.size())
        fail("expected " + countOf(double(m_samples.size()), "genotype") + ", but found "
             + formatCount(double(sample)));
    return counts;
}

}
