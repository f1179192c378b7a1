#include "tests/support/Driver.h"

#include "model/analysis/Analysis.h"
#include "views/setup/CutEditor.h"
#include "views/tree/TreeFigure.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTableView>
#include <QTextBrowser>

namespace fitcanyon::test {

class PagesTest : public QObject {
    Q_OBJECT

    static void clickRow(QAbstractItemView& view, int row, int column = 0, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers,
                          view.visualRect(view.model()->index(row, column)).center());
    }

    /// The first split, repeated breadth first.
    static Tree treeOf(int leaves)
    {
        const Tree fitted = fittedSimulation().tree();
        Tree tree{fitted.features, {fitted.nodes[0].asLeaf()}};
        for (int index = 0; index + 1 < leaves; ++index) {
            const QString path = tree.nodes[index].path;
            TreeNode& node = tree.nodes[index] = fitted.nodes[0];
            std::tie(node.path, node.high, node.low) = std::tuple(path, tree.nodes.size(), tree.nodes.size() + 1);
            for (const char side : {'H', 'L'})
                tree.nodes.emplace_back(fitted.nodes[1].asLeaf()).path = path + side;
        }
        return tree;
    }

private slots:
    void editsSeveralFilesAtOnceAndUndoesIt()
    {
        Driver user;
        const QByteArray peaks = "chr1\t100\t200\n";
        user.drop({user.scratch.write("K562.H3K27ac.bed", peaks), user.scratch.write("K562.DNase.bed", peaks)});
        user.settle();
        const auto rowsOf = [&](const char* cellType) {
            return std::ranges::count(user.document().project().inputs, cellType, &Input::cellType);
        };
        QCOMPARE(rowsOf("K562"), 2);
        auto& table = user.find<QTableView>("inputs");
        clickRow(table, 0, 1);
        clickRow(table, 1, 1, Qt::ShiftModifier);
        QTest::keyClick(&table, Qt::Key_F2);
        auto* editor = table.findChild<QLineEdit*>();
        QTest::keyClicks(editor, "HeLa");
        QTest::keyClick(editor, Qt::Key_Return);
        user.settle();
        QCOMPARE(rowsOf("HeLa"), 2);
        QTest::keyClick(&user.window, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rowsOf("K562"), 2);
    }

    void aBadFileIsNamedWithItsLine()
    {
        Driver user;
        user.drop({user.scratch.write("g.chrom.sizes", "chr1\t100000\n"),
                   user.scratch.write("K562.DNase.bed",
                                      QByteArray("chr1\t100\t200\n").repeated(5000)
                                          + QByteArray("chr1\tten\t20\n").repeated(100))});
        user.settle();
        QVERIFY2(user.find<QLabel>("problem").text().contains("K562.DNase.bed, line 5001"),
                 qPrintable(user.find<QLabel>("problem").text()));
    }

    void dragsACut()
    {
        Driver user(fittedSimulation().project);
        const auto& features = user.document().project().treeFit->grown.features;
        const FeatureLevels signal =
            *std::ranges::find_if(features, [](const FeatureLevels& one) { return !one.cuts.empty(); });
        auto& list = user.find<QListWidget>("features");
        user.reveal(list);
        clickRow(list, list.row(list.findItems(signal.name, Qt::MatchStartsWith).at(0)));
        user.settle();
        auto& editor = user.find<CutEditor>();
        const QPointF cut(editor.xOf(signal.cuts.back()), editor.height() / 2.0);
        drag(editor, cut, cut + QPointF(20, 0));
        const std::vector<double> cuts = user.document().project().settingsOf(signal.name).cuts;
        QCOMPARE(cuts.size(), signal.cuts.size());
        QVERIFY(cuts.back() > signal.cuts.back());
    }

    void everyAnalysisOpens()
    {
        Driver user(fittedSimulation().project);
        user.openTab(ProjectView::AnalysesTab);
        auto& list = user.find<QListWidget>("analyses");
        for (const Analysis& analysis : allAnalyses()) {
            clickRow(list, list.row(list.findItems("  " + analysis.title, Qt::MatchExactly).at(0)));
            const QWidget* view = list.parentWidget()->findChild<QWidget*>("analysis:" + analysis.name);
            QVERIFY(view->isVisible());
            if (!analysis.requiresInput)
                QTRY_VERIFY2_WITH_TIMEOUT(view->findChild<QTableView*>()->model()->rowCount() > 0,
                                          qPrintable(analysis.name), 120'000);
        }
    }

    void copiesAFigure()
    {
        Driver user(fittedSimulation().project);
        user.openTab(ProjectView::TreeTab);
        int usualWidth = 0;
        whenDialogOpens([&](QWidget& dialog) {
            QTest::mouseClick(dialog.findChild<QWidget*>("copy"), Qt::LeftButton);
            waitUntil([] { return !QApplication::clipboard()->image().isNull(); });
            usualWidth = QApplication::clipboard()->image().width();
            QApplication::clipboard()->clear();

            // Enter takes the number, and presses no button.
            auto* width = dialog.findChild<QWidget*>("width");
            QTest::keyClick(width, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(width, "120");
            QTest::keyClick(width, Qt::Key_Return);
            QTest::mouseClick(dialog.findChild<QWidget*>("copy"), Qt::LeftButton);
            waitUntil([] { return !QApplication::clipboard()->image().isNull(); });
            dialog.close();
        });
        QTest::keyClick(&user.window, Qt::Key_E, Qt::ControlModifier);
        waitUntil([] { return !QApplication::clipboard()->image().isNull() && !QApplication::activeModalWidget(); });
        COMPARE_WITHIN(usualWidth, 183 / 25.4 * 300, 1);
        COMPARE_WITHIN(QApplication::clipboard()->image().width(), 120 / 25.4 * 300, 1);
    }

    void nothingInATreeOverlaps()
    {
        for (const int leaves : {2, 30, 200}) {
            const TreeFigure figure(treeOf(leaves), {fittedSimulation().featureNames()});
            QCOMPARE(figure.tree().leaves().size(), size_t(leaves));
            const TreeFigure::Arrangement arranged = figure.arrange(800, 0.8);
            std::vector<QRectF> parts;
            for (const auto& item : arranged.items) {
                for (const QRectF& part : {item.box, item.edgeLabel, item.description}) {
                    if (part.isEmpty())
                        continue;
                    const QRectF inner = part.adjusted(0.5, 0.5, -0.5, -0.5);
                    QVERIFY(QRectF({}, arranged.size).contains(inner));
                    QVERIFY(std::ranges::none_of(parts, [&](const QRectF& other) { return other.intersects(inner); }));
                    parts.push_back(inner);
                }
            }
        }
    }

    void theManualOpensWithItsPictures()
    {
        Driver user;
        QTest::keyClick(&user.window, Qt::Key_F1);
        auto& browser = user.find<QTextBrowser>();
        QVERIFY(browser.toPlainText().contains("Try the example"));
        QVERIFY(!browser.loadResource(QTextDocument::ImageResource, QUrl("images/tree.png")).value<QImage>().isNull());
    }
};

FITCANYON_SUITE(PagesTest)

}

#include "PagesTest.moc"
