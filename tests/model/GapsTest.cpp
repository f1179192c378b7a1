#include "tests/support/PlantedPeaks.h"

#include "model/analysis/Analyses.h"
#include "model/project/CanyonStudy.h"
#include "model/scores/TopCellTypes.h"

namespace fitcanyon::test {

class GapsTest : public QObject {
    Q_OBJECT

    /// Three marks on elements that cover 16% of all that is outside the gap.
    static void plant(PlantedProject& planted, Position bases, Span gap = {})
    {
        Random random(3);
        const Spans elements = randomStretches(random, bases, 1000, 0.16);
        for (const char* mark : {"A", "B", "C"}) {
            Spans peaks = peaksOn(random, elements, bases, 0.7, 0.02);
            std::erase_if(peaks, [&](const Span& peak) { return peak.end > gap.start && peak.start < gap.end; });
            planted.addPeaks(mark, "cell", peaks);
        }
    }

    static Workspace fitted(const Project& project, bool published = false)
    {
        Workspace workspace = opened(project);
        workspace.project.canyonFit =
            std::make_shared<CanyonModel>(CanyonStudy(workspace.data, {}, {}, published).fit({}));
        return workspace;
    }

    static double basesScored(const Workspace& workspace, const Region& region)
    {
        return distributionOf(workspace.scores(ScoreModel::Canyon, {}, {}), {region}, {}).bases();
    }

