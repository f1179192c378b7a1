#include "tests/support/Driver.h"

#include "model/project/ProjectFile.h"
#include "views/figures/FigureWidget.h"
#include "views/locus/LocusPage.h"
#include "views/tree/TreeView.h"

#include <QComboBox>
#include <QMessageBox>
#include <QStatusBar>

namespace fitcanyon::test {

class WindowTest : public QObject {
    Q_OBJECT

    static Project unfitted()
    {
        Project project = fittedSimulation().project;
        project.treeFit.reset();
        project.canyonFit.reset();
        return project;
    }

    static void answerWith(QMessageBox::StandardButton button)
    {
        whenDialogOpens(
            [=](QWidget& box) { QTest::mouseClick(dynamic_cast<QMessageBox&>(box).button(button), Qt::LeftButton); });
    }

private slots:
    void oneClickFitsTheExampleAndLabelsIt()
    {
        Driver user;
        user.click("example");
        user.settle();
        const Workspace& workspace = user.document().workspace();
        QVERIFY(workspace.has(ScoreModel::FitCons) && workspace.has(ScoreModel::Canyon));
        QVERIFY(workspace.tree().nodes.size() > 8);
        QVERIFY(user.window.windowTitle().contains("simulated"));
        QVERIFY(user.find("banner").isVisible());
        QVERIFY(!user.window.isWindowModified());
    }

    void runsCancelsAndRunsAgain()
    {
        Driver user(unfitted());
        user.openTab(ProjectView::TreeTab);
        int growths = 0;
        // The button is found by its place, since it shows only once a job has run for a moment.
        QWidget* cancel = user.window.statusBar()->findChildren<QWidget*>("cancel").last();
        connect(
            &user.document(), &Document::treeGrowing, this, [&] { QTest::mouseClick(cancel, Qt::LeftButton); },
            Qt::SingleShotConnection);
        connect(&user.document(), &Document::treeGrowing, this, [&] { ++growths; });
        user.click("fitFitCons2");
        user.settle();
        QCOMPARE(growths, 1);
        QVERIFY(!user.document().project().treeFit);

        user.click("fitFitCons2");
        user.settle();
        QVERIFY(growths > 1);
        QCOMPARE(user.document().workspace().tree().totalBits(), fittedSimulation().tree().totalBits());

        user.openTab(ProjectView::CanyonTab);
        int rounds = 0;
        connect(&user.document(), &Document::emRound, this, [&] { ++rounds; });
        user.click("fitGenoCanyon");
        user.settle();
        QVERIFY(rounds > 0 && user.document().project().canyonFit);
    }

    void closesWhileRunning()
    {
        Driver user(unfitted());
        user.openTab(ProjectView::TreeTab);
        user.click("fitFitCons2");
        QVERIFY(user.document().isFitting(ScoreModel::FitCons));
        QVERIFY(user.window.close());
        Job::waitForAll();
        QTest::qWait(20);
        QVERIFY(!loadProject(user.scratch.path("copy.fitcanyon")).treeFit);
    }

    void asksBeforeLosingWork()
    {
        Driver user(fittedSimulation().project);
        user.openTab(ProjectView::TreeTab);
        QTest::keyClick(&user.find("thresholdSlider"), Qt::Key_PageUp);
        const double minBits = user.document().project().tree.minBits;
        QVERIFY(minBits != fittedSimulation().project.tree.minBits);
        answerWith(QMessageBox::Cancel);
        QVERIFY(!user.window.close());
        answerWith(QMessageBox::Save);
        QVERIFY(user.window.close());
        QCOMPARE(loadProject(user.scratch.path("copy.fitcanyon")).tree.minBits, minBits);
    }

    void showsEveryThresholdThatACommandCanSet()
    {
        Driver user(fittedSimulation().project);
        user.openTab(ProjectView::TreeTab);
        for (const double bits : {12.5, 1e9}) {
            user.document().edit("Set", [&](Project& project) { project.tree.minBits = bits; });
            user.settle();
            QCOMPARE(user.find("threshold").property("value").toDouble(), bits);
        }
    }

