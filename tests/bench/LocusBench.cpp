#include "tests/bench/Bench.h"

#include "app/MainWindow.h"
#include "model/core/OutputFile.h"
#include "model/core/Random.h"
#include "model/project/ProjectFile.h"
#include "views/locus/LocusCanvas.h"
#include "views/locus/LocusPage.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QStandardPaths>
#include <QTableView>

#include <future>

namespace fitcanyon::bench {
namespace {

/// The longest that the GUI thread has gone without handling events.
class StallWatch : public QTimer {
public:
    StallWatch()
    {
        connect(this, &QTimer::timeout, this, [this] { m_longest = std::max(m_longest, m_clock.restart()); });
        m_clock.start();
        start(2);
    }

    QString text() const { return "longest stall " + QString::number(m_longest) + " ms"; }

private:
    QElapsedTimer m_clock;
    qint64 m_longest = 0;
};

void waitUntil(const std::function<bool()>& done)
{
    do
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    while (!done());
}

LocusSession& openLocus(MainWindow& window, const QString& path, const QString& locus)
{
    QStandardPaths::setTestModeEnabled(true);
    window.resize(1400, 900);
    window.show();
    window.openProject(path, locus);
    waitUntil([&] { return window.projectView() && window.projectView()->document().isIdle(); });
    LocusSession& session = window.projectView()->locusPage().session();
    waitUntil([&] { return session.isReady() && !session.isLoading(); });
    return session;
}

double peakMegabytes()
{
    const QByteArray status = readFile("/proc/self/status");
    return status.mid(status.indexOf("VmHWM:") + 6, 12).split('k').front().trimmed().toDouble() / 1024;
}

void timeTable(const Setting& setting, MainWindow& window)
{
    Document& document = window.projectView()->document();
    const QString path = setting.folder.filePath("million.vcf");
    writeVariants(path, document.data()->genome, 1'000'000);
    auto* view = window.findChild<QWidget*>("itemTable")->findChild<QTableView*>();
    const auto time = [&](const QString& name, const std::function<void()>& action) {
        const StallWatch stalls;
        bool isShown = false;
        const auto watch = QObject::connect(view->model(), &QAbstractItemModel::modelReset,
                                            [&] { isShown = view->model()->rowCount() > 1000; });
        const double seconds = secondsOf([&] {
            action();
            waitUntil([&] { return isShown; });
            view->repaint();
        });
        QObject::disconnect(watch);
        print(name, formatNumber(seconds) + " s, " + stalls.text());
    };
    time("A table of a million variants", [&] {
        document.edit("Add", [&](Project& project) { project.overlays = {{"Million", path}}; });
        window.findChild<QAbstractButton*>("toggleTables")->click();
    });
    time("  sorted by score", [&] { view->sortByColumn(4, Qt::DescendingOrder); });
    time("  filtered", [&] { view->parentWidget()->findChild<QLineEdit*>()->setText("benign"); });
}

/// Every tab in turn, and the dialog for figures.
void timeTabs(MainWindow& window)
{
    const auto linger = [&] {
        QElapsedTimer clock;
        clock.start();
        waitUntil([&] { return clock.elapsed() > 700; });
    };
    for (const auto tab : {ProjectView::DataTab, ProjectView::TreeTab, ProjectView::CanyonTab, ProjectView::AnalysesTab,
                           ProjectView::LocusTab}) {
        const StallWatch own;
        window.projectView()->showTab(tab);
        linger();
        print("Opening tab " + QString::number(tab + 1), own.text());
    }
    const StallWatch own;
    window.projectView()->exportFigure();
    linger();
    print("The dialog for figures", own.text());
    QApplication::activeModalWidget()->close();
}

/// Run as a process of its own, so that its start-up and memory count as IGV's do.
void takeSnapshots(const QString& project, const QString& saving, const QStringList& loci)
{
    const StallWatch wakes;
    MainWindow window;
    LocusSession& session = openLocus(window, project, loci.front());
    std::future<bool> saved;
    for (const QString& locus : loci) {
        if (locus != loci.front())
            session.goTo(session.workspace().data->findLocus(locus));
        waitUntil([&] { return !session.isLoading(); });
        // Replacing the last one waits for it.
        saved =
            std::async(std::launch::async,
                       [image = window.findChild<LocusCanvas*>()->grab().toImage(),
                        name = QString("ours%1.png").arg(loci.indexOf(locus))] { return image.save(name, "PNG", 80); });
        if (saving == "awaited")
            saved.wait();
    }
}

}

void benchLocus(const Setting& setting)
{
    SimulationOptions size = setting.size();
    size.publishedLayout = false;
    const QString path = setting.simulate("data", size);
    runOurs(setting.folder, {"tree", path});
    runOurs(setting.folder, {"canyon", path});
    runOurs(setting.folder, {"analyse", path, "integrated"});
    const double before = peakMegabytes();
    MainWindow window;
    const StallWatch stalls;
    LocusSession* session = nullptr;
    print("Opening, to the first full picture",
          formatNumber(secondsOf([&] { session = &openLocus(window, path, "sim1:1,000,001-1,020,000"); })) + " s, "
              + stalls.text());
    QWidget* canvas = window.findChild<LocusCanvas*>()->viewport();
    const Position length = session->genome().length(0);
    for (const Position span : {100, 10'000, 1'000'000, 10'000'000, length / 5, length}) {
        const StallWatch own;
        const double loading = secondsOf([&] {
            session->goTo(Region{0, length / 2, length / 2}.around(span).clippedTo(session->genome().whole(0)));
            waitUntil([&] { return !session->isLoading(); });
        });
        std::vector<double> frames;
        for (int frame = 0; frame < 60; ++frame) {
            frames.push_back(1000 * secondsOf([&] {
                                 frame % 3 == 2 ? session->zoom(frame % 2 ? 1.2 : 1 / 1.2, session->view().start)
                                                : session->pan(span / 200.0);
                                 canvas->repaint();
                             }));
            QApplication::processEvents();
        }
        std::ranges::sort(frames);
        print("A view of " + formatBases(span),
              "sharp after " + formatNumber(loading) + " s; a frame takes " + formatNumber(frames[frames.size() / 2])
                  + " ms, at worst " + formatNumber(frames.back()) + "; " + own.text());
    }

    session->goTo({0, 1'000'000, 1'200'000});
    timeTabs(window);
    timeTable(setting, window);

    Document& document = window.projectView()->document();
    window.projectView()->showTab(ProjectView::TreeTab);
    QDir(document.project().cacheFolder()).removeRecursively();
    for (const int delay : {300, 600, 900, 1200, 1500, 1800, 2200, 2600, 3000, 3500, 4000, 5000}) {
        document.readAgain();
        document.fit(ScoreModel::FitCons);
        const StallWatch own;
        QElapsedTimer clock;
        clock.start();
        waitUntil([&] { return clock.elapsed() > delay; });
        print(QString("Cancel after %1 ms").arg(delay),
              "all work stops within " + formatNumber(1000 * secondsOf([&] {
                                                          document.job().requestCancel();
                                                          document.integrationJob().requestCancel();
                                                          Job::waitForAll();
                                                      }))
                  + " ms; " + own.text());
    }
    print("Peak memory, with the simulation's",
          formatCount(peakMegabytes()) + " MB (" + formatCount(before) + " before the window)");
}

void benchIgv(const Setting& setting)
{
    if (const QStringList arguments = setting.options.positionalArguments(); arguments.size() > 3)
        return takeSnapshots(arguments[1], arguments[2], arguments.mid(3));

    const QString path = setting.simulate("data", setting.size());
    const QDir& folder = setting.folder;
    runOurs(folder, {"tree", path});
    runOurs(folder, {"export", path, "hub", "-o", "hub"});
    const Position length = setting.size().chromosomeLength;
    // IGV fails close up without a sequence.
    writeFile(folder.filePath("genome.fa"),
              ">sim1\n" + QByteArray("ACGTA").repeated(10).append('\n').repeated(length / 50 + 1));
    writeFile(folder.filePath("genome.fa.fai"), "sim1\t" + QByteArray::number(length) + "\t6\t50\t51\n");
    QStringList loci;
    Random random(3);
    for (const Position span :
         {20'000, 2'000, 200'000, 20'000, 2'000'000, 500, 20'000, 200'000, 2'000, 2'000'000, 20'000}) {
        const Position start = 1 + random.below(length - span);
        loci << QString("sim1:%1-%2").arg(start).arg(start + span);
    }
    QStringList tracks{"new", "tracks.fitcanyon", "--chrom-sizes", "genome.fa.fai"};
    QString script = "genome " + folder.filePath("genome.fa") + "\nsnapshotDirectory " + folder.path()
        + "\nmaxPanelHeight 900\ngoto " + loci.front() + '\n';
    for (const QFileInfo& file : QDir(folder.filePath("hub")).entryInfoList({"*Sim_*.bw"})) {
        tracks << "--track" << file.filePath();
        script += "load " + file.filePath() + '\n';
    }
    runOurs(folder, tracks);
    for (const QString& locus : loci)
        script += "goto " + locus + QString("\nsnapshot igv%1.png\n").arg(loci.indexOf(locus));
    writeFile(folder.filePath("script.txt"), QString(script + "exit\n").toUtf8());
    // IGV otherwise listens on a port and looks for genomes. It calls home regardless, so it runs with no network.
    makeFolder(folder.filePath("igv"));
    writeFile(folder.filePath("igv/prefs.properties"),
              "PORT_ENABLED=false\nAUTO_UPDATE_GENOMES=false\nIGV.genome.sequence.dir="
                  + folder.filePath("none.json").toUtf8() + "\nIGV.Bounds=0,0,1400,900\n");
    writeFile(folder.filePath("none.json"), "[]");

    const auto measure = [&](const QString& prefix, const QString& program, const QStringList& arguments) {
        const QDateTime start = QDateTime::currentDateTime();
        const Cost cost = run(folder, program, arguments);
        const auto secondsTo = [&](qsizetype index) {
            return double(start.msecsTo(
                       QFileInfo(folder.filePath(prefix + QString::number(index) + ".png")).lastModified()))
                / 1000;
        };
        return std::array{secondsTo(0), (secondsTo(loci.size() - 1) - secondsTo(0)) / double(loci.size() - 1),
                          cost.megabytes};
    };
    const auto igv = measure("igv", "unshare",
                             {"--map-root-user", "--net", setting.options.value("igv"), "--igvDirectory",
                              folder.filePath("igv"), "-b", folder.filePath("script.txt")});
    print("IGV",
          formatNumber(igv[0]) + " s to the first picture, " + formatNumber(igv[1]) + " s a jump, "
              + formatCount(igv[2]) + " MB");
    // The window writes its exports in the background; half of a jump's time is the PNG, so both ways are timed.
    const QString bigWigs = folder.filePath("tracks.fitcanyon");
    for (const auto& [name, project, saving] : {std::tuple("The same bigWigs", bigWigs, "background"),
                                                std::tuple("  waiting for each PNG", bigWigs, "awaited"),
                                                std::tuple("Their project, scored as it is drawn", path, "background"),
                                                std::tuple("  waiting for each PNG", path, "awaited")}) {
        const auto ours =
            measure("ours", QCoreApplication::applicationFilePath(), QStringList{"igv", project, saving} + loci);
        print(name,
              formatNumber(ours[0]) + " s (" + times(igv[0] / ours[0]) + "), " + formatNumber(ours[1]) + " s ("
                  + times(igv[1] / ours[1]) + "), " + formatCount(ours[2]) + " MB (" + times(igv[2] / ours[2])
                  + " less)");
    }
}

}
