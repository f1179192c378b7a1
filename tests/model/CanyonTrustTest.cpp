#include "tests/support/PlantedPeaks.h"

#include "model/analysis/Analyses.h"
#include "model/canyon/Em.h"
#include "model/project/CanyonStudy.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"
#include "model/scores/TopCellTypes.h"

namespace fitcanyon::test {

/// When GenoCanyon gives a score, and what it means.
class CanyonTrustTest : public QObject {
    Q_OBJECT

    static constexpr Position bases = 2'000'000;
    Scratch m_scratch;
    Workspace m_encode;

    static CanyonModel tryFit(const Project& project, bool published = false)
    {
        return CanyonStudy(Dataset::load(project, {}), project.canyon, {}, published).tryFit({});
    }

    /// ENCODE's peaks and phyloP at HBB, fitted on the GWAS windows unless `training` names other regions or none.
    Workspace encodeFit(const QStringList& features, bool published = false,
                        const QString& training = sharedData("hg19/gwas-windows.bed.gz"))
    {
        if (!m_encode.data) {
            Project project{m_scratch.path("encode.fitcanyon")};
            setGenome(project, sharedData("hg19/core.chrom.sizes"), {});
            addSheet(project, sharedData("hg19/encode-peaks.tsv"));
            project.inputs.push_back({"phyloP",
                                      {},
                                      sharedData("hg19/conservation/verPhyloP46way.hbb.bedGraph.gz"),
                                      InputKind::Conservation});
            m_encode = opened(project);
        }
        Workspace workspace = m_encode;
        workspace.project.canyon = {.features = features, .training = training};
        workspace.project.canyonFit = std::make_shared<CanyonModel>(
            CanyonStudy(workspace.data, workspace.project.canyon, {}, published).tryFit({}));
        return workspace;
    }

    static double scoreWith(const CanyonFit& fit, const QStringList& present)
    {
        std::vector<float> values(fit.annotations.size());
        std::ranges::transform(fit.annotations, values.begin(),
                               [&](const CanyonAnnotation& one) { return float(present.contains(one.name)); });
        return posteriorOf(fit, values);
    }

private slots:
    void independentPeaksGetNoScoreAndRelatedOnesDo_data()
    {
        QTest::addColumn<Position>("length");
        QTest::addColumn<int>("marks");
        QTest::newRow("narrow") << 300 << 3;
        QTest::newRow("broad") << 5000 << 3;
        QTest::newRow("many") << 2000 << 10;
    }

    void independentPeaksGetNoScoreAndRelatedOnesDo()
    {
        QFETCH(Position, length);
        QFETCH(int, marks);
        const Position genome = 2000 * length;
        for (int seed = 0; seed < 10; ++seed) {
            Random random(seed);
            PlantedProject independent(genome);
            PlantedProject related(genome);
            const Spans elements = randomStretches(random, genome, length, 0.2);
            for (int mark = 0; mark < marks; ++mark) {
                const QString name = "M" + QString::number(mark);
                independent.addPeaks(name, {}, randomStretches(random, genome, length, 0.05 + 0.03 * seed));
                related.addPeaks(name, {}, peaksOn(random, elements, genome, 0.6, 0.05));
            }
            QVERIFY(!tryFit(independent.project).pooled.noScore.isEmpty());
            const CanyonFit fit = tryFit(related.project).pooled;
            QCOMPARE(fit.noScore, "");
            COMPARE_WITHIN(fit.prior, 0.2, 0.07);
        }
    }

    void oneTrackOrOnePairIsNotAClass()
    {
        Random random(1);
        const Spans elements = randomStretches(random, bases, 1000, 0.2);
        PlantedProject copied(bases);
        copied.addPeaks("Whole", {}, elements);
        copied.addPeaks("Part", {}, peaksOn(random, elements, bases, 0.3, 0.05));
        copied.addPeaks("Other part", {}, peaksOn(random, elements, bases, 0.3, 0.05));
        VERIFY_FAILS(CanyonStudy(Dataset::load(copied.project, {}), {}, {}).fit({}), "only copy Whole");

        PlantedProject pair(bases);
        pair.addPeaks("A", {}, peaksOn(random, elements, bases, 0.7, 0.05));
        pair.addPeaks("B", {}, peaksOn(random, elements, bases, 0.7, 0.05));
        pair.addPeaks("Unrelated", {}, randomStretches(random, bases, 1000, 0.2));
        QVERIFY(!tryFit(pair.project).pooled.noScore.isEmpty());
    }

