#include "model/project/CanyonStudy.h"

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

}

CanyonStudy::CanyonStudy(std::shared_ptr<const Dataset> data, const DataChoice& choice, const Progress& progress)
    : m_data(std::move(data)),
      m_design(canyonDesign(*m_data, choice).ready()),
      m_regions(trainingRegions(*m_data, choice, m_design, progress))
{
    // As many bases as the paper trained on.
    constexpr double sampledBases = 12.8e6;
    if (!choice.training.isEmpty()) {
        m_training = (choice.window > 0 ? formatBases(choice.window) + " around each row of " : "the regions of ")
            + QFileInfo(choice.training).fileName();
    } else {
        m_training = QString(totalLength(m_regions) > sampledBases ? "an even sample" : "all")
            + " of the chromosomes that have data";
        m_regions = evenSample(m_regions, sampledBases, 1000);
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
    const double pooledShare =
        std::max(m_data->remoteSignals().empty() ? 0.2 : 0.9, 2 / (2 + double(m_design.cellTypes.size())));
    const Progress pooling = progress.part(0, pooledShare);
    const double reading = m_data->remoteSignals().empty() ? 0.5 : 0.95;
    const auto pooled = fitMixture(pooledSet(pooling.part(0, reading, "Reading the training regions")), {},
                                   pooling.part(reading, 1, "Fitting GenoCanyon"), watch);
    if (!pooled)
        throw Error("Too few annotations vary within the training regions to tell two classes of bases apart: "
                    "GenoCanyon needs three kinds of peaks there, or a conservation score.");
    CanyonModel model{*pooled, m_data->namesOf(m_design.cellTypes), {}, {}, m_training, digest()};

    std::vector<std::optional<CanyonFit>> fits(m_design.cellTypes.size());
    parallelFor(fits.size(), progress.part(pooledShare, 1, "Fitting each cell type"), [&](size_t i) {
        std::vector<const Feature*> assayed = m_design.features;
        std::erase_if(assayed, [&](const Feature* feature) { return !feature->isAssayedIn(m_design.cellTypes[i]); });
        fits[i] = fitMixture(TrainingSet(assayed, std::span(&m_design.cellTypes[i], 1), m_regions, progress.silent()),
                             {}, progress.silent());
    });
    for (size_t i = 0; i < fits.size(); ++i) {
        const QString& name = model.pooledCellTypes[qsizetype(i)];
        if (const auto& fit = fits[i])
            model.cellTypes.emplace_back(*fit).cellType = name;
        else
            model.leftOut << name;
    }
    return model;
}

}
