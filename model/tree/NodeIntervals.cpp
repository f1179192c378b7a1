#include "model/tree/NodeIntervals.h"

#include "model/alignments/Calibration.h"
#include "model/core/Parallel.h"
#include "model/tree/Sweep.h"

namespace fitcanyon {
namespace {

class NodeSummer {
public:
    explicit NodeSummer(const Tree& tree) : m_tree(tree), m_children(tree.nodes.size())
    {
        for (size_t index = 0; index < tree.nodes.size(); ++index) {
            const TreeNode& node = tree.nodes[index];
            for (int level = 0; level < 256 && !node.isLeaf(); ++level)
                m_children[index][level] = tree.goesHigh(node, Level(level)) ? node.high : node.low;
        }
    }

    /// Of each node, over one fold's rows or over all.
    std::vector<Summary> sums(const SummaryTable& table, std::optional<int> fold = {}) const
    {
        std::vector<Summary> sums(m_tree.nodes.size());
        for (size_t row = 0; row < table.size(); ++row) {
            if (fold && table.keys()[row].fold != *fold)
                continue;
            int index = 0;
            while (!m_tree.nodes[index].isLeaf())
                index = m_children[index][table.fingerprintOf(row)[m_tree.nodes[index].feature]];
            sums[index].add(table.summary(row));
        }
        for (size_t index = sums.size(); index-- > 0;) {
            if (const TreeNode& node = m_tree.nodes[index]; !node.isLeaf()) {
                sums[index].add(sums[node.high]);
                sums[index].add(sums[node.low]);
            }
        }
        return sums;
    }

private:
    const Tree& m_tree;
    std::vector<std::array<int, 256>> m_children; ///< By level.
};

/// The fingerprints of some parts of one stretch, over the sites of another place.
SummaryTable movedCopy(const GenomePass& pass, Regions parts, Random& random, const Progress& progress)
{
    SummaryTable table(pass.features);
    const Region stretch{parts.front().chromosome, parts.front().start, parts.back().end};
    const auto place = placeForCopy(*pass.alignments, stretch.chromosome, random);
    if (!place)
        return table;
    const Position shift = std::max(*place - stretch.length() / 2, 0) - stretch.start;
    FingerprintRuns runs(pass.features);
    pass.read(stretch, runs);
    const auto move = [&](IdRuns& list) {
        for (Run<uint32_t>& run : list)
            run.end += shift;
    };
    move(runs.sharedRuns);
    std::ranges::for_each(runs.ownRuns, move);
    for (Region& part : parts)
        part = {part.chromosome, part.start + shift, part.end + shift};
    Sweeper(*pass.alignments, table, 0).add(parts, runs, progress);
    return table;
}

std::vector<Regions> stretchesOf(const Regions& regions)
{
    std::vector<Regions> stretches;
    std::pair<int, Position> current{-1, -1};
    for (const Region& part : cutIntoPieces(regions, copiedStretch)) {
        if (const std::pair stretch{part.chromosome, part.start / copiedStretch};
            std::exchange(current, stretch) != stretch)
            stretches.emplace_back();
        stretches.back().push_back(part);
    }
    return stretches;
}

/// For each node. All nodes share the copies, which are drawn evenly from the genome.
std::vector<Copies> copiesOfNodes(const Tree& tree, const GenomePass& pass, size_t cellTypes, const Progress& progress)
{
    const std::vector<Regions> stretches = stretchesOf(pass.regions);
    const NodeSummer summer(tree);
    const Insight insight(pass.alignments->background(), defaultPriorSites, double(cellTypes));
    std::vector<std::vector<std::vector<Term>>> terms(copyCount, std::vector<std::vector<Term>>(tree.nodes.size()));
    std::vector<std::vector<double>> sites(copyCount, std::vector<double>(tree.nodes.size()));
    parallelFor(copyCount, progress, [&](size_t copy) {
        Random random(copy);
        const Regions& parts = stretches[(2 * copy + 1) * stretches.size() / (2 * copyCount)];
        const std::vector<Summary> sums = summer.sums(movedCopy(pass, parts, random, progress.silent()));
        for (size_t node = 0; node < sums.size(); ++node) {
            sites[copy][node] = sums[node].sites();
            if (sums[node].sites() > 0)
                terms[copy][node] = insight.termsOf(sums[node]);
        }
    });

    std::vector<Copies> copies(tree.nodes.size());
    for (size_t node = 0; node < copies.size(); ++node) {
        double sum = 0;
        double squares = 0;
        for (size_t copy = 0; copy < copyCount; ++copy) {
            sum += sites[copy][node];
            squares += sites[copy][node] * sites[copy][node];
            if (sites[copy][node] > 0)
                copies[node].terms.push_back(std::move(terms[copy][node]));
        }
        copies[node].weights.assign(copies[node].terms.size(), 1);
        // As many stretches of equal size would vary as much.
        copies[node].stretches = sum > 0 ? sum * sum / squares * double(stretches.size()) / copyCount : 0;
    }
    return copies;
}

}

void addIntervals(Tree& tree, const Summarised& data, const GenomePass& shapes, size_t cellTypes,
                  const Progress& progress)
{
    tree.correction = shapes.alignments->correction();
    const NodeSummer summer(tree);
    std::array<std::vector<Summary>, foldCount> folds;
    parallelFor(foldCount, progress.part(0, 0.1),
                [&](size_t fold) { folds[fold] = summer.sums(*data.table, int(fold)); });
    const std::vector<Copies> copies = copiesOfNodes(tree, shapes, cellTypes, progress.part(0.1, 0.9));
    parallelFor(tree.nodes.size(), progress.part(0.9, 1), [&](size_t index) {
        TreeNode& node = tree.nodes[index];
        Summary summary;
        for (const std::vector<Summary>& fold : folds)
            summary.add(fold[index]);
        const SiteCounts counts = data.insight.counts(summary, node.fit);
        // A class that few copies hit is small, or lies in few places. The root shows how unbroken stretches vary.
        constexpr size_t enoughCopies = 20;
        const auto ofShape = [&](size_t of) {
            return dispersionOf(copies[of], shapes.alignments->genomeFit(), progress.silent());
        };
        const double dispersion = std::max(ofShape(index), copies[index].terms.size() < enoughCopies ? ofShape(0) : 1)
            + RateDoubt(*shapes.alignments).dispersion(counts.fitted);
        const InsightFit& parent = tree.nodes[index == 0 ? 0 : tree.find(node.path.chopped(1))].fit;
        const auto [low, high] = rhoInterval(data.insight.objective(summary, parent), node.fit, dispersion);
        node.rhoLow = low;
        node.rhoHigh = high;
        node.rhoError = (high - low) / (2 * 1.96);
        node.counts = counts;
    });
}

}
