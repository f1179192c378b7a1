#include "tests/support/PlantedPeaks.h"

#include "model/analysis/Analyses.h"
#include "model/project/CanyonStudy.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"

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
        const auto scoresByPhyloP = [&](bool published) {
            const Workspace workspace =
                encodeFit({"DNase", "FAIRE", "H3K4me1", "H3K4me2", "H3K27ac", "H3K9ac", "phyloP"}, published, locus);
            const CanyonFit& fit = workspace.canyonFit().pooled;
            std::vector<double> scores;
            for (int phyloP = -8; phyloP < 7 && fit.noScore.isEmpty(); ++phyloP)
                scores.push_back(fit.annotations.back().evidence()(phyloP));
            return scores;
        };
        QVERIFY(!std::ranges::is_sorted(scoresByPhyloP(true)));
        const std::vector<double> scores = scoresByPhyloP(false);
        QVERIFY(!scores.empty() && std::ranges::is_sorted(scores));
        QVERIFY(scores.front() <= 0 && scores.back() > 1);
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
