#include "tests/support/Testing.h"

#include "model/project/ProjectFile.h"

#include <QDirIterator>
#include <QImage>
#include <QStandardPaths>

namespace fitcanyon::test {

/// Each export is made by its command and read back by somebody else's program.
class ExportTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    QString m_project;
    QString m_chromosome;

    /// Returns the output's path. Throws with the command's message if it fails.
    QString exported(const QStringList& arguments, const QString& name) const
    {
        const Ran ran = runFitcanyon(arguments + QStringList{"-o", m_scratch.path(name)});
        if (ran.status != 0)
            throw Error(ran.errors);
        return m_scratch.path(name);
    }

    QString locus() const { return m_chromosome + ":100001-160000"; }

private slots:
    void initTestCase()
    {
        m_project = fittedSimulation().project.path;
        m_chromosome = fittedSimulation().data->genome.name(0);
    }

    void figuresAreVectorsWithRealText_data()
    {
        QTest::addColumn<QString>("view");
        for (const char* view :
             {"tree", "tracks", "information", "synergy", "classes", "entropy", "threshold", "cell-types", "parameters",
              "convergence", "fit", "functional-share", "annotations", "tree,synergy"})
            QTest::newRow(view) << view;
    }

    void figuresAreVectorsWithRealText()
    {
        REQUIRE_PROGRAM("pdftotext");
        REQUIRE_PROGRAM("xmllint");
        QFETCH(QString, view);
        QStringList command{"figure", m_project, "--view", view};
        if (view.contains("tracks") || view == "regions")
            command << "--locus" << locus();
        const QString pdf = exported(command, "figure.pdf");
        QVERIFY(runProgram("pdftotext", {pdf, "-"}).output.toLower().contains("simulated"));
        QCOMPARE(runProgram("pdfimages", {"-list", pdf}).output.count('\n'), 2);
        const QString svg = exported(command, "figure.svg");
        QCOMPARE(runProgram("xmllint", {"--noout", svg}).status, 0);
        QVERIFY(readFile(svg).contains("<text") && !readFile(svg).contains("<image"));
    }

    void aPngHasTheSizeAskedFor()
    {
        const QImage image(
            exported({"figure", m_project, "--view", "synergy", "--width", "89", "--dpi", "300"}, "figure.png"));
        COMPARE_WITHIN(image.width(), 89 / 25.4 * 300, 1);
    }

    void aBedOfLociGivesOneFigureEach()
    {
        const QString loci = m_scratch.write(
            "loci.bed", QString("%1\t1000\t9000\ta/../b\n%1\t20000\t29000\ta/../b\n").arg(m_chromosome).toUtf8());
        exported({"figure", m_project, "--view", "tracks", "--loci", loci}, "loci.svg");
        QCOMPARE(QDir(m_scratch.path("loci")).entryList(QDir::Files).size(), 2);
    }

    void aLocusNamesEveryGeneAndCutsNoLabel()
    {
        Project project = fittedSimulation().project;
        project.path = m_scratch.path("labels.fitcanyon");
        const Region region{0, 0, 1'500'000};
        const auto figureWithLabel = [&](const QString& label) {
            project.cellTypes[1].label = label;
            saveProject(project);
            const QString where = fittedSimulation().data->genome.describe(region);
            return QString(
                readFile(exported({"figure", project.path, "--view", "tracks", "--locus", where}, "labels.svg")));
        };
        const QString label = "Primary T cells from cord blood";
        const QString svg = figureWithLabel(label);
        QVERIFY(svg.contains(label) && !svg.contains("…"));
        const auto genes = fittedSimulation().data->genes->overlapping(region);
        QVERIFY(genes.size() > 20);
        for (const Transcript* transcript : genes)
            QVERIFY2(svg.contains('>' + transcript->gene + '<'), qPrintable(transcript->gene));

        const QString shortened = figureWithLabel(label + label + label);
        QVERIFY(shortened.contains(project.cellTypes[1].name) && !shortened.contains("…"));
    }

    void aLocusOf115CellTypesStaysSmall()
    {
        const QString folder = m_scratch.path("many");
        QCOMPARE(runFitcanyon({"simulate", folder, "--chromosomes", "1", "--length", "2000000", "--cell-types", "115"})
                     .status,
                 0);
        const QString project = QDir(folder).entryInfoList({"*.fitcanyon"}).at(0).filePath();
        QCOMPARE(runFitcanyon({"tree", project, "--min-bits", "10"}).status, 0);
        for (const char* name : {"many.pdf", "many.svg"})
            QVERIFY2(QFileInfo(exported({"figure", project, "--view", "tracks", "--locus", m_chromosome + ":1-2000000"},
                                        name))
                             .size()
                         < 2'000'000,
                     name);
    }

