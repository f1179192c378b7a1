#include "tests/support/Testing.h"

#include "model/alignments/Selection.h"
#include "model/core/Parallel.h"
#include "model/features/GeneFeatures.h"
#include "model/project/TreeStudy.h"
#include "model/simulate/Landscape.h"
#include "model/simulate/Simulation.h"
#include "model/tree/LevelChoice.h"
#include "model/tree/Rules.h"

#include <set>

namespace fitcanyon::test {

class TreeTest : public QObject {
    Q_OBJECT

    static TreeFit fitOf(const Project& project) { return TreeStudy(Dataset::load(project, {}), project, {}).fit({}); }

    static Synergy synergyOf(const TreeFit& fit, const QStringList& names)
    {
        const auto isThis = [&](const Synergy& pair) {
            return names.contains(fit.grown.features[pair.first].name)
                && names.contains(fit.grown.features[pair.second].name);
        };
        return *std::ranges::find_if(fit.information.synergy, isThis);
    }

    /// One feature alone, whose levels have these values of ρ and this many sites each.
    static Summarised summarisedLevels(const FeatureLevels& levels, const std::function<double(int)>& rhoOf,
                                       double sites)
    {
        const auto table = std::make_shared<SummaryTable>(1);
        for (int level = 1; level <= levels.levels.size(); ++level) {
            SparseSummary& summary =
                table->summaryFor(FingerprintSet::hashOf(0, level), 0, [&](std::span<Level> own) { own[0] = level; });
            const double neutral = sites * (1 - rhoOf(level));
            summary.totals[Totals::Sites] = sites;
            summary.totals.addCommonSites(sites - neutral * (planted::meanRates.t + planted::meanRates.lambda), 0,
                                          planted::meanRates);
            const auto add = [&](const BinnedSite& site, double weight) {
                summary.bin(site.bin).add(site.one, weight);
            };
            add(BinnedSite::monomorphic(0, planted::meanRates), neutral * planted::meanRates.lambda);
            add(BinnedSite::polymorphic(true, 1, 0, planted::meanRates, planted::beta),
                neutral * planted::meanRates.t * 0.27);
            add(BinnedSite::polymorphic(false, 1, 0, planted::meanRates, planted::beta),
                neutral * planted::meanRates.t * 0.73);
        }
        return {table, {levels}, Insight({planted::beta, planted::meanRates}, defaultPriorSites)};
    }

private slots:
    void recoversThePlantedTreeAndSynergy()
    {
        const Scratch scratch;
        const TreeFit fit =
            fitOf(simulateProject(scratch.path("s"), {.chromosomeLength = 20'000'000, .publishedLayout = true}, {}));
        const Tree tree = fit.grown.cutAt(defaultMinBits);
        QCOMPARE(tree.features[tree.nodes[0].feature].name, "CDS");
        QCOMPARE(tree.nodes[0].highLevels, (std::vector{3, 4, 5}));
        COMPARE_WITHIN(tree.nodes[tree.find("H")].fit.rho, (planted::codingRho[2] + planted::codingRho[3]) / 2, 0.05);
        const Synergy planted = synergyOf(fit, {"TFBS", "DNase"});
        QVERIFY(planted.beyondChance && planted.bits > 0);
        QVERIFY(synergyOf(fit, {"DNase", "ChromHMM"}).beyondChance && synergyOf(fit, {"DNase", "ChromHMM"}).bits < 0);
        QVERIFY(!synergyOf(fit, {"smRNA", "WGBS"}).beyondChance);
    }

    void eachNodeIsTheWeightedSetOfItsBases()
    {
        // The pass over all cell types at once, against each cell type's bases taken one run at a time.
        const Workspace& workspace = fittedSimulation();
        const auto scorer = workspace.fitConsScorer();
        const Alignments& alignments = *workspace.data->alignments;
        const Insight insight(alignments.background(), defaultPriorSites, 8);
        QVERIFY(scorer->dependsOnCellType());
        for (const int leaf : scorer->tree().leaves()) {
            Summary summary;
            double bases = 0;
            for (const int cellType : scorer->cellTypes()) {
                std::vector<WeightedRegion> set;
                for (const Region& extent : alignments.extents()) {
                    Position start = extent.start;
                    for (const auto& [end, node] : scorer->nodes(cellType, extent)) {
                        if (int(node) == leaf)
                            bases +=
                                set.emplace_back(WeightedRegion{{extent.chromosome, start, end}}).region.length() / 8.0;
                        start = end;
                    }
                }
                summary.add(summariseSites(alignments, set, NeutralBlocks::Weighted, {}));
            }
            const TreeNode& node = scorer->tree().nodes[leaf];
            const InsightFit direct =
                insight.fit(summary, scorer->tree().nodes[scorer->tree().find(node.path.chopped(1))].fit);
            QCOMPARE(node.fit.sites, direct.sites);
            QCOMPARE(node.bases, bases);
            COMPARE_WITHIN(node.fit.logLikelihood, direct.logLikelihood, 0.01);
            COMPARE_WITHIN(node.fit.rho, direct.rho, 1e-4);
        }
    }

    void threadCountChangesNothing()
    {
        const Scratch scratch;
        Project project = fittedSimulation().project;
        for (const int threads : {1, 5}) {
            project.path = scratch.path(QString::number(threads));
            setThreadCount(threads);
            QCOMPARE(toJson(fitOf(project)), toJson(fittedSimulation().project.treeFit));
        }
        setThreadCount(0);
    }

