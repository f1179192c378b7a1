#include "tests/support/Testing.h"

#include "model/core/Limits.h"
#include "model/core/OutputFile.h"
#include "model/core/Random.h"
#include "model/core/Spill.h"
#include "model/formats/IntervalFile.h"
#include "model/formats/Sheet.h"
#include "model/genome/Locus.h"
#include "model/project/Setup.h"

#include <QStringEncoder>

namespace fitcanyon::test {

/// Files as users bring them.
class ReaderTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    QString read(const QByteArray& text, const QString& name = "file.bed", std::optional<InputKind> kind = {}) const
    {
        const Scratch own;
        return readBack(own, {own.write(name, text)}, kind);
    }

private slots:
    void readsABedInAnyForm_data()
    {
        QTest::addColumn<QByteArray>("text");
        const QByteArray clean = "chr1\t100\t200\nchr1\t1000\t100000\n";
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        row("clean", clean);
        for (const char* name : {"1", "Chr1", "CHR01", "NC_000001.10", "Hsap.1", "hg19.chr1"})
            row(name, QByteArray(clean).replace("chr1", name));
        row("as R writes numbers", "chr1\t1e+02\t200.0\nchr1\t1e3\t1e+05\n");
        row("thousands", "chr1\t100\t200\nchr1\t1,000\t100,000\n");
        row("CRLF, BOM, blank lines, no last newline",
            "\xef\xbb\xbf"
            "chr1\t100\t200\r\n\r\n \t\r\nchr1\t1000\t100000");
        row("CR", QByteArray(clean).replace('\n', '\r'));
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom).encode(QString(clean)));
        row("spaces", "  chr1   100 200\nchr1 1000   100000  \n");
        row("padded, space in a name", " chr1 \t 100\t200 \tmy peak\nchr1\t1000\t100000\tmy other peak\n");
        row("quotes", "\"chr1\"\t\"100\"\t\"200\"\n\"chr1\"\t1000\t100000\n");
        row("commas", "chr1, 100, 200\n,,\nchr1,1000,100000,\n");
        row("semicolons under a title", "Peaks of 3 May;;\n;;\nChr;Start;End\nchr1;100;200\nchr1;1000;100000\n");
        row("track lines", "browser position chr1:1-9\ntrack name=\"My peaks\"\n# note\nchrom\tstart\tend\n" + clean);
        row("columns in another order", "name,end,start,chr\na,200,100,chr1\nb,100000,1000,chr1\n");
        row("R's write.csv", "\"\",\"chr\",\"start\",\"end\"\n\"1\",\"1\",100,200\n\"2\",\"1\",1000,1e+05\n");
        row("R's write.table", "\"chr\" \"start\" \"end\"\n\"7\" \"1\" 100 200\n\"8\" \"1\" 1000 1e+05\n");
        row("a last column without a name", "chr start end\n1 100 200 .\n1 1000 100000 .\n");
        row("GRanges, 1-based",
            "seqnames\tstart\tend\twidth\tstrand\nchr1\t101\t200\t100\t*\nchr1\t1001\t100000\t99000\t*\n");
        row("UCSC's bin column", "585\tchr1\t100\t200\n585\tchr1\t1000\t100000\n");
        row("unsorted and overlapping",
            "chr1\t5000\t100000\nchr2\t1\t2\nchr1\t100\t150\nchr1\t1000\t6000\nchr1\t120\t200\nchr1\t100\t150\n");
        row("past the end, and on other contigs",
            "chr1\t100\t200\nchrUn_1\t5\t9\nGL000192.1\t5\t9\nchr1\t1000\t100007\n");
        row("narrowPeak", "chr1\t100\t200\t.\t5000\t.\t0\t0\t0\t-1\nchr1\t1000\t100000\t.\t0\t.\t0\t-1\t-1\t50\n");
    }

    void readsABedInAnyForm()
    {
        QFETCH(QByteArray, text);
        QCOMPARE(read(text), "100-200 1000-100000");
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QByteArray& text, const QString& message) {
            QTest::newRow(name) << text << message;
        };
        row("word", "chr1\t1\t2\nchr1\tten\t20\n",
            "file.bed, line 2: expected a whole number for the start in column 2, but found \"ten\"");
        row("bad first row", "chr1\tten\t20\nchr1\t1\t2\n", "line 1: expected a whole number");
        row("fraction", "chr1\t1\t2\nchr1\t1.5\t20\n", "line 2: expected a whole number");
        row("short row", "chr1\t1\t2\nchr1\t5\n", "line 2: expected a whole number for the end");
        row("backwards", "chr1\t20\t10\n", "line 1: expected a start of 0 or more and an end after it");
        row("no match", "scaffold_9\t1\t2\n", "the file says \"scaffold_9\", the genome says \"chr1\"");
        row("another assembly", "chr1\t1\t2\nchr1\t150000\t150100\nchr2\t90000\t90100\n", "another assembly");
        row("one or a thousand", "chr1\t1\t2\t1,234\n", "decimal comma or a thousands separator");
        row("RTF", "{\\rtf1\\ansi chr1", "Save it as plain text");
        row("HTML", "\n<!DOCTYPE html><html>404", "web page");
        row("workbook", "PK\x03\x04 and more", "Save the sheet as CSV");
        row("prose", "Dear colleague,\nhere are the peaks.\n", "line 1: expected a chromosome, a start and an end");
        row("open quote", "chr1,1,2,\"peak\nchr1,3,4\n", "line 1: a quote opens here");
        row("endless line", QByteArray(2 * limits::lineBytes + 9, 'x'), "longer than the limit");
    }

    void namesWhatIsWrong()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        VERIFY_FAILS(read(text), message);
    }

    void readsAnyCompressionButNeverATruncatedFile()
    {
        QByteArray text;
        Random random(1);
        for (int start = 0; start < 99'000; start += 3)
            text += "chr1\t" + QByteArray::number(start) + '\t' + QByteArray::number(start + 1) + '\t'
                + QByteArray::number(random.uniform()) + '\n';
        const QByteArray bgzip = readFile(m_scratch.write("whole.gz", text));
        const QByteArray gzip = runProgram("gzip", {"-c", m_scratch.write("plain", text)}).output;
        const QString expected = read(text);
        QVERIFY(expected.size() > 300'000);
        for (const QByteArray& bytes : {bgzip, gzip}) {
            QCOMPARE(read(bytes, "misnamed.txt"), expected);
            for (const qsizetype size : {bytes.size() / 2, bytes.size() - 28, bytes.size() - 3, qsizetype(12)})
                VERIFY_FAILS(read(bytes.left(size)), "truncated");
        }
        writeFile(m_scratch.path("plain.gz"), text);
        QCOMPARE(readBack(m_scratch, {m_scratch.path("plain.gz")}), expected);
        VERIFY_FAILS(read("<html>Not found</html>", "error.bed.gz"), "error page");
    }

    void readsBzip2XzAndStarchButNeverATruncatedFile()
    {
        REQUIRE_PROGRAM("bedops-starch");
        const Scratch scratch;
        QByteArray rows;
        for (int start = 0; start < 90'000; start += 7 + start % 5)
            rows += "chr1\t" + QByteArray::number(start) + '\t' + QByteArray::number(start + 3) + '\n';
        const QString plain = scratch.write("plain.bed", rows);
        for (const QStringList& packer :
             {QStringList{"bzip2", "-c"}, QStringList{"xz", "-c"}, QStringList{"bedops-starch"}}) {
            const QByteArray packed = runProgram(packer[0], packer.mid(1) << plain).output;
            QCOMPARE(readBack(scratch, {scratch.write(packer[0], packed)}), readBack(scratch, {plain}));
            VERIFY_FAILS(readBack(scratch, {scratch.write("cut-" + packer[0], packed.chopped(20))}), "truncated");
        }
    }

    void plainRowsReadAsTheOthersDo()
    {
        // Tab-separated rows take a fast lane, which commas never do.
        const Scratch scratch;
        const QByteArrayList names{"1", "2.5", "-3e2", "NA", " 4", "\"7\"", "0.125"};
        const QByteArrayList endings{"\n", "\r\n", "\tx\n", "\t\"a b\"\n", "\n\n", "\n# note\n"};
        for (const InputKind kind : {InputKind::Presence, InputKind::States, InputKind::Signal}) {
            Random random(1);
            QByteArray rows = "chr1\t0\t1\t1\n";
            for (int start = 1; start < 99'990; start += random.between(1, 9))
                rows += (start < 40'000 && random.chance(0.02) ? "chr2\t"
                             : random.chance(0.02)             ? "1\t"
                                                               : "chr1\t")
                    + QByteArray::number(start) + (random.chance(0.02) ? ".0\t" : "\t")
                    + QByteArray::number(start + random.between(0, 15)) + '\t' + names[random.below(7)]
                    + endings[random.chance(0.9) ? 0 : random.below(6)];
            const QString withTabs = readBack(scratch, {scratch.write("tabs.bed", rows)}, kind);
            QVERIFY(withTabs.size() > 1000);
            QCOMPARE(readBack(scratch, {scratch.write("commas.bed", rows.replace('\t', ','))}, kind), withTabs);
        }
    }

    void missingIsNotZero()
    {
        Project project = smallProject(m_scratch);
        project.inputs = {{"Signal",
                           {},
                           m_scratch.write("s.bedGraph", "chr1\t10\t20\tNA\nchr1\t20\t30\t0,5\nchr1\t30\t40\tnan\n"),
                           InputKind::Signal},
                          {"Peaks", {}, m_scratch.write("p.bed", "chr1\t10\t20\nMT\t0\t5\n"), InputKind::Presence}};
        const auto values = [&](int feature, int chromosome) {
            return describeRuns({chromosome, 0, 50},
                                Dataset::load(project, {})->features[feature].read(0, {chromosome, 0, 50}));
        };
        QCOMPARE(values(0, 0), "0-20:nan 20-30:0.5 30-50:nan");
        QCOMPARE(values(1, 0), "0-10:0 10-20:1 20-50:0");
        QCOMPARE(values(1, 1), "0-50:nan");
        QCOMPARE(values(1, 2), "0-5:1 5-50:0");
        project.features = {{"Signal", {}, true}};
        QCOMPARE(values(0, 0), "0-10:0 10-20:nan 20-30:0.5 30-40:nan 40-50:0");
        QCOMPARE(values(0, 1), "0-50:nan");
    }

    void clashesFollowOneRule()
    {
        QCOMPARE(read("chr1\t0\t30\t1\nchr1\t10\t20\t5\nchr1\t15\t40\t-2\n"), "0-10:1 10-20:5 20-30:1 30-40:-2");
        QCOMPARE(read("chr1\t0\t30\t10_Tx\nchr1\t10\t20\t2_Prom\n", "f.bed", InputKind::States),
                 "0-10:10_Tx 10-20:2_Prom 20-30:10_Tx");
    }

    void flatteningMatchesBaseByBase()
    {
        Random random(2);
        for (int trial = 0; trial < 300; ++trial) {
            std::vector<Interval> intervals(random.between(1, 12));
            std::vector<float> bases(80, NAN);
            Spill<Interval> spill(m_scratch.path(), 40);
            for (Interval& interval : intervals) {
                interval.start = random.below(60);
                interval = {interval.start, interval.start + random.between(1, 20), float(random.below(4))};
                for (Position i = interval.start; i < interval.end; ++i)
                    bases[i] = std::fmax(bases[i], interval.value);
                spill.add(random.below(2) + 1) = {0, 80, 9};
                spill.add(0) = interval;
            }
            ValueRuns expected;
            for (Position i = 0; i < std::ranges::max(intervals, {}, &Interval::end).end; ++i)
                appendRun(expected, i + 1, bases[i]);
            QCOMPARE(describeRuns({}, flatten(spill.all(0)).runs), describeRuns({}, expected));
        }
    }

    void reportsWhatWasRepaired()
    {
        ImportReport report;
        readRegions(
            m_scratch.write("r.bed", "track name=Mine\nchr1\t1\t2\nchrQ\t1\t2\nchr2\t49990\t50010\nchrQ\t3\t4\n"),
            Genome(smallProject(m_scratch).chromosomes), {}, &report);
        QCOMPARE(report.trackName, "Mine");
        QCOMPARE(report.rows, 2);
        QCOMPARE(report.describeNotes(),
                 (QStringList{"rows skipped, on a chromosome that the genome lacks: 2 (first at line 3)",
                              "rows clipped at the chromosome's end: 1 (first at line 4)"}));
    }

    void readsASheetInAnyForm_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        row("clean", "feature\tcell_type\tpath\nCpG\t\tdata/b.bed\nDNase\tK562\tdata/a.bed\n");
        row("Excel",
            "\xef\xbb\xbfMy study;;\r\n;;\r\nFeature;Cell Type;PATH\r\nCpG;;Data\\B.bed\r\n;;\r\n\"DNase\";K562 "
            ";.\\data\\a.bed\r\n");
        row("another machine",
            "path,cell type,feature,note\nC:\\Users\\lab\\data\\b.bed,NA,CpG,\"two\nlines, "
            "too\"\ndata/a.bed,K562,DNase,\n");
        row("typed with spaces",
            "feature  cell_type  path\nCpG                 data/b.bed\nDNase    K562       data/a.bed\n");
    }

    void readsASheetInAnyForm()
    {
        QFETCH(QByteArray, text);
        const QString a = m_scratch.write("data/a.bed", "chr1\t1\t2\n");
        const QString b = m_scratch.write("data/b.bed", "chr1\t1\t2\n");
        Project project;
        addSheet(project, m_scratch.write("sheet.csv", text));
        QCOMPARE(project.inputs, (std::vector<Input>{{"CpG", {}, b}, {"DNase", "K562", a}}));
    }

    void refusesBadSheets()
    {
        m_scratch.write("a.bed", "chr1\t1\t2\n");
        Project project;
        VERIFY_FAILS(addSheet(project, m_scratch.write("s.tsv", "feature\tcell_type\tpath\nF\tA\tgone.bed\n")),
                     "line 2: there is no file \"gone.bed\"");
        VERIFY_FAILS(addSheet(project, m_scratch.write("s.tsv", "feature\tcel_type\tpath\nF\tA\ta.bed\n")),
                     "expected a column cell_type");
        VERIFY_FAILS(addSheet(project, m_scratch.write("s.tsv", "feature,cell_type,path,kind\nF,A,a.bed,odd\n")),
                     "line 2: expected a kind");
        VERIFY_FAILS(addSheet(project, m_scratch.write("s.tsv", "feature,cell_type,path\nF,Caf\xe9,a.bed\n")),
                     "CSV UTF-8");
        QVERIFY(project.inputs.empty());
    }

    void readsAnExpressionTableInAnyForm_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        row("clean", "gene_id\tA\tB\nENSG01\t1.234\t7\nTWO\tNA\t8\nUNKNOWN\t5\t5\n");
        row("German Excel", "Expression;;\r\nGene;A;B\r\nensg01.4;1,234;7\r\ntwo;;8\r\n");
        row("R", "\"A\" \"B\"\n\"ONE\" 1.234 7\n\"TWO\" NA 8\n");
        row("write.csv", "\"\",\"A\",\"B\"\n\"ONE\",1.234,7\n\"TWO\",NA,8\n");
        row("with notes", "Gene,A,B,Notes\nONE,1.234,7,fine\nTWO,NA,8,\n");
        row("gene in the middle", "A,Gene,B\n1.234,ONE,7\nNA,TWO,8\n");
        row("with annotation", "Geneid\tChr\tLength\tA\tB\nONE\tchr1\t100\t1.234\t7\nTWO\tchr1\t100\t#N/A\t8\n");
    }

    void readsAnExpressionTableInAnyForm()
    {
        QFETCH(QByteArray, text);
        const Scratch scratch;
        Project project = smallProject(scratch);
        project.genes = {
            scratch.write("g.gtf",
                          "1\tx\tgene\t11\t20\t.\t+\t.\tgene_id \"ENSG01.2\"; gene_name "
                          "\"ONE\";\n1\tx\tgene\t31\t40\t.\t+\t.\tgene_id \"ENSG02\"; gene_name \"TWO\";\n")};
        QCOMPARE(addFilesAndFolders(project, {scratch.write("table.txt", text)}, {}).failures, QStringList());
        const auto data = Dataset::load(project, {});
        QCOMPARE(data->namesOf({0, 1, 2}), (QStringList{"A", "B"}));
        QCOMPARE(describeRuns({}, data->features[0].read(0, {0, 0, 50})), "0-10:nan 10-20:1.234 20-50:nan");
        QCOMPARE(describeRuns({}, data->features[0].read(1, {0, 0, 50})),
                 "0-10:nan 10-20:7 20-30:nan 30-40:8 40-50:nan");
    }

    void refusesPastItsLimits()
    {
        QByteArray named;
        for (int i = 0; i <= limits::levels; ++i)
            named += QString("chr1\t%1\t%2\tpeak%1\n").arg(i).arg(i + 1).toUtf8();
        VERIFY_FAILS(read(named, "f.bed", InputKind::States),
                     "line 251: this file has more than the limit of 250 states");
        Project project = smallProject(m_scratch);
        for (int i = 0; i <= limits::cellTypes; ++i)
            project.inputs.push_back({"F", QString::number(i), "unread.bed"});
        VERIFY_FAILS(Dataset::load(project, {}), "at most 4,000 cell types");
    }

    void readsLociAsPeopleTypeThem()
    {
        const Genome genome = Genome::builtIn("GRCh37").value_or(Genome());
        const auto locus = [&](const char* text) {
            return genome.describe(parseCoordinates(text, genome).value_or(Region{0, 0, 1}));
        };
        for (const char* text : {"chr11:5,246,696-5,248,301", "11:5246696..5248301", " CHR11 5246696 5248301 ",
                                 "chr11: 5.246.696 – 5.248.301", "NC_000011.9:5246696-5248301"})
            QCOMPARE(locus(text), "chr11:5,246,696-5,248,301");
        for (const char* text : {"chr11:5.2Mb-5.3Mb", "chr11:5.2-5.3 mb", "chr11:5,200kb-5,3Mb"})
            QCOMPARE(locus(text), "chr11:5,200,000-5,300,000");
        QCOMPARE(locus("X:100"), "chrX:100");
        QCOMPARE(locus("22"), "chr22:1-51,304,566");
        QVERIFY(!parseCoordinates("HBB", genome) && !parseCoordinates("NC_000011.10:5", genome));
        VERIFY_FAILS(locus("chr22:60Mb-61Mb"), "lies outside chr22");
        VERIFY_FAILS(locus("chr22:200-100"), "the start before the end");
        QCOMPARE(Genome({{"11", 135'086'622}}).assembly(), "hg38");
        QVERIFY(namedLoci(Genome({{"11", 135'086'622}})).empty());
    }
};

FITCANYON_SUITE(ReaderTest)

}

#include "ReaderTest.moc"