    void annotatingKeepsEveryRecordAndField()
    {
        REQUIRE_PROGRAM("bcftools");
        const QString header = "##fileformat=VCFv4.2\n##contig=<ID=%1>\n##contig=<ID=other>\n##INFO=<ID=DP,Number=1,"
                               "Type=Integer,Description=\"d\">\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n";
        const QString vcf = m_scratch.write(
            "in.vcf",
            (header
             + "%1\t100500\tb\tA\tG\t9\tPASS\tDP=3\nother\t5\tc\tA\tG\t.\t.\t.\n%1\t100100\ta\tACG\tA\t.\t.\tDP=4\n")
                .arg(m_chromosome)
                .toUtf8());
        const QString cellType = fittedSimulation().project.cellTypes[0].name;
        const QString output = exported({"annotate", m_project, vcf, "--cell-type", cellType}, "out.vcf.gz");
        const auto query = [](const QString& format, const QString& path) {
            return runProgram("bcftools", {"query", "-f", format, path});
        };
        const QString fields = "%CHROM %POS %ID %REF %ALT %QUAL %FILTER %DP\n";
        QCOMPARE(query(fields, output).output, query(fields, vcf).output);
        const Ran scores = query("%FITCONS2\n", output);
        QCOMPARE(scores.errors, "");
        const Ran printed = runFitcanyon({"scores", m_project, "--model", "fitcons", "--cell-type", cellType, "--locus",
                                          m_chromosome + ":100500-100500"});
        COMPARE_WITHIN(scores.output.split('\n')[0].toDouble(), printed.output.trimmed().split('\t').back().toDouble(),
                       1e-4);
        QCOMPARE(scores.output.split('\n')[1], ".");
    }

    void neverOverwritesAnInput()
    {
        const QString input = fittedSimulation().project.genes.at(0);
        const QByteArray before = readFile(input);
        const Ran ran = runFitcanyon(
            {"export", m_project, "classes", "--cell-type", fittedSimulation().project.cellTypes[0].name, "-o", input});
        QVERIFY2(ran.status != 0 && ran.errors.contains("input"), qPrintable(ran.errors));
        QCOMPARE(readFile(input), before);
    }

    void usersTextStaysText()
    {
        REQUIRE_PROGRAM("xmllint");
        Project project = fittedSimulation().project;
        project.path = m_scratch.path("names.fitcanyon");
        saveProject(project);
        QByteArray text = readFile(project.path);
        const QByteArrayList names{"=1+1", "<b>x</b>", R"(a\"b/../c)"};
        for (int i = 0; i < 3; ++i) {
            for (const QString& name : {project.cellTypes[i].name, project.cellTypes[i].label})
                text.replace('"' + name.toUtf8() + '"', name.isEmpty() ? "\"\"" : '"' + names[i] + '"');
        }
        m_scratch.write("names.fitcanyon", text);
        QCOMPARE(runFitcanyon({"tree", project.path}).status, 0);

        const QString svg = exported({"figure", project.path, "--view", "cell-types"}, "names.svg");
        QCOMPARE(runProgram("xmllint", {"--noout", svg}).status, 0);
        QVERIFY(readFile(svg).contains("&lt;b&gt;x"));
        const QByteArray table = readFile(exported({"analyse", project.path, "cell-types"}, "names.tsv"));
        QVERIFY(table.contains("=1+1") && !table.contains("\t=1+1") && !table.contains("\n=1+1"));
        const QByteArray report = readFile(exported({"report", project.path}, "names.html"));
        QVERIFY(report.contains("&lt;b&gt;x") && !report.contains("<b>x"));

        const QString hub = exported({"export", project.path, "hub"}, "hub");
        int bigWigs = 0;
        for (QDirIterator files(hub, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString file = files.next();
            bigWigs += file.endsWith(".bw");
            QVERIFY(!file.endsWith(".xml") || runProgram("xmllint", {"--noout", file}).status == 0);
        }
        QVERIFY(bigWigs > 8);
    }

    void theReportCitesBothPapers()
    {
        REQUIRE_PROGRAM("pdftotext");
        const QByteArray text =
            runProgram("pdftotext", {exported({"report", m_project}, "report.pdf"), "-"}).output.simplified();
        for (const char* words : {FITCANYON_VERSION, "Gulko", "Lu ", "imulated"})
            QVERIFY2(text.contains(words), words);
    }
};

FITCANYON_SUITE(ExportTest)

}

#include "ExportTest.moc"
