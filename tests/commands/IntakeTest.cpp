#include "tests/support/Testing.h"

#include "model/core/OutputFile.h"
#include "model/formats/IntervalFile.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"

#include <QDir>

namespace fitcanyon::test {

/// What `new` and `add` make of their files.
class IntakeTest : public QObject {
    Q_OBJECT

    static inline const QByteArray peak = "chr1\t100\t200\n";

    static Ran create(const Scratch& scratch, const QStringList& arguments)
    {
        return runFitcanyon(QStringList{"new", scratch.path("p.fitcanyon"), "--chrom-sizes", "hg19"} + arguments);
    }

    static Ran pipeInto(const QString& file, const QStringList& arguments)
    {
        return runProgram("sh",
                          QStringList{"-c", R"(f=$1; shift; cat "$f" | "$@")", "sh", file,
                                      QCoreApplication::applicationDirPath() + "/fitcanyon"}
                              + arguments);
    }

    static QByteArray vcfOf(int people, const QByteArray& info = ".")
    {
        const QByteArray format = people > 0 ? "\tFORMAT" : "";
        return "##fileformat=VCFv4.2\n##contig=<ID=chr1,length=7000>\n##contig=<ID=chr2,length=900>\n"
               "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO"
            + format + QByteArray("\tx").repeated(people) + "\nchr1\t50\t.\tA\tG\t.\tPASS\t" + info
            + (people > 0 ? "\tGT" : "") + QByteArray("\t0/1").repeated(people) + '\n';
    }

private slots:
    void printsEachReading()
    {
        const Scratch scratch;
        const Ran ran = create(scratch, {scratch.write("liver.cov", "chr1\t301\t301\t75\t6\t2\n")});
        QVERIFY2(
            ran.errors.contains("liver.cov: Methylation in liver, signal; Bismark or MethylDackel counts, 1-based, "
                                "column 4 (percent); first chr1:301 = 75"),
            qPrintable(ran.errors));
    }

    void aNamedFileThatIsOfNoUseChangesNothing()
    {
        const Scratch scratch;
        QCOMPARE(create(scratch, {scratch.write("K562.DNase.bed", peak)}).status, 0);
        const QString project = scratch.path("p.fitcanyon");
        const QByteArray before = readFile(project);
        const QString good = scratch.write("K562.CTCF.bed", peak);
        scratch.write("folder/K562.ATAC.bed", "<html>404</html>");
        scratch.write("empty/notes.txt", "Nothing here.\n");
        for (const QString& bad : {scratch.path("missing.bed"), scratch.write("page.txt", "<html>404</html>"),
                                   scratch.write("empty.bed", ""), scratch.write("header.bed", "track name=x\n"),
                                   scratch.write("no bases.bed", "chr1\t0\t0\n"),
                                   scratch.write("missing.bedGraph", "chr1\t1\t9\tNA\n"), scratch.path("folder")}) {
            QVERIFY2(runFitcanyon({"add", project, good, bad}).status == 1, qPrintable(bad));
            QCOMPARE(readFile(project), before);
        }
        QCOMPARE(runFitcanyon({"add", project, scratch.path("empty")}).status, 1);
        QCOMPARE(runFitcanyon({"add", project, "--track", scratch.path("page.txt")}).status, 1);
        QCOMPARE(readFile(project), before);
    }

    void optionsAndSheetsSetTheReading()
    {
        const Scratch scratch;
        const QString table = scratch.write("t.txt", "p1\tchr1\t301\t450\t3\t8\n");
        const Ran asked = create(scratch, {table});
        QVERIFY2(asked.status == 1 && asked.errors.contains("--base 1"), qPrintable(asked.errors));
        QCOMPARE(
            create(scratch, {table, "--base", "1", "--value-column", "6", "--feature", "F", "--cell-type", "C"}).status,
            0);
        const Project project = loadProject(scratch.path("p.fitcanyon"));
        QCOMPARE(project.inputs, (std::vector<Input>{{"F", "C", table, InputKind::Signal, {"6", 1}}}));
        QCOMPARE(Dataset::load(project, {})->reports.front().firstRows, QStringList{"chr1:301-450 = 8"});

        exportSheet(project, scratch.path("sheet.tsv"));
        Project imported;
        addSheet(imported, scratch.path("sheet.tsv"));
        QCOMPARE(imported.inputs, project.inputs);
        addSheet(imported, scratch.write("roles.csv", "feature,cell_type,path,role\n,,t.txt,track\n"));
        QCOMPARE(imported.overlays.size(), 1);

        const Ran changed = runFitcanyon({"add", project.path, table, "--value-column", "5"});
        QVERIFY2(changed.errors.contains("F in C") && changed.errors.contains("chr1:301-450 = 3"),
                 qPrintable(changed.errors));
        QCOMPARE(loadProject(project.path).inputs.size(), 1);
    }

