#include "tests/support/Testing.h"

#include "model/core/OutputFile.h"
#include "model/project/Design.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"

#include <QDirIterator>

namespace fitcanyon::test {

/// Nothing is lost.
class ProjectTest : public QObject {
    Q_OBJECT

    static Project withPeaks(const Scratch& scratch, const QString& folder = ".")
    {
        Project project = smallProject(scratch);
        project.inputs = {{"F", "A", QDir::cleanPath(scratch.write(folder + "/data/a.bed", "chr1\t10\t20\n"))},
                          {"F", "B", QDir::cleanPath(scratch.write(folder + "/data/b.bed", "chr1\t30\t40\n"))}};
        project.path = QDir::cleanPath(scratch.path(folder + "/p.fitcanyon"));
        return project;
    }

    static QString peaksOf(const Dataset& data) { return describeRuns({}, data.features[0].read(0, {0, 0, 50})); }

    static QStringList cacheFiles(const Project& project)
    {
        QStringList paths;
        for (QDirIterator files(project.cacheFolder(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            paths << files.next();
        return paths;
    }

    /// Later formats may add keys, but lose and change nothing.
    static bool holdsAllOf(const QJsonValue& later, const QJsonValue& earlier)
    {
        if (earlier.isArray())
            return std::ranges::equal(later.toArray().toVariantList(), earlier.toArray().toVariantList(), holdsAllOf,
                                      QJsonValue::fromVariant, QJsonValue::fromVariant);
        if (!earlier.isObject())
            return later == earlier;
        return std::ranges::all_of(earlier.toObject().keys(),
                                   [&](const QString& key) { return holdsAllOf(later[key], earlier[key]); });
    }

private slots:
    void savesAndLoadsEverything()
    {
        const Project& project = fittedSimulation().project;
        QCOMPARE(toJson(loadProject(project.path)), toJson(project));
        QVERIFY(!readFile(project.path).contains(QFileInfo(project.path).path().toUtf8()));
    }

    /// The fixture is a project as format 1 saves it. It must never be edited: later formats migrate it.
    void opensEveryReleasedFormatWhole()
    {
        for (int format = 1; format <= projectFormatVersion; ++format) {
            const Scratch scratch;
            const QByteArray text =
                readFile(QString(FITCANYON_SOURCE_DIR "/tests/fixtures/format-%1.fitcanyon").arg(format));
            const Project project = loadProject(scratch.write("project/old.fitcanyon", text));
            saveProject(project);
            QJsonObject stored = QJsonDocument::fromJson(text).object();
            QCOMPARE(stored.take("version"), format);
            stored.remove("saved_by");
            QVERIFY(holdsAllOf(QJsonDocument::fromJson(readFile(project.path)).object(), stored));
            QVERIFY(project.treeFit->grown.nodes.size() > 1 && project.canyonFit && !project.bookmarks.empty());
        }
    }

    void refusesANewerOrDamagedProjectUntouched()
    {
        const Scratch scratch;
        const QByteArray text = readFile(fittedSimulation().project.path);
        const QByteArray newer = QByteArray(text).replace("\"version\": 3", "\"version\": 4");
        QVERIFY(runFitcanyon({"tree", scratch.write("n.fitcanyon", newer)}).errors.contains("newer FitCanyon"));
        QCOMPARE(readFile(scratch.path("n.fitcanyon")), newer);
        VERIFY_FAILS(loadProject(scratch.write("cut", text.left(500))), "fault in its JSON");
        VERIFY_FAILS(loadProject(scratch.write("loop", QByteArray(text).replace("\"high\": 1,", "\"high\": 0,"))),
                     "tree is damaged");
        VERIFY_FAILS(
            loadProject(scratch.write("type", QByteArray(text).replace("\"held_out\": true", "\"held_out\": 3"))),
            "\"held_out\" should be true or false");
    }

    void aMovedProjectOpensAndAMissingFileIsRelinked()
    {
        const Scratch scratch;
        saveProject(withPeaks(scratch, "here"));
        QVERIFY(QDir().rename(scratch.path("here"), scratch.path("there")));
        Project project = loadProject(scratch.path("there/p.fitcanyon"));
        QCOMPARE(peaksOf(*Dataset::load(project, {})), "0-10:0 10-20:1 20-50:0");
        QVERIFY(QDir().rename(scratch.path("there/data"), scratch.path("elsewhere")));
        VERIFY_FAILS(Dataset::load(project, {}), "a.bed: this file is missing");
        relink(project, missingFiles(project).front(), scratch.path("elsewhere/a.bed"));
        QCOMPARE(missingFiles(project), QStringList());
    }

    void theCacheMendsItself()
    {
        const Scratch scratch;
        const Project project = withPeaks(scratch);
        const QString expected = peaksOf(*Dataset::load(project, {}));
        const std::array<std::function<QByteArray(QByteArray)>, 3> damages{
            [](QByteArray bytes) { return bytes.replace(0, 1, "\x07"); },
            [](const QByteArray& bytes) { return bytes.left(30); }, [](const QByteArray&) { return QByteArray(); }};
        for (const auto& damage : damages) {
            for (const QString& path : cacheFiles(project))
                writeFile(path, damage(readFile(path)));
            QCOMPARE(peaksOf(*Dataset::load(project, {})), expected);
        }
        const auto open = Dataset::load(project, {});
        QVERIFY(QDir(project.cacheFolder()).removeRecursively());
        QCOMPARE(peaksOf(*open), expected);
        scratch.write("data/a.bed", "chr1\t10\t21\n\n");
        QCOMPARE(peaksOf(*Dataset::load(project, {})), "0-10:0 10-21:1 21-50:0");
    }

    void aFullDiskHarmsNothing()
    {
        const Scratch scratch;
        const Project project = withPeaks(scratch);
        saveProject(project);
        const QByteArray before = readFile(project.path);
        const QStringList add{QCoreApplication::applicationDirPath() + "/fitcanyon", "add", project.path,
                              "--chrom-sizes", "hg19"};
        // With the signal ignored a write fails, as on a full disk; with it, the program is killed in the middle of
        // one.
        for (const QString trap : {"trap '' XFSZ;", ""}) {
            for (const char* blocks : {"0", "1"}) {
                QVERIFY(runProgram("sh", QStringList{"-c", trap + "ulimit -f " + blocks + "; exec \"$@\"", "sh"} + add)
                            .status
                        != 0);
                QCOMPARE(readFile(project.path), before);
            }
        }
        QCOMPARE(runFitcanyon(add.mid(1)).status, 0);
    }

    void aNewCellTypeIsReadAloneAndScoredWithTheOldFit()
    {
        const Scratch scratch;
        Workspace workspace = fittedSimulation();
        QVERIFY(!workspace.isStale(ScoreModel::FitCons, {}) && !workspace.isStale(ScoreModel::Canyon, {}));
        std::map<QString, QDateTime> written;
        for (const QString& path : cacheFiles(workspace.project))
            written[path] = QFileInfo(path).lastModified();
        for (const Input& input : fittedSimulation().project.inputs) {
            if (input.cellType == "Sim-gut-1")
                workspace.project.inputs.push_back(
                    {input.feature, "New", scratch.write(input.feature, readFile(input.path)), input.kind});
        }
        workspace = opened(workspace.project);
        QCOMPARE(size_t(cacheFiles(workspace.project).size()), written.size() + 8);
        for (const auto& [path, time] : written)
            QCOMPARE(QFileInfo(path).lastModified() != time, path.contains("/pooled-"));
        const Region region{1, 0, 300'000};
        QCOMPARE(workspace.scores(ScoreModel::FitCons, "new", {})(region),
                 workspace.scores(ScoreModel::FitCons, "Sim-gut-1", {})(region));
        QVERIFY(workspace.isStale(ScoreModel::FitCons, {}) && workspace.isStale(ScoreModel::Canyon, {}));
    }

    void onlyARealChangeMakesAFitStale()
    {
        const Scratch scratch;
        Workspace workspace = fittedSimulation();
        workspace.project.tree.minBits = 77;
        Input& input = workspace.project.inputs[0];
        input.path = scratch.write("copy.bed.gz", readFile(input.path));
        QVERIFY(!opened(workspace.project).isStale(ScoreModel::FitCons, {}));
        workspace.project.tree.priorSites = 1;
        QVERIFY(workspace.isStale(ScoreModel::FitCons, {}) && !workspace.isStale(ScoreModel::Canyon, {}));
    }

    void theTreeTakesTheLargestGroupOfCellTypes()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        const QString path = scratch.write("a.bed", "chr1\t1\t2\t3\n");
        project.inputs = {{"X", "A", path}, {"Y", "A", path}, {"X", "B", path},
                          {"Y", "B", path}, {"X", "C", path}, {"X", "D", path},
                          {"Y", "D", path}, {"Z", "D", path}, {"GERP", {}, path, InputKind::Conservation}};
        const auto data = Dataset::load(project, {});
        const Design design = treeDesign(*data, {});
        QCOMPARE(design.featureNames(), (QStringList{"X", "Y"}));
        QCOMPARE(data->namesOf(design.cellTypes), (QStringList{"A", "B", "D"}));
        QCOMPARE(design.leftOut, QStringList{"C"});
        QVERIFY(design.need.contains("alignment summaries"));
    }

    void proposesFromNamesAndContent()
    {
        const Scratch scratch;
        const QByteArray peaks = "chr1\t10\t20\tpeak1\nchr1\t30\t40\tpeak2\n";
        const QByteArray signal = "chr1\t10\t20\t0.5\nchr1\t30\t40\t7\n";
        const QByteArray states = "chr1\t0\t20\t1_TssA\nchr1\t20\t40\t25_Quies\n";
        const std::vector<std::pair<QString, QByteArray>> files{
            {"E116_25_imputed12marks_mnemonics.bed.gz", states},
            {"K562.H3K27ac.broadPeak.gz", peaks},
            {"E003-DNase.imputed.pval.signal.bedGraph", signal},
            {"wgEncodeBroadHistoneGm12878H3k04me1StdPk.broadPeak", peaks},
            {"liver_H3K4me3_rep1_peaks.bed", peaks},
            {"FOXA2.liver.bed", peaks},
            {"hg19.100way.phyloP100way.bedGraph", signal},
            {"enhancers.bed", peaks}};
        QStringList paths;
        for (const auto& [name, text] : files)
            paths << scratch.write(name, text);
        QStringList proposed;
        Project project;
        addFilesAndFolders(project, paths, {}).requireComplete();
        for (const Input& input : project.inputs)
            proposed << input.feature + '/' + input.cellType + '/' + toJson(input.kind).toString();
        QCOMPARE(proposed,
                 (QStringList{"ChromHMM/E116/states", "H3K27ac/K562/presence", "DNase/E003/signal",
                              "H3K4me1/GM12878/presence", "H3K4me3/liver/presence", "FOXA2/liver/presence",
                              "phyloP//conservation", "enhancers//presence"}));
        QCOMPARE(Project().cellType("E116").group, "ENCODE2012");
    }

    void anExportedSheetImportsTheSame()
    {
        const Scratch scratch;
        Project project = withPeaks(scratch);
        project.inputs[0].cellType = "=1+1";
        project.setCellType({"=1+1", "a \"b\", c", "@group", "#112233"});
        exportSheet(project, scratch.path("sheet.tsv"));
        QVERIFY(readFile(scratch.path("sheet.tsv")).contains("\t'=1+1\t"));
        Project imported;
        addSheet(imported, scratch.path("sheet.tsv"));
        QCOMPARE(imported.inputs, project.inputs);
        QCOMPARE(imported.cellTypes, project.cellTypes);
        VERIFY_FAILS(exportSheet(project, project.inputs[0].path), "will not be overwritten");
    }
};

FITCANYON_SUITE(ProjectTest)

}

#include "ProjectTest.moc"
