#include "tests/support/Testing.h"

#include <QDir>
#include <QStandardPaths>

namespace fitcanyon::test {

class WorkflowTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    QString m_project;
    QJsonObject m_atOnce;

    QStringList parts() const { return QDir(m_project + "-cache").entryList({"summaries.part*"}); }

private slots:
    void initTestCase()
    {
        // Smaller chromosomes would share one part.
        QCOMPARE(runFitcanyon({"simulate", m_scratch.path("data"), "--chromosomes", "2", "--length", "17000000",
                               "--cell-types", "2", "--published-layout"})
                     .status,
                 0);
        m_project = QDir(m_scratch.path("data")).entryInfoList({"*.fitcanyon"}).at(0).filePath();
        const QByteArray unfitted = readFile(m_project);
        m_atOnce = runFitcanyon({"tree", m_project, "--json"}).json();
        QVERIFY(!m_atOnce.isEmpty());
        m_scratch.write("unfitted", unfitted);
    }

    void init()
    {
        QDir(m_project + "-cache").removeRecursively();
        writeFile(m_project, readFile(m_scratch.path("unfitted")));
    }

    void chromosomesAddUpToTheWhole()
    {
        const QStringList names =
            QString(runFitcanyon({"summarise", m_project}).output).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(names.size(), 2);
        QVERIFY(runFitcanyon({"summarise", m_project, "nowhere"}).errors.contains("not fitted on"));
        for (const QString& name : {names[1], names[0]})
            QCOMPARE(runFitcanyon({"summarise", m_project, name}).status, 0);
        QCOMPARE(parts().size(), 2);
        QCOMPARE(runFitcanyon({"merge", m_project}).status, 0);
        QVERIFY(parts().isEmpty());
        QCOMPARE(runFitcanyon({"tree", m_project, "--json"}).json(), m_atOnce);
    }

    void snakemakeGivesTheSameTree()
    {
        REQUIRE_PROGRAM("snakemake");
        const Ran ran = runProgram("snakemake",
                                   {"-s", QDir(FITCANYON_SOURCE_DIR).filePath("resources/Snakefile"), "--directory",
                                    m_scratch.path(), "--cores", "2", "--config", "project=" + m_project,
                                    "fitcanyon=" + QCoreApplication::applicationDirPath() + "/fitcanyon"});
        QVERIFY2(ran.status == 0, qPrintable(ran.errors.right(900)));
        QCOMPARE(QJsonDocument::fromJson(readFile(m_project + ".tree.json")).object(), m_atOnce);
    }
};

FITCANYON_SUITE(WorkflowTest)

}

#include "WorkflowTest.moc"