    void repressedChromatinIsNotFunctional()
    {
        Random random(2);
        const Spans silenced = randomStretches(random, bases, 3000, 0.3);
        PlantedProject planted(bases);
        for (const char* mark : {"H3K27me3", "EZH2", "H4K20me1"})
            planted.addPeaks(mark, {}, peaksOn(random, silenced, bases, 0.8, 0.02));
        QVERIFY(tryFit(planted.project).pooled.noScore.contains("repressed"));
        for (const char* name : {"h3k27me3", "H3k09me3", "K562_SUZ12", "LaminB1"})
            QVERIFY2(marksRepression(name), name);
        for (const char* name : {"H3K27ac", "H3K9ac", "H3K79me2", "H3K4me3", "H4K20me1", "seed", "SHP1"})
            QVERIFY2(!marksRepression(name), name);
    }

    void everyCellTypeHasThePooledClass()
    {
        // Marks A to D go together in every cell type, but X to Z are far more common in the last.
        Random random(4);
        PlantedProject planted(bases);
        for (const QString cellType : {"one", "two", "three", "odd"}) {
            const Spans elements = randomStretches(random, bases, 1000, cellType == "odd" ? 0.01 : 0.1);
            const Spans others = randomStretches(random, bases, 1000, cellType == "odd" ? 0.05 : 0.001);
            for (const char* mark : {"A", "B", "C", "D"})
                planted.addPeaks(mark, cellType, peaksOn(random, elements, bases, 0.8, 0.005));
            for (const char* mark : {"X", "Y", "Z"})
                planted.addPeaks(mark, cellType, peaksOn(random, others, bases, 0.8, 0.005));
        }
        saveProject(planted.project);
        const Ran fit = runFitcanyon({"canyon", planted.project.path, "--json"});
        QCOMPARE(fit.status, 0);
        QVERIFY(fit.errors.contains("odd has no score")
                && !fit.json().value("cell_types")["odd"]["scored"].toBool(true));
        const Workspace workspace = opened(loadProject(planted.project.path));
        QCOMPARE(workspace.canyonFit().unscored(), QStringList{"odd"});
        QCOMPARE(workspace.cellTypes(ScoreModel::Canyon).size(), 3);
        VERIFY_FAILS(workspace.scores(ScoreModel::Canyon, "odd", {}), "not that of the pooled fit");
        QVERIFY(analyseCanyonParameters(workspace, {.cellType = "odd"}, {}).table.rows.empty());
        QVERIFY(scoreWith(*workspace.canyonFit().fitFor("one"), {"A", "B"}) > 0.9);
    }

    void manyCellTypesAgreeWithTheirCrowdedPool()
    {
        Random random(18);
        const Spans elements = randomStretches(random, bases, 1000, 0.3);
        PlantedProject planted(bases);
        for (int cellType = 0; cellType < 40; ++cellType) {
            const Spans active = peaksOn(random, elements, bases, 0.2, 0);
            for (const char* mark : {"A", "B", "C", "D", "E"})
                planted.addPeaks(mark, "c" + QString::number(cellType), peaksOn(random, active, bases, 0.55, 0.02));
        }
        const CanyonModel model = tryFit(planted.project);
        QCOMPARE(model.pooled.noScore, "");
        QCOMPARE(model.unscored(), QStringList());
    }