    static double shareOf(const Workspace& workspace)
    {
        return analyseFunctionalShare(workspace, {}, {}).figures["functional_share"].toDouble();
    }

private slots:
    void aGapIsFoundWithoutTheSequence()
    {
        PlantedProject planted(6'000'000);
        plant(planted, 6'000'000, {1'000'000, 3'000'000});
        const Workspace workspace = fitted(planted.project);
        QCOMPARE(basesScored(workspace, {0, 1'000'000, 3'000'000}), 0);
        COMPARE_WITHIN(basesScored(workspace, {0, 0, 6'000'000}), 4e6, 30'000);
        COMPARE_WITHIN(workspace.canyonFit().pooled.prior, 0.16, 0.015);
        COMPARE_WITHIN(shareOf(workspace), 0.16, 0.035);

        const Workspace published = fitted(planted.project, true);
        QCOMPARE(basesScored(published, {0, 0, 6'000'000}), 6e6);
        QVERIFY(published.canyonFit().pooled.prior < 0.125);
        QVERIFY(!workspace.isStale(ScoreModel::Canyon, {}) && !published.isStale(ScoreModel::Canyon, {}));
    }

    void peaksOfOneLocusStillGiveATopCellType()
    {
        constexpr Position locus = 1'000'000;
        PlantedProject planted(250 * locus);
        Random random(5);
        const Span onlyInOne{locus, locus + 1000};
        for (const QString cellType : {"one", "two"}) {
            const Spans elements = randomStretches(random, locus, 300, 0.04);
            for (const char* mark : {"A", "B", "C"}) {
                Spans peaks = peaksOn(random, elements, locus, 0.7, 0.02);
                if (cellType == "one")
                    peaks.push_back(onlyInOne);
                planted.addPeaks(mark, cellType, peaks);
            }
        }
        CellTypeJudge judge(fitted(planted.project), ScoreModel::Canyon);
        QString verdict;
        judge.judge(Regions{{0, onlyInOne.start, onlyInOne.end}}, {},
                    [&](size_t, const Standing& standing) { verdict = TopCellType(standing).verdict(judge.names()); });
        QCOMPARE(verdict, "one");
    }

    void theSequenceGivesGapsToTheBase()
    {
        PlantedProject planted(2'000'000);
        plant(planted, 2'000'000, {500'000, 530'000});
        QByteArray bases(2'000'000, 'a');
        bases.replace(500'000, 30'000, QByteArray(30'000, 'n'));
        bases.replace(1'048'500, 100, QByteArray(100, 'N'));
        bases[7] = 'N';
        planted.project.sequences = {planted.scratch.write("g.fa", ">s0\n" + bases + '\n')};
        const Workspace workspace = fitted(planted.project);
        QCOMPARE(workspace.canyonFit().pooled.sites, 2e6 - 30'100);
        QCOMPARE(basesScored(workspace, {0, 0, 2'000'000}), 2e6 - 30'100);
        QCOMPARE(basesScored(workspace, {0, 499'999, 530'001}), 2);
    }

    void maskedRepeatsAreNotGaps()
    {
        PlantedProject planted(2'000'000);
        plant(planted, 2'000'000, {500'000, 530'000});
        QByteArray bases = (QByteArray(600, 'A') + QByteArray(400, 'N')).repeated(2000);
        bases.replace(499'600, 30'400, QByteArray(30'400, 'N'));
        planted.project.sequences = {planted.scratch.write("g.fa", ">s0\n" + bases + '\n')};
        QCOMPARE(fitted(planted.project).canyonFit().pooled.sites, 2e6 - 30'400);
    }

    void cuttingIntoScaffoldsChangesNothing_data()
    {
        QTest::addColumn<Position>("perScaffold");
        QTest::addColumn<Position>("gapEnd");
        QTest::newRow("1 kb") << 1000 << 0;
        QTest::newRow("10 kb") << 10'000 << 0;
        QTest::newRow("1 kb, with a gap") << 1000 << 1'000'000;
    }

    void cuttingIntoScaffoldsChangesNothing()
    {
        QFETCH(Position, perScaffold);
        QFETCH(Position, gapEnd);
        PlantedProject whole(4'000'000);
        PlantedProject cut(4'000'000, perScaffold);
        plant(whole, 4'000'000, {0, gapEnd});
        plant(cut, 4'000'000, {0, gapEnd});
        const Workspace ofWhole = fitted(whole.project);
        const Workspace ofCut = fitted(cut.project);
        COMPARE_WITHIN(ofWhole.canyonFit().pooled.prior, 0.16, 0.015);
        COMPARE_WITHIN(ofCut.canyonFit().pooled.sites, ofWhole.canyonFit().pooled.sites, perScaffold);
        COMPARE_WITHIN(ofCut.canyonFit().pooled.prior, ofWhole.canyonFit().pooled.prior, 1e-4);
        COMPARE_WITHIN(shareOf(ofCut), shareOf(ofWhole), 1e-4);
    }

    void fiftyThousandScaffoldsGiveTheSameSample()
    {
        PlantedProject whole(50'000'000);
        PlantedProject cut(50'000'000, 1000);
        plant(whole, 50'000'000);
        plant(cut, 50'000'000);
        const CanyonFit ofWhole = fitted(whole.project).canyonFit().pooled;
        const CanyonFit ofCut = fitted(cut.project).canyonFit().pooled;
        QCOMPARE(ofCut.sites, 12.8e6);
        COMPARE_WITHIN(ofWhole.prior, 0.16, 0.01);
        COMPARE_WITHIN(ofCut.prior, ofWhole.prior, 1e-6);
    }

    void whatNoFileReachesHasNoData()
    {
        // Only s0 has peaks, and a second cell type's file covers s1 too.
        PlantedProject planted(12'000'000, 4'000'000);
        plant(planted, 4'000'000);
        Random random(1);
        planted.addPeaks("A", "other", randomStretches(random, 8'000'000, 1000, 0.1));
        const auto data = Dataset::load(planted.project, {});
        const auto hasDataOn = [&](const char* feature, const char* cellType, int chromosome) {
            const ValueRuns runs =
                data->requireFeature(feature).read(data->cellTypeIndex(cellType), {chromosome, 0, 1});
            return !std::isnan(runs.front().value);
        };
        QVERIFY(hasDataOn("A", "cell", 0) && hasDataOn("A", "other", 1));
        QVERIFY(!hasDataOn("A", "cell", 1) && !hasDataOn("B", "cell", 1) && !hasDataOn("A", "other", 2));
    }

    void builtInAssembliesKnowTheirGaps()
    {
        // Too few peaks for a gap to show.
        const Scratch scratch;
        Project project{scratch.path("p.fitcanyon"), false, {{"22", 51'304'566}}};
        project.inputs = {{"DNase", {}, scratch.write("a.bed", "chr22\t20000000\t20000500\n"), InputKind::Presence}};
        QCOMPARE(describeRuns({}, Dataset::load(project, {})->features[0].read(0, {0, 0, 17'000'000})),
                 "0-16050000:nan 16050000-17000000:0");
    }
};

FITCANYON_SUITE(GapsTest)

}

#include "GapsTest.moc"
