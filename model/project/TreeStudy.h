#pragma once

#include "model/project/Design.h"
#include "model/tree/GenomePass.h"

namespace fitcanyon {

/// FitCons2 on one project's data and settings, from choosing levels to the finished fit.
class TreeStudy {
public:
    /// Throws if the project lacks something that the tree needs.
    TreeStudy(std::shared_ptr<const Dataset> data, const Project& project, const Progress& progress);

    /// A fit with another digest is out of date.
    QString digest() const;
    const Design& design() const { return m_design; }
    GrowthOptions growthOptions() const;

    /// Signals are cut, and splice offsets grouped, where that carries most information, unless the user has set cuts.
    std::vector<FeatureLevels> chooseLevels(const Progress& progress) const;
    /// From the cache or from memory, unless the data have changed.
    Summarised summarise(const std::vector<FeatureLevels>& levels, const Progress& progress) const;
    /// For some of the cell types. Never cached.
    Summarised summarise(const std::vector<FeatureLevels>& levels, const std::vector<int>& cellTypes,
                         const Progress& progress) const;
    /// Leaves one chromosome's share of summarise() in the cache.
    void summariseChromosome(const std::vector<FeatureLevels>& levels, int chromosome, const Progress& progress) const;

    /// A pass over the same regions with other fingerprints.
    GenomePass passOver(size_t features, std::function<void(const Region&, FingerprintRuns&)> read,
                        const QString& digest) const;

    TreeFit fit(const Progress& progress, const std::function<void(const Tree&)>& watch = {}) const;

private:
    GenomePass passOf(const Design& design, const std::vector<FeatureLevels>& levels) const;
    Summarised summarised(const Design& design, const std::vector<FeatureLevels>& levels,
                          std::shared_ptr<const SummaryTable> table) const;
    FeatureLevels chooseLevelsOf(const Feature& feature, const Progress& progress) const;
    void calibrate(Tree& tree, const Summarised& data, const Progress& progress) const;
    QString cachePath() const { return m_data->cacheFolder + "/summaries"; }

    std::shared_ptr<const Dataset> m_data;
    TreeSettings m_settings;
    Design m_design;
    std::vector<std::vector<double>> m_userCuts;
    Regions m_regions;
};

/// The levels that a feature has before any fit: its states, or quantiles of its values.
FeatureLevels plainLevels(const Feature& feature, const std::vector<double>& userCuts = {});

}
