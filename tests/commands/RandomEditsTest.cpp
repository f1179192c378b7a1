#include "tests/support/Testing.h"

#include "app/commands/Command.h"
#include "model/core/OutputFile.h"
#include "model/export/DataExports.h"
#include "model/project/ProjectFile.h"
#include "model/simulate/Simulation.h"

#include <QDirIterator>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace fitcanyon::test {

/// Edits a fitted project's files and settings at random, as time and users do, and then calls every command. Each must
/// work, or refuse with a message and change nothing. FITCANYON_EDIT_SEEDS=FIRST-LAST tries other seeds.
class RandomEditsTest : public QObject {
    Q_OBJECT

    Scratch m_original;
    QRandomGenerator m_random;
    QStringList m_edits;

    int below(qsizetype count) { return int(m_random.bounded(qint64(count))); }

    template <class List>
    auto oneOf(const List& list)
    {
        return list[below(qsizetype(list.size()))];
    }

    void replaceCells(QByteArrayList& lines)
    {
        const QByteArrayList cells = oneOf(lines).split('\t');
        const int column = below(2) ? int(cells.size()) - 1 : below(cells.size());
        const QByteArray novel = oneOf(QByteArrayList{"other", "0", "-1", "1e30", "nan", "", "399999", "sim2"});
        m_edits << QString("column %1: %2 to %3").arg(column + 1).arg(QString(cells[column]), QString(novel));
        for (QByteArray& line : lines) {
            if (QByteArrayList row = line.split('\t'); row.value(column) == cells[column] && column < row.size()) {
                row[column] = novel;
                line = row.join('\t');
            }
        }
    }

    void editFile(const QString& path, const QStringList& files)
    {
        QByteArrayList lines = readFile(path).split('\n');
        const int how = below(10);
        m_edits << QString("%1, edit %2").arg(QFileInfo(path).fileName()).arg(how);
        if (how == 0)
            lines = lines.first(below(std::min<qsizetype>(lines.size(), 3)));
        else if (how == 1)
            lines.removeIf([](const QByteArray& line) { return line.startsWith("sim1"); });
        else if (how == 2)
            std::ranges::reverse(lines);
        else if (how == 3)
            lines = readFile(oneOf(files)).split('\n');
        else
            replaceCells(lines);
        writeFile(path, lines.join('\n'));
    }

    QJsonValue oddValueFor(const QJsonValue& value)
    {
        if (value.isBool())
            return !value.toBool();
        if (value.isDouble())
            return oneOf(std::array{0.0, -1.0, 1.0, 0.5, 3.0, 254.0, 1e9, value.toDouble() + 1, value.toDouble() / 2});
        if (value.isString())
            return oneOf(QStringList{"", "gone", "CDS", "ChromHMM", "Sim-gut-1", "sim2", "states", "signal", "H"});
        return oneOf(std::vector<QJsonValue>{QJsonArray(), QJsonArray{"CDS"}, QJsonArray{"sim2", "sim2"},
                                             QJsonArray{"Sim-gut-1"}, QJsonArray{"gone"}, true});
    }

    /// Walks down to one value, so keys that are added later are tried too.
    QJsonValue editedJson(const QJsonValue& value, const QString& where)
    {
        if (QJsonObject object = value.toObject(); !object.isEmpty()) {
            const QString key = oneOf(object.keys());
            object[key] = editedJson(object.value(key), where + '/' + key);
            return object;
        }
        QJsonArray list = value.toArray();
        if (list.isEmpty()) {
            const QJsonValue odd = oddValueFor(value);
            m_edits << QJsonDocument(QJsonArray{where, odd}).toJson(QJsonDocument::Compact);
            return odd;
        }
        const int index = below(list.size());
        const int how = below(6);
        m_edits << QString("%1/%2, edit %3").arg(where).arg(index).arg(how);
        if (how == 0)
            list.removeAt(index);
        else if (how == 1)
            list.append(list.at(index));
        else
            list[index] = editedJson(list.at(index), where + '/' + QString::number(index));
        return list;
    }

    void editSettings(const QString& path)
    {
        const QJsonObject json = QJsonDocument::fromJson(readFile(path)).object();
        writeFile(path, QJsonDocument(editedJson(json, {}).toObject()).toJson());
    }

    static bool opens(const QString& project)
    {
        try {
            return opened(loadProject(project)).data != nullptr;
        } catch (const Error&) {
            return false;
        }
    }

