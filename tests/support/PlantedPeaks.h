#pragma once

#include "tests/support/Testing.h"

#include "model/core/Random.h"

namespace fitcanyon::test {

using Spans = std::vector<Span>;

/// Stretches of about `length` bases, each kept with probability `share`.
inline Spans randomStretches(Random& random, Position bases, Position length, double share)
{
    Spans kept;
    for (Position start = 0, end = 0; start < bases; start = end) {
        end = std::min(bases, start + random.between(length / 2, 3 * length / 2));
        if (random.chance(share))
            kept.push_back({start, end});
    }
    return kept;
}

/// Peaks over a share `inside` of the elements, and over a share `anywhere` of all bases.
inline Spans peaksOn(Random& random, const Spans& elements, Position bases, double inside, double anywhere)
{
    Spans peaks = randomStretches(random, bases, 500, anywhere);
    for (const Span& element : elements) {
        if (random.chance(inside))
            peaks.push_back(element);
    }
    return peaks;
}

/// A project on one line of bases, which may be cut into sequences s0, s1 and so on.
class PlantedProject {
public:
    PlantedProject(Position bases, Position perSequence) : m_perSequence(perSequence)
    {
        project.path = scratch.path("planted.fitcanyon");
        for (Position start = 0; start < bases; start += perSequence)
            project.chromosomes.push_back({"s" + QString::number(start / perSequence), perSequence});
    }
    explicit PlantedProject(Position bases) : PlantedProject(bases, bases) {}

    void addPeaks(const QString& feature, const QString& cellType, const Spans& peaks)
    {
        QByteArray text;
        for (const Span& peak : peaks) {
            for (const Region& piece : cutIntoPieces({{0, peak.start, peak.end}}, m_perSequence))
                text += placeOf({piece.start, piece.end}) + '\n';
        }
        project.inputs.push_back(
            {feature, cellType, scratch.write(cellType + feature + ".bed", text), InputKind::Presence});
    }

    /// One value for every `step` of the first sequence's bases.
    void addConservation(const QString& feature, Position step, const std::function<double(Position)>& valueAt)
    {
        QByteArray text;
        for (Position start = 0; start < m_perSequence; start += step)
            text += placeOf({start, start + step}) + '\t' + QByteArray::number(valueAt(start), 'f', 3) + '\n';
        project.inputs.push_back({feature, {}, scratch.write(feature + ".bedGraph", text), InputKind::Conservation});
    }

    Scratch scratch;
    Project project;

private:
    QByteArray placeOf(Span span) const
    {
        const Position start = span.start % m_perSequence;
        return 's' + QByteArray::number(span.start / m_perSequence) + '\t' + QByteArray::number(start) + '\t'
            + QByteArray::number(start + span.length());
    }

    Position m_perSequence;
};

}
