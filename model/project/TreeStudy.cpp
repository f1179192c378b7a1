#include "model/project/TreeStudy.h"

#include "model/features/GeneFeatures.h"
#include "model/tree/LevelChoice.h"
#include "model/tree/NodeIntervals.h"

namespace fitcanyon {
namespace {

/// The paper's four levels; five where both extremes may matter.
int signalLevelCount(const Feature& feature)
{
    return feature.ordered ? 4 : 5;
}

}

FeatureLevels plainLevels(const Feature& feature, const std::vector<double>& userCuts)
{
    if (feature.states == spliceStates())
        return defaultSpliceLevels();
    if (feature.hasStates())
        return {feature.name, feature.ordered, feature.states, {}, {}};
    return FeatureLevels::fromCuts(feature.name, feature.ordered,
                                   userCuts.empty() ? quantileCuts(feature.histogram(), signalLevelCount(feature))
                                                    : userCuts);
}

TreeStudy::TreeStudy(std::shared_ptr<const Dataset> data, const Project& project, const Progress& progress)
    : m_data(std::move(data)),
      m_settings(project.tree),
      m_design(treeDesign(*m_data, m_settings.choice, m_settings.heldOut).ready())
{
    for (const Feature* feature : m_design.features)
        m_userCuts.push_back(project.settingsOf(feature->name).cuts);
    const Regions training = trainingRegions(*m_data, m_settings.choice, m_design, progress);
    for (const Region& extent : m_data->alignments->extents())
        std::ranges::copy(partsWithin(training, extent), std::back_inserter(m_regions));
}

QString TreeStudy::digest() const
{
    const QString model = m_data->alignments->digest() + (growthOptions().lenient ? "" : " with our checks");
    return digestOf(digestOfData(*m_data, m_design, m_regions), model, m_userCuts, m_settings.priorSites,
                    m_settings.heldOut, m_settings.without, m_settings.chosenSplits);
}

GrowthOptions TreeStudy::growthOptions() const
{
    return {std::min(lowestUsualBits, m_settings.minBits), m_settings.heldOut, m_settings.without,
            m_settings.chosenSplits, m_data->alignments->correction() == Correction::Published};
}

GenomePass TreeStudy::passOver(size_t features, std::function<void(const Region&, FingerprintRuns&)> read,
                               const QString& digest) const
{
    return {m_data->alignments, m_regions, features, std::move(read), digest};
}

GenomePass TreeStudy::passOf(const Design& design, const std::vector<FeatureLevels>& levels) const
{
    const auto reader = std::make_shared<FingerprintReader>(design.features, levels, design.cellTypes);
    return passOver(
        levels.size(), [reader](const Region& region, FingerprintRuns& runs) { reader->read(region, runs); },
        digestOf(digestOfData(*m_data, design, m_regions), levels));
}

Summarised TreeStudy::summarised(const Design& design, const std::vector<FeatureLevels>& levels,
                                 std::shared_ptr<const SummaryTable> table) const
{
    return {std::move(table), levels,
            Insight(m_data->alignments->background(), m_settings.priorSites, double(design.cellTypes.size()))};
}

FeatureLevels TreeStudy::chooseLevelsOf(const Feature& feature, const Progress& progress) const
{
    const Design alone{{&feature}, feature.perCellType ? m_design.cellTypes : std::vector{0}};
    const std::vector fine{feature.hasStates() ? FeatureLevels{feature.name, true, feature.states, {}, {}}
                                               : fineSignalLevels(feature)};
    const GenomePass pass = passOf(alone, fine);
    const auto choose = [&](CacheWriter& writer, const Progress& own) {
        const Summarised data = summarised(alone, fine, std::make_shared<SummaryTable>(pass.run(own)));
        writer.header = toJson(feature.hasStates() ? chooseSpliceLevels(data, own.silent())
                                                   : chooseSignalLevels(data, signalLevelCount(feature), own.silent()))
                            .toObject();
    };
    const QString stamp = digestOf(pass.digest, m_data->alignments->digest(), m_settings.priorSites);
    return fromJson<FeatureLevels>(
        CacheFile(m_data->cacheFolder + "/levels-" + digestOf(feature.name), stamp, choose, progress).header());
}

std::vector<FeatureLevels> TreeStudy::chooseLevels(const Progress& progress) const
{
    std::vector<FeatureLevels> levels;
    const auto count = double(m_design.features.size());
    for (const Feature* feature : m_design.features) {
        const auto done = double(levels.size());
        const std::vector<double>& cuts = m_userCuts[levels.size()];
        const bool isOpen = feature->hasStates() ? feature->states == spliceStates() : cuts.empty();
        levels.push_back(isOpen ? chooseLevelsOf(*feature,
                                                 progress.part(done / count, (done + 1) / count,
                                                               "Choosing levels for " + feature->name))
                                : plainLevels(*feature, cuts));
    }
    return levels;
}

Summarised TreeStudy::summarise(const std::vector<FeatureLevels>& levels, const Progress& progress) const
{
    const GenomePass pass = passOf(m_design, levels);
    auto table = m_data->latestTable.find(pass.digest);
    if (!table)
        m_data->latestTable.keep(pass.digest,
                                 table = pass.runCached(cachePath(), progress.part(0, 1, "Summarising the genome")));
    return summarised(m_design, levels, table);
}

Summarised TreeStudy::summarise(const std::vector<FeatureLevels>& levels, const std::vector<int>& cellTypes,
                                const Progress& progress) const
{
    const Design some{m_design.features, cellTypes};
    return summarised(some, levels, std::make_shared<SummaryTable>(passOf(some, levels).run(progress)));
}

void TreeStudy::summariseChromosome(const std::vector<FeatureLevels>& levels, int chromosome,
                                    const Progress& progress) const
{
    passOf(m_design, levels).cacheChromosome(cachePath(), chromosome, progress);
}

void TreeStudy::calibrate(Tree& tree, const Summarised& data, const Progress& progress) const
{
    // A few cell types show how clustered each class is, and levels that no split tells apart need not be.
    constexpr size_t mostCellTypes = 12;
    const size_t count = std::min(m_design.cellTypes.size(), mostCellTypes);
    std::vector<int> cellTypes;
    for (size_t i = 0; i < count; ++i)
        cellTypes.push_back(m_design.cellTypes[i * m_design.cellTypes.size() / count]);
    std::vector<std::array<Level, 256>> equivalent;
    for (int feature = 0; feature < int(tree.features.size()); ++feature)
        equivalent.push_back(tree.equivalentLevels(feature));
    const FingerprintReader reader(m_design.features, tree.features, cellTypes,
                                   [&](size_t feature, Level level) { return equivalent[feature][level]; });
    const auto read = [&](const Region& region, FingerprintRuns& runs) { reader.read(region, runs); };
    addIntervals(tree, data, passOver(tree.features.size(), read, {}), count, progress);
}

TreeFit TreeStudy::fit(const Progress& progress, const std::function<void(const Tree&)>& watch) const
{
    const Summarised data = summarise(chooseLevels(progress.part(0, 0.15)), progress.part(0.15, 0.7));
    const GrowthOptions options = growthOptions();
    TreeFit fit{growTree(data, options, progress.part(0.7, 0.8, "Growing the tree"), watch), options.minBits};
    fit.information = measureInformation(data, options, fit.grown, progress.part(0.8, 0.95));
    calibrate(fit.grown, data, progress.part(0.95, 1, "Calibrating the intervals"));
    fit.priorSites = m_settings.priorSites;
    fit.heldOut = m_settings.heldOut;
    fit.cellTypes = m_data->namesOf(m_design.cellTypes);
    fit.leftOut = m_design.leftOut;
    for (const int chromosome : m_design.chromosomes)
        fit.chromosomes << m_data->genome.name(chromosome);
    fit.digest = digest();
    return fit;
}

}
