#include "tests/support/Driver.h"
#include "tests/support/PlantedPeaks.h"

#include "model/canyon/CanyonMethods.h"

#include <QComboBox>
#include <QLabel>

namespace fitcanyon::test {

class CanyonPageTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhyACellTypeHasNoScore()
    {
        constexpr Position bases = 2'000'000;
        Random random(1);
        const Spans elements = randomStretches(random, bases, 1000, 0.2);
        PlantedProject planted(bases);
        for (const char* mark : {"A", "B", "C"}) {
            planted.addPeaks(mark, "noisy", randomStretches(random, bases, 1000, 0.05));
            planted.addPeaks(mark, "sound", peaksOn(random, elements, bases, 0.7, 0.02));
        }
        Driver user(planted.project);
        user.openTab(ProjectView::CanyonTab);
        user.click("fitGenoCanyon");
        user.settle();
        auto& fits = user.find<QComboBox>("canyonFits");
        QTest::keyClick(&fits, Qt::Key_Down);
        user.settle();
        QCOMPARE(fits.currentText(), "noisy (no score)");
        QVERIFY(user.find<QLabel>("canyonSummary").text().contains("no better than one class"));
        QCOMPARE(user.document().workspace().cellTypes(ScoreModel::Canyon), std::vector{1});
        QVERIFY(canyonMethods(user.document().workspace().canyonFit()).contains("no score: noisy"));

        user.openTab(ProjectView::DataTab);
        user.reveal(user.find("GenoCanyonPublished"));
        QTest::keyClick(&user.find("GenoCanyonPublished"), Qt::Key_Space);
        user.openTab(ProjectView::CanyonTab);
        user.click("fitGenoCanyon");
        user.settle();
        QVERIFY(user.document().workspace().canyonFit().published);
        QCOMPARE(user.document().workspace().cellTypes(ScoreModel::Canyon).size(), 2);
    }
};

FITCANYON_SUITE(CanyonPageTest)

}

#include "CanyonPageTest.moc"