    void aSimulationsFilesAreRecognisedAsItWroteThem()
    {
        const Project& simulation = fittedSimulation().project;
        Project project;
        addFilesAndFolders(project, {QFileInfo(simulation.inputs.front().path).path()}, {}).requireComplete();
        QCOMPARE(project.inputs.size(), simulation.inputs.size());
        for (const Input& input : project.inputs) {
            const Input& written = *std::ranges::find(simulation.inputs, input.path, &Input::path);
            QCOMPARE(input.kind, written.kind);
            QVERIFY2(written.feature.startsWith(input.feature) && input.cellType == written.cellType,
                     qPrintable(input.path + ": " + input.feature + '/' + input.cellType));
        }
    }

    void aPipeGivesWhatItsFileDoes()
    {
        const Scratch scratch;
        const Project& simulation = fittedSimulation().project;
        QByteArray rows;
        for (int start = 0; start < 1'000'000; start += 50)
            rows += "sim1\t" + QByteArray::number(start) + '\t' + QByteArray::number(start + 30) + '\n';
        const QString file = scratch.write("regions.bed.gz", rows);
        const Ran direct = runFitcanyon({"selection", simulation.path, file});
        QVERIFY2(direct.output.contains("600 kb"), direct.output);
        QCOMPARE(pipeInto(scratch.write("empty", ""), {"analyse", simulation.path, "gwas", "-"}).status, 1);
        for (const char* name : {"-", "/dev/stdin"})
            QCOMPARE(pipeInto(file, {"selection", simulation.path, name}).output, direct.output);
    }

