#include "model/formats/Placer.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/ChromosomesInFile.h"

#include <map>

namespace fitcanyon {

bool Placer::fitsOtherNames(const QString& name)
{
    const QString prefix = speciesPrefixOf(name);
    if (m_genome.isCalled(prefix))
        return true;
    if (!m_rowsByName)
        m_rowsByName = m_report.path.isEmpty() ? QHash<QString, qint64>()
                                               : rowsOfEachChromosome(m_report.path, name.toStdString());
    QHash<QString, qint64>& rowsByName = *m_rowsByName;
    for (const auto& [seen, index] : m_known)
        rowsByName[toText(seen)] += 0;

    std::map<QString, qint64> rowsByPrefix;
    for (const auto& [other, rows] : rowsByName.asKeyValueRange()) {
        const QString key = chromosomeKey(other);
        // An X by its own name, or a number past PLINK's, shows that 23 is simply the 23rd chromosome.
        if (prefix.isEmpty() && (key == "x" || key.toInt() > 26))
            return false;
        // Beside the genome's own names, "dm6.chrX" is a spike-in.
        if (!prefix.isEmpty() && (m_genome.findPlain(other) || m_genome.isCalled(speciesPrefixOf(other))))
            return false;
        if (m_genome.find(other))
            rowsByPrefix[speciesPrefixOf(other)] += rows;
    }
    const qint64 own = rowsByPrefix[prefix];
    return prefix.isEmpty()
        || std::ranges::all_of(rowsByPrefix, [&](const auto& entry) { return entry.second <= own; });
}

std::optional<int> Placer::match(std::string_view name)
{
    const QString spelling = toText(name);
    if (const auto index = m_genome.findPlain(spelling))
        return index;
    if (m_genome.isOtherMitochondrion(spelling))
        m_otherMitochondria.emplace(name);
    const auto guess = m_genome.find(spelling);
    return guess && fitsOtherNames(spelling) ? guess : std::nullopt;
}

std::optional<int> Placer::chromosome(std::string_view name)
{
    if (name != m_lastName) {
        m_lastName = name;
        const auto [entry, isNew] = m_known.try_emplace(m_lastName);
        if (isNew)
            entry->second = match(name);
        m_last = entry->second;
    }
    return m_last;
}

std::optional<Region> Placer::place(std::string_view name, int64_t start, int64_t end, qint64 line)
{
    if (start < 0 || end < start) {
        const QString problem =
            QString("expected a start of 0 or more and an end after it, but found %1 and %2").arg(start).arg(end);
        throw Error(m_report.path, line, problem);
    }
    const auto index = chromosome(name);
    if (!index && !m_otherMitochondria.empty() && m_otherMitochondria.contains(m_lastName)) {
        m_report.note(otherMitochondrionNote, line);
        return {};
    }
    if (!index) {
        if (m_firstUnknown.isEmpty())
            m_firstUnknown = inQuotes(name);
        m_report.note("rows skipped, on a chromosome that the genome lacks", line);
        return {};
    }
    ++m_report.rows;
    if (const Position length = m_genome.length(*index); end > length) {
        // Peak callers and 200-base bins overhang by less than this.
        constexpr int overhang = 1000;
        if (end > int64_t(length) + overhang && m_farOutside++ == 0)
            m_firstFarOutside = QString("%1 ends at %2, but a row reaches %3")
                                    .arg(m_genome.name(*index), formatCount(length), formatCount(double(end)));
        m_report.note(
            start < length ? "rows clipped at the chromosome's end" : "rows skipped, past the chromosome's end", line);
        if (start >= length)
            return {};
        end = length;
    }
    if (start == end) {
        m_report.note("rows skipped, with no bases", line);
        return {};
    }
    return Region{*index, Position(start), Position(end)};
}

void Placer::checkLength(std::string_view name, int64_t length)
{
    if (const auto index = chromosome(name); index && m_genome.length(*index) == length)
        return;
    // A stated length settles which mitochondrion it is, whatever the name.
    if (const QString spelling = toText(name); chromosomeKey(spelling) == "m" && isHumanMitochondrionLength(length)) {
        const bool isOther = m_genome.isOtherMitochondrion(spelling, length);
        m_known[std::string(name)] = isOther ? std::nullopt : m_genome.mitochondrion();
        if (isOther)
            m_otherMitochondria.emplace(name);
        m_lastName.clear();
    }
    const auto index = chromosome(name);
    if (!index || !m_genome.hasExactLengths() || chromosomeKey(m_genome.name(*index)) == "m")
        return;
    throw Error(m_report.path,
                QString("this is from another assembly: its %1 has %2 bases, the project's has %3")
                    .arg(toText(name), formatCount(double(length)), formatCount(m_genome.length(*index))));
}

void Placer::finish() const
{
    if (m_report.rows == 0 && !m_firstUnknown.isEmpty() && !m_report.hasOnlyOtherMitochondrion())
        throw Error(m_report.path,
                    "none of its chromosomes is in the genome: the file says " + m_firstUnknown + ", the genome says "
                        + inQuotes(m_genome.name(0)));
    if (m_farOutside * 4 > m_report.rows || (m_farOutside >= 10 && m_farOutside * 10'000 > m_report.rows))
        throw Error(m_report.path,
                    "this looks like another assembly, with " + countOf(double(m_farOutside), "row")
                        + " past a chromosome's end (" + m_firstFarOutside + ")");
}

}
