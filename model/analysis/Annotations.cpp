#include "model/analysis/Annotations.h"

#include "model/canyon/TrainingSet.h"
#include "model/core/Text.h"
#include "model/formats/IntervalFile.h"
#include "model/inputs/Vocabulary.h"

#include <QRegularExpression>

#include <numeric>

namespace fitcanyon {
namespace {

Regions bindingSites(const Dataset& data, const std::vector<const Feature*>& features, const Region& region)
{
    std::vector<int> all(data.cellTypes.size());
    std::iota(all.begin(), all.end(), 0);
    Regions sites;
    for (const Feature* feature : features)
        std::ranges::copy(regionsWhere(region, feature->readPooled(all, region), [](float value) { return value > 0; }),
                          std::back_inserter(sites));
    return unionOf(std::move(sites));
}

}

Annotations::Annotations(const Workspace& workspace, const QStringList& files, const Progress& progress)
{
    if (files.size() > 20)
        throw Error("Give at most 20 annotations of your own.");
    addFromGenes(workspace);
    std::vector<const Feature*> binding;
    static const QRegularExpression bindingName("tfbs|motif|binding|^ctcf$", QRegularExpression::CaseInsensitiveOption);
    for (const Feature& feature : workspace.data->features) {
        if (feature.ordered && bindingName.match(feature.name).hasMatch())
            binding.push_back(&feature);
    }
    if (!binding.empty()) {
        m_names << "Binding sites";
        m_sources.emplace_back(
            [data = workspace.data, binding](const Region& region) { return bindingSites(*data, binding, region); });
    }
    for (const QString& path : files)
        add(stemOf(path), requireRegions(path, workspace.data->genome, progress));
}

void Annotations::add(const QString& name, Regions regions)
{
    if (regions.empty())
        return;
    m_names << name;
    m_sources.emplace_back(
        [all = unionOf(std::move(regions))](const Region& region) { return partsWithin(all, region); });
}

void Annotations::addFromGenes(const Workspace& workspace)
{
    constexpr Position promoterLength = 1000;
    Regions coding, fivePrime, threePrime, spliceSites, promoters, extents;
    for (const Transcript& transcript : workspace.data->genes->transcripts()) {
        const auto [chromosome, start, end] = transcript.region;
        extents.push_back(transcript.region);
        promoters.push_back(transcript.reverse ? Region{chromosome, end, end + promoterLength}
                                               : Region{chromosome, start - promoterLength, start});
        for (size_t i = 0; transcript.isCoding() && i < transcript.exons.size(); ++i) {
            const Region exon{chromosome, transcript.exons[i].start, transcript.exons[i].end};
            coding.push_back(exon.clippedTo({chromosome, transcript.coding.start, transcript.coding.end}));
            (transcript.reverse ? threePrime : fivePrime)
                .push_back(exon.clippedTo({chromosome, start, transcript.coding.start}));
            (transcript.reverse ? fivePrime : threePrime)
                .push_back(exon.clippedTo({chromosome, transcript.coding.end, end}));
            if (i > 0)
                spliceSites.insert(spliceSites.end(),
                                   {{chromosome, exon.start - 2, exon.start},
                                    {chromosome, transcript.exons[i - 1].end, transcript.exons[i - 1].end + 2}});
        }
    }
    if (extents.empty())
        return;
    // A base that is coding in any isoform counts as coding alone.
    coding = unionOf(std::move(coding));
    Regions taken = workspace.data->genes->exons();
    const auto addOutside = [&](const QString& name, const Regions& regions, const Regions& excluded) {
        add(name, withoutRegions(unionOf(regions), unionOf(excluded)));
    };
    add("CDS", coding);
    addOutside("5′ UTR", fivePrime, coding);
    addOutside("3′ UTR", threePrime, coding);
    addOutside("Splice sites", spliceSites, coding);
    addOutside("Promoters", promoters, taken);
    taken.insert(taken.end(), spliceSites.begin(), spliceSites.end());
    taken.insert(taken.end(), promoters.begin(), promoters.end());
    addOutside("Introns", extents, taken);
    taken.insert(taken.end(), extents.begin(), extents.end());
    Regions withGenes;
    for (const Region& gene : extents) {
        if (withGenes.empty() || withGenes.back().chromosome != gene.chromosome)
            withGenes.push_back(workspace.data->genome.whole(gene.chromosome));
    }
    addOutside("Intergenic", withGenes, taken);
}

IdRuns Annotations::read(const Region& region) const
{
    std::vector<std::pair<Position, uint32_t>> flips{{region.end, 0}};
    for (size_t index = 0; index < m_sources.size(); ++index) {
        for (const Region& part : m_sources[index](region))
            flips.insert(flips.end(), {{part.start, 1U << index}, {part.end, 1U << index}});
    }
    std::ranges::sort(flips);
    IdRuns runs;
    uint32_t bits = 0;
    for (const auto& [position, flip] : flips) {
        if (position > (runs.empty() ? region.start : runs.back().end))
            runs.push_back({position, bits});
        bits ^= flip;
    }
    return runs;
}

ScoreFunction activityOf(const std::shared_ptr<const Dataset>& data, int cellType)
{
    std::vector<std::pair<const Feature*, std::vector<bool>>> evidence;
    static const QRegularExpression repressive("H3K27me3|H3K9me3", QRegularExpression::CaseInsensitiveOption);
    for (const FeatureKind kind : {FeatureKind::States, FeatureKind::Presence}) {
        for (const Feature& feature : data->features) {
            if (feature.kind != kind || !feature.perCellType || !feature.isAssayedIn(cellType)
                || repressive.match(feature.name).hasMatch())
                continue;
            std::vector<bool> isActive;
            for (const QString& state : feature.states)
                isActive.push_back(
                    state == "present"
                    || QStringList{"promoter", "transcribed", "enhancer"}.contains(chromatinFamily(state)));
            if (std::ranges::count(isActive, true) > 0)
                evidence.emplace_back(&feature, isActive);
        }
        if (!evidence.empty())
            break;
    }
    if (evidence.empty())
        throw Error(inQuotes(data->cellTypes[cellType].name)
                    + " has neither chromatin states nor peaks to tell which elements are active.");
    return [data, cellType, evidence](const Region& region) {
        ValueRuns active{{region.end, 0}};
        for (const auto& source : evidence) {
            ValueRuns next;
            forEachJointRun(region.start, active, source.first->read(cellType, region),
                            [&](Position, Position end, float was, float state) {
                                appendRun(next, end, float(was > 0 || (state >= 0 && source.second[size_t(state)])));
                            });
            active = next;
        }
        return active;
    };
}

}
