#include "tests/support/Driver.h"

#include "model/core/OutputFile.h"
#include "model/project/ProjectFile.h"
#include "views/analysis/AnalysesPage.h"

#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>

namespace fitcanyon::test {

/// The window loses nothing: not to a command, to its own background work, or to a crash.
class UnsavedWorkTest : public QObject {
    Q_OBJECT

    static void addBookmark(Driver& user, const QString& locus)
    {
        user.document().edit("Add a bookmark", [&](Project& project) { project.bookmarks.push_back({locus, {}}); });
    }

    static QString addTrackByCommand(const Scratch& scratch, const QString& project)
    {
        const QString track = scratch.write("track.bed", "chr1\t5\t50\n");
        return runFitcanyon({"add", project, "--track", track}).status == 0 ? track : "(the command failed)";
    }

    static QStringList recoveryFiles()
    {
        return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery")
            .entryList({"*.json"});
    }

    static void answer(QMessageBox::StandardButton button)
    {
        waitUntil([] { return QApplication::activeModalWidget() != nullptr; });
        QTest::mouseClick(dynamic_cast<QMessageBox&>(*QApplication::activeModalWidget()).button(button),
                          Qt::LeftButton);
    }

private slots:
    void init()
    {
        QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery").removeRecursively();
    }

    void savingAndUndoingKeepACommandsWork()
    {
        const Scratch scratch;
        Driver user(smallProject(scratch));
        const QString path = user.document().project().path;
        addBookmark(user, "chr1:1-100");
        const QString track = addTrackByCommand(scratch, path);
        user.chooseMenuItem("&Save");
        QCOMPARE(loadProject(path).paths(), QStringList{track});
        QCOMPARE(loadProject(path).bookmarks.size(), size_t(1));

        user.document().undoStack().undo();
        user.chooseMenuItem("&Save");
        QCOMPARE(loadProject(path).paths(), QStringList{track});
        QVERIFY(loadProject(path).bookmarks.empty());
    }

    void showsACommandsWorkWhenTheUserReturns()
    {
        const Scratch scratch;
        Driver user(smallProject(scratch));
        const QString track = addTrackByCommand(scratch, user.document().project().path);
        QEvent returning(QEvent::ActivationChange);
        QApplication::sendEvent(&user.window, &returning);
        user.settle();
        QCOMPARE(user.document().project().paths(), QStringList{track});
        QVERIFY(user.document().undoStack().isClean());
    }

    void aTrackDroppedWhileFilesAreAddedStays()
    {
        const Scratch scratch;
        Driver user(smallProject(scratch));
        user.openTab(ProjectView::LocusTab);
        user.document().addFiles({scratch.write("K562.DNase.bed", "chr1\t5\t50\n")});
        user.drop({scratch.write("mine.bed", "chr1\t7\t70\n")});
        user.settle();
        QCOMPARE(user.document().project().inputs.size(), size_t(1));
        QCOMPARE(user.document().project().overlays.size(), size_t(1));
    }

    void filesThatWaitOutliveAFailure()
    {
        const Scratch scratch;
        Document document(smallProject(scratch));
        document.editInputs("Fail", [](Project&, const Progress&) -> QStringList { throw Error("Failed."); });
        document.addFiles({scratch.write("K562.DNase.bed", "chr1\t5\t50\n")});
        waitUntil([&] { return document.isIdle(); });
        QCOMPARE(document.project().inputs.size(), size_t(1));
    }

    void recoversEditsBesideWhatWasSavedSince()
    {
        const Scratch scratch;
        const Project project = smallProject(scratch);
        saveProject(project);
        {
            Driver crashing;
            crashing.drop({project.path});
            crashing.settle();
            addBookmark(crashing, "chr1:1-100");
            waitUntil([] { return !recoveryFiles().isEmpty(); });
            QVERIFY(RecoveryFile::abandoned().empty());
        }
        const QString track = addTrackByCommand(scratch, project.path);
        Driver user;
        user.drop({project.path});
        answer(QMessageBox::Yes);
        QCOMPARE(user.document().project().bookmarks.size(), size_t(1));
        QCOMPARE(user.document().project().paths(), QStringList{track});
        QTRY_VERIFY(user.window.isWindowModified() && loadProject(project.path).bookmarks.empty());
        QCOMPARE(recoveryFiles().size(), 1);
        user.chooseMenuItem("&Save");
        QCOMPARE(loadProject(project.path).bookmarks.size(), size_t(1));
        QCOMPARE(recoveryFiles(), QStringList());
    }

    void recoversAProjectThatWasNeverSaved()
    {
        const Scratch scratch;
        const QString peaks = scratch.write("K562.DNase.bed", "chr1\t5\t50\n");
        {
            Driver crashing;
            crashing.drop({peaks});
            waitUntil([] { return !recoveryFiles().isEmpty(); });
        }
        Driver user;
        user.window.offerRecovery();
        answer(QMessageBox::Cancel);
        QTRY_COMPARE(RecoveryFile::abandoned().size(), size_t(1));
        user.window.offerRecovery();
        answer(QMessageBox::Yes);
        user.settle();
        QCOMPARE(user.document().project().paths(), QStringList{peaks});
        QCOMPARE(user.document().data()->features.size(), size_t(1));
        whenDialogOpens([](QWidget&) { answer(QMessageBox::Discard); });
        user.chooseMenuItem("&Close Project");
        QCOMPARE(recoveryFiles(), QStringList());
    }

    void findsTheFileThatTheBannerNames()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        // The genes are read first, though the peaks come first in the project.
        project.inputs = {{"DNase", "K562", scratch.path("peaks.bed")}};
        project.genes = {scratch.path("genes.bed")};
        Driver user(project);
        QVERIFY(user.find<QLabel>("problem").text().startsWith(project.genes[0]));
        const QString found = scratch.write("moved/genes.bed", "chr1\t5\t50\tG\t0\t+\t5\t50\t0\t1\t45\t0\n");
        whenDialogOpens([&](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(found);
            dynamic_cast<QDialog&>(dialog).accept();
        });
        user.click("relink");
        QCOMPARE(user.document().project().genes, QStringList{found});
        QCOMPARE(user.document().project().inputs[0].path, project.inputs[0].path);
    }

    void offersNoFigureOfAnEarlierThreshold()
    {
        Driver user(fittedSimulation().project);
        user.openTab(ProjectView::AnalysesTab);
        auto& page = dynamic_cast<AnalysesPage&>(*user.find<QTabWidget>("tabs").currentWidget());
        page.open("classes");
        waitUntil([&] { return !page.figures().empty(); });
        const size_t classesBefore = page.figures().front()->table({}).rows.size();
        user.openTab(ProjectView::TreeTab);
        user.document().edit("Change the threshold", [](Project& project) { project.tree.minBits *= 8; });
        QVERIFY(page.allFigures().empty());
        user.openTab(ProjectView::AnalysesTab);
        waitUntil([&] { return !page.figures().empty(); });
        QCOMPARE(page.figures().front()->table({}).rows.size(), user.document().workspace().tree().leaves().size());
        QVERIFY(page.figures().front()->table({}).rows.size() < classesBefore);
    }
};

FITCANYON_SUITE(UnsavedWorkTest)

}

#include "UnsavedWorkTest.moc"