    void aRefusedFitLeavesTheProjectAlone()
    {
        Random random(6);
        PlantedProject planted(bases);
        for (const char* mark : {"A", "B", "C"})
            planted.addPeaks(mark, {}, randomStretches(random, bases, 1000, 0.1));
        saveProject(planted.project);
        const Ran refused = runFitcanyon({"canyon", planted.project.path, "--json"});
        QVERIFY(refused.status != 0 && refused.errors.contains("no better than one class"));
        QVERIFY(refused.json().contains("no_score") && !refused.json().contains("prior"));
        QVERIFY(!loadProject(planted.project.path).canyonFit);
        QCOMPARE(runFitcanyon({"canyon", planted.project.path, "--published"}).status, 0);
        QVERIFY(loadProject(planted.project.path).canyonFit->published);
    }

    void aLoneScoreMustShowTwoClasses()
    {
        Random random(7);
        const auto verdictOn = [&](const std::function<double(Position)>& valueAt) {
            PlantedProject planted(200'000);
            planted.addConservation("Score", 10, valueAt);
            return tryFit(planted.project).pooled.noScore;
        };
        QCOMPARE(verdictOn([&](Position) { return random.chance(0.25) ? random.normal(3, 1) : random.normal(); }), "");
        QVERIFY(verdictOn([&](Position) { return random.normal(); }).contains("only copy"));
        QVERIFY(
            verdictOn([&](Position) { return random.normal(0, random.chance(0.2) ? 3 : 1); }).contains("only copy"));
    }

    void evidenceNeverFallsAndStaysAProbabilityRatio()
    {
        for (const double mean : {-1.0, -0.01, 0.0, 0.3, 2.0}) {
            for (const double deviation : {0.05, 0.7, 0.999, 1.0, 1.001, 1.5, 20.0}) {
                const CanyonAnnotation score{"Score", true, {0, mean}, {1, deviation}, true};
                const Evidence evidence = score.evidence();
                constexpr double step = 0.002;
                // A likelihood ratio averages 1 over the bases that are not functional.
                double average = 0;
                for (int i = -100'000; i < 100'000; ++i) {
                    QVERIFY(evidence((i + 1) * step) >= evidence(i * step));
                    average += step * std::exp(evidence(i * step) + score.logDensity(0, i * step));
                }
                COMPARE_WITHIN(average, 1, 1e-3);
                if (mean > 0 && deviation >= 1)
                    COMPARE_WITHIN(evidence(30), score.logOdds(30), 1e-6);
            }
        }
    }

    void aFloorIsNoOddsRatio()
    {
        constexpr Position genome = 10'000'000;
        Random random(8);
        const Spans elements = randomStretches(random, genome, 1000, 0.2);
        PlantedProject planted(genome);
        for (const char* mark : {"A", "B", "C"})
            planted.addPeaks(mark, {}, peaksOn(random, elements, genome, 0.8, 0.05));
        planted.addPeaks("Nested", {}, peaksOn(random, Spans(elements.begin(), elements.begin() + 1), genome, 1, 0));
        const CanyonFit fit = tryFit(planted.project).pooled;
        QVERIFY(std::isnan(fit.oddsRatio(fit.annotations[3])));
        COMPARE_WITHIN(std::log(fit.oddsRatio(fit.annotations[0])), std::log(0.81 / 0.19 * 19), 0.4);
    }

    void huvecNeverCallsPolycombFunctional()
    {
        REQUIRE_SHARED_DATA();
        const QStringList three{"H3K4me3", "H3K27me3", "H3K36me3"};
        QVERIFY(scoreWith(*encodeFit(three, true, {}).canyonFit().fitFor("HUVEC"), {"H3K27me3"}) > 0.9);
        QVERIFY(!encodeFit(three, false, {}).canyonFit().whyNoScore("HUVEC").isEmpty());
        QVERIFY(!encodeFit(three).canyonFit().whyNoScore("HUVEC").isEmpty());

        const Workspace five = encodeFit(three + QStringList{"H3K4me1", "H3K27ac"});
        QCOMPARE(five.canyonFit().cellTypes.size(), 5);
        for (const CanyonFit& fit : five.canyonFit().cellTypes) {
            QCOMPARE(fit.noScore, "");
            QVERIFY(scoreWith(fit, {"H3K27me3"}) < 0.01 && scoreWith(fit, {"H3K4me3", "H3K27ac"}) > 0.9);
        }
    }

    void broadDomainsWithPolycombAreNotFunctional()
    {
        REQUIRE_SHARED_DATA();
        // The best fit calls 52% functional, of which 68% has H3K27me3.
        const QStringList marks{"DNase", "H3K27me3", "MYC", "RAD21", "MAX", "CEBPB", "H3K4me1", "H4K20me1"};
        QVERIFY(encodeFit(marks, false, {}).canyonFit().pooled.noScore.contains("repressed"));
    }

    void severalStartsFindTheHighestSummit()
    {
        REQUIRE_SHARED_DATA();
        const QStringList marks{"H3K27me3", "H3K36me3", "H4K20me1", "DNase", "CTCF"};
        const double gain = encodeFit(marks).canyonFit().fitFor("GM12878")->logLikelihood()
            - encodeFit(marks, true).canyonFit().fitFor("GM12878")->logLikelihood();
        COMPARE_WITHIN(gain, 64'926, 2);
    }

    void fastEvolvingBasesAtHbbGainNothing()
    {
        REQUIRE_SHARED_DATA();
        const QString locus = m_scratch.write("hbb.bed", "chr11\t5167198\t5327798\n");
        const QStringList features{"DNase", "FAIRE", "H3K4me1", "H3K4me2", "H3K27ac", "H3K9ac", "phyloP"};
        const auto scoresByPhyloP = [](const CanyonFit& fit) {
            std::vector<double> scores;
            for (int phyloP = -8; phyloP < 7 && fit.noScore.isEmpty() && !fit.annotations.empty(); ++phyloP)
                scores.push_back(fit.annotations.back().evidence()(phyloP));
            return scores;
        };
        QVERIFY(!std::ranges::is_sorted(scoresByPhyloP(encodeFit(features, true, locus).canyonFit().pooled)));

        // In the peaks' classes phyloP is no higher at functional bases, only wider, so it does not count.
        const Workspace workspace = encodeFit(features, false, locus);
        QCOMPARE(scoresByPhyloP(workspace.canyonFit().pooled), std::vector<double>(15, 0));

        const TrainingSet set = CanyonStudy(workspace.data, workspace.project.canyon, {}).pooledSet({});
        const std::vector<double> joint = scoresByPhyloP(fitMixture(set, {}, {}).value_or(CanyonFit()));
        QVERIFY(!joint.empty() && std::ranges::is_sorted(joint));
        QVERIFY(joint.front() <= 0 && joint.back() > 1);
    }

    void conservationAtOneLocusIsMeasuredThereOrNotAtAll()
    {
        REQUIRE_SHARED_DATA();
        const QStringList features{"DNase", "H3K4me1", "H3K27ac", "phyloP"};
        const CanyonModel model = encodeFit(features, false, {}).canyonFit();
        QVERIFY(model.pooled.classesFromPeaks && model.unscored().isEmpty());
        for (const double deviation : model.pooled.annotations.back().deviation)
            COMPARE_WITHIN(deviation, 0.85, 0.2);

        // These regions have 300 bases of it.
        const QString training = m_scratch.write("few.bed", "chr11\t0\t5167498\n");
        const CanyonFit fit = encodeFit(features, false, training).canyonFit().pooled;
        QCOMPARE(fit.noScore, "");
        QCOMPARE(fit.annotations.back().evidence()(5), 0);
    }

    void aScoreOfOddShapeDoesNotTakeOverTheClasses()
    {
        Random random(9);
        const Spans elements = randomStretches(random, bases, 1000, 0.2);
        PlantedProject planted(bases);
        for (const char* mark : {"A", "B", "C"})
            planted.addPeaks(mark, {}, peaksOn(random, elements, bases, 0.6, 0.05));
        planted.addConservation("Score", 20, [&](Position) { return random.chance(0.7) ? 0 : 0.5 + random.uniform(); });
        const CanyonFit fit = tryFit(planted.project).pooled;
        QVERIFY(fit.noScore.isEmpty() && fit.classesFromPeaks);
        COMPARE_WITHIN(fit.prior, 0.2, 0.04);
        COMPARE_WITHIN(fit.annotations.back().evidence()(1), 0, 0.1);
    }

    void longTailsOfAnUnrelatedScoreMakeNothingFunctional()
    {
        Random random(10);
        const Spans elements = randomStretches(random, bases, 500, 0.1);
        PlantedProject planted(bases);
        for (const char* mark : {"A", "B", "C"})
            planted.addPeaks(mark, {}, peaksOn(random, elements, bases, 0.7, 0.01));
        planted.addConservation("Score", 20, [&](Position) { return random.normal(0, random.chance(0.03) ? 4 : 1); });
        const CanyonFit fit = tryFit(planted.project).pooled;
        QCOMPARE(fit.noScore, "");
        COMPARE_WITHIN(fit.prior, 0.1, 0.02);
        QVERIFY(posteriorOf(fit, std::vector<float>{0, 0, 0, 12}) < 0.02);
    }

    void aStrongScoreIsMeasuredInThePeaksClasses()
    {
        Random random(11);
        Spans elements;
        std::vector<double> means(bases / 1000);
        for (Position start = 0; start < bases; start += 1000) {
            if (random.chance(0.2)) {
                elements.push_back({start, start + 1000});
                means[start / 1000] = 6;
            }
        }
        PlantedProject planted(bases);
        for (const char* mark : {"A", "B", "C"})
            planted.addPeaks(mark, {}, peaksOn(random, elements, bases, 0.6, 0.02));
        planted.addConservation("Score", 20, [&](Position at) { return random.normal(means[at / 1000], 1); });
        const CanyonFit fit = tryFit(planted.project).pooled;
        QVERIFY(fit.noScore.isEmpty() && fit.classesFromPeaks);
        COMPARE_WITHIN(fit.annotations.back().mean[0], 0, 0.2);
        COMPARE_WITHIN(fit.annotations.back().mean[1], 6, 0.3);
    }

    void twoScoresThatAgreeAreNotTwoClasses()
    {
        Random random(12);
        std::vector<double> values(20'000);
        std::ranges::generate(values, [&] { return random.normal(0, random.chance(0.15) ? 3 : 1); });
        PlantedProject planted(200'000);
        planted.addConservation("One", 10, [&](Position at) { return values[at / 10]; });
        planted.addConservation("Two", 10, [&](Position at) { return values[at / 10] + random.normal(0, 0.5); });
        QVERIFY(!tryFit(planted.project).pooled.noScore.isEmpty());
    }

    void scoresOfOneLocusAreNotSaidToDisagree()
    {
        REQUIRE_SHARED_DATA();
        Project project{m_scratch.path("hbb.fitcanyon")};
        setGenome(project, "hg19", {});
        for (const QString name : {"PhyloP", "PhastCons"}) {
            project.inputs.push_back({name,
                                      {},
                                      sharedData("hg19/conservation/ver" + name + "46way.hbb.bedGraph.gz"),
                                      InputKind::Conservation});
        }
        QVERIFY(tryFit(project).pooled.noScore.contains("train on the regions where they are known"));
    }

    void aSharedDensityIsNoClassButBroadDomainsAre_data()
    {
        QTest::addColumn<Position>("genome");
        QTest::newRow("small") << 40'000'000;
        QTest::newRow("sparsely sampled") << 1'000'000'000;
    }

    void aSharedDensityIsNoClassButBroadDomainsAre()
    {
        QFETCH(Position, genome);
        Random random(14);
        const Spans blocks = randomStretches(random, genome, 100'000, 0.5);
        PlantedProject independent(genome);
        PlantedProject broad(genome);
        for (const char* mark : {"A", "B", "C"}) {
            Spans peaks;
            Spans domains;
            for (const Span& block : blocks) {
                for (const Span& peak : randomStretches(random, block.length(), 2000, 0.2))
                    peaks.push_back({block.start + peak.start, block.start + peak.end});
                if (random.chance(0.7))
                    domains.push_back({block.start + random.between(0, 10'000), block.end - random.between(0, 10'000)});
            }
            independent.addPeaks(mark, {}, peaks);
            broad.addPeaks(mark, {}, domains);
        }
        QVERIFY(!tryFit(independent.project).pooled.noScore.isEmpty());
        QCOMPARE(tryFit(broad.project).pooled.noScore, "");
    }

    void aTrackThatOthersConfirmIsNoCopy()
    {
        Random random(15);
        const Spans elements = randomStretches(random, bases, 1000, 0.1);
        PlantedProject planted(bases);
        planted.addPeaks("Whole", {}, elements);
        for (const char* mark : {"A", "B", "C"})
            planted.addPeaks(mark, {}, peaksOn(random, elements, bases, 0.55, 0.01));
        QCOMPARE(tryFit(planted.project).pooled.noScore, "");

        PlantedProject twice(bases);
        twice.addPeaks("Whole", {}, elements);
        twice.addPeaks("Again", {}, elements);
        twice.addPeaks("Part", {}, peaksOn(random, elements, bases, 0.3, 0.05));
        QVERIFY(tryFit(twice.project).pooled.noScore.contains("only copy"));
    }

    void aClassWithoutTheKnownMarksOfActivityIsNotFunctional()
    {
        Random random(16);
        const Spans methylated = randomStretches(random, bases, 1000, 0.3);
        PlantedProject planted(bases);
        for (const char* mark : {"MeDIP", "MBD2", "MeCP2"})
            planted.addPeaks(mark, {}, peaksOn(random, methylated, bases, 0.8, 0.01));
        planted.addPeaks("DNase", {}, randomStretches(random, bases, 500, 0.05));
        QVERIFY(tryFit(planted.project).pooled.noScore.contains("not enriched"));
    }

    void theOnlyCellTypeWithDataIsNotOnTop()
    {
        Random random(17);
        constexpr Position genome = 20'000'000;
        const Spans elements = randomStretches(random, genome, 1000, 0.03);
        PlantedProject planted(genome, genome / 2);
        for (const char* mark : {"A", "B", "C"}) {
            planted.addPeaks(mark, "whole", peaksOn(random, elements, genome, 0.9, 0.002));
            Spans half = peaksOn(random, elements, genome, 0.9, 0.002);
            std::erase_if(half, [](const Span& peak) { return peak.end > genome / 2; });
            planted.addPeaks(mark, "half", half);
        }
        Workspace workspace = opened(planted.project);
        workspace.project.canyonFit = std::make_shared<CanyonModel>(tryFit(planted.project));
        Regions places;
        for (const Span& element : elements) {
            if (element.start > genome / 2)
                places.push_back({1, element.start - genome / 2, element.end - genome / 2});
        }
        std::atomic<size_t> withoutTop = 0;
        CellTypeJudge(workspace, ScoreModel::Canyon).judge(places, {}, [&](size_t, const Standing& standing) {
            withoutTop += size_t(standing.hasData() && standing.top.empty());
        });
        QCOMPARE(withoutTop.load(), places.size());
    }

    void allMarksScoreEveryCellTypeOutsideGaps()
    {
        REQUIRE_SHARED_DATA();
        const Workspace& human = fittedHuman();
        QCOMPARE(human.canyonFit().cellTypes.size(), 6);
        QCOMPARE(human.canyonFit().unscored(), QStringList());
        const auto basesScored = [&](const QString& locus) {
            return distributionOf(human.scores(ScoreModel::Canyon, {}, {}), {human.data->findLocus(locus)}, {}).bases();
        };
        QCOMPARE(basesScored("chr22:1-16,000,000"), 0);
        QCOMPARE(basesScored("chr22:17,000,001-50,000,000"), 33e6);
    }
};

FITCANYON_SUITE(CanyonTrustTest)

}

#include "CanyonTrustTest.moc"
