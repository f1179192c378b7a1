#include "tests/support/Driver.h"

#include "model/project/ProjectFile.h"
#include "views/locus/LocusBox.h"
#include "views/locus/LocusCanvas.h"
#include "views/locus/LocusPage.h"
#include "views/tree/TreeView.h"

#include <QColorDialog>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTableView>

namespace fitcanyon::test {

class LocusTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> m_user;

    LocusSession& session() { return m_user->window.projectView()->locusPage().session(); }
    LocusCanvas& canvas() { return m_user->find<LocusCanvas>(); }
    QWidget& surface() { return *canvas().viewport(); }
    QString chromosome() { return session().genome().name(0); }
    QPointF pointIn(const QString& track, double position)
    {
        return {session().view().x(position), canvas().areaOf(track).center().y()};
    }

    /// From top to bottom.
    QStringList heatmapRows()
    {
        const QRectF area = canvas().areaOf("FitCons2:*");
        QStringList names;
        for (int y = int(area.top()) + 18; y < area.bottom(); y += 2)
            names << canvas().tooltipAt({20, double(y)}).section(QRegularExpression("\\s"), 0, 0);
        names.removeDuplicates();
        return names;
    }

    void choose(const QString& box, const QString& start)
    {
        auto& choices = m_user->find<QComboBox>(box);
        m_user->reveal(choices);
        for (int left = choices.count(); left > 0 && !choices.currentText().startsWith(start); --left) {
            QTest::keyClick(&choices, Qt::Key_Down);
            waitUntil([&] { return !session().orderingJob().isRunning(); });
        }
        m_user->settle();
    }

    float meanScore(const QString& cellType, const Region& region)
    {
        return statisticsOf(session().workspace().scores(ScoreModel::FitCons, cellType, {}), std::span(&region, 1),
                            {})[0]
            .mean();
    }

private slots:
    void init()
    {
        m_user = std::make_unique<Driver>(fittedSimulation().project);
        m_user->openTab(ProjectView::LocusTab);
        m_user->typeLocus(chromosome() + ":100,001-110,000");
    }

    void cleanup() { m_user.reset(); }

    void takesALocusAsPeopleTypeIt()
    {
        for (const char* form : {":200,001-300,000", ":200001..300000", " 200001 300000"}) {
            m_user->typeLocus(chromosome().toUpper() + form);
            QCOMPARE(session().view().region(), (Region{0, 200'000, 300'000}));
            m_user->typeLocus(chromosome() + ":5000");
            COMPARE_WITHIN((session().view().start + session().view().end) / 2, 5000, 1);
        }
        m_user->typeLocus("nosuchgene");
        QVERIFY(m_user->find<QLabel>("locusMessage").text().contains("nosuchgene"));
    }

