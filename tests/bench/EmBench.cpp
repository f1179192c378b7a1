#include "tests/bench/Bench.h"

#include "model/core/Random.h"
#include "model/formats/TextWriter.h"
#include "model/project/CanyonStudy.h"
#include "model/project/ProjectFile.h"

#include <Eigen/Core>

#include <numbers>

namespace fitcanyon::bench {
namespace {

constexpr Position emBases = 12'800'000;
constexpr int emPeaks = 20;
constexpr int emScores = 2;

/// The paper's shape: 20 kinds of peaks, and two conservation scores that differ at every base.
Project simulateAnnotations(const QDir& folder, uint64_t seed)
{
    Project project{folder.filePath("em.fitcanyon"), true, {{"sim1", emBases}}};
    Random random(seed);
    std::vector<bool> functional;
    while (functional.size() < size_t(emBases))
        functional.resize(functional.size() + 200 + size_t(random.exponential(1500)), random.chance(0.3));
    for (int index = 0; index < emPeaks + emScores; ++index) {
        const bool isPeak = index < emPeaks;
        const Input& input = project.inputs.emplace_back(Input{"A" + QString::number(index),
                                                               {},
                                                               folder.filePath(QString::number(index) + ".bed"),
                                                               isPeak ? InputKind::Presence : InputKind::Conservation});
        TextWriter file(input.path);
        for (Position start = 0, end = 0; start < emBases; start = end) {
            end = std::min(emBases, start + (isPeak ? random.between(100, 600) : 1));
            if (!isPeak)
                file.row("sim1", start, end,
                         std::round(100 * random.normal(functional[start] * 0.6, 1 + functional[start] * 0.4)) / 100);
            else if (random.chance(functional[start] ? 0.05 + 0.025 * index : 0.01 + 0.005 * index))
                file.row("sim1", start, end);
        }
        file.commit();
    }
    saveProject(project);
    return project;
}

/// EM as one would first write it: a matrix with a row for every base, and two products an iteration.
std::pair<int, double> plainEm(const Eigen::MatrixXd& x, double target)
{
    const auto n = double(x.rows());
    const Eigen::ArrayXd all = x.colwise().sum().transpose();
    Eigen::VectorXd posterior =
        (x.leftCols(emPeaks).rowwise().sum().array() > all.head(emPeaks).sum() / n).cast<double>() * 0.6 + 0.1;
    for (int iteration = 1;; ++iteration) {
        const double functional = posterior.sum();
        const Eigen::ArrayXd sums = x.transpose() * posterior;
        std::array<Eigen::VectorXd, 2> slopes{Eigen::VectorXd(x.cols()), Eigen::VectorXd(x.cols())};
        std::array<double, 2> constants{std::log(1 - functional / n), std::log(functional / n)};
        for (const int k : {0, 1}) {
            const Eigen::ArrayXd mean =
                k == 1 ? Eigen::ArrayXd(sums / functional) : Eigen::ArrayXd((all - sums) / (n - functional));
            const Eigen::ArrayXd p = mean.head(emPeaks);
            const Eigen::ArrayXd centre = mean.segment(emPeaks, emScores);
            const Eigen::ArrayXd variance = mean.tail(emScores) - centre.square();
            slopes[k] << (p / (1 - p)).log(), centre / variance, -0.5 / variance;
            constants[k] +=
                (1 - p).log().sum() - (centre.square() / variance + (2 * std::numbers::pi * variance).log()).sum() / 2;
        }
        const Eigen::ArrayXd odds = ((x * (slopes[1] - slopes[0])).array() + constants[1] - constants[0]).exp();
        const double likelihood = (1 + odds).log().sum() + n * constants[0] + all.matrix().dot(slopes[0]);
        posterior = odds / (1 + odds);
        if (likelihood > target - 0.01 || iteration == 500)
            return {iteration, likelihood};
    }
}

}

void benchEm(const Setting& setting)
{
    const Project project = simulateAnnotations(setting.folder, setting.size().seed);
    print("Reading 25.6 M rows of bedGraph", runOurs(setting.folder, {"add", project.path}).text());
    print("fitcanyon canyon, the whole command", runOurs(setting.folder, {"canyon", project.path}).text());

    const auto data = Dataset::load(project, {});
    const TrainingSet set = CanyonStudy(data, {}, {}).pooledSet({});
    CanyonFit fit;
    const double ours = secondsOf([&] { fit = fitMixture(set, {}, {}).value(); });
    print("  EM alone", formatNumber(ours) + " s, " + countOf(double(fit.trace.size()), "round"));

    Eigen::MatrixXd x(emBases, emPeaks + 2 * emScores);
    for (int column = 0; column < emPeaks + emScores; ++column) {
        Position start = 0;
        for (const auto& [end, value] : data->features[column].read(0, {0, 0, emBases})) {
            x.col(column).segment(start, end - start).setConstant(value);
            start = end;
        }
    }
    x.rightCols(emScores) = x.middleCols(emPeaks, emScores).array().square();
    std::pair<int, double> plain;
    const double theirs = secondsOf([&] { plain = plainEm(x, fit.logLikelihood()); });
    print("Plain EM, to the same likelihood",
          QString("%1 s, %2, %3 MB for the matrix, %4 nats short; we are %5 as fast")
              .arg(formatNumber(theirs), countOf(plain.first, "iteration"), formatCount(double(x.size()) * 8 / 1e6),
                   formatNumber(fit.logLikelihood() - plain.second), times(theirs / ours)));
}

}