    void cuttingIsLikeStoppingAndReductionLikeRegrowing()
    {
        const Workspace& workspace = fittedSimulation();
        const TreeFit& fit = workspace.treeFit();
        const Summarised data = TreeStudy(workspace.data, workspace.project, {}).summarise(fit.grown.features, {});
        const Tree stopped = growTree(data, {.minBits = 50}, {});
        QVERIFY(stopped.nodes.size() > 1 && stopped.nodes.size() < fit.grown.nodes.size());
        QCOMPARE(toJson(stopped), toJson(growTree(data, {}, {}).cutAt(50)));
        for (const InformationRow& row : fit.information.rows(fit.grown, 50)) {
            const Tree without = growTree(data, {.minBits = 50, .without = {fit.grown.features[row.feature].name}}, {});
            COMPARE_WITHIN(row.reduction, stopped.totalBits() - without.totalBits(), 1e-3);
        }
    }

    void followsTheUsersChoiceOfSplit()
    {
        Project project = fittedSimulation().project;
        project.tree.chosenSplits = {{"", "WGBS"}};
        const Tree tree = fitOf(project).grown.cutAt(1e6);
        QCOMPARE(tree.nodes.size(), 3);
        QCOMPARE(tree.features[tree.nodes[0].feature].name, "WGBS");
    }

    void resumesAnInterruptedPass()
    {
        const Scratch scratch;
        const Workspace workspace = opened(simulateProject(
            scratch.path("s"), {.chromosomeLength = 16'000'000, .cellTypes = 1, .publishedLayout = true}, {}));
        std::set<int> chromosomesRead;
        std::mutex mutex;
        bool interrupts = true;
        const GenomePass pass = TreeStudy(workspace.data, workspace.project, {})
                                    .passOver(
                                        1,
                                        [&](const Region& region, FingerprintRuns& runs) {
                                            const std::lock_guard lock(mutex);
                                            if (interrupts && region.chromosome == 1)
                                                throw Cancelled();
                                            chromosomesRead.insert(region.chromosome);
                                            runs.sharedRuns = {{region.end, runs.shared.add(0, [](auto) {})}};
                                            runs.ownRuns = {{{region.end, runs.own.add(0, [](auto) {})}}};
                                        },
                                        "test");
        QVERIFY_THROWS_EXCEPTION(Cancelled, pass.runCached(scratch.path("table"), {}));
        interrupts = false;
        chromosomesRead.clear();
        const auto resumed = pass.runCached(scratch.path("table"), {});
        QCOMPARE(chromosomesRead, std::set{1});
        QCOMPARE(resumed->summary(3).totals.values, pass.run({}).summary(3).totals.values);
    }

    void gapsAreALevelOnEitherSide()
    {
        Summarised data = summarisedLevels(
            FeatureLevels::fromCuts("F", true, {1, 2, 3}), [](int level) { return level >= 3 ? 0.7 : 0.05; }, 1e5);
        const auto table = std::make_shared<SummaryTable>(data.table->over(std::array{0}, {}));
        const SparseSummary likeTheTop = table->summary(3);
        table->summaryFor(0, 0, [](auto) {}) = likeTheTop;
        data.table = table;
        const Tree tree = growTree(data, {.heldOut = false}, {});
        QCOMPARE(tree.nodes[0].highLevels, (std::vector{int(missingLevel), 3, 4}));
        QCOMPARE(edgeRule(tree, tree.find("H")), "≥ 2 or no data");
        QCOMPARE(nodeRule(tree, tree.find("L")), "F < 2");
        QCOMPARE(tree.nodeOf(std::array{unknownLevel}), tree.find("H"));
        QCOMPARE(tree.nodeOf(std::array{unassayedLevel}), 0);
    }

    void cutsASignalWhereItTellsMost()
    {
        std::vector<double> fine(31);
        std::iota(fine.begin(), fine.end(), 1);
        const Summarised data = summarisedLevels(
            FeatureLevels::fromCuts("F", true, fine),
            [](int level) { return level > 30 ? 0.9
                                : level > 22  ? 0.5
                                : level > 5   ? 0.2
                                              : 0; }, 1e5);
        QCOMPARE(chooseSignalLevels(data, 4, {}).cuts, (std::vector<double>{5, 22, 30}));
        QCOMPARE(quantileCuts({{0, 900}, {1, 50}, {2, 30}, {8, 20}}, 4), (std::vector<double>{1, 2, 8}));
    }

    void groupsSpliceOffsetsByRhoOrElseByDistance()
    {
        const auto rhoOf = [](int level) {
            const QString& state = spliceStates()[level - 1];
            return state == "donor +5" || state == "acceptor -1" ? 0.9
                : state == "donor +30"                           ? 0.5
                : state.startsWith("acceptor")                   ? 0.2
                                                                 : 0.02;
        };
        const FeatureLevels fine{spliceFeatureName, true, spliceStates()};
        const FeatureLevels levels = chooseSpliceLevels(summarisedLevels(fine, rhoOf, 2e5), {});
        QCOMPARE(levels.nameOf(levels.levelOfState("donor +5")), "core");
        QCOMPARE(levels.members[2], QStringList{"donor +30"});
        QCOMPARE(levels.nameOf(levels.levelOfState("acceptor -44")), "distal");
        QCOMPARE(levels.nameOf(levels.levelOfState("donor +1")), "none");
        QCOMPARE(toJson(chooseSpliceLevels(summarisedLevels(fine, rhoOf, 2e3), {})), toJson(defaultSpliceLevels()));
    }
};

FITCANYON_SUITE(TreeTest)

}

#include "TreeTest.moc"