    /// Those that fit come last, so that the others meet the earlier fits on the changed data.
    QList<QStringList> callsOn(const Scratch& scratch, const QString& project)
    {
        const QString bed = scratch.write("regions.bed", "sim1\t1000\t90000\nsim2\t5\t6\n");
        const QString vcf = scratch.path("s/variants.vcf");
        const QStringList cellType = oneOf(QList<QStringList>{{}, {"--cell-type", "Sim-gut-1"}});
        QList<QStringList> calls{
            QStringList{"scores", project, "--model", "fitcons", "-o", scratch.path("x.bw")},
            QStringList{"scores", project, "--model", "canyon", "--locus", "sim1:1-50000"} + cellType,
            QStringList{"annotate", project, vcf, "-o", scratch.path("x.vcf")} + cellType,
            QStringList{"figure", project, "--view", "tree,tracks,information", "-o", scratch.path("x.svg")} + cellType,
            {"report", project, "-o", scratch.path("x.html")},
            {"selection", project, bed}};
        for (const Analysis& analysis : allAnalyses()) {
            calls << QStringList{"analyse", project, analysis.name};
            if (analysis.parameters & Analysis::Files)
                calls.back() << (analysis.name == "roc" ? vcf : bed);
            if (analysis.parameters & Analysis::CellType)
                calls.back() << cellType;
            if (analysis.parameters & Analysis::Repeats)
                calls.back() << "--repeats=2";
        }
        for (const DataExport& kind : dataExports()) {
            if (!kind.options.contains("model") && !kind.options.contains("vcf"))
                calls << QStringList{"export", project, kind.name, "-o", scratch.path(kind.name)}
                        + (kind.options.contains("cell-type") ? cellType : QStringList());
        }
        calls << QList<QStringList>{{"summarise", project, "sim1"},
                                    {"merge", project},
                                    {"tree", project, "--min-bits", "5"},
                                    {"canyon", project},
                                    {"apply", project, scratch.path("model")},
                                    {"add", project, scratch.write("Sim-gut-1.CTCF.bed", readFile(bed))},
                                    {"new", scratch.path("n.fitcanyon"), "--sheet", scratch.path("sheet")}};
        // Any other command gets the project alone.
        for (const Command& command : allCommands()) {
            if (std::ranges::none_of(calls, [&](const QStringList& call) { return call[0] == command.name; }))
                calls << QStringList{command.name, project};
        }
        return calls;
    }

private slots:
    void initTestCase()
    {
        Project project = simulateProject(m_original.path("s"), {.chromosomeLength = 400'000, .cellTypes = 3}, {});
        project.bookmarks = {{"sim1:1000-9000", "A note that is long enough to need the heap"}};
        project.features = {{"MeltMap", true, false, {60, 80}}};
        project.tree.chosenSplits = {{"L", "ChromHMM"}};
        saveProject(project);
        QCOMPARE(runFitcanyon({"tree", project.path, "--min-bits", "2", "--no-held-out"}).status, 0);
        QCOMPARE(runFitcanyon({"canyon", project.path}).status, 0);
        QVERIFY(QDir(project.cacheFolder()).removeRecursively());
    }

    void everyCommandWorksOrSaysWhyNot_data()
    {
        QTest::addColumn<int>("seed");
        const QString seeds = qEnvironmentVariable("FITCANYON_EDIT_SEEDS", "1-6");
        for (int seed = seeds.section('-', 0, 0).toInt(); seed <= seeds.section('-', -1).toInt(); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void everyCommandWorksOrSaysWhyNot()
    {
        QFETCH(int, seed);
        m_random.seed(seed);
        m_edits.clear();
        const Scratch scratch;
        QCOMPARE(runProgram("cp", {"-R", m_original.path("s"), scratch.path("s")}).status, 0);
        const QString project = simulatedProjectPath(scratch.path("s"));
        QStringList files = loadProject(project).paths();
        files.removeIf([](const QString& path) { return !QFileInfo(path).isFile(); });
        // An edit after which the project is refused stops every command alike, so it stays only for some seeds.
        for (int edit = 0; edit < 12; ++edit) {
            const QString file = oneOf(files);
            const std::array before{readFile(project), readFile(file)};
            const QStringList editsBefore = m_edits;
            edit % 2 ? editSettings(project) : editFile(file, files);
            if (seed % 20 != 6 && !opens(project)) {
                writeFile(project, before[0]);
                writeFile(file, before[1]);
                m_edits = editsBefore;
            }
        }

        static const QRegularExpression internal("Sanitizer|runtime error|std::|_M_|vector::|map::at|bad optional");
        for (const QStringList& call : callsOn(scratch, project)) {
            const QByteArray before = readFile(project);
            const Ran ran = runFitcanyon(call);
            const QString story = call.join(' ') + "\nafter " + m_edits.join("; ") + '\n' + ran.errors;
            const bool refused = ran.status == 1 && ran.errors.contains("fitcanyon: ") && readFile(project) == before;
            QVERIFY2((ran.status == 0 || refused) && !ran.errors.contains(internal), qPrintable(story));
        }
        QVERIFY(!QDirIterator(scratch.path(), {"*.partial", "*.lock"}, QDir::NoFilter, QDirIterator::Subdirectories)
                     .hasNext());
    }
};

FITCANYON_SUITE(RandomEditsTest)

}

#include "RandomEditsTest.moc"
