#include "tests/support/Testing.h"

#include "model/formats/ExpressionTable.h"
#include "model/inputs/Intake.h"

namespace fitcanyon::test {

/// Expression as the common quantifiers write it. Gene ONE has the transcripts T1 and T2, and TWO has T3.
class ExpressionTest : public QObject {
    Q_OBJECT

    using Files = std::vector<std::pair<QString, QByteArray>>;

    static QByteArray withTabs(QByteArray text) { return text.replace('~', '\t'); }

    /// "K562 1.5 2.5; HepG2 3 nan": each cell type's values of the two genes.
    static QString valuesIn(const Files& files, const QString& cellType = {}, bool isUnstated = false)
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        project.genes = {scratch.write(
            "g.gtf",
            withTabs("1~x~exon~11~15~.~+~.~gene_id \"ENSG000001.2\"; transcript_id \"ENST01.1\"; gene_name \"ONE\";\n"
                     "1~x~exon~14~20~.~+~.~gene_id \"ENSG000001.2\"; transcript_id \"ENST02.1\"; gene_name \"ONE\";\n"
                     "1~x~exon~31~40~.~+~.~gene_id \"ENSG000002\"; transcript_id \"ENST03.1\"; gene_name \"TWO\";\n"))};
        QStringList paths;
        for (const auto& [name, text] : files)
            paths << scratch.write(name, withTabs(text));
        for (const QString& path : isUnstated ? QStringList() : paths)
            project.inputs.push_back({"RNA", cellType, path, InputKind::Expression});
        if (isUnstated)
            addFilesAndFolders(project, paths, {});
        const auto data = Dataset::load(project, {});
        QStringList lines;
        for (int index = 0; index < int(data->cellTypes.size()); ++index) {
            const auto at = [&](Position position) {
                return data->features[0].read(index, {0, position, position + 1}).front().value;
            };
            lines << QString("%1 %2 %3").arg(data->cellTypes[index].name).arg(at(10)).arg(at(30));
        }
        return lines.join("; ");
    }

