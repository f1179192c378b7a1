#include "tests/support/Driver.h"
#include "tests/support/Mirror.h"

#include "model/project/Catalogue.h"
#include "model/project/ProjectFile.h"
#include "model/remote/DownloadCache.h"
#include "views/locus/LocusPage.h"

#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QRadioButton>
#include <QTableWidget>

namespace fitcanyon::test {

class PublicDataTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Mirror> m_mirror;

    static const Bins& binsOf(Driver& user, const QString& track)
    {
        return user.window.projectView()->locusPage().session().scene().loaded.at(track)->bins;
    }

    static void chooseRecipe(Driver& user, const QString& name)
    {
        user.click("public");
        QTest::mouseClick(&user.find<QRadioButton>(name), Qt::LeftButton, {}, {8, 8});
    }

    static void tickOnly(Driver& user, const QStringList& searches)
    {
        user.clickButton("None");
        for (const QString& search : searches) {
            user.find<QLineEdit>("cellTypeFilter").clear();
            QTest::keyClicks(&user.find("cellTypeFilter"), search);
            user.clickButton("All");
        }
        QTest::qWait(1);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_SHARED_DATA();
        REQUIRE_PROGRAM("bedops-starch");
        REQUIRE_PROGRAM("bzip2");
        m_mirror = std::make_unique<Mirror>();
        mirrorPublicData(*m_mirror);
    }

    void init()
    {
        for (const CachedDownload& one : cachedDownloads())
            removeDownload(one.path);
        m_mirror->mend();
        m_mirror->takeRequests();
    }

    void showsThePublishedScoresAtHbb()
    {
        Driver user;
        chooseRecipe(user, "scores");
        tickOnly(user, {"e116", "huvec"});
        const QLabel& size = user.find<QLabel>("downloadSize");
        QVERIFY2(size.text().contains("E116, E122") && size.text().contains("MB to download"), qPrintable(size.text()));
        QVERIFY(m_mirror->takeRequests().empty());
        user.clickButton("Ask the servers");
        QTRY_VERIFY(size.text().contains("Every address answers"));

        user.click("go");
        user.settle();
        QCOMPARE(user.window.projectView()->currentTab(), ProjectView::LocusTab);
        QCOMPARE(binsOf(user, "files:*").rows(), 2U);
        QCOMPARE(binsOf(user, "files:*").at(1, 5'300'000)->mean(), 0.75F);
        QVERIFY(binsOf(user, "file:FitCons2 integrated").at(0, 5'250'000)->highest <= 0.25F);
        user.window.projectView()->locusPage().session().select(Region{10, 5'300'000, 5'301'000});
        const QAbstractItemModel* means = user.find("rangeMeans").findChild<QTableView*>()->model();
        QTRY_COMPARE(means->rowCount(), 2);
        QCOMPARE(means->index(1, 1).data().toDouble(), 0.75);
        user.typeLocus("HBB");
        const auto& variants =
            user.window.projectView()->locusPage().session().scene().loaded.at("file:ClinVar")->items;
        QVERIFY(!variants.empty()
                && std::ranges::none_of(variants, [](const auto& item) { return std::isnan(item.second); }));
        QCOMPARE(loadProject(user.document().project().path).overlays.size(), 5U);
    }

    void fitsGenoCanyonWithConservationReadRemotely()
    {
        Driver user;
        chooseRecipe(user, "canyon");
        user.click("go");
        user.settle();
        QCOMPARE(user.document().workspace().canyonFit().pooled.annotations.size(), 22U);
        user.typeLocus("ZRS");
        QVERIFY(binsOf(user, "GenoCanyon:").at(0, 156'584'000)->bases > 0);
        QCOMPARE(binsOf(user, "feature:GERP").at(0, 156'584'000)->mean(), 0.75F);
        m_mirror->takeRequests();
        user.typeLocus("chr7");
        QVERIFY(user.window.projectView()
                    ->locusPage()
                    .session()
                    .scene()
                    .loaded.at("GenoCanyon:")
                    ->problem.startsWith("Zoom in"));
        QVERIFY(m_mirror->takeRequests().size() < 20);

        const QString project = user.document().project().path;
        const auto scores = [&](const QStringList& more) {
            return runFitcanyon(QStringList{"scores", project, "--model", "canyon"} + more);
        };
        const QByteArray remotely = scores({"--locus", "ZRS"}).output;
        QVERIFY(remotely.count('\n') > 0);
        QVERIFY(scores({}).errors.contains("--whole"));
        QCOMPARE(runFitcanyon({"download", project, "--whole"}).status, 0);
        const Ran locally = scores({"--locus", "ZRS"});
        QCOMPARE(locally.output, remotely);
        QCOMPARE(locally.errors, "");
        QCOMPARE(scores({"--locus", "chr7:150Mb-159Mb"}).status, 0);
    }

