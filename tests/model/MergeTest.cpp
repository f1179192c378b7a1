#include "tests/support/Testing.h"

#include "model/core/JsonMerge.h"
#include "model/project/ProjectFile.h"
#include "model/project/Transaction.h"

#include <thread>

namespace fitcanyon::test {

class MergeTest : public QObject {
    Q_OBJECT

    static QJsonObject parsed(QString text)
    {
        return QJsonDocument::fromJson(text.replace('\'', '"').toUtf8()).object();
    }

private slots:
    void mergesThreeWays_data()
    {
        for (const char* column : {"base", "ours", "theirs", "merged", "conflict"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char* name, const QStringList& cells) {
            QTestData& data = QTest::newRow(name);
            for (const QString& cell : cells)
                data << cell;
        };
        row("other keys",
            {"{'s':{'a':1,'b':1}}", "{'s':{'a':2,'b':1}}", "{'s':{'a':1,'b':3}}", "{'s':{'a':2,'b':3}}", ""});
        row("the same key", {"{'s':{'a':1}}", "{'s':{'a':2}}", "{'s':{'a':3}}", "{'s':{'a':2}}", "s/a"});
        row("a key removed", {"{'a':1,'b':1}", "{'b':1}", "{'a':1,'b':2,'c':3}", "{'b':2,'c':3}", ""});
        row("a result stays whole",
            {"{'f':{'digest':'','a':1,'b':1}}", "{'f':{'digest':'x','a':2,'b':1}}", "{'f':{'digest':'y','a':1,'b':2}}",
             "{'f':{'digest':'x','a':2,'b':1}}", "f"});
        row("files",
            {"{'l':['/a','/b']}", "{'l':['/b','/c']}", "{'l':['/a','/b','/d']}", "{'l':['/b','/d','/c']}", ""});
        row("cuts and names are one value", {"{'l':[1]}", "{'l':[1,2]}", "{'l':[1,3]}", "{'l':[1,2]}", "l"});
        row("one item, two keys",
            {"{'l':[{'name':'n','a':1,'b':1}]}", "{'l':[{'name':'n','a':2,'b':1}]}", "{'l':[{'name':'n','a':1,'b':2}]}",
             "{'l':[{'name':'n','a':2,'b':2}]}", ""});
        row("one file for two features",
            {"{'l':[{'path':'/a','f':1}]}", "{'l':[{'path':'/a','f':1},{'path':'/a','f':2}]}",
             "{'l':[{'path':'/a','f':1},{'path':'/b','f':1}]}",
             "{'l':[{'path':'/a','f':1},{'path':'/b','f':1},{'path':'/a','f':2}]}", ""});
    }

    void mergesThreeWays()
    {
        QFETCH(QString, base);
        QFETCH(QString, ours);
        QFETCH(QString, theirs);
        QFETCH(QString, merged);
        QFETCH(QString, conflict);
        QStringList conflicts;
        QVERIFY(!parsed(merged).isEmpty());
        QCOMPARE(mergeJson(parsed(base), parsed(ours), parsed(theirs), conflicts), parsed(merged));
        QCOMPARE(conflicts.join(' '), conflict);
    }

    void aFoundGenomeHoldsBothSidesFilesAndAStatedOneWins()
    {
        const Project base{"p", false, {{"a", 10}}, false};
        const Project ours{"p", false, {{"a", 20}, {"b", 5}}, false};
        const Project theirs{"p", false, {{"a", 30}, {"c", 7}}, false};
        QCOMPARE(toJson(mergeProjects(base, ours, theirs).project.chromosomes),
                 toJson(std::vector<Chromosome>{{"a", 30}, {"b", 5}, {"c", 7}}));
        const Project stated{"p", false, {{"a", 100}}, true};
        QCOMPARE(toJson(mergeProjects(base, ours, stated).project), toJson(stated));
    }

    void manyWritersLoseNothing()
    {
        const Scratch scratch;
        const Project before = smallProject(scratch);
        saveNewProject(before);
        constexpr size_t writers = 8;
        std::vector<std::thread> threads;
        threads.reserve(writers);
        for (size_t i = 0; i < writers; ++i) {
            threads.emplace_back([&before, i] {
                Project after = before;
                after.bookmarks.push_back({"chr1:" + QString::number(i + 1), {}});
                saveChanges(before, after);
            });
        }
        for (std::thread& thread : threads)
            thread.join();
        QCOMPARE(loadProject(before.path).bookmarks.size(), writers);
        QCOMPARE(QDir(scratch.path()).entryList(QDir::Files), QStringList{"small.fitcanyon"});
        VERIFY_FAILS(saveNewProject(before), "this file exists");
    }

    void relinkingARenamedFileMovesNoOther()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        project.genes = {scratch.path("old/a.bed"), scratch.path("old/b.bed")};
        relink(project, project.genes[0], scratch.write("new/b.bed", ""));
        QCOMPARE(project.genes, QStringList({scratch.path("new/b.bed"), scratch.path("old/b.bed")}));
    }
};

FITCANYON_SUITE(MergeTest)

}

#include "MergeTest.moc"
