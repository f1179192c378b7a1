#include "model/formats/Placer.h"

#include "model/core/Error.h"
#include "model/core/Text.h"

namespace fitcanyon {

std::optional<int> Placer::chromosome(std::string_view name)
{
    if (name != m_lastName) {
        m_lastName = name;
        const auto [entry, isNew] = m_known.try_emplace(m_lastName);
        if (isNew)
            entry->second = m_genome.find(toText(name));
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
    const auto index = chromosome(name);
    if (!index || !m_genome.hasExactLengths() || length == m_genome.length(*index)
        || chromosomeKey(m_genome.name(*index)) == "m")
        return;
    throw Error(m_report.path,
                QString("this is from another assembly: its %1 has %2 bases, the project's has %3")
                    .arg(toText(name), formatCount(double(length)), formatCount(m_genome.length(*index))));
}

void Placer::finish() const
{
    if (m_report.rows == 0 && !m_firstUnknown.isEmpty())
        throw Error(m_report.path,
                    "none of its chromosomes is in the genome: the file says " + m_firstUnknown + ", the genome says "
                        + inQuotes(m_genome.name(0)));
    if (m_farOutside * 4 > m_report.rows || (m_farOutside >= 10 && m_farOutside * 10'000 > m_report.rows))
        throw Error(m_report.path,
                    "this looks like another assembly, with " + countOf(double(m_farOutside), "row")
                        + " past a chromosome's end (" + m_firstFarOutside + ")");
}

}