    void aFullDiskIsNamedWhenAPipeIsCopied()
    {
        const Scratch scratch;
        const Ran ran =
            runProgram("sh",
                       {"-c", R"(ulimit -f 8; cat "$1" | "$2" new "$3" - --feature F)", "sh",
                        scratch.write("a.bed", peak.repeated(10'000)),
                        QCoreApplication::applicationDirPath() + "/fitcanyon", scratch.path("p.fitcanyon")});
        QVERIFY2(ran.status == 1 && ran.errors.contains("disk is full"), qPrintable(ran.errors));
    }

    void aPipedTrackIsNotNamedAfterItsDescriptor()
    {
        const Scratch scratch;
        const QString project = scratch.path("p.fitcanyon");
        QCOMPARE(
            pipeInto(scratch.write("a.bed", peak), {"new", project, "--chrom-sizes", "hg19", "--track", "-"}).status,
            0);
        QCOMPARE(loadProject(project).overlays.at(0).name, "Piped track");
    }

    void anAmbiguousTrackIsRefusedWithARemedyThatWorks()
    {
        const Scratch scratch;
        const QByteArray row = "p1\tchr1\t301\t450\n";
        const Ran asked = create(scratch, {"--track", scratch.write("t.txt", row)});
        for (const auto& [header, start] :
             {std::pair("name chrom start end", 301), std::pair("GeneID Chr Start End Strand", 300)}) {
            QVERIFY2(asked.status == 1 && asked.errors.contains(header), qPrintable(asked.errors));
            QCOMPARE(readRegions(scratch.write("headed.txt", header + ('\n' + row)), Genome({{"chr1", 900}}), {}),
                     (Regions{{0, start, 450}}));
        }
        const QString wide = scratch.write("signal.txt", "chr1\t0\t50\t3\t8\nchr1\t50\t90\t4\t7\n");
        const Ran refused = create(scratch, {"--track", wide});
        QVERIFY2(refused.status == 1 && refused.errors.contains("--value-column"), qPrintable(refused.errors));
        QVERIFY(!canBeOverlay(wide));
        QCOMPARE(create(scratch, {wide, "--value-column", "5"}).status, 0);
    }

    void aSavedProjectOpensWithFilesThatWouldNowBeRefused()
    {
        const Scratch scratch;
        const QString mitochondrial = scratch.write("MT.bed", "MT\t100\t200\tND1\t0\t+\n");
        QVERIFY(create(scratch, {mitochondrial}).errors.contains("16,571"));
        QVERIFY(create(scratch, {"--genes", mitochondrial}).errors.contains("16,571"));
        QCOMPARE(create(scratch, {}).status, 0);

        Project project = loadProject(scratch.path("p.fitcanyon"));
        project.genes = {mitochondrial};
        project.inputs = {{"S", "C", scratch.write("s.txt", "chr1\t0\t50\t17\t0.5\tx\n"), InputKind::Signal},
                          {"F", "C", mitochondrial},
                          {"F", "C", scratch.write("empty.bed", "")}};
        const auto data = Dataset::load(project, {});
        QCOMPARE(data->features.size(), 2U);
        QCOMPARE(data->reports.at(1).firstRows, QStringList{"chr1:1-50 = 0.5"});
    }

    void anEarlierProjectKeepsReplicatesAsCellTypes()
    {
        const Scratch scratch;
        const QString genes = scratch.write("genes.bed", "chr1\t100\t900\tG1\t0\t+\n");
        const QString table = scratch.write("e.tsv", "gene\tliver_rep1\tliver_rep2\nG1\t1\t2\n");
        QCOMPARE(create(scratch, {"--genes", genes, table}).status, 0);
        const QString path = scratch.path("p.fitcanyon");
        const auto cellTypes = [&] { return Dataset::load(loadProject(path), {})->namesOf({0, 1}); };
        QCOMPARE(cellTypes(), QStringList{"liver"});

        writeFile(path, readFile(path).replace("\"version\": 3", "\"version\": 2"));
        QCOMPARE(cellTypes(), (QStringList{"liver_rep1", "liver_rep2"}));
        saveProject(loadProject(path));
        QCOMPARE(cellTypes(), (QStringList{"liver_rep1", "liver_rep2"}));
    }

    void anEmptyMaskIsRefusedButStopsNoSavedProject()
    {
        const Scratch scratch;
        Project project = fittedSimulation().project;
        project.path = scratch.path("p.fitcanyon");
        saveProject(project);
        const QString empty = scratch.write("empty.bed", "");
        for (const QStringList& command :
             {QStringList{"add", project.path, "--exclude", empty}, QStringList{"selection", project.path, empty},
              QStringList{"analyse", project.path, "selection", empty}}) {
            const Ran ran = runFitcanyon(command);
            QVERIFY2(ran.status == 1 && ran.errors.contains("no rows"), qPrintable(ran.errors));
        }
        project.alignments.excluded = empty;
        QVERIFY(Dataset::load(project, {})->alignments);
    }

    void aProjectKeepsWhatWasPipedIntoIt()
    {
        const Scratch scratch;
        const QString file = scratch.write("a.bed", peak);
        const QStringList command{"new", scratch.path("p.fitcanyon"), "--chrom-sizes", "hg19", "-"};
        QVERIFY(pipeInto(file, command).errors.contains("--feature"));
        QCOMPARE(pipeInto(scratch.write("b.bed", "contig9\t1\t2\n"), command + QStringList{"--feature", "F"}).status,
                 1);
        QCOMPARE(QDir(scratch.path()).entryList({"p.*"}), QStringList());
        QCOMPARE(pipeInto(file, command + QStringList{"--feature", "F"}).status, 0);
        QCOMPARE(readFile(loadProject(command[1]).inputs.front().path), peak);
    }

    void aGuessNeverReplacesAStatedGenome()
    {
        const Scratch scratch;
        const QString counts = scratch.write("per chromosome.txt", "chr1\t150\nchr2\t98\n");
        const Ran ran = create(scratch, {scratch.write("K562.DNase.bed", peak), counts});
        QVERIFY2(ran.output.contains("25 chromosomes") && ran.errors.contains("Left out"), qPrintable(ran.errors));
        Project project;
        QCOMPARE(addFilesAndFolders(project, {counts}, {}).questions.size(), 1);
        QVERIFY(project.chromosomes.empty());
    }

    void aFamilyIsNoPopulation()
    {
        const Scratch scratch;
        Project project;
        const QString cohort = scratch.write("cohort.vcf", vcfOf(20));
        const QString sites = scratch.write("sites.vcf", vcfOf(0, "AC=3;AN=500"));
        const Intake intake = addFilesAndFolders(project,
                                                 {scratch.write("patient.vcf", vcfOf(1, "AC=1;AN=2")),
                                                  scratch.write("trio.vcf", vcfOf(3, "AC=3;AN=6")),
                                                  scratch.write("one of many.vcf", vcfOf(1, "AC=9;AN=5008")),
                                                  scratch.write("open.vcf", vcfOf(0, "AF=0.4")), cohort, sites},
                                                 {});
        QCOMPARE(project.overlays.size(), 3);
        QCOMPARE(project.alignments.vcfs, (QStringList{cohort, sites}));
        QCOMPARE(intake.questions.size(), 1);
    }

    void lengthsComeFromAVcfsHeader()
    {
        const Scratch scratch;
        Project project;
        addFilesAndFolders(project, {scratch.write("cohort.vcf", vcfOf(20)), scratch.write("a.bed", peak)}, {});
        inferGenome(project, {});
        QCOMPARE(project.chromosomes, (std::vector<Chromosome>{{"chr1", 7000}, {"chr2", 900}}));
    }
};

FITCANYON_SUITE(IntakeTest)

}

#include "IntakeTest.moc"