    static bool isRecognised(const QByteArray& text)
    {
        std::vector<std::string> lines;
        for (const QByteArray& line : withTabs(text).split('\n'))
            lines.push_back(line.toStdString());
        return isExpressionTable(lines);
    }

private slots:
    void readsEachTool_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* tool, const QString& file, const QByteArray& text,
                            const QString& expected = "K562 4 7") { QTest::newRow(tool) << file << text << expected; };
        row("salmon", "K562_quant/quant.sf",
            "Name~Length~EffectiveLength~TPM~NumReads\nENST01.1|ENSG000001.2|-|~900~700.125~1.5~80\nENST02.1|"
            "ENSG000001.2|-|~900~700~2.5~90\nENST03.4~50~9~7~3\n");
        row("kallisto", "K562/abundance.tsv",
            "target_id~length~eff_length~est_counts~tpm\nENST01~9~8~70~1.5\nENST02~9~8~70~2.5\nENST03~9~8~70~7\n");
        row("RSEM genes", "K562.genes.results",
            "gene_id~transcript_id(s)~length~effective_length~expected_count~TPM~FPKM~pme_TPM\n"
            "ENSG000001_ONE~ENST01,ENST02~9~8~70~4~5~6\nENSG000002_TWO~ENST03~9~8~70~7~8~9\n");
        row("RSEM isoforms", "K562.isoforms.results",
            "transcript_id~gene_id~length~effective_length~expected_count~TPM~FPKM~IsoPct\n"
            "new.1~ONE~9~8~70~1.5~5~40\nENST02~ONE~9~8~70~2.5~5~60\nENST03~TWO~9~8~70~7~8~100\n");
        row("featureCounts", "counts.txt",
            "# Program:featureCounts v2.0.1; Command:\"featureCounts\" \"-a\" \"g.gtf\"\n"
            "Geneid~Chr~Start~End~Strand~Length~bam/K562.sorted.bam~HepG2/"
            "Aligned.sortedByCoord.out.bam\nONE~1;1~11;14~15;20~+;+~10~4~1\nTWO~1~31~40~+~10~7~0\n",
            "HepG2 1 0; K562 4 7");
        row("HTSeq", "K562.htseq.counts", "ONE~4\nTWO~7\nTHREE~0\n__no_feature~900\n");
        row("HTSeq with names", "K562_counts.txt", "ENSG000001~ONE~4\nENSG000002~TWO~7\n__no_feature~~900\n");
        const QByteArray lost = "N_unmapped~9~9~9\nN_multimapping~9~9~9\nN_noFeature~9~900~9\nN_ambiguous~9~9~9\n";
        row("STAR, unstranded", "K562ReadsPerGene.out.tab", lost + "ONE~4~2~2\nTWO~7~3~4\n");
        row("STAR, reverse", "K562_ReadsPerGene.out.tab", lost + "ONE~5~1~4\nTWO~7~0~7\n");
        row("StringTie", "K562.gene_abund.tab",
            "Gene ID~Gene "
            "Name~Reference~Strand~Start~End~Coverage~FPKM~TPM\nSTRG.1~ONE~1~+~11~20~9.5~3~4\nSTRG.2~TWO~1~+~31~40~9.5~"
            "3~7\nSTRG.3~-~1~+~51~60~9.5~3~7\n");
        row("Ballgown", "K562/t_data.ctab",
            "t_id~chr~strand~start~end~t_name~num_exons~length~gene_id~gene_name~cov~FPKM\n"
            "1~1~+~11~15~ENST01~1~5~MSTRG.1~ONE~9~1.5\n2~1~+~14~20~MSTRG.1.2~1~5~MSTRG.1~ONE~9~2.5\n3~1~+~31~40~ENST03~"
            "1~5~MSTRG.2~TWO~9~7\n");
        const QByteArray tracking =
            "tracking_id~class_code~nearest_ref_id~gene_id~gene_short_name~tss_id~locus~length~coverage~";
        row("Cufflinks", "K562/genes.fpkm_tracking",
            tracking
                + "FPKM~FPKM_conf_lo~FPKM_conf_hi~FPKM_status\nX1~-~-~X1~ONE~-~1:10-20~-~-~4~3~5~OK\nX2~-~-~X2~TWO~-~1:"
                  "30-40~-~-~0~0~0~FAIL\n",
            "K562 4 nan");
        row("Cuffdiff", "genes.fpkm_tracking",
            tracking
                + "a_FPKM~a_conf_lo~a_conf_hi~a_status~b_FPKM~b_conf_lo~b_conf_hi~b_status\nX1~-~-~X1~ONE~-~1:10-20~-~-"
                  "~4~3~5~OK~2~1~3~OK\n",
            "a 4 nan; b 2 nan");
        row("GCT 1.2", "t.gct", "#1.2\n2~1\nName~Description~K562\nENSG000001.9~ONE~4\nENSG000002.9~TWO~7\n");
        row("GCT 1.3", "t.gct", "#1.3\n2~1~1~2\nid~rank~K562\ndose~na~10\nsex~na~f\nONE~1~4\nTWO~2~7\n");
        row("text columns", "t.tsv", "gene~Pathway~K562~Remarks\nONE~growth~4~\nTWO~none known~7~checked\n");
        row("replicates", "t.tsv", "gene~K562_rep1~K562_rep2\nONE~3~5\nTWO~NA~7\n");
        row("time points", "t.csv", "gene,0,6\nONE,1,2\nTWO,3,4\n", "0 1 3; 6 2 4");
        row("long", "t.tsv",
            "Gene~Gene name~Tissue~nTPM\nENSG000001~ONE~liver~1\nENSG000001~ONE~lung~2\nENSG000002~TWO~lung~4\n",
            "liver 1 nan; lung 2 4");
        row("long, replicates", "t.tsv",
            "gene~tissue~replicate~value\nONE~K562~1~1\nONE~K562~2~7\nTWO~K562~1~7\nTWO~K562~2~NA\n");
        row("long, only replicates", "K562.tsv", "gene~donor~TPM\nONE~a~1\nONE~b~7\nTWO~a~6\nTWO~b~8\n");
        row("long, conditions", "t.tsv",
            "gene~tissue~drug~TPM\nONE~liver~a~1\nONE~liver~b~2\nTWO~liver~a~3\nTWO~liver~b~4\n",
            "liver a 1 3; liver b 2 4");
        row("long, times", "t.tsv", "gene~tissue~hpi~TPM\nONE~liver~0~1\nONE~liver~6~2\nTWO~liver~0~3\nTWO~liver~6~4\n",
            "liver hpi 0 1 3; liver hpi 6 2 4");
        row("long, any heading", "t.tsv", "gene~Brain region~nTPM\nONE~a~1\nONE~b~2\nTWO~a~3\nTWO~b~4\n",
            "a 1 3; b 2 4");
        row("long, samples first", "t.tsv", "variable~gene~value\na~ONE~1\na~TWO~3\nb~ONE~2\nb~TWO~4\n",
            "a 1 3; b 2 4");
        row("pathways", "t.tsv", "gene~pathway~K562\nONE~a~4\nONE~b~4\nTWO~a~7\nTWO~b~7\n");
        row("probes", "t.tsv", "gene~probe~K562\nONE~a~4\nONE~b~1\nTWO~c~7\nTWO~d~2\n");
        row("conditions as columns", "t.tsv", "gene~control~treatment\nONE~1~2\nTWO~3~4\n",
            "control 1 3; treatment 2 4");
        row("HOMER", "t.txt",
            "Transcript/RepeatID (cmd=analyzeRepeats.pl rna hg19 "
            "-tpm)~chr~start~end~strand~Length~Copies~Annotation/Divergence~tags/K562/ TPM\n"
            "ENST01~1~11~15~+~5~1~ONE|x~4\nENST02~1~14~20~+~7~1~ONE|x~3\nENST03~1~31~40~+~10~1~TWO|x~7\n");
        row("prepDE", "t.csv", "gene_id,K562\nENSG000001.2|ONE,4\nMSTRG.2|TWO,7\n");
        row("BioMart", "t.tsv",
            "ensembl_gene_id~percentage_gene_gc_content~K562\nENSG000001~41.2~4\nENSG000002~50~7\n");
        row("eXpress", "K562/results.xprs",
            "bundle_id~target_id~length~fpkm~solvable~tpm\n1~ENST01~9~1~T~4\n2~ENST03~9~1~T~7\n");
        row("points for thousands", "t.csv", "gene;K562\nONE;12.000\nTWO;1.250,75\n", "K562 12000 1250.75");
        row("commas for thousands", "t.tsv", "gene~K562\nONE~12,000\nTWO~0.5\n", "K562 12000 0.5");
    }

    void readsEachTool()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        QCOMPARE(valuesIn({{file, text}}, {}, true), expected);
        QCOMPARE(valuesIn({{file, text}}), expected);
    }

    void poolsTheFilesOfOneCellType()
    {
        const QByteArray header = "Name~Length~EffectiveLength~TPM~NumReads\n";
        const Files files{{"a_rep1/quant.sf", header + "ENST01~9~9~2~9\n"},
                          {"a_rep2/quant.sf", header + "ENST01~9~9~4~9\n"},
                          {"b/quant.sf", header + "ENST01~9~9~9~9\n"}};
        QCOMPARE(valuesIn(files), "a 3 nan; b 9 nan");
        QCOMPARE(valuesIn(files, "Liver"), "Liver 5 nan");
    }

    void neverAveragesUnlikeUnits()
    {
        const QByteArray table = "gene~A\nONE~1\n";
        VERIFY_FAILS(valuesIn({{"gene_counts.tsv", table}, {"gene_tpm.tsv", table}}), "read counts");
        VERIFY_FAILS(valuesIn({{"fpkm.tsv", table}, {"tpm.tsv", table}}), "cannot be averaged");
        VERIFY_FAILS(valuesIn({{"vst.tsv", table}, {"tpm.tsv", table}}), "nothing shows that their unit");
        VERIFY_FAILS(valuesIn({{"gene_lengths.tsv", table}}), "holds lengths");
        QCOMPARE(valuesIn({{"a_tpm.tsv", table}, {"b_tpm.tsv", "gene~A\nONE~3\n"}}), "A 2 nan");
    }

    void takesTheBestUnitOfAFolder()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        for (const QString& name : QStringList{"counts", "lengths", "tpm"})
            scratch.write("d/merged.gene_" + name + ".tsv", withTabs("gene_id~A~B\nONE~1~2\n"));
        QCOMPARE(addFilesAndFolders(project, {scratch.path("d")}, {}).leftOut.size(), 2);
        QCOMPARE(project.inputs.size(), 1);
        QVERIFY(project.inputs[0].path.endsWith("gene_tpm.tsv"));
        QCOMPARE(readExpressionTable(project.inputs[0].path, {}).report.describeReading(), "TPM of A, B");
    }

    void reportsOnlyUnusedColumnsAsSkipped()
    {
        const Scratch scratch;
        const auto notesOf = [&](const QByteArray& text) {
            return readExpressionTable(scratch.write("t.tsv", withTabs(text)), {}).report.notes.size();
        };
        QCOMPARE(notesOf("gene~organ~TPM\nONE~a~1\nONE~b~2\nTWO~a~3\nTWO~b~4\n"), 0);
        QCOMPARE(notesOf("gene~pathway~K562\nONE~a~1\nTWO~b~4\n"), 1);
    }

    void refusesExpressionInAGtf()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        const QString path = scratch.write(
            "a.gtf", withTabs("1~StringTie~transcript~1~9~.~+~.~gene_id \"A\"; transcript_id \"B\"; TPM \"1\";\n"));
        Statement stated;
        stated.kind = InputKind::Expression;
        VERIFY_FAILS(addFilesAndFolders(project, {path}, {}, stated).requireComplete(), "not read from a GTF");
    }

    void refusesWhatItCannotTell()
    {
        VERIFY_FAILS(valuesIn({{"t.tsv", "gene~A\nONE~12,000\nTWO~7\n"}}),
                     "line 2: \"12,000\" could have a decimal comma");
        VERIFY_FAILS(valuesIn({{"t.csv", "gene;A\nONE;12.000\nTWO;7\n"}}), "could have a decimal point");
        VERIFY_FAILS(valuesIn({{"t.tsv", "gene~A\nONE~1\nTWO~7\nTHREE~7o\n"}}),
                     "line 4: expected a number in column 2");
        VERIFY_FAILS(valuesIn({{"t.tsv", "ONE~1~2\nTWO~7~3\n"}}), "expected the names of cell types");
        VERIFY_FAILS(valuesIn({{"t.tsv", "gene~baseMean~log2FoldChange~padj\nONE~1~2~0.1\n"}}),
                     "only describe the genes, or a test");
        VERIFY_FAILS(valuesIn({{"t.diff", "gene~sample_1~sample_2~value_1~value_2\nONE~a~b~1~2\n"}}),
                     "Cuffdiff's tests");
        VERIFY_FAILS(valuesIn({{"t.tsv", "gene~tissue~mean~sd\nONE~a~1~2\nONE~b~3~4\n"}}), "could hold the values");
        VERIFY_FAILS(valuesIn({{"t.tsv", "gene~A\nONE~1\n"}}, "B"), "it has no column \"B\"");
        VERIFY_FAILS(valuesIn({{"a.txt", "ONE~4\n__no_feature~9\n"}, {"b.tsv", "gene~TPM\nONE~1\n"}}), "read counts");
    }

    void claimsNoOtherTable()
    {
        for (const char* text :
             {"chr1~1000\nchr2~500\n", "1~1000\n2~500\n", "name~length\nchr1~1000\n", "chr1~0~50\n",
              "chr1~0~50~ENSG000001~0\n", "gene~chr~start~end~score\nONE~chr1~5~9~1\n",
              "SNP~CHR~BP~P~GENE\nrs1~1~500~0.1~ONE\n", "track name=gene type=bed\nchr1 0 50\n",
              "#name~chrom~strand~txStart~txEnd\nT1~chr1~+~5~9\n", "\"chr\",\"start\",\"end\"\n\"1\",\"chr1\",5,9\n",
              "chr1:1-50~0.5\n", "My peaks\nchr1~5~9\n"})
            QVERIFY2(!isRecognised(text), text);
    }
};

FITCANYON_SUITE(ExpressionTest)

}

#include "ExpressionTest.moc"
