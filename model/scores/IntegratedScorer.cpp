#include "model/scores/IntegratedScorer.h"

#include "model/project/TreeStudy.h"
#include "model/scores/CellSimilarity.h"
#include "model/scores/NodeFinder.h"

#include <bit>
#include <numeric>

namespace fitcanyon {
namespace {

constexpr size_t mostBands = 3;
/// Sums along the genome are kept in whole numbers, so that they return exactly to 0.
constexpr double weightUnit = 1 << 14;
constexpr double scoreUnit = 1 << 16;

/// The weighted score, then the weight that reaches each band.
using Description = std::array<int32_t, 1 + mostBands>;

}

ValueRuns IntegratedScorer::describe(const Region& region) const
{
    std::vector<Description> ofNode(m_scorer->noNode());
    for (uint32_t node = 0; node < ofNode.size(); ++node) {
        ofNode[node][0] = int32_t(std::lround(m_scorer->scoreOf(node) * scoreUnit));
        for (size_t band = 0; band < m_model.bands.size(); ++band)
            ofNode[node][1 + band] = m_scorer->scoreOf(node) >= m_model.bands[band];
    }
    std::vector<int32_t> weights;
    double totalWeight = 0;
    for (const double weight : m_model.weights)
        totalWeight += weights.emplace_back(std::max(int32_t(weight * weightUnit), 1));

    const auto features = std::span(m_model.tree.features).subspan(m_sharedFeatures);
    const auto numberFor = [&](const Description& sum) {
        size_t number = 0;
        for (size_t i = features.size(); i-- > 0;) {
            const std::vector<double>& cuts = features[i].cuts;
            const double value = sum[i] / totalWeight / (i == 0 ? scoreUnit : 1);
            number = number * (cuts.size() + 1) + (std::ranges::upper_bound(cuts, value) - cuts.begin());
        }
        return features.empty() ? float(sum[0] / totalWeight / scoreUnit) : float(number);
    };

    ValueRuns runs;
    constexpr Position tile = 1 << 16;
    std::vector<Description> changes(std::min(tile, region.length()) + 1);
    std::vector<uint64_t> changed(changes.size() / 64 + 1);
    for (const Region& piece : cutIntoPieces({region}, tile)) {
        m_scorer->forEachCellType(piece, m_cellTypes, [&](size_t cell, const IdRuns& nodes) {
            Description before{};
            size_t offset = 0;
            for (const auto& [end, node] : nodes) {
                for (size_t i = 0; i < before.size(); ++i)
                    changes[offset][i] += weights[cell] * (ofNode[node][i] - before[i]);
                before = ofNode[node];
                offset = end - piece.start;
                changed[offset / 64] |= uint64_t(1) << offset % 64;
            }
        });
        Description sum = std::exchange(changes[0], {});
        for (size_t word = 0; word < changed.size(); ++word) {
            for (; changed[word] != 0; changed[word] &= changed[word] - 1) {
                const size_t offset = word * 64 + std::countr_zero(changed[word]);
                appendRun(runs, piece.start + Position(offset), numberFor(sum));
                for (size_t i = 0; i < sum.size(); ++i)
                    sum[i] += std::exchange(changes[offset][i], 0);
            }
        }
    }
    return runs;
}

void IntegratedScorer::storeDescription(const QString& path, const QString& stamp, const Progress& progress)
{
    const auto build = [this](Track::Writer& writer, const Progress& own) {
        writer.addComputed(scoredRegions(*m_scorer), [this](const Region& region) { return describe(region); }, own);
    };
    m_description = std::make_unique<Track>(path, stamp, build, progress);
}

void IntegratedScorer::read(const Query& region, FingerprintRuns& runs) const
{
    const std::vector<FeatureLevels>& features = m_model.tree.features;
    runs.sharedRuns = m_sharedReader->readShared(region, runs.shared);
    runs.ownRuns.assign(1, {});
    std::vector<Level> levels(features.size());
    IdMap numbers;
    std::vector<uint32_t> ids;
    for (const auto& [end, value] : m_description->read(region)) {
        size_t number = std::isnan(value) ? 0 : size_t(value);
        const auto [index, isNew] = numbers.add(number);
        for (size_t i = m_sharedFeatures; isNew && i < features.size(); number /= features[i++].cuts.size() + 1)
            levels[i] = Level(1 + number % (features[i].cuts.size() + 1));
        if (isNew)
            ids.push_back(runs.own.add(levels));
        appendRun(runs.ownRuns[0], end, ids[index]);
    }
}

void IntegratedScorer::useSharedFeatures()
{
    const Tree& first = m_scorer->tree();
    std::vector<const Feature*> shared;
    for (int index = 0; index < int(first.features.size()); ++index) {
        const Feature* feature = m_scorer->features()[index];
        if (feature && !feature->perCellType && std::ranges::count(first.nodes, index, &TreeNode::feature) > 0) {
            shared.push_back(feature);
            m_model.tree.features.push_back(first.features[index]);
        }
    }
    m_sharedFeatures = shared.size();
    // The second tree is grown on the present data, which may have states that the first has no level for.
    const auto known = [](size_t, Level level) { return level == unknownLevel ? missingLevel : level; };
    m_sharedReader = std::make_unique<FingerprintReader>(shared, m_model.tree.features, std::vector<int>(), known);
}

void IntegratedScorer::chooseFeatures()
{
    const Tree& first = m_scorer->tree();
    std::vector<double> scores;
    for (const int leaf : first.leaves())
        scores.insert(scores.begin(), first.nodes[leaf].fit.rho);

    // The mean is cut finely between the classes' own scores, so that the second tree can rediscover each class.
    constexpr size_t mostMeanCuts = 96;
    const size_t steps = std::clamp<size_t>(mostMeanCuts / scores.size(), 1, 6);
    std::vector<double> cuts;
    for (size_t i = 1; i < scores.size(); i += scores.size() / mostMeanCuts + 1) {
        for (size_t step = 0; step < steps; ++step)
            cuts.push_back(std::lerp(scores[i - 1], scores[i], (double(step) + 0.5) / double(steps)));
    }
    m_model.tree.features.push_back(FeatureLevels::fromCuts("mean score", true, cuts));

    // Bands at about 1.5, 3 and 6 times the genome's ρ, each just below the first class to reach that.
    for (const double factor : {1.5, 3.0, 6.0}) {
        const auto above = std::ranges::lower_bound(scores, factor * first.nodes[0].fit.rho);
        if (above == scores.begin() || above == scores.end()
            || (!m_model.bands.empty() && m_model.bands.back() > above[-1]))
            continue;
        m_model.bands.push_back(std::midpoint(above[-1], *above));
        m_model.tree.features.push_back(FeatureLevels::fromCuts(
            "share above " + QString::number(m_model.bands.back(), 'g', 2), true, {1e-6, 0.1, 0.3, 0.6, 0.9}));
    }
}

IntegratedScorer::IntegratedScorer(std::shared_ptr<const FitConsScorer> scorer, std::shared_ptr<const Dataset> data,
                                   const Project& project, const Progress& progress)
    : m_scorer(std::move(scorer)), m_cellTypes(m_scorer->cellTypes())
{
    // Cell types that lack a feature would blur the others.
    std::vector<int> complete = m_cellTypes;
    std::erase_if(complete, [&](int cellType) {
        return std::ranges::any_of(m_scorer->features(),
                                   [&](const Feature* feature) { return feature && !feature->isAssayedIn(cellType); });
    });
    if (!complete.empty())
        m_cellTypes = complete;
    if (!m_scorer->dependsOnCellType() || m_cellTypes.size() == 1) {
        m_cellTypes.resize(1);
        m_model.weights = {1};
        return;
    }

    useSharedFeatures();
    std::optional<TreeStudy> study;
    if (treeDesign(*data, project.tree.choice).need.isEmpty())
        study.emplace(data, project, progress.silent());
    Design used{m_scorer->features(), m_cellTypes};
    std::erase(used.features, nullptr);
    const QString stamp =
        digestOf(m_scorer->tree(), digestOfData(*data, used, {}), study ? study->digest() : QString());
    const QString path = data->cacheFolder + "/integrated-" + stamp;
    const auto fit = [&](CacheWriter& writer, const Progress& own) {
        keepLatestFiles(data->cacheFolder, "integrated*", 2);
        m_model.weights = weightsByRarity(
            scoreDistances(scoreRows(m_scorer, m_cellTypes), scoredRegions(*m_scorer), own.part(0, 0.1)));
        if (study)
            chooseFeatures();
        storeDescription(path + "-description", stamp, own.part(0.1, 0.6));
        if (study) {
            const GenomePass pass =
                study->passOver(m_model.tree.features.size(),
                                [this](const Region& region, FingerprintRuns& runs) { read(region, runs); }, {});
            const Summarised summarised{std::make_shared<SummaryTable>(pass.run(own.part(0.6, 0.95))),
                                        m_model.tree.features,
                                        Insight(data->alignments->background(), project.tree.priorSites)};
            m_model.tree = growTree(summarised, {.lenient = true}, own.part(0.95, 1));
        }
        writer.header = toJson(m_model).toObject();
    };
    const Progress integrating = progress.part(0, 1, "Integrating the cell types");
    m_model = fromJson<Model>(CacheFile(path, stamp, fit, integrating).header());
    if (!m_description)
        storeDescription(path + "-description", stamp, integrating);
}

ValueRuns IntegratedScorer::scores(const Query& region) const
{
    if (!m_description || !m_scorer->hasDataOn(region.chromosome))
        return m_scorer->scores(m_cellTypes[0], region);
    if (m_model.tree.nodes.empty())
        return m_description->read(region);
    ValueRuns runs;
    FingerprintRuns prints(m_model.tree.features.size());
    read(region, prints);
    NodeFinder finder(m_model.tree, prints);
    for (const auto& [end, node] : finder.nodes(region.start, prints.ownRuns[0]))
        appendRun(runs, end, float(m_model.tree.nodes[node].fit.rho));
    return runs;
}

}
