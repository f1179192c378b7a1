#include "model/analysis/Analyses.h"

#include "model/canyon/Verdict.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/project/CanyonStudy.h"

namespace fitcanyon {
namespace {

const CanyonFit& chosenCanyonFit(const Workspace& workspace, const AnalysisOptions& options)
{
    const QString name = options.cellType.isEmpty()
        ? QString()
        : workspace.data->cellTypes[workspace.data->cellTypeIndex(options.cellType)].name;
    const CanyonFit* fit = workspace.canyonFit().fitFor(name);
    if (!fit)
        throw Error(inQuotes(name) + " has no GenoCanyon fit of its own.");
    return *fit;
}

CanyonStudy studyOfFit(const Workspace& workspace, const Progress& progress)
{
    if (workspace.canyonFit().digest.isEmpty() || workspace.isStale(ScoreModel::Canyon, progress))
        throw Error("This needs the data that GenoCanyon was fitted on. Fit it again first.");
    return {workspace.data, workspace.project.canyon, progress, workspace.canyonFit().published};
}

/// How many annotations a base has. Each one's own frequency is always fitted exactly, so only their sum can show a
/// misfit.
void compareMarkCounts(const CanyonFit& fit, const TrainingSet& set, AnalysisResult& result)
{
    std::vector<double> observed(set.names.size() - set.continuous.size() + 1);
    std::vector<double> fitted(observed.size());
    std::map<std::vector<bool>, double> byAssayed;
    for (size_t pattern = 0; pattern < set.patterns.size(); ++pattern) {
        observed[std::ranges::count(set.patterns[pattern], TrainingSet::Present)] +=
            set.patternWeights[pattern] / fit.sites;
        std::vector<bool> assayed;
        for (const CanyonAnnotation& annotation : fit.annotations)
            assayed.push_back(!annotation.continuous
                              && set.patterns[pattern][set.names.indexOf(annotation.name)] != TrainingSet::Missing);
        byAssayed[assayed] += set.patternWeights[pattern] / fit.sites;
    }
    for (const auto& [assayed, share] : byAssayed) {
        for (const int component : {0, 1}) {
            std::vector<double> chances(observed.size());
            chances[0] = share * (component == 1 ? fit.prior : 1 - fit.prior);
            for (size_t j = 0; j < assayed.size(); ++j) {
                const double p = assayed[j] ? fit.annotations[j].mean[component] : 0;
                for (size_t count = chances.size(); count-- > 0;)
                    chances[count] = chances[count] * (1 - p) + (count > 0 ? chances[count - 1] * p : 0);
            }
            std::ranges::transform(fitted, chances, fitted.begin(), std::plus());
        }
    }
    LinePlot plot{"Annotations present at a base",
                  "Share of bases",
                  {{"Observed", {}, 0x0072B2}, {"Fitted", {}, 0xE69F00, true}}};
    for (size_t count = 0; count < observed.size(); ++count) {
        plot.series[0].points << QPointF(double(count), observed[count]);
        plot.series[1].points << QPointF(double(count), fitted[count]);
        result.table.rows.push_back({"annotations present", double(count), observed[count], fitted[count]});
    }
    result.plots.push_back({"Peaks: fitted against observed", plot});
}

void compareValues(const CanyonFit& fit, const CanyonAnnotation& annotation, const TrainingSet& set,
                   AnalysisResult& result)
{
    constexpr int steps = 50;
    const size_t index = set.names.indexOf(annotation.name);
    const size_t column = std::ranges::find(set.continuous, index) - set.continuous.begin();
    const double low = std::min(annotation.mean[0] - 3.5 * annotation.deviation[0],
                                annotation.mean[1] - 3.5 * annotation.deviation[1]);
    const double step = (std::max(annotation.mean[0] + 3.5 * annotation.deviation[0],
                                  annotation.mean[1] + 3.5 * annotation.deviation[1])
                         - low)
        / steps;
    std::vector<double> counts(steps);
    double total = 0;
    for (const TrainingSet::Rows& rows : set.chunks) {
        for (size_t i = 0; i < rows.weight.size(); ++i) {
            if (set.patterns[rows.patternIds[rows.pattern[i]]][index] == TrainingSet::Missing)
                continue;
            total += rows.weight[i];
            if (const double place = (rows.values[column][i] - low) / step; place >= 0 && place < steps)
                counts[size_t(place)] += rows.weight[i];
        }
    }
    LinePlot plot{annotation.name, "Density", {{"Observed", {}, 0x0072B2}, {"Fitted", {}, 0xE69F00, true}}};
    for (int i = 0; i < steps; ++i) {
        const double value = low + (i + 0.5) * step;
        const double fitted = (1 - fit.prior) * std::exp(annotation.logDensity(0, value))
            + fit.prior * std::exp(annotation.logDensity(1, value));
        plot.series[0].points << QPointF(value, counts[i] / total / step);
        plot.series[1].points << QPointF(value, fitted);
        result.table.rows.push_back({annotation.name, value, counts[i] / total / step, fitted});
    }
    result.plots.push_back({annotation.name + ": fitted against observed", plot});
}

/// Under a changed fit: the share of bases called functional, and the share whose call differs from the model's own.
std::array<double, 2> changeInCalls(const Workspace& workspace, const CanyonFit& changed, const Regions& sample,
                                    double cutOff, const Progress& progress)
{
    CanyonModel model = workspace.canyonFit();
    const CanyonScorer before(workspace.data, model, {});
    model.pooled = changed;
    const CanyonScorer after(workspace.data, model, {});
    std::array<double, 2> bases{};
    double all = 0;
    for (const Region& region : sample) {
        progress.check();
        forEachJointRun(region.start, before.scores(region), after.scores(region),
                        [&](Position start, Position end, float was, float is) {
                            all += std::isnan(was) ? 0 : end - start;
                            bases[0] += is > cutOff ? end - start : 0;
                            bases[1] += (is > cutOff) != (was > cutOff) ? end - start : 0;
                        });
    }
    return {bases[0] / all, bases[1] / all};
}

}

AnalysisResult analyseCanyonParameters(const Workspace& workspace, const AnalysisOptions& options, const Progress&)
{
    const CanyonFit& fit = chosenCanyonFit(workspace, options);
    const bool scores = fit.noScore.isEmpty();
    AnalysisResult result{formatNumber(100 * fit.prior) + "% of the " + formatBases(fit.sites)
                              + " trained on is functional.",
                          {},
                          {{"Annotation", "Group", "Non-functional", "Functional", "Odds ratio", "SD, non-functional",
                            "SD, functional", "Note"},
                           {}}};
    result.figures = {{"prior", toJson(scores ? fit.prior : notANumber)}, {"sites", fit.sites}};
    if (!scores) {
        result.summary = fit.cellType + " has no score. " + fit.noScore;
        result.figures["no_score"] = fit.noScore;
        return result;
    }
    BarPlot plot{"Odds ratio of functional to other bases (log₁₀)", {}, {{"Odds ratio", {}, 0x0072B2}}};
    std::vector<CanyonAnnotation> annotations = fit.annotations;
    std::ranges::stable_sort(annotations, std::greater(), [](const CanyonAnnotation& a) {
        return a.continuous ? -std::numeric_limits<double>::infinity() : a.logOddsCurve().b;
    });
    QStringList unbounded;
    for (const CanyonAnnotation& a : annotations) {
        const double oddsRatio = fit.oddsRatio(a);
        result.table.rows.push_back({a.name, annotationGroup(a), a.mean[0], a.mean[1], oddsRatio, a.deviation[0],
                                     a.deviation[1], fit.noteOn(a)});
        if (!std::isnan(oddsRatio)) {
            plot.categories.push_back({a.name});
            plot.series[0].values.push_back(std::log10(oddsRatio));
        } else if (!a.continuous) {
            unbounded << a.name;
        }
    }
    if (fit.classesFromPeaks)
        result.summary += " The peaks alone gave the classes; conservation was then measured in each.";
    if (!unbounded.isEmpty())
        result.summary += " No odds ratio for " + listSome(unbounded) + ": one class has it nowhere, or everywhere.";
    if (!plot.categories.empty())
        result.plots = {{"How strongly each peak marks function", plot}};
    return result;
}

Plot convergencePlot(const CanyonFit& fit)
{
    LinePlot plot{"Round of EM", "Log likelihood (nats per base)", {{"Log likelihood", {}, 0x0072B2}}};
    for (size_t round = 0; round < fit.trace.size(); ++round)
        plot.series[0].points << QPointF(double(round), fit.trace[round] / fit.sites);
    return {"Convergence", plot};
}

AnalysisResult analyseConvergence(const Workspace& workspace, const AnalysisOptions& options, const Progress&)
{
    const CanyonFit& fit = chosenCanyonFit(workspace, options);
    const QString among = fit.starts > 1 ? ", from the best of " + countOf(fit.starts, "start") : QString();
    AnalysisResult result{(fit.converged ? "EM converged after " : "EM had not converged after ")
                              + countOf(double(fit.trace.size()), "round") + among + ".",
                          {convergencePlot(fit)},
                          {{"Round", "Log likelihood (nats)"}, {}}};
    for (const double likelihood : fit.trace)
        result.table.rows.push_back({int(result.table.rows.size()), likelihood});
    return result;
}

AnalysisResult analyseCanyonFit(const Workspace& workspace, const AnalysisOptions&, const Progress& progress)
{
    const TrainingSet set = studyOfFit(workspace, progress.silent()).pooledSet(progress);
    const CanyonFit& fit = workspace.canyonFit().pooled;
    AnalysisResult result{"Where the curves part, annotations depend on each other more than the model allows, and "
                          "scores are surer than they should be.",
                          {},
                          {{"Quantity", "Value", "Observed", "Fitted"}, {}}};
    if (size_t(set.names.size()) > set.continuous.size())
        compareMarkCounts(fit, set, result);
    for (const CanyonAnnotation& annotation : fit.annotations) {
        progress.check();
        if (annotation.continuous)
            compareValues(fit, annotation, set, result);
    }
    return result;
}

AnalysisResult analyseFunctionalShare(const Workspace& workspace, const AnalysisOptions& options,
                                      const Progress& progress)
{
    const double cutOff = options.cutOff.value_or(0.5);
    const ScoreFunction scores = workspace.scores(ScoreModel::Canyon, options.cellType, progress);
    const Regions chromosomes = workspace.regionsWithData();
    AnalysisResult result{{}, {}, {{"Chromosome", "Bases with data", "Functional share"}, {}}};
    BarPlot plot{"Share of bases scoring above " + formatNumber(cutOff), {}, {{"Functional share", {}, 0x0072B2}}};
    Distribution genome;
    double done = 0;
    for (const Region& whole : chromosomes) {
        const double next = done + whole.length() / totalLength(chromosomes);
        const Distribution own = distributionOf(scores, {whole}, progress.part(std::exchange(done, next), next));
        genome.add(own);
        if (own.bases() == 0)
            continue;
        result.table.rows.push_back(
            {workspace.data->genome.name(whole.chromosome), own.bases(), own.shareAbove(cutOff)});
        result.places.push_back(whole);
        constexpr size_t mostBars = 40;
        if (plot.categories.size() < mostBars) {
            plot.categories.push_back({workspace.data->genome.name(whole.chromosome)});
            plot.series[0].values.push_back(own.shareAbove(cutOff));
        }
    }
    result.figures["functional_share"] = toJson(genome.shareAbove(cutOff));
    result.summary = formatNumber(100 * genome.shareAbove(cutOff)) + "% of the " + formatBases(genome.bases())
        + " with data scores above " + formatNumber(cutOff) + ".";
    result.plots = {{"Functional share by chromosome", plot}};
    return result;
}

AnalysisResult analyseSensitivity(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const CanyonStudy study = studyOfFit(workspace, progress.silent());
    const TrainingSet set = study.pooledSet(progress.part(0, 0.1));
    const Regions sample = evenSample(study.regions(), 1e6, 1000);
    const CanyonFit& fit = workspace.canyonFit().pooled;
    const std::vector<double> priors{0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6};

    AnalysisResult result{{},
                          {},
                          {{"Change", "Prior", "Functional share", "Calls changed"},
                           std::vector<QVariantList>(priors.size() + fit.annotations.size())}};
    parallelFor(result.table.rows.size(), progress.part(0.1, 1), [&](size_t i) {
        const bool setsPrior = i < priors.size();
        EmOptions change =
            setsPrior ? EmOptions{{}, priors[i]} : EmOptions{{fit.annotations[i - priors.size()].name}, {}};
        change.published = workspace.canyonFit().published;
        // A prior that is held is no estimate, so such a fit is not checked.
        const auto refit = [&] {
            if (!setsPrior)
                return fitAndCheck(set, change, nullptr, progress.silent());
            return fit.classesFromPeaks ? fitMixtureToPeaks(set, change, progress.silent())
                                        : fitMixture(set, change, progress.silent());
        };
        auto changed = refit();
        if (changed && !changed->noScore.isEmpty())
            changed.reset();
        const auto [share, calls] = changed
            ? changeInCalls(workspace, *changed, sample, options.cutOff.value_or(0.5), progress)
            : std::array{notANumber, notANumber};
        result.table.rows[i] = {setsPrior ? "prior held at " + formatNumber(priors[i]) : "without " + change.without[0],
                                changed ? changed->prior : notANumber, share, calls};
    });

    LinePlot byPrior{"Prior, held fixed", "Functional share", {{"Functional share", {}, 0x0072B2}}};
    BarPlot byAnnotation{"Share of calls that change without it", {}, {{"Calls changed", {}, 0x0072B2}}};
    for (size_t i = 0; i < result.table.rows.size(); ++i) {
        const QVariantList& row = result.table.rows[i];
        if (i < priors.size()) {
            byPrior.series[0].points << QPointF(priors[i], row[2].toDouble());
        } else if (!std::isnan(row[3].toDouble())) {
            byAnnotation.categories.push_back({fit.annotations[i - priors.size()].name});
            byAnnotation.series[0].values.push_back(row[3].toDouble());
        }
    }
    result.plots = {{"Sensitivity to the prior", byPrior}};
    result.summary = "No annotation can be left out: the rest would give no score.";
    if (const auto& changes = byAnnotation.series[0].values; !changes.empty()) {
        const auto most = std::ranges::max_element(changes);
        result.summary = "The calls lean most on " + byAnnotation.categories[most - changes.begin()].name
            + ": without it, " + formatNumber(100 * *most) + "% of the training bases change sides.";
        result.plots.push_back({"Sensitivity to each annotation", byAnnotation});
    }
    return result;
}

}
