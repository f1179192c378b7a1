#include "tests/support/Testing.h"

#include "model/analysis/Parameters.h"
#include "model/core/OutputFile.h"
#include "model/project/ProjectFile.h"
#include "model/simulate/Simulation.h"

#include <QDirIterator>
#include <QProcess>

#include <csignal>

namespace fitcanyon::test {

/// No command loses work, replaces what it should not, or takes an option that it then ignores.
class SafetyTest : public QObject {
    Q_OBJECT

    Scratch m_original;
    std::unique_ptr<Scratch> m_scratch;
    QString m_project;

    static QString program() { return QCoreApplication::applicationDirPath() + "/fitcanyon"; }

    QString path(const QString& name) const { return m_scratch->path(name); }

    void edit(const std::function<void(Project&)>& change) const
    {
        Project project = loadProject(m_project);
        change(project);
        saveProject(project);
    }

    Ran run(const QString& command, const QStringList& words = {}) const
    {
        return runFitcanyon(QStringList{command, m_project} + words);
    }

    /// With the program and its words as "$@".
    static Ran runInShell(const QString& script, const QStringList& words)
    {
        return runProgram("sh", QStringList{"-c", script, "sh", program()} + words);
    }

    QStringList allFiles() const
    {
        QStringList files;
        for (QDirIterator found(m_scratch->path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                                QDirIterator::Subdirectories);
             found.hasNext();)
            files << found.next();
        files.sort();
        return files;
    }

private slots:
    void initTestCase()
    {
        m_project = simulateProject(m_original.path("s"), {.chromosomeLength = 400'000, .cellTypes = 3}, {}).path;
        QCOMPARE(run("tree", {"--min-bits", "5"}).status, 0);
    }

    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        QCOMPARE(runProgram("cp", {"-R", m_original.path("s"), path("s")}).status, 0);
        m_project = simulatedProjectPath(path("s"));
    }

    void commandsAtOnceKeepEachOthersWork()
    {
        edit([](Project& project) { project.treeFit.reset(); });
        const QString track = m_scratch->write("mine.bed", "sim1\t5\t50\n");
        const size_t overlays = loadProject(m_project).overlays.size();
        const Ran ran =
            runInShell(R"("$1" tree "$2" & "$1" canyon "$2" & "$1" add "$2" --track "$3"; wait)", {m_project, track});
        const Project project = loadProject(m_project);
        QVERIFY2(project.treeFit && project.canyonFit, qPrintable(ran.errors));
        QCOMPARE(project.overlays.size(), overlays + 1);
    }

    void treeKeepsChosenSplits()
    {
        const Tree grown = loadProject(m_project).treeFit->grown;
        const QString second = grown.features[grown.nodes[0].candidates.at(1).feature].name;
        edit([&](Project& project) { project.tree.chosenSplits = {{"", second}}; });
        QCOMPARE(run("tree", {"--min-bits", "5", "--json"}).json()["nodes"][0]["feature"].toString(), second);
        QCOMPARE(loadProject(m_project).tree.chosenSplits.size(), size_t(1));
        QCOMPARE(run("tree", {"--forget-splits"}).status, 0);
        QVERIFY(loadProject(m_project).tree.chosenSplits.empty());
    }

    void noExportReplacesAProjectOrASheetInUse()
    {
        const QString sheet =
            m_scratch->write("mine.tsv", "My notes\nfeature\tcell_type\tpath\nTFBS\t\ts/features/simulated.TFBS.bed\n");
        const QString other = m_scratch->write("other.fitcanyon", readFile(m_project));
        const QString renamed = m_scratch->write("backup.tsv", readFile(m_project));
        const QList<QStringList> exports{{"export", "model"},
                                         {"export", "sheet"},
                                         {"export", "tree"},
                                         {"scores", "--model", "fitcons"},
                                         {"analyse", "information"},
                                         {"figure", "--view", "tree"},
                                         {"annotate", path("s/variants.vcf")}};
        for (const QString& target : {sheet, other, renamed, m_project}) {
            const QByteArray before = readFile(target);
            for (const QStringList& words : exports) {
                const Ran ran = run(words[0], words.mid(1) << "-o" << target);
                QVERIFY2(ran.status == 1 && ran.errors.contains("not be overwritten"), qPrintable(ran.errors));
                QCOMPARE(readFile(target), before);
            }
        }
        for (int time = 0; time < 2; ++time)
            QCOMPARE(run("export", {"sheet", "-o", path("exported.tsv")}).status, 0);
    }

    void aMistypedFileChangesNothing()
    {
        const QByteArray before = readFile(m_project);
        QCOMPARE(run("new", {"--force", path("featurs")}).status, 1);
        QCOMPARE(run("add", {path("nope.bed")}).status, 1);
        QCOMPARE(readFile(m_project), before);
    }

    void writesIntoAPipe()
    {
        for (const QString ending : {".bedGraph", ".bedGraph.gz", ".bw"}) {
            const QStringList scores{"scores", m_project, "--model", "fitcons", "-o"};
            QCOMPARE(runFitcanyon(scores + QStringList{path("plain" + ending)}).status, 0);
            const QString pipe = path("pipe" + ending);
            QCOMPARE(runProgram("mkfifo", {pipe}).status, 0);
            QProcess reader;
            reader.setStandardOutputFile(path("got"));
            reader.start("cat", {pipe});
            const Ran ran = runFitcanyon(scores + QStringList{pipe});
            QCOMPARE(ran.errors, QString());
            QVERIFY(reader.waitForFinished());
            QCOMPARE(readFile(path("got")), readFile(path("plain" + ending)));
            QVERIFY(QFileInfo::exists(pipe) && !QFileInfo(pipe).isFile());
        }
        QCOMPARE(run("scores", {"--model", "fitcons", "-o", "-"}).output, readFile(path("plain.bedGraph")));
    }

    void aFullDiskIsNamed()
    {
        QCOMPARE(run("scores", {"--model", "fitcons", "--locus", "sim1:1-10"}).status, 0);
        const QStringList files = allFiles();
        const QList<QStringList> writers{{"scores", m_project, "--model", "fitcons", "-o", path("x.bw")},
                                         {"scores", m_project, "--model", "fitcons", "-o", path("x.bedGraph")},
                                         {"export", m_project, "hub", "-o", path("hub")},
                                         {"figure", m_project, "--view", "tree", "-o", path("x.png")},
                                         {"tree", m_project, "--min-bits", "7"},
                                         {"new", path("n.fitcanyon"), "--genes", path("s/genes.bed")}};
        for (const QStringList& words : writers) {
            const Ran ran = runInShell("ulimit -f 1; exec \"$@\"", words);
            QVERIFY2(ran.status == 1 && ran.errors.contains("the disk is full"), qPrintable(words[0] + ran.errors));
            QCOMPARE(allFiles(), files);
        }
    }

    void anInterruptLeavesNothingBehind()
    {
        const QStringList files = allFiles();
        for (const int signal : {SIGINT, SIGTERM}) {
            QProcess process;
            // A suite that was started in the background has inherited the order to ignore it.
            process.setChildProcessModifier([signal] { std::signal(signal, SIG_DFL); });
            process.start(program(), {"simulate", path("large"), "--length", "50000000"});
            QTRY_VERIFY_WITH_TIMEOUT(allFiles().size() > files.size() + 1, 60'000);
            QCOMPARE(kill(pid_t(process.processId()), signal), 0);
            QVERIFY(process.waitForFinished());
            QCOMPARE(process.exitStatus(), QProcess::CrashExit);
            QCOMPARE(allFiles(), files);
        }
    }

    void anInterruptEndsAWaitForASilentPipe()
    {
        QCOMPARE(runProgram("mkfifo", {path("silent.bed")}).status, 0);
        const QStringList files = allFiles();
        const Ran ran = runProgram("timeout",
                                   {"--kill-after=60", "2", program(), "new", path("n.fitcanyon"), "--chrom-sizes",
                                    "hg19", path("silent.bed")});
        constexpr int endedByTheFirstSignal = 124;
        QCOMPARE(ran.status, endedByTheFirstSignal);
        QCOMPARE(allFiles(), files);
    }

    void aColleagueScoresAReadOnlyProject()
    {
        const QByteArray expected = run("scores", {"--model", "fitcons"}).output;
        QVERIFY(!expected.isEmpty());
        // Root obeys permissions only without this capability.
        const QString asColleague =
            R"sh([ "$(id -u)" != 0 ] || set -- setpriv --bounding-set=-dac_override "$@"; "$@")sh";
        for (const bool hasCache : {true, false}) {
            if (!hasCache)
                QVERIFY(QDir(m_project + "-cache").removeRecursively());
            const QStringList files = allFiles();
            runProgram("chmod", {"-R", "a-w", path("s")});
            const Ran scored = runInShell(asColleague, {"scores", m_project, "--model", "fitcons"});
            const Ran shown = runInShell(asColleague, {"tree", m_project, "--min-bits", "5"});
            const Ran fitted = runInShell(asColleague, {"canyon", m_project});
            runProgram("chmod", {"-R", "u+w", path("s")});
            QVERIFY2(scored.output == expected, qPrintable(scored.errors));
            QCOMPARE(shown.status, 0);
            QVERIFY2(fitted.status == 1 && fitted.errors.contains("read-only"), qPrintable(fitted.errors));
            QCOMPARE(allFiles(), files);
        }
    }

    void aHugeFileIsNoProject()
    {
        QFile huge(m_scratch->write("genome.fitcanyon", "{"));
        QVERIFY(huge.resize(qint64(3) << 30));
        VERIFY_FAILS(loadProject(huge.fileName()), "this is not a FitCanyon project");
    }

    void fitsOnTheThreadsThatThereIsRoomFor()
    {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("AddressSanitizer needs more address space");
#endif
        const QByteArray expected = run("tree", {"--prior", "100"}).output;
        edit([](Project& project) { project.treeFit.reset(); });
        QVERIFY(QDir(m_project + "-cache").removeRecursively());
        const Ran ran =
            runInShell("ulimit -v 800000; exec \"$@\"", {"tree", m_project, "--prior", "100", "--threads", "64"});
        QVERIFY2(ran.status == 0, qPrintable(ran.errors));
        QCOMPARE(ran.output, expected);
    }

    void refusesEachOptionThatAnAnalysisDoesNotTake()
    {
        for (size_t turn = 0; const Analysis& analysis : allAnalyses()) {
            std::vector<AnalysisParameter> others = analysisParameters();
            std::erase_if(others, [&](const AnalysisParameter& one) { return analysis.parameters & one.id; });
            const AnalysisParameter& other = others[turn++ % others.size()];
            const QString option = "--" + other.option + (other.valueName.isEmpty() ? "" : "=1");
            const Ran ran = run("analyse", {analysis.name, option});
            QVERIFY2(ran.status == 1 && ran.errors.contains("does not take --" + other.option), qPrintable(ran.errors));
        }
    }

    void refusesOtherOptionsThatWouldBeIgnored()
    {
        const QString out = path("out.svg");
        const std::vector<std::pair<QStringList, QString>> cases{
            {{"analyse", "information", "a.bed"}, "takes no file"},
            {{"figure", "--view", "tree", "--cell-type", "x", "-o", out}, "--cell-type"},
            {{"figure", "--view", "gwas,tracks", "--locus", "sim1:1-9", "-o", out}, "needs the hits"},
            {{"figure", "--view", "tree", "--loci", "a.bed", "-o", out}, "--loci"},
            {{"figure", "--view", "tree", "--dpi", "600", "-o", out + ".svg"}, "does not take --dpi"},
            {{"figure", "--view", "tree", "--width", "89", "-o", out + ".tsv"}, "does not take --width"},
            {{"figure", "--view", "tree", "--columns", "1.5", "-o", out}, "whole number"},
            {{"export", "hub", "--locus", "sim1:1-9", "-o", out}, "--locus"},
            {{"scores", "--model", "fitcons", "--locus", "sim1:1-9", "--locus", "sim2:1-9"}, "--locus takes one"},
            {{"tree", "--window", "100"}, "--train"}};
        for (const auto& [words, message] : cases) {
            const Ran ran = run(words[0], words.mid(1));
            QVERIFY2(ran.status == 1 && ran.errors.contains(message), qPrintable(words.join(' ') + ran.errors));
        }
        QVERIFY(!QFileInfo::exists(out));
    }

    void aReportLeavesOutABookmarkThatLeadsNowhere()
    {
        edit([](Project& project) {
            project.bookmarks = {{"gone:1-100", "a note that is long enough for the heap"},
                                 {"sim1:1-900", "kept note"}};
        });
        QCOMPARE(run("report", {"-o", path("r.html")}).status, 0);
        const QByteArray html = readFile(path("r.html"));
        QVERIFY(html.contains("kept note") && !html.contains("long enough"));
    }

    void scoresAStateThatTheFitNeverMet()
    {
        // Coding bases as states, so that the tree is sure to use them.
        QByteArray states;
        const Workspace workspace = opened(loadProject(m_project));
        const Feature& coding = workspace.data->requireFeature("CDS");
        for (int chromosome = 0; chromosome < workspace.data->genome.size(); ++chromosome) {
            Position start = 0;
            for (const auto& [end, value] : coding.read(0, workspace.data->genome.whole(chromosome))) {
                states += QString("%1\t%2\t%3\tkind%4\n")
                              .arg(workspace.data->genome.name(chromosome))
                              .arg(std::exchange(start, end))
                              .arg(end)
                              .arg(value)
                              .toUtf8();
            }
        }
        const QString file = m_scratch->write("kinds.bed", states);
        edit([&](Project& project) { project.inputs.push_back({"Kinds", {}, file, InputKind::States}); });
        const Ran fitted = run("tree", {"--features", "Kinds,ChromHMM", "--min-bits", "1", "--no-held-out"});
        QVERIFY2(fitted.output.contains("split on Kinds") && fitted.output.contains("split on ChromHMM"),
                 fitted.output);
        m_scratch->write("kinds.bed", states.replace("kind0", "novel"));
        const Ran ran = run("scores", {"--model", "fitcons"});
        QVERIFY2(ran.status == 0 && ran.errors.contains("have changed"), qPrintable(ran.errors));
        QVERIFY(ran.output.count('\n') > 10);
    }
};

FITCANYON_SUITE(SafetyTest)

}

#include "SafetyTest.moc"
