#include "tests/support/Driver.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace fitcanyon::test {

class ReadingTest : public QObject {
    Q_OBJECT

private slots:
    void asksAndThenShowsAReadingThatCanBeChanged()
    {
        Driver user;
        user.drop({user.scratch.write("g.sizes", "chr1\t1000\n"),
                   user.scratch.write("K562.ATAC.tsv",
                                      "chr\tstart\tend\tleft\tright\nchr1\t10\t50\t1\t3\nchr1\t50\t90\t2\t4\n")});
        user.settle();
        QVERIFY(user.document().project().inputs.empty());
        user.find<QComboBox>("answer").setCurrentIndex(1);
        user.find<QDialog>("questions").accept();
        user.settle();

        user.find<QTableView>("inputs").selectRow(0);
        const auto shown = [&] { return user.find<QLabel>("firstRows").text(); };
        QVERIFY2(shown().contains("column 5 (right)") && shown().contains("chr1:11-50 = 3"), qPrintable(shown()));
        auto& column = user.find<QLineEdit>("valueColumn");
        column.selectAll();
        QTest::keyClicks(&column, "left");
        QTest::keyClick(&column, Qt::Key_Return);
        QTest::keyClick(&user.find<QComboBox>("base"), Qt::Key_End);
        user.settle();
        QVERIFY2(shown().contains("chr1:10-50 = 1"), qPrintable(shown()));

        QTest::keyClick(&user.find<QComboBox>("role"), Qt::Key_Down);
        user.settle();
        QVERIFY(user.document().project().inputs.empty());
        QCOMPARE(user.document().project().overlays.size(), 1);
    }
};

FITCANYON_SUITE(ReadingTest)

}

#include "ReadingTest.moc"