    void pansByDragAndByKeys()
    {
        drag(surface(), pointIn("genes", 106'000), pointIn("genes", 104'000));
        COMPARE_WITHIN(session().view().start, 102'000, 2 * session().view().basesPerUnit());
        const double start = session().view().start;
        QTest::keyClick(&canvas(), Qt::Key_Right);
        COMPARE_WITHIN(session().view().start, start + 1000, 1);
    }

    void zoomsAtTheCursor()
    {
        const QPointF point = pointIn("genes", 102'000);
        turnWheel(surface(), point, 2);
        QVERIFY(session().view().region().length() < 9000);
        COMPARE_WITHIN(session().view().position(point.x()), 102'000, 1);
    }

    void goesBackAndForward()
    {
        m_user->typeLocus(chromosome() + ":500,001-501,000");
        QTest::keyClick(&canvas(), Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(session().view().region().start, 100'000);
        QTest::keyClick(&canvas(), Qt::Key_Right, Qt::AltModifier);
        QCOMPARE(session().view().region().start, 500'000);
    }

    void aSweepGivesMeansAndATest()
    {
        const double y = LocusScene::headerHeight - 6;
        drag(surface(), {session().view().x(102'000), y}, {session().view().x(108'000), y});
        COMPARE_WITHIN(session().selection().value_or(Region{}).length(), 6000, 3 * session().view().basesPerUnit());
        const auto* means = m_user->find("rangeMeans").findChild<QTableView*>();
        QTRY_VERIFY(means->model()->rowCount() >= 8);
        QTRY_VERIFY(m_user->find<QLabel>("rangeTest").text().contains("informative site"));
        QTest::keyClick(&canvas(), Qt::Key_Escape);
        QVERIFY(!session().selection());
    }

    void pinsResizesAndMovesTracks()
    {
        const QRectF heatmap = canvas().areaOf("FitCons2:*");
        QTest::mouseClick(&surface(), Qt::LeftButton, {},
                          QPointF(session().view().left - 12, heatmap.bottom() - 3).toPoint());
        QCOMPARE(session().state().pinned.size(), 1);
        QVERIFY(!canvas().areaOf(session().state().pinned[0]).isEmpty());

        const QRectF genes = canvas().areaOf("genes");
        drag(surface(), {20, genes.bottom()}, {20, genes.bottom() + 30});
        COMPARE_WITHIN(canvas().areaOf("genes").height(), genes.height() + 30, 1);
        drag(surface(), {20, canvas().areaOf("FitCons2:?").center().y()}, {20, genes.top() + 2});
        QVERIFY(canvas().areaOf("FitCons2:?").top() < canvas().areaOf("genes").top());
    }

    void hidesATrackFromTheList()
    {
        auto& list = m_user->find<QListWidget>("trackList");
        m_user->reveal(list);
        const size_t shown = session().scene().rows(session().view()).size();
        list.setCurrentItem(list.findItems("Genes", Qt::MatchStartsWith).at(0));
        QTest::keyClick(&list, Qt::Key_Space);
        QTRY_COMPARE(session().scene().rows(session().view()).size(), shown - 1);
        QVERIFY(canvas().areaOf("genes").isEmpty());
    }

    void recoloursATrackFromItsMenu()
    {
        const auto orangePixels = [&] {
            const QImage track = surface().grab(canvas().areaOf("FitCons2:").toRect()).toImage();
            int count = 0;
            for (int x = 0; x < track.width(); ++x)
                count += track.pixelColor(x, track.height() - 1) == QColor(0xFF8000);
            return count;
        };
        QCOMPARE(orangePixels(), 0);
        const QPoint point = pointIn("FitCons2:", 105'000).toPoint();
        QContextMenuEvent rightClick(QContextMenuEvent::Mouse, point, surface().mapToGlobal(point));
        QApplication::sendEvent(&surface(), &rightClick);
        whenDialogOpens([](QWidget& dialog) {
            auto* hex = dialog.findChildren<QLineEdit*>().last();
            hex->selectAll();
            QTest::keyClicks(hex, "#ff8000");
            QTest::keyClick(hex, Qt::Key_Return);
        });
        m_user->chooseMenuItem("Colour…");
        m_user->settle();
        QVERIFY(orangePixels() > 100);
    }

    void showsTheDifferenceOfACellTypeFromAGroup()
    {
        const std::vector<CellType>& all = session().workspace().data->cellTypes;
        choose("differenceOf", all.front().name);
        choose("differenceFrom", "Group: " + all.back().group);
        m_user->typeLocus(chromosome() + ":1-400,000");
        const Bins& bins = session().scene().loaded.at("FitCons2:−")->bins;
        const auto widest =
            std::ranges::max_element(bins.cells, {}, [](const Statistics& bin) { return std::abs(bin.mean()); });
        const Span span = bins.spanOf(widest - bins.cells.begin());
        const auto members = std::ranges::count(all, all.back().group, &CellType::group);
        double expected = meanScore(all.front().name, {0, span.start, span.end});
        for (const CellType& one : all)
            expected -=
                one.group == all.back().group ? meanScore(one.name, {0, span.start, span.end}) / double(members) : 0;
        QVERIFY(std::abs(expected) > 0.01);
        COMPARE_WITHIN(widest->mean(), expected, 1e-4);
    }

    void ordersRowsByTissueClusteringAndScore()
    {
        m_user->typeLocus(chromosome() + ":1-400,000");
        const auto groupChanges = [&] {
            QStringList groups;
            for (const QString& name : heatmapRows())
                groups << session().workspace().project.cellType(name).group;
            return std::unique(groups.begin(), groups.end()) - groups.begin();
        };
        const auto tissues = groupChanges();
        QCOMPARE(heatmapRows().size(), 8);
        choose("rowOrder", "Rows by clustering");
        QCOMPARE(heatmapRows(), session().state().rowNames);
        QCOMPARE(groupChanges(), tissues);
        const QStringList clustered = heatmapRows();
        choose("rowOrder", "Rows by score");
        QVERIFY(heatmapRows() != clustered);
        QVERIFY(std::ranges::is_sorted(heatmapRows(), std::greater(), [&](const QString& name) {
            return meanScore(name, session().view().region());
        }));
    }

    void stepsThroughTheBasesOfAPickedLeaf()
    {
        const auto scorer = session().workspace().fitConsScorer();
        const int leaf = scorer->tree().leaves().front();
        m_user->openTab(ProjectView::TreeTab);
        auto& tree = m_user->find<TreeView>("tree");
        QTest::mouseClick(&tree, Qt::LeftButton, {}, tree.boxOf(scorer->tree().nodes[leaf].path).center().toPoint());
        m_user->settle();
        const auto step = [&](const QString& button) {
            const Region before = session().view().region();
            m_user->clickButton(button);
            waitUntil([&] { return session().view().region() != before; });
            m_user->settle();
            return session().view().region();
        };
        const Region first = step("Show its bases");
        const Region second = step("Next");
        QVERIFY(second > first);
        QCOMPARE(step("Previous"), first);
        const Bins& lit = session().scene().loaded.at(highlightTrackId)->bins;
        Position start = first.start;
        int stretches = 0;
        for (const auto& [end, node] : scorer->nodes(0, first)) {
            stretches += int(node) == leaf;
            QVERIFY(int(node) != leaf || lit.at(0, start)->highest == 1);
            start = end;
        }
        QVERIFY(stretches > 0);
    }

    void completesAGeneInAnyCase()
    {
        const QString gene = session().workspace().data->genes->names().first();
        // Closing a popup leaves the offscreen platform without an active window.
        m_user->window.activateWindow();
        waitUntil([&] { return m_user->window.isActiveWindow(); });
        QTest::keyClick(&m_user->window, Qt::Key_L, Qt::ControlModifier);
        QVERIFY(m_user->find<LocusBox>().hasFocus());
        QTest::keyClicks(&m_user->find<LocusBox>(), gene.toLower());
        QTRY_VERIFY(QApplication::activePopupWidget());
        QWidget* completions = QApplication::activePopupWidget();
        QTest::keyClick(completions, Qt::Key_Down);
        QTest::keyClick(completions, Qt::Key_Return);
        QTRY_VERIFY(session().view().region().overlaps(session().workspace().data->findLocus(gene)));
    }

    void movesAlongTheIdeogramAndZoomsByKeys()
    {
        const Viewport& view = session().view();
        QTest::mouseClick(&surface(), Qt::LeftButton, {}, QPointF(view.left + view.width / 2, 8).toPoint());
        const double length = session().genome().length(0);
        COMPARE_WITHIN((view.start + view.end) / 2, length / 2, length / view.width);
        QTest::keyClick(&canvas(), Qt::Key_Minus);
        COMPARE_WITHIN(view.end - view.start, 20'000, 1);
        QTest::mouseDClick(&surface(), Qt::LeftButton, {}, pointIn("genes", length / 2).toPoint());
        COMPARE_WITHIN(view.end - view.start, 20'000 / 3.0, 1);
    }

    void findsElementsAndGoesToOne()
    {
        m_user->click("toggleTables");
        QWidget& finder = m_user->find("analysis:elements");
        m_user->reveal(finder);
        QTest::mouseClick(finder.findChild<QWidget*>("run"), Qt::LeftButton);
        const auto* table = finder.findChild<QTableView*>();
        QTRY_VERIFY_WITH_TIMEOUT(table->model()->rowCount() > 1, 120'000);
        const Region before = session().view().region();
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(0, 0)).center());
        QVERIFY(session().view().region() != before);
    }

    void explainsAClickedBase()
    {
        QTest::mouseClick(&surface(), Qt::LeftButton, {}, pointIn("FitCons2:?", 105'000).toPoint());
        QTRY_VERIFY(m_user->window.findChild<QLabel*>("fitConsScore"));
        QVERIFY(m_user->document().link().nodePath.has_value());
        const QString asItIs = m_user->find<QLabel>("fitConsWhatIf").text();
        auto& level = m_user->find<QComboBox>("level:CDS");
        QTest::keyClick(&level, level.currentIndex() + 1 == level.count() ? Qt::Key_Home : Qt::Key_End);
        QVERIFY(m_user->find<QLabel>("fitConsWhatIf").text() != asItIs);

        const QString posterior = m_user->find<QLabel>("canyonWhatIf").text();
        QTest::keyClick(&m_user->find("present:" + fittedSimulation().canyonFit().pooled.annotations[0].name),
                        Qt::Key_Space);
        QVERIFY(m_user->find<QLabel>("canyonWhatIf").text() != posterior);
    }

    void drawsWhatTheScoresCommandPrints()
    {
        QTest::keyClick(&m_user->find("cellType"), Qt::Key_Down);
        const QString cellType = session().state().cellType;
        QVERIFY(!cellType.isEmpty());
        const auto scores = [&](const QString& locus) {
            const Ran ran = runFitcanyon({"scores", fittedSimulation().project.path, "--model", "fitcons",
                                          "--cell-type", cellType, "--locus", locus});
            std::vector<std::pair<Span, double>> rows;
            for (const QByteArray& line : ran.output.split('\n')) {
                if (const auto fields = line.split('\t'); fields.size() == 4)
                    rows.push_back({{fields[1].toInt(), fields[2].toInt()}, fields[3].toDouble()});
            }
            return rows;
        };
        const auto all = scores(chromosome());
        QVERIFY(all.size() > 100);
        const auto drawn = [&]() -> const Bins& { return session().scene().loaded.at("FitCons2:?")->bins; };

        m_user->typeLocus(chromosome());
        int singleBases = 0;
        for (const auto& [span, score] : all) {
            QVERIFY2(
                drawn().at(0, span.start)->highest >= score - 1e-4,
                qPrintable(
                    QString("%1 at %2, not %3").arg(drawn().at(0, span.start)->highest).arg(span.start).arg(score)));
            singleBases += span.length() == 1 && score > drawn().at(0, span.start)->mean();
        }
        QVERIFY(singleBases > 0);

        const Position peak = std::ranges::max(all, {}, [](const auto& row) { return row.second; }).first.start;
        const QString locus = QString("%1:%2-%3").arg(chromosome()).arg(peak - 40).arg(peak + 40);
        m_user->typeLocus(locus);
        QCOMPARE(drawn().width, 1);
        for (const auto& [span, score] : scores(locus)) {
            for (Position base = span.start; base < span.end; ++base)
                COMPARE_WITHIN(drawn().at(0, base)->mean(), score, 1e-4);
        }
        QVERIFY(canvas()
                    .tooltipAt(pointIn("FitCons2:?", peak + 0.5))
                    .contains(QString::number(drawn().at(0, peak)->mean(), 'f', 4).left(3)));
    }

    void aTableRowGoesToItsPlace()
    {
        QWidget& items = m_user->find("itemTable");
        if (!m_user->find<QAbstractButton>("toggleTables").isChecked())
            m_user->click("toggleTables");
        m_user->reveal(items);
        const auto* table = items.findChild<QTableView*>();
        QTRY_VERIFY(table->model()->rowCount() > 1);
        const Region before = session().view().region();
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(0, 0)).center());
        QVERIFY(session().view().region() != before);
    }

    void savesBookmarksAndTheView()
    {
        m_user->reveal(m_user->find("bookmarks"));
        QTest::mouseClick(m_user->find("bookmarks").parentWidget()->findChildren<QPushButton*>().at(0), Qt::LeftButton);
        QTest::keyClick(&m_user->window, Qt::Key_S, Qt::ControlModifier);
        const Project saved = loadProject(m_user->scratch.path("copy.fitcanyon"));
        QCOMPARE(saved.bookmarks.size(), 1U);
        m_user.reset();
        m_user = std::make_unique<Driver>(saved);
        m_user->openTab(ProjectView::LocusTab);
        QCOMPARE(session().view().region(), (Region{0, 100'000, 110'000}));
    }
};

FITCANYON_SUITE(LocusTest)

}

#include "LocusTest.moc"
