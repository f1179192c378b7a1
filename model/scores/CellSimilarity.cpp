#include "model/scores/CellSimilarity.h"

#include "model/core/Parallel.h"

#include <Eigen/Core>

#include <numeric>

namespace fitcanyon {

Regions scoredRegions(const FitConsScorer& scorer)
{
    Regions regions;
    for (int chromosome = 0; chromosome < scorer.data().genome.size(); ++chromosome) {
        if (scorer.hasDataOn(chromosome))
            regions.push_back(scorer.data().genome.whole(chromosome));
    }
    return regions;
}

Matrix scoreDistances(const RowSource& source, const Regions& regions, const Progress& progress)
{
    constexpr Position window = 20'000;
    constexpr Position step = 200;
    constexpr size_t parts = 8;
    const Regions sample = cutIntoPieces(evenSample(regions, 16e6, window), 10 * window);
    const auto count = Eigen::Index(source.rows);
    std::vector<Eigen::MatrixXd> products(parts, Eigen::MatrixXd::Zero(count, count));
    std::atomic<int64_t> points = 0;
    parallelFor(parts, progress, [&](size_t part) {
        for (size_t i = part; i < sample.size(); i += parts) {
            progress.check();
            Eigen::MatrixXd scores((sample[i].length() + step - 1) / step, count);
            source.read(sample[i], [&](size_t cell, const ValueRuns& runs) {
                auto run = runs.begin();
                for (Eigen::Index point = 0; point < scores.rows(); ++point) {
                    while (run->end <= sample[i].start + point * step)
                        ++run;
                    scores(point, Eigen::Index(cell)) = std::isnan(run->value) ? 0 : run->value;
                }
            });
            products[part].selfadjointView<Eigen::Lower>().rankUpdate(scores.transpose());
            points += scores.rows();
        }
    });
    for (size_t part = 1; part < parts; ++part)
        products[0] += products[part];
    Matrix distances(count, std::vector<double>(count));
    for (Eigen::Index i = 0; i < count; ++i) {
        for (Eigen::Index j = 0; j < i; ++j) {
            const double squares = products[0](i, i) + products[0](j, j) - 2 * products[0](i, j);
            distances[i][j] = distances[j][i] =
                std::sqrt(std::max(squares, 0.0) / double(std::max<int64_t>(points, 1)));
        }
    }
    return distances;
}

std::vector<double> weightsByRarity(const Matrix& distances)
{
    double widest = 1e-9;
    for (const std::vector<double>& row : distances)
        widest = std::max(widest, std::ranges::max(row));
    std::vector<double> weights;
    for (const std::vector<double>& row : distances) {
        // How many cell types are like this one: itself counts 1, and the most distant pair counts 0.
        double alike = 0;
        for (const double distance : row)
            alike += 1 - distance / widest;
        weights.push_back(1 / alike);
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights)
        weight /= total;
    return weights;
}

Dendrogram::Dendrogram(Matrix distances)
{
    const int count = int(distances.size());
    std::vector<std::vector<int>> members(count);
    std::vector<int> clusterIn(count);
    std::iota(clusterIn.begin(), clusterIn.end(), 0);
    std::vector<int> open = clusterIn;
    for (const int item : open)
        members[item] = {item};
    while (open.size() > 1) {
        std::pair best{open[0], open[1]};
        for (auto a = open.begin(); a != open.end(); ++a) {
            for (auto b = a + 1; b != open.end(); ++b)
                best = distances[*a][*b] < distances[best.first][best.second] ? std::pair(*a, *b) : best;
        }
        const auto [kept, gone] = best;
        merges.push_back({clusterIn[kept], clusterIn[gone], distances[kept][gone]});
        clusterIn[kept] = count + int(merges.size()) - 1;
        std::erase(open, gone);
        const double share = double(members[kept].size()) / double(members[kept].size() + members[gone].size());
        for (const int other : open)
            distances[kept][other] = distances[other][kept] =
                share * distances[kept][other] + (1 - share) * distances[gone][other];
        members[kept].insert(members[kept].end(), members[gone].begin(), members[gone].end());
    }
    if (count > 0)
        order = members[open.front()];
}

}
