#include "model/project/CanyonStudy.h"

#include "model/canyon/Association.h"
#include "model/canyon/Verdict.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"

#include <QFileInfo>

namespace fitcanyon {

namespace {

/// Whole regions, evenly spread, with about `bases` in all.
Regions thinned(const Regions& regions, double bases)
{
    const double share = bases / totalLength(regions);
    Regions kept;
    double owed = 0;
    for (const Region& region : regions) {
        owed += share * region.length();
        if (owed > 0) {
            kept.push_back(region);
            owed -= region.length();
        }
    }
    return kept;
}

/// As evenSample, but a window runs on into the next region. The sample is then the same however the genome is cut up.
Regions sampleEndToEnd(const Regions& regions, double bases, Position window)
{
    const double spacing = totalLength(regions) / bases * window;
    if (spacing <= window)
        return regions;
    // Far-flung windows come in twos, so that shared elements can be told from a shared density.
    const double toTwin = std::min<double>(spacing, nearbyDistance + window);
    Regions sample;
    int64_t basesBefore = 0;
    for (const Region& region : regions) {
        for (auto index = int64_t(double(basesBefore) / spacing);; ++index) {
            const double early = index % 2 == 1 ? spacing - toTwin : 0;
            const int64_t offset = int64_t(double(index) * spacing - early) - basesBefore;
            if (offset >= region.length())
                break;
            const int64_t end = std::min<int64_t>(offset + window, region.length());
            if (end > 0)
                sample.push_back({region.chromosome, region.start + Position(std::max<int64_t>(offset, 0)),
                                  region.start + Position(end)});
        }
        basesBefore += region.length();
    }
    return sample;
}

/// A conservation score of a few loci all but escapes an even sample of `regions`. This is some of what such scores
/// cover: enough to measure them, and too little to move the prior.
Regions missedConservation(const Design& design, const Regions& regions, double sampledBases)
{
    constexpr double enoughInSample = 50'000;
    constexpr double mostAdded = 200'000;
    const double sampledShare = sampledBases / totalLength(regions);
    Regions known;
    for (const Feature* feature : design.features) {
        const Track* track = feature->perCellType ? nullptr : feature->source(0).track.get();
        if (feature->kind != FeatureKind::Conservation || !track || track->inPlace() || !std::isnan(feature->uncovered))
            continue;
        double covered = 0;
        for (const HistogramBar& bar : track->histogram())
            covered += bar.bases;
        if (sampledShare == 1 || covered * sampledShare >= enoughInSample)
            continue;
        for (const Region& region : regions) {
            Position start = region.start;
            for (const auto& [end, value] : feature->read(0, region)) {
                if (!std::isnan(value))
                    known.push_back({region.chromosome, start, end});
                start = end;
            }
        }
    }
    return known.empty() ? known : evenSample(unionOf(std::move(known)), mostAdded, 1000);
}

/// The first kind of peaks, or else the first conservation score, has the gaps that training must avoid.
Regions withoutGaps(const Regions& regions, const Design& design)
{
    const auto peaks = std::ranges::find(design.features, FeatureKind::Presence, &Feature::kind);
    const auto& gaps = (peaks == design.features.end() ? design.features.front() : *peaks)->gaps;
    Regions left = gaps ? withoutRegions(regions, *gaps) : regions;
    if (left.empty())
        throw Error("All of GenoCanyon's training regions lie in assembly gaps, or where nothing was assayed.");
    return left;
}

}

CanyonStudy::CanyonStudy(const std::shared_ptr<const Dataset>& data, const DataChoice& choice, const Progress& progress,
                         bool published)
    : m_data(canyonData(data, published)),
      m_published(published),
      m_design(canyonDesign(*m_data, choice).ready()),
      m_regions(withoutGaps(trainingRegions(*m_data, choice, m_design, progress), m_design))
{
    // As many bases as the paper trained on.
    constexpr double sampledBases = 12.8e6;
    if (!choice.training.isEmpty()) {
        m_training = (choice.window > 0 ? formatBases(choice.window) + " around each row of " : "the regions of ")
            + QFileInfo(choice.training).fileName();
    } else {
        m_training = QString(totalLength(m_regions) > sampledBases ? "an even sample" : "all")
            + " of the chromosomes that have data";
        Regions sample =
            published ? evenSample(m_regions, sampledBases, 1000) : sampleEndToEnd(m_regions, sampledBases, 1000);
        const Regions added = published ? Regions() : missedConservation(m_design, m_regions, totalLength(sample));
        if (!added.empty()) {
            m_training += ", and " + formatBases(totalLength(added)) + " where conservation is known";
            sample.insert(sample.end(), added.begin(), added.end());
            sample = unionOf(std::move(sample));
        }
        m_regions = std::move(sample);
    }
    // Each window costs a server a request or two. A downloaded copy is treated alike, so that the fit stays the same.
    constexpr double mostBasesInPlace = 4e6;
    const auto isInPlace = [](const Feature* feature) {
        return std::ranges::any_of(feature->sources,
                                   [](const Feature::Source& one) { return one.track && one.track->inPlace(); });
    };
    if (totalLength(m_regions) > mostBasesInPlace && std::ranges::any_of(m_design.features, isInPlace)) {
        m_regions = thinned(cutIntoPieces(m_regions, 100'000), mostBasesInPlace);
        m_training += ", thinned to " + formatBases(totalLength(m_regions));
    }
}

TrainingSet CanyonStudy::pooledSet(const Progress& progress) const
{
    const double fetching = m_data->remoteSignals().empty() ? 0 : 0.95;
    m_data->fetch(m_regions, progress.part(0, fetching, "Fetching conservation in the training windows"));
    return {m_design.features, m_design.cellTypes, m_regions, progress.part(fetching, 1)};
}

CanyonModel CanyonStudy::fit(const Progress& progress, const std::function<void(const CanyonFit&)>& watch) const
{
    CanyonModel model = tryFit(progress, watch);
    requirePooledScore(model);
    return model;
}

std::optional<CanyonFit> CanyonStudy::fitCellType(int cellType, const CanyonFit& pooled, const Progress& progress) const
{
    std::vector<const Feature*> assayed = m_design.features;
    std::erase_if(assayed, [&](const Feature* feature) { return !feature->isAssayedIn(cellType); });
    const TrainingSet set(assayed, std::span(&cellType, 1), m_regions, progress);
    return fitAndCheck(set, {.published = m_published}, &pooled, progress);
}

CanyonModel CanyonStudy::tryFit(const Progress& progress, const std::function<void(const CanyonFit&)>& watch) const
{
    const double pooledShare =
        std::max(m_data->remoteSignals().empty() ? 0.2 : 0.9, 2 / (2 + double(m_design.cellTypes.size())));
    const Progress pooling = progress.part(0, pooledShare);
    const double reading = m_data->remoteSignals().empty() ? 0.5 : 0.95;
    const auto pooled =
        fitAndCheck(pooledSet(pooling.part(0, reading, "Reading the training regions")), {.published = m_published},
                    nullptr, pooling.part(reading, 1, "Fitting GenoCanyon"), watch);
    if (!pooled)
        throw Error("Too few annotations vary within the training regions to tell two classes of bases apart: "
                    "GenoCanyon needs three kinds of peaks there, or a conservation score.");
    CanyonModel model{*pooled, m_data->namesOf(m_design.cellTypes), {}, {}, m_training, digest(), m_published};

    std::vector<std::optional<CanyonFit>> fits(m_design.cellTypes.size());
    parallelFor(fits.size(), progress.part(pooledShare, 1, "Fitting each cell type"),
                [&](size_t i) { fits[i] = fitCellType(m_design.cellTypes[i], model.pooled, progress.silent()); });
    for (size_t i = 0; i < fits.size(); ++i) {
        const QString& name = model.pooledCellTypes[qsizetype(i)];
        if (const auto& fit = fits[i])
            model.cellTypes.emplace_back(*fit).cellType = name;
        else
            model.leftOut << name;
    }
    return model;
}

void requirePooledScore(const CanyonModel& model)
{
    if (model.pooled.noScore.isEmpty())
        return;
    QStringList sound;
    for (const CanyonFit& fit : model.cellTypes) {
        if (fit.noScore.isEmpty())
            sound << fit.cellType;
    }
    throw Error("GenoCanyon gives no score. " + model.pooled.noScore
                + " Choose annotations that mark the same elements, such as open chromatin, H3K27ac and H3K4me1, or "
                  "train on more of the genome."
                + (sound.isEmpty() ? "" : " These cell types can be fitted alone: " + listSome(sound) + "."));
}

}