    void exploresTheTree()
    {
        Driver user(fittedSimulation().project);
        user.openTab(ProjectView::TreeTab);
        auto& view = user.find<TreeView>("tree");
        const Tree tree = user.document().workspace().tree();
        const QString child = tree.nodes[1].path;
        const QString root = tree.nodes[0].path;

        QTest::mouseClick(&view, Qt::LeftButton, {}, view.boxOf(child).center().toPoint());
        QCOMPARE(user.document().link().nodePath, std::optional(child));
        const QRectF before = view.boxOf(root);
        drag(view, {3, 3}, {43, 23});
        COMPARE_WITHIN(view.boxOf(root).x() - before.x(), 40, 1e-6);
        const double zoom = view.zoom();
        turnWheel(view, view.boxOf(root).center(), 1);
        QVERIFY(view.zoom() > zoom);
        QTest::mouseDClick(&view, Qt::LeftButton, {}, view.boxOf(root).center().toPoint());
        QVERIFY(view.boxOf(child).isEmpty());

        QTest::keyClick(&user.find("thresholdSlider"), Qt::Key_End);
        QVERIFY(user.document().workspace().tree().nodes.size() < tree.nodes.size());
        QVERIFY(!user.document().isStale(ScoreModel::FitCons));
        QTest::keyClick(&user.window, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.document().workspace().tree().nodes.size(), tree.nodes.size());
    }

    void steersTheTreeAndUndoesIt()
    {
        Driver user(fittedSimulation().project);
        user.openTab(ProjectView::TreeTab);
        const auto firstSplit = [&] {
            return user.document().workspace().featureNames()[user.document().workspace().tree().nodes[0].feature];
        };
        const QString usual = firstSplit();
        user.document().steer("Leave one out", [&](TreeSettings& settings) { settings.without = {usual}; });
        user.settle();
        QVERIFY(firstSplit() != usual);
        QVERIFY(user.find("previousTree").isVisible());
        QTest::keyClick(&user.window, Qt::Key_Z, Qt::ControlModifier);
        user.settle();
        QCOMPARE(firstSplit(), usual);
    }

    void choosesARunnerUpSplit()
    {
        Driver user(fittedSimulation().project);
        user.openTab(ProjectView::TreeTab);
        auto& view = user.find<TreeView>("tree");
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.boxOf({}).center().toPoint());
        user.settle();
        const int last = user.document().workspace().tree().nodes[0].candidates.back().feature;
        QTest::keyClick(&user.find<QComboBox>("splits"), Qt::Key_End);
        user.settle();
        QCOMPARE(user.document().workspace().tree().nodes[0].feature, last);
    }

    void aBarOrACellLightsItsFeaturesInTheTree()
    {
        Driver user(fittedSimulation().project);
        user.openTab(ProjectView::TreeTab);
        for (const auto& [name, features] : {std::pair("information", 1), std::pair("synergy", 2)}) {
            user.document().setLink({});
            const QImage before = user.find<TreeView>("tree").grab().toImage();
            auto& plot = user.find<FigureWidget>(name);
            plot.grab();
            // Up the diagonal from the lower left, where both plots have something.
            for (int step = 0; step < 50 && user.document().link().features.size() != features; ++step)
                QTest::mouseClick(&plot, Qt::LeftButton, {},
                                  {plot.width() * step / 50, plot.height() * (49 - step) / 50});
            QCOMPARE(user.document().link().features.size(), features);
            QVERIFY(user.find<TreeView>("tree").grab().toImage() != before);
        }
    }

    void marksAFitStaleWhenItsSettingsChange()
    {
        Driver user(fittedSimulation().project);
        QVERIFY(!user.document().isStale(ScoreModel::FitCons));
        user.document().edit("Change the prior", [](Project& project) { project.tree.priorSites = 10; });
        waitUntil([&] { return user.document().isStale(ScoreModel::FitCons); });
        QVERIFY(!user.document().isStale(ScoreModel::Canyon));
    }

    void goesFromDroppedPeaksToScoresAtHbb()
    {
        REQUIRE_SHARED_DATA();
        Driver user;
        user.drop({sharedData("hg19/peaks"), sharedData("hg19/refseq.bed.gz"), sharedData("hg19/core.chrom.sizes")});
        user.settle();
        QVERIFY2(user.document().data(), qPrintable(user.document().readingProblem()));
        user.openTab(ProjectView::CanyonTab);
        user.click("fitGenoCanyon");
        user.settle();
        user.openTab(ProjectView::LocusTab);
        const auto meanAt = [&](const QString& locus) {
            user.typeLocus(locus);
            Statistics all;
            for (const Statistics& bin :
                 user.window.projectView()->locusPage().session().scene().loaded.at("GenoCanyon:")->bins.row(0))
                all.add(bin);
            return all.mean();
        };
        QVERIFY(meanAt("hbb") >= 0);
        QVERIFY(meanAt("chr11:5,301,800-5,302,200") > 0.9); // HS2 of the locus control region
        QVERIFY(meanAt("chr11:5,100,000-5,110,000") < 0.2);
    }
};

FITCANYON_SUITE(WindowTest)

}

#include "WindowTest.moc"