    void refitsOnThePapersSummaries()
    {
        Driver user;
        chooseRecipe(user, "states");
        tickOnly(user, {"E034", "E035", "E116"});
        user.click("go");
        user.settle();
        const Tree tree = user.document().workspace().tree();
        QCOMPARE(tree.features[tree.nodes[0].feature].name, "CDS");
        COMPARE_WITHIN(tree.nodes[0].fit.rho, 0.034, 0.002);
        QVERIFY(!user.window.isWindowModified());
    }

    void refitsWithSignalsAndSequence()
    {
        Driver user;
        chooseRecipe(user, "signals");
        tickOnly(user, {"E034", "E116"});
        user.click("go");
        user.settle();
        QStringList features = user.document().workspace().featureNames();
        features.sort();
        QCOMPARE(features, (QStringList{"CDS", "ChromHMM", "DNase", "G+C", "RNA-seq", "Splice"}));
        const Tree tree = user.document().workspace().tree();
        QCOMPARE(tree.features.size(), 6U);
        QCOMPARE(tree.features[tree.nodes[0].feature].name, "CDS");
    }

    void fitsThePapersSummariesToOwnFiles()
    {
        Driver user;
        chooseRecipe(user, "own");
        user.click("go");
        user.settle();
        QCOMPARE(user.window.projectView()->currentTab(), ProjectView::DataTab);
        user.drop({sharedData("hg19/peaks/K562/K562.H3K36me3.broadPeak.gz")});
        user.settle();
        user.click("fitFitCons2");
        user.settle();
        const Tree tree = user.document().workspace().tree();
        QVERIFY(std::ranges::any_of(tree.nodes, [&](const TreeNode& node) {
            return !node.isLeaf() && tree.features[node.feature].name == "H3K36me3";
        }));
    }

    void readsTheChosenCellTypesOfThePapersDatabase()
    {
        const Scratch scratch;
        const QString path = scratch.path("paper.fitcanyon");
        const Ran ran = runFitcanyon({"public", path, "--recipe", "paper", "--cell-types", "E002,e005"});
        QVERIFY2(ran.status == 0, qPrintable(ran.errors));
        const Workspace workspace = opened(loadProject(path));
        QCOMPARE(workspace.data->namesOf({0, 1, 2}), (QStringList{"E002", "E005"}));
        QCOMPARE(workspace.data->features.size(), 9U);
        QCOMPARE(std::ranges::find(publicRecipes(), "paper", &Recipe::name)->cellTypes().size(), 115U);
    }

    void aDeadAddressOffersALocalCopy()
    {
        m_mirror->inject("refGene", Mirror::NotFound);
        m_mirror->inject("clinvar", Mirror::WebPage);
        Driver user;
        chooseRecipe(user, "scores");
        user.click("go");
        const QLabel& details = user.find<QLabel>("downloadDetails");
        QTRY_VERIFY(details.text().contains("refGene.txt.gz: the server answers \"404"));
        QVERIFY(details.text().contains("clinvar.vcf.gz: the server sends a web page"));

        const QString copy = user.scratch.path("refGene.txt.gz");
        QVERIFY(QFile::copy(sharedData("hg19/refFlat.txt.gz"), copy));
        whenDialogOpens([&](QWidget& dialog) {
            auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
            name->setText(copy);
            QTest::keyClick(name, Qt::Key_Return);
        });
        user.clickButton("Use local copies");
        QTRY_VERIFY(details.text().contains("clinvar") && !details.text().contains("refGene"));
        user.clickButton("Go on without");
        user.settle();
        QCOMPARE(user.document().project().genes, QStringList{copy});
        QVERIFY(user.document().data()->genes->find("HBB"));
    }

    void aClearedDownloadComesBackOnRequest()
    {
        Driver user;
        chooseRecipe(user, "scores");
        user.click("go");
        user.settle();
        user.chooseMenuItem("Down&loads…");
        QTRY_COMPARE(user.find<QTableWidget>("downloads").rowCount(), 10);
        whenDialogOpens([](QWidget& box) {
            QTest::mouseClick(dynamic_cast<QMessageBox&>(box).button(QMessageBox::Yes), Qt::LeftButton);
        });
        user.clickButton("Remove all");
        QTRY_VERIFY(!user.document().data() && user.find("downloadMissing").isVisible());
        QVERIFY(cachedDownloads().empty());
        user.click("downloadMissing");
        QTRY_VERIFY(user.document().data());
    }
};

FITCANYON_SUITE(PublicDataTest)

}

#include "PublicDataTest.moc"
