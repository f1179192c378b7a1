#include "tests/support/Driver.h"

#include "model/project/ProjectFile.h"
#include "views/locus/LocusCanvas.h"
#include "views/locus/LocusPage.h"

#include <QComboBox>
#include <QLabel>
#include <QListWidget>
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

    void explainsAClickedBase()
    {
        QTest::mouseClick(&surface(), Qt::LeftButton, {}, pointIn("FitCons2:?", 105'000).toPoint());
        QTRY_VERIFY(m_user->window.findChild<QLabel*>("fitConsScore"));
        QVERIFY(m_user->document().link().nodePath.has_value());
        const QString asItIs = m_user->find<QLabel>("fitConsWhatIf").text();
        auto& level = m_user->find<QComboBox>("level:CDS");
        QTest::keyClick(&level, level.currentIndex() + 1 == level.count() ? Qt::Key_Home : Qt::Key_End);
        QVERIFY(m_user->find<QLabel>("fitConsWhatIf").text() != asItIs);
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
