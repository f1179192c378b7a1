#include "tests/support/Testing.h"

#include "model/formats/IntervalFile.h"
#include "model/project/Setup.h"

namespace fitcanyon::test {

/// Other tools' tables, with one marked stretch in each.
class RecognitionTest : public QObject {
    Q_OBJECT

    /// "signal 100-101:75"
    static QString read(const QString& name, const QByteArray& text, const Statement& stated = {})
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        addFilesAndFolders(project, {scratch.write(name, text)}, {}, stated).requireComplete();
        if (project.inputs.size() != 1)
            return "no feature";
        const auto data = Dataset::load(project, {});
        const Feature& feature = data->features.front();
        QStringList parts{toJson(project.inputs.front().kind).toString()};
        Position start = 0;
        for (const auto& [end, value] : feature.read(0, data->genome.whole(0))) {
            const QString place = QString("%1-%2").arg(start).arg(end);
            start = end;
            if (feature.kind == FeatureKind::Presence && value > 0)
                parts << place;
            else if (feature.kind != FeatureKind::Presence && !std::isnan(value))
                parts << place + ':' + (feature.hasStates() ? feature.states[int(value)] : QString::number(value));
        }
        return parts.join(' ');
    }

    /// Written with | for a tab.
    static void addRow(const char* name, QByteArray text, const QString& expected)
    {
        QTest::newRow(name) << text.replace('|', '\t') << expected;
    }

    static void addColumns()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
    }

