#include "model/formats/MafReader.h"

#include "model/core/Text.h"
#include "model/formats/Fields.h"

namespace fitcanyon {
namespace {

/// Removes and returns the first word. Sequences are long, so the last field is never searched.
std::string_view takeWord(std::string_view& line)
{
    line = trimmed(line);
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line = trimmed(line.substr(word.size()));
    return word;
}

/// Ensembl writes a block's first line as "a# id: 1", and its score on the next.
bool isOtherMafLine(std::string_view firstWord)
{
    return firstWord.size() <= 1 || firstWord.starts_with('#') || firstWord.starts_with("a#") || firstWord == "track"
        || firstWord.starts_with("score=");
}

}

uint8_t baseCode(char letter)
{
    static constexpr auto codes = [] {
        std::array<uint8_t, 256> table{};
        table.fill(noBase);
        for (uint8_t code = 0; code < 4; ++code)
            table[uchar("ACGT"[code])] = table[uchar("acgt"[code])] = code;
        return table;
    }();
    return codes[uchar(letter)];
}

MafReader::MafReader(const QString& path, const QStringList& species, const Genome& genome, ImportReport& report,
                     const Progress& progress)
    : m_lines(path, progress),
      m_report(report),
      m_placer(genome, report),
      m_rows(species.size()),
      m_seen(species.size())
{
    report.path = path;
    for (const QString& name : species)
        m_species.push_back(name.toStdString());
}

void MafReader::readSequenceLine(std::string_view line)
{
    const std::string_view source = takeWord(line);
    const auto isSource = [&](const std::string& name) {
        return source.size() >= name.size()
            && QByteArrayView(source.substr(0, name.size())).compare(name, Qt::CaseInsensitive) == 0
            && (source.size() == name.size() || source[name.size()] == '.');
    };
    const size_t index = std::ranges::find_if(m_species, isSource) - m_species.begin();
    if (index == m_species.size())
        return;
    const auto start = parseWhole(takeWord(line));
    const auto size = parseWhole(takeWord(line));
    const std::string_view strand = takeWord(line);
    const auto sourceSize = parseWhole(takeWord(line));
    if (!start || !size || !sourceSize || (strand != "+" && strand != "-") || line.empty())
        m_lines.fail("expected s, source, start, size, strand, source size and the aligned bases");
    for (const Row& other : m_rows) {
        if (other.copies > 0 && other.text.size() != line.size())
            m_lines.fail("the rows of this block differ in length");
    }
    m_seen[index] = true;
    ++m_rows[index].copies;
    m_rows[index].text = line;
    if (index > 0)
        return;

    if (int64_t(line.size()) - std::ranges::count(line, '-') != *size)
        m_lines.fail("expected " + countOf(double(*size), "base") + ", as the size column says");
    const std::string_view chromosome = source.substr(std::min(source.size(), m_species[0].size() + 1));
    m_placer.checkLength(chromosome, *sourceSize);
    m_reverse = strand == "-";
    const int64_t forwardStart = m_reverse ? *sourceSize - *start - *size : *start;
    m_region = m_placer.place(chromosome, forwardStart, forwardStart + *size, m_lines.lineNumber());
}

bool MafReader::finishBlock(MafBlock& block)
{
    if (m_rows[0].copies > 1)
        m_report.note("blocks skipped, with the reference twice", m_lines.lineNumber());
    const bool usable = m_rows[0].copies == 1 && m_region;
    if (usable) {
        block.region = *m_region;
        block.bases.resize(m_rows.size());
        const std::string& reference = m_rows[0].text;
        for (size_t species = 0; species < m_rows.size(); ++species) {
            std::vector<uint8_t>& bases = block.bases[species];
            bases.assign(reference.size(), noBase);
            if (m_rows[species].copies > 1)
                m_report.note("outgroup rows ignored, repeated in their block", m_lines.lineNumber());
            size_t count = 0;
            for (size_t column = 0; m_rows[species].copies == 1 && column < reference.size(); ++column) {
                bases[count] = baseCode(m_rows[species].text[column]);
                count += reference[column] != '-';
            }
            if (m_reverse) {
                std::reverse(bases.begin(), bases.begin() + ptrdiff_t(count));
                std::ranges::transform(bases, bases.begin(),
                                       [](uint8_t base) { return base == noBase ? base : uint8_t(3 - base); });
            }
            bases.resize(block.region.length());
        }
    }
    for (Row& row : m_rows)
        row.copies = 0;
    return usable;
}

bool MafReader::next(MafBlock& block)
{
    for (std::string_view line; m_lines.next(line);) {
        const std::string_view type = takeWord(line);
        if (type == "s")
            readSequenceLine(line);
        else if ((type == "a" || type.starts_with("a#")) && finishBlock(block))
            return true;
        else if (!isOtherMafLine(type))
            m_lines.fail("expected a MAF line, starting with a, s, i, e or q, but found " + inQuotes(type));
    }
    if (finishBlock(block))
        return true;
    m_placer.finish();
    return false;
}

std::vector<Chromosome> chromosomesInMaf(const QString& path, const QString& reference, const Progress& progress)
{
    std::vector<Chromosome> chromosomes;
    LineReader lines(path, progress);
    for (std::string_view line; lines.next(line);) {
        const QString source = takeWord(line) == "s" ? toText(takeWord(line)) : QString();
        if (!source.startsWith(reference + '.', Qt::CaseInsensitive))
            continue;
        for (int skipped = 0; skipped < 3; ++skipped)
            takeWord(line);
        const Chromosome chromosome{
            source.mid(reference.size() + 1),
            Position(std::clamp<int64_t>(parseWhole(takeWord(line)).value_or(1), 1, INT32_MAX))};
        if (chromosomes.empty() || chromosomes.back() != chromosome)
            chromosomes.push_back(chromosome);
    }
    return chromosomes;
}

QStringList speciesInMaf(const QString& path)
{
    QStringList species;
    LineReader lines(path, {});
    for (std::string_view line; lines.next(line) && lines.lineNumber() < 2000;) {
        if (takeWord(line) == "s")
            species << toText(takeWord(line)).section('.', 0, 0);
    }
    species.removeDuplicates();
    return species;
}

}
