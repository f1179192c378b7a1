#include "model/genome/Genes.h"

#include <QSet>

#include <array>

namespace fitcanyon {
namespace {

/// "ENSG00000244734.2" without its version. Clone names such as "AC069287.4" keep theirs.
QString geneKey(const QString& name)
{
    const QString key = name.toUpper();
    const bool isRefSeq = key.size() > 3 && key[2] == '_' && (key[0] == 'N' || key[0] == 'X');
    const bool versioned = key.startsWith("ENS") || isRefSeq;
    return versioned ? key.section('.', 0, 0) : key;
}

QStringList geneNamesOf(const Transcript& transcript)
{
    return QStringList{transcript.gene, transcript.geneId} + transcript.otherGeneNames;
}

}

std::vector<Span> Transcript::codingExons() const
{
    std::vector<Span> parts;
    if (!irregularParts.empty()) {
        Regions stated;
        for (const CodingPart& part : irregularParts)
            stated.push_back({0, part.span.start, part.span.end});
        for (const Region& joined : unionOf(stated))
            parts.push_back({joined.start, joined.end});
        return parts;
    }
    for (const Span& exon : exons) {
        const Span part{std::max(exon.start, coding.start), std::min(exon.end, coding.end)};
        if (part.length() > 0)
            parts.push_back(part);
    }
    return parts;
}

std::vector<CodingPart> Transcript::codingParts() const
{
    if (!irregularParts.empty())
        return irregularParts;
    std::vector<Span> spans = codingExons();
    if (reverse)
        std::ranges::reverse(spans);
    std::vector<CodingPart> parts;
    parts.reserve(spans.size());
    for (const Span& span : spans)
        parts.push_back({span, parts.empty() ? phase : parts.back().phaseOfNext()});
    return parts;
}

Genes::Genes(std::vector<Transcript> transcripts) : m_transcripts(std::move(transcripts))
{
    std::ranges::sort(m_transcripts, {}, [](const Transcript& t) { return std::tie(t.region, t.gene, t.id); });
    for (int i = 0; i < int(m_transcripts.size()); ++i) {
        const Transcript& transcript = m_transcripts[i];
        m_longest = std::max(m_longest, transcript.region.length());
        const auto add = [&](const QString& name) {
            if (!name.isEmpty())
                m_byName[geneKey(name)].push_back(i);
        };
        std::ranges::for_each(std::array{transcript.gene, transcript.geneId, transcript.id}, add);
        std::ranges::for_each(transcript.otherGeneNames, add);
        std::ranges::for_each(transcript.otherIds, add);
    }
}

std::vector<const Transcript*> Genes::overlapping(const Region& region) const
{
    const Region earliest{region.chromosome, region.start - m_longest, 0};
    std::vector<const Transcript*> found;
    for (auto t = std::ranges::lower_bound(m_transcripts, earliest, {}, &Transcript::region);
         t != m_transcripts.end() && t->region.chromosome == region.chromosome && t->region.start < region.end; ++t) {
        if (t->region.end > region.start)
            found.push_back(&*t);
    }
    return found;
}

Regions Genes::findAll(const QString& name) const
{
    Regions regions;
    for (const int index : m_byName.value(geneKey(name)))
        regions.push_back(m_transcripts[index].region);
    return unionOf(regions);
}

std::optional<Region> Genes::find(const QString& name) const
{
    const Regions copies = findAll(name);
    return copies.empty() ? std::nullopt : std::optional(copies.front());
}

QString Genes::geneOfTranscript(const QString& name) const
{
    const QString key = geneKey(name);
    QString gene;
    for (const int index : m_byName.value(key)) {
        const Transcript& transcript = m_transcripts[index];
        if (std::ranges::count(geneNamesOf(transcript), key, geneKey) > 0)
            return {};
        gene = transcript.geneId.isEmpty() ? transcript.gene : transcript.geneId;
    }
    return gene;
}

QStringList Genes::names() const
{
    QSet<QString> names;
    for (const Transcript& transcript : m_transcripts)
        names << transcript.gene;
    return names.values();
}

Regions Genes::exons() const
{
    Regions all;
    for (const Transcript& transcript : m_transcripts) {
        for (const Span& exon : transcript.exons)
            all.push_back({transcript.region.chromosome, exon.start, exon.end});
    }
    return unionOf(std::move(all));
}

}
