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

template <class Visit>
void IntegratedScorer::describe(const Region& region, Visit visit) const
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
                visit(piece.start + Position(offset), sum, totalWeight);
                for (size_t i = 0; i < sum.size(); ++i)
                    sum[i] += std::exchange(changes[offset][i], 0);
            }
        }
    }
}

void IntegratedScorer::read(const Region& region, FingerprintRuns& runs) const
{
    const std::vector<FeatureLevels>& features = m_model.tree.features;
    runs.sharedRuns = m_sharedReader->readShared(region, runs.shared);
    runs.ownRuns.assign(1, {});
    std::vector<Level> levels(features.size());
    const size_t first = features.size() - 1 - m_model.bands.size();
    describe(region, [&](Position end, const Description& sum, double totalWeight) {
        for (size_t i = first; i < features.size(); ++i) {
            const double value = sum[i - first] / totalWeight / (i == first ? scoreUnit : 1);
            levels[i] = Level(1 + std::ranges::upper_bound(features[i].cuts, value) - features[i].cuts.begin());
        }
        appendRun(runs.ownRuns[0], end, runs.own.add(levels));
    });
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
    m_sharedReader = std::make_unique<FingerprintReader>(shared, m_model.tree.features, std::vector<int>());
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
    const auto fit = [&](CacheWriter& writer, const Progress& own) {
        m_model.weights = weightsByRarity(
            scoreDistances(scoreRows(m_scorer, m_cellTypes), scoredRegions(*m_scorer), own.part(0, 0.1)));
        if (study) {
            chooseFeatures();
            const GenomePass pass =
                study->passOver(m_model.tree.features.size(),
                                [this](const Region& region, FingerprintRuns& runs) { read(region, runs); }, {});
            const Summarised summarised{std::make_shared<SummaryTable>(pass.run(own.part(0.1, 0.95))),
                                        m_model.tree.features,
                                        Insight(data->alignments->background(), project.tree.priorSites)};
            m_model.tree = growTree(summarised, {}, own.part(0.95, 1));
        }
        writer.header = toJson(m_model).toObject();
    };
    m_model = fromJson<Model>(
        CacheFile(data->cacheFolder + "/integrated", stamp, fit, progress.part(0, 1, "Integrating the cell types"))
            .header());
}

ValueRuns IntegratedScorer::scores(const Region& region) const
{
    if (m_cellTypes.size() == 1
        || std::isnan(
            m_scorer->scores(m_cellTypes[0], {region.chromosome, region.start, region.start + 1}).front().value))
        return m_scorer->scores(m_cellTypes[0], region);
    ValueRuns runs;
    if (m_model.tree.nodes.empty()) {
        describe(region, [&](Position end, const Description& sum, double totalWeight) {
            appendRun(runs, end, float(sum[0] / totalWeight / scoreUnit));
        });
        return runs;
    }
    FingerprintRuns prints(m_model.tree.features.size());
    read(region, prints);
    NodeFinder finder(m_model.tree, prints);
    for (const auto& [end, node] : finder.nodes(region.start, prints.ownRuns[0]))
        appendRun(runs, end, float(m_model.tree.nodes[node].fit.rho));
    return runs;
}

}