private slots:
    void readsEachToolsTable_data()
    {
        addColumns();
        const QString methylated = "signal 300-301:75 420-421:0";
        addRow("a.bismark.cov", "chr1|301|301|75|6|2\nchr1|421|421|0|0|9\n", methylated);
        addRow("a.bismark.zero.cov", "chr1|300|301|75|6|2\nchr1|420|421|0|0|9\n", methylated);
        addRow("a.merged_CpG_evidence.cov", "chr1|301|302|75.0|6|2\n", "signal 300-302:75");
        addRow("renamed.txt", "chr1|301|302|75.000000|6|2\n", "signal 300-302:75");
        addRow("a.CX_report.txt", "chr1|301|+|6|2|CG|CGA\nchr1|305|+|0|9|CHH|CAA\nchr1|309|+|0|9|CHG|CAG\n",
               "signal 300-301:75");
        addRow("a.CHH_report.txt", "chr1|305|+|0|9|CHH|CAA\n", "signal 304-305:0");
        addRow("tabix.txt", "chr1|301|301|+|8|6|2\nchr1|421|421|+|9|0|9\n", methylated);
        addRow("6plus2.bed", "chr1|300|301|.|750|+|75.00|8\nchr1|420|421|.|0|+|0.00|9\n", methylated);
        addRow("epp.bed", "chr1|300|301|'6/8'|750|+\nchr1|420|421|'0/9'|0|+\n", methylated);
        addRow("array.bed", "chr1|300|350|cg01|750|+|300|350|0,0,205\n", "signal 300-350:75");
        addRow("mergecg.bed", "chr1|300|302|0.750|4|C:0.750:4,G:.:0\n", "signal 300-302:0.75");
        addRow("liver_methylation.bed", "chr1|300|301|.|75|+\nchr1|420|421|.|0|+\n", methylated);
        addRow("a.CpG_report.txt", "chr1|301|+|6|2|CG|CGA\nchr1|302|-|0|0|CG|CGT\nchr1|421|+|0|9|CG|CGG\n", methylated);
        addRow("a_CpG.bedGraph", "track type=\"bedGraph\"\nchr1|300|301|66|2|1\n", "signal 300-301:66");
        addRow("bedMethyl.bed",
               "chr1|300|301|.|8|+|300|301|0,0,0|8|75\nchr1|350|351|.|0|+|350|351|0,0,0|0|0\nchr1|420|421|.|9|+|420|"
               "421|0,0,0|9|0\n",
               methylated);
        addRow("modkit.bed",
               "chr1|300|301|h|8|+|300|301|255,0,0|8|87.50|7|0|1|0|0|0|0\nchr1|300|301|m|8|+|300|301|255,0,0|8|12.50|1|"
               "0|7|0|0|0|0\n",
               "signal 300-301:12.5");
        addRow("older modkit.bed", "chr1|300|301|m|8|+|300|301|255,0,0|8 75.00 6 2 0 0 0 0 0\n", "signal 300-301:75");
        addRow("bsmap.txt",
               "chr|pos|strand|context|ratio|eff_CT_count|C_count|CT_count|rev_G_count|rev_GA_count|CI_lower|CI_upper\n"
               "chr1|301|+|CG|0.750|8.00|6|8|0|0|0.4|0.9\n",
               "signal 300-301:0.75");
        addRow("methylKit.txt", "chrBase|chr|base|strand|coverage|freqC|freqT\nchr1.301|chr1|301|F|8|75.00|25.00\n",
               "signal 300-301:75");
        addRow("getData.csv", "chr,start,end,strand,coverage,numCs,numTs\nchr1,301,301,+,8,6,2\n", "signal 300-301:75");
        addRow("dss.txt", "chr|pos|N|X\nchr1|301|8|6\n", "signal 300-301:75");
        addRow("a.CGmap", "chr1|C|301|CG|CG|0.75|6|8\n", "signal 300-301:0.75");
        addRow("allc_a.tsv", "chr1|301|+|CGA|6|8|1\n", "signal 300-301:75");
        addRow("a.meth", "chr1|300|+|CpG|0.75|8\nchr1|310|+|CpG|0|0\n", "signal 300-301:0.75");
        addRow("nanopolish.tsv",
               "chromosome|start|end|num_motifs_in_group|called_sites|called_sites_methylated|methylated_frequency|"
               "group_sequence\n"
               "chr1|300|300|1|8|6|0.750|AACGT\n",
               "signal 300-301:0.75");

        const QString peak = "presence 300-450";
        addRow("a_peaks.xls",
               "# MACS\n\nchr|start|end|length|abs_summit|pileup|-log10(pvalue)|fold_enrichment|-log10(qvalue)|name\n"
               "chr1|301|450|150|350|9|5|3|2|p1\n",
               peak);
        addRow("homer.txt",
               "# HOMER Peaks\n#\n#PeakID|chr|start|end|strand|Normalized Tag Count|focus "
               "ratio\nchr1-1|chr1|301|450|+|9|0.8\n",
               peak);
        addRow("annotated.txt",
               "PeakID (cmd=annotatePeaks.pl)|Chr|Start|End|Strand|Peak Score|Gene Name\n7|chr1|301|450|+|9|ABC\n",
               peak);
        addRow("merged.txt", "#name (cmd = mergePeaks a b)|chr|start|end|strand|Stat\nMerged-1|chr1|301|450|+|9\n",
               peak);
        addRow("units.tsv", "chr|start|end|length\nname|bp|bp|bp\nchr1|301|450|150\n", peak);
        addRow("a.saf", "GeneID|Chr|Start|End|Strand\np1|chr1|301|450|.\n", peak);
        addRow("no header.saf", "p1|1|301|450|.\n", peak);
        addRow("numbered.saf", "1|chr1|301|450|+\n", peak);
        addRow("targets.txt", "@HD|VN:1.6\n" + QByteArray("@SQ|SN:chrN|LN:5\n").repeated(90) + "chr1|301|450|+|t\n",
               peak);
        addRow("a.gff3",
               "##gff-version "
               "3\nchr1|x|chromosome|1|100000|.|.|.|ID=1\nchr1|x|enhancer|301|450|.|.|.|ID=e\n##FASTA\n>chr1\nAC\n",
               peak);
        addRow("loci.txt", "chr1:301-450\n", peak);
        addRow("thousands.txt", "My loci\nchr1:301-450\nchr1:1,001-2,000\n", peak + " 1000-2000");
        addRow("a.stringent.bed", "chr1|300|450|812.5|9.5|chr1:350-360\n", peak);
        addRow("a.gappedPeak", "chr1|300|450|p|9|.|300|450|0|2|1,1|0,149|3.5|4|2\n", peak);
        addRow("abutting.bed", "chr1|300|400|peak_1\nchr1|400|450|peak_2\n", peak);
        addRow("phyloP.bed", "chr1|300|301|a|-2\nchr1|301|302|b|3\n", "conservation 300-301:-2 301-302:3");
        addRow("strands.bed", "chr1|300|450|-\n", peak);
        addRow("K562.CTCF.bed", "chr1|300|450|12\nchr1|600|700|7\n", peak + " 600-700");
        addRow("merged.bed", "chr1|300|450|1\nchr1|600|700|3\n", peak + " 600-700");
        addRow("points.bed", "chr1|301|301|rs1\nchr1|420|421|rs2\n", "presence 300-301 420-421");
        addRow("bins.txt", "chr1|1|100|0.5\nchr1|101|200|2\nchr1|201|300|1\n", "signal 0-100:0.5 100-200:2 200-300:1");
        addRow("stray.bedGraph", "chr1|300|301|1\nchr1|301|301|9\nchr1|301|302|2\n", "signal 300-301:1 301-302:2");

        addRow("a_15_stateno.bed", "chr1|0|200|15\nchr1|200|400|3\n", "states 0-200:15 200-400:3");
        addRow("a_2_dense.bed", "track name=\"a_2\"\nchr1|0|200|2|0|.|0|200|0\nchr1|200|400|1|0|.|200|400|0\n",
               "states 0-200:2 200-400:1");
        addRow("a_2_expanded.bed",
               "track name=\"Expanded_a_2\"\nchr1|0|600|2|0|.|200|600|0,0,255|3|0,200,1|0,200,599\n"
               "chr1|0|600|1|0|.|0|600|255,0,0|4|0,200,200,1|0,0,400,599\n",
               "states 0-200:1 200-400:2 400-600:1");
    }

    void readsEachToolsTable()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        QCOMPARE(read(QTest::currentDataTag(), text), expected);
    }

    void takesEachFormatsOwnValue_data()
    {
        addColumns();
        addRow("BED9 with 0 for a colour", "chr1|300|450|a|17|+|300|450|0\n", "17");
        addRow("BED9 without a thick part", "chr1|300|450|a|17|+|0|0|0\n", "17");
        addRow("BED9", "chr1|300|450|a|17|+|320|400|0,0,0\n", "17");
        addRow("BED6 with numbers for names", "chr1|300|450|44|17|+\n", "17");
        addRow("broadPeak", "chr1|300|450|a|900|.|17|5|-1\n", "17");
        addRow("narrowPeak", "chr1|300|450|a|900|.|17|5|3|75\n", "17");
        addRow("SEACR", "chr1|300|450|17|9.5|chr1:350-360\n", "17");
        addRow("a header", "chr|start|end|reads|signal\nchr1|300|450|4|17\n", "17");
    }

    void takesEachFormatsOwnValue()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        QCOMPARE(read("a.txt", text, {.kind = InputKind::Signal}), "signal 300-450:" + expected);
    }

    void asksWhereNothingDecides()
    {
        const QByteArray scored = "chr1\t300\t450\t2.5\nchr1\t600\t700\t7.25\n";
        VERIFY_FAILS(read("a.bed", scored), "--kind signal");
        QCOMPARE(read("a.bed", scored, {.kind = InputKind::Presence}), "presence 300-450 600-700");
        QCOMPARE(read("a.bedGraph", scored), "signal 300-450:2.5 600-700:7.25");

        const QByteArray twoSamples = "chr\tstart\tend\tleft\tright\nchr1\t0\t50\t1\t3\nchr1\t50\t90\t2\t4\n";
        VERIFY_FAILS(read("a.tsv", twoSamples), "--value-column 5 (column 5 (right))");
        QCOMPARE(read("a.tsv", twoSamples, {.columns = {"Right"}}), "signal 0-50:3 50-90:4");
        QCOMPARE(read("a.tsv", twoSamples, {.columns = {"4", {}, 10}}), "signal 0-50:10 50-90:20");
        VERIFY_FAILS(read("a.tsv", twoSamples, {.columns = {"6"}}), "no column \"6\"");

        VERIFY_FAILS(read("a.tsv", "#Chrom\tPos\tRef\tAlt\tPHRED\n1\t101\tA\tG\t0.1\n1\t102\tC\tG\t3.1\n"),
                     "--kind signal");
        VERIFY_FAILS(read("a_WGBS.bed", "chr1\t5\t6\t.\t9\t+\t0.5\nchr1\t8\t9\t.\t4\t+\t1\n"), "--value-column 7");

        const QByteArray nameFirst = "p1\tchr1\t301\t450\n";
        VERIFY_FAILS(read("a.txt", nameFirst), "--base 1");
        const Scratch scratch;
        VERIFY_FAILS(readRegions(scratch.write("a.txt", nameFirst), Genome({{"chr1", 900}}), {}), "from 0 or from 1");
        QCOMPARE(read("a.txt", nameFirst, {.columns = {{}, 1}}), "presence 300-450");
    }

    void refusesOutputsWithoutPlaces()
    {
        VERIFY_FAILS(read("a_binary.txt", "K562\tchr1\nCTCF\tH3K4me3\tH3K27ac\n0\t0\t1\n1\t0\t1\n"), "ChromHMM");
        VERIFY_FAILS(read("a_statebyline.txt", "K562\tchr1\nMaxState E\n1\n2\n"), "_segments.bed");
        VERIFY_FAILS(read("list.tsv", "ID\tTechRep\tHREF\na\t1\t/files/a.tsv\n"), "catalogue");
        VERIFY_FAILS(read("emissions_2.txt", "State (Emission order)\tA\tB\n1\t0\t1\n"), "ChromHMM");
        VERIFY_FAILS(read("a.M-bias.txt", "CpG context\n===========\nposition\tcount\n1\t5\t9\t35.7\t14\n"), "Bismark");
    }

    void skipsAndCountsAFewOddRows()
    {
        const Scratch scratch;
        const Genome genome(smallProject(scratch).chromosomes);
        const QByteArray good = QByteArray("chr1\t100\t200\t1\n").repeated(20);
        const QByteArray odd = "chr1\t5\tNA\t1\nchrom\tstart\tend\tvalue\nchr1\t90\t80\t1\nchr1\t300\t400\thigh\n";
        ImportReport report;
        const Regions regions =
            readRegions(scratch.write("a.bedGraph", "chr1\t-3\t50\t1\n" + good + odd), genome, {}, &report);
        QCOMPARE(regions, (Regions{{0, 0, 50}, {0, 100, 200}}));
        QCOMPARE(report.describeNotes(),
                 (QStringList{"rows clipped at the chromosome's start: 1 (first at line 1)",
                              "rows skipped, that could not be read: 4 (first at line 22)"}));
        VERIFY_FAILS(readRegions(scratch.write("b.bed", good + odd.repeated(5)), genome, {}),
                     "line 21: expected a whole number");
    }

    void wholeGeneModelsAreNoRegions()
    {
        const Scratch scratch;
        const Genome genome(smallProject(scratch).chromosomes);
        const QByteArray coding = "chr1\tx\tCDS\t301\t450\t.\t+\t0\tParent=g\n";
        QCOMPARE(readRegions(scratch.write("cds.gff", coding), genome, {}), (Regions{{0, 300, 450}}));
        VERIFY_FAILS(
            readRegions(scratch.write("all.gff", "chr1\tx\tgene\t1\t900\t.\t+\t.\tID=g\n" + coding), genome, {}),
            "one type");
    }

    void methylationReplicatesPoolTheirReads()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        addFilesAndFolders(project,
                           {scratch.write("liver_rep1.cov", "chr1\t1\t1\t0\t0\t49\nchr1\t2\t2\t50\t5\t5\n"),
                            scratch.write("liver_rep2.cov", "chr1\t1\t1\t100\t1\t0\n"),
                            scratch.write("lung_rep1.bismark.bedGraph", "chr1\t0\t2\t20\n"),
                            scratch.write("lung_rep2.bismark.bedGraph", "chr1\t1\t3\t60\n")},
                           {});
        const auto data = Dataset::load(project, {});
        const auto at = [&](int cellType, Position base) {
            return data->features.at(0).read(cellType, {0, base, base + 1}).front().value;
        };
        QCOMPARE((QList{at(0, 0), at(0, 1)}), (QList<float>{2, 50}));
        QCOMPARE((QList{at(1, 0), at(1, 1), at(1, 2)}), (QList<float>{20, 40, 60}));
    }

    void fractionsJoinPercentagesOnOneScale()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        addFilesAndFolders(project, {scratch.write("heart.CGmap", "chr1\tC\t1\tCG\tCG\t0.75\t6\t8\n")}, {});
        addFilesAndFolders(project, {scratch.write("liver.cov", "chr1\t1\t1\t25\t2\t6\n")}, {});
        const auto data = Dataset::load(project, {});
        QCOMPARE(data->features.size(), 1);
        QCOMPARE(data->features[0].read(0, {0, 0, 1}).front().value, 75);
        QCOMPARE(data->features[0].read(1, {0, 0, 1}).front().value, 25);
    }
};

FITCANYON_SUITE(RecognitionTest)

}

#include "RecognitionTest.moc"
