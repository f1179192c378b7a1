#include "tests/support/Testing.h"

#include "model/project/Setup.h"

namespace fitcanyon::test {

/// Features and cell types from the names of files and folders.
class NamingTest : public QObject {
    Q_OBJECT

    static QByteArray contentFor(const QString& name)
    {
        if (name.contains(QRegularExpression(R"(\.(bdg|bedGraph)$)")))
            return "chr1\t0\t20\t0.5\nchr1\t20\t40\t7\n";
        if (name.contains(QRegularExpression("segments|dense|HMM")))
            return "chr1\t0\t20\tE1\nchr1\t20\t40\tE2\n";
        return name.endsWith(".cov") ? "chr1\t5\t5\t50\t1\t1\n" : "chr1\t10\t20\n";
    }

    /// "feature/cell type" for each file, or "track", or "-" if it was left out.
    static QString add(Project& project, const Scratch& scratch, const QString& names)
    {
        QStringList paths;
        for (const QString& name : names.split(' '))
            paths << scratch.write("data/" + name, contentFor(name));
        addFilesAndFolders(project, paths, {}).requireComplete();
        QStringList results;
        for (const QString& path : paths) {
            const auto input = std::ranges::find(project.inputs, path, &Input::path);
            if (input != project.inputs.end())
                results << input->feature + '/' + input->cellType;
            else
                results << (std::ranges::count(project.overlays, path, &Overlay::path) > 0 ? "track" : "-");
        }
        return results.join(", ");
    }

private slots:
    void namesFilesTogether_data()
    {
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* title, const QString& names, const QString& expected) {
            QTest::newRow(title) << names << expected;
        };
        row("folders", "aa/DNase.bed bb/DNase.bed bb/CTCF.bed", "DNase/aa, DNase/bb, CTCF/bb");
        row("deeper folders", "aa/macs2/rep1/ATAC.bed aa/macs2/rep2/ATAC.bed bb/macs2/rep1/ATAC.bed",
            "ATAC/aa, ATAC/aa, ATAC/bb");
        row("a tissue's folder", "kidney/peaks/DNase.bed", "DNase/kidney");
        row("a feature's folder", "H3K27ac/aa.bed H3K27ac/bb.bed atac-blood/Mono.bed",
            "H3K27ac/aa, H3K27ac/bb, ATAC/Mono");
        row("a condition's folder", "cold/K562_ATAC.bed warm/K562_ATAC.bed", "ATAC/K562_cold, ATAC/K562_warm");
        row("replicates", "K562_ATAC_rep1.bed K562_ATAC_R2.bed K562-ATAC-3.bed other/K562_ATAC_rep_4_q0.05_peaks.bed",
            "ATAC/K562, ATAC/K562, ATAC/K562, ATAC/K562");
        row("conditions",
            "K562_DMSO_ATAC_rep1.bed K562_DMSO_ATAC_rep2.bed K562_ATAC_imatinib.bed K562_CTCF_imatinib.bed",
            "ATAC/K562_DMSO, ATAC/K562_DMSO, ATAC/K562_imatinib, CTCF/K562_imatinib");
        row("conditions that only differ", "K562_ATAC_foo.bed K562_ATAC_bar.bed K562_CTCF_foo.bed",
            "ATAC/K562_foo, ATAC/K562_bar, CTCF/K562_foo");
        row("time points", "limb_E11.5_ATAC.bed limb_E14.5_ATAC.bed ESC_day_0_ATAC.bed ESC_ATAC_0.5h.bed",
            "ATAC/limb_E11.5, ATAC/limb_E14.5, ATAC/ESC_day_0, ATAC/ESC_0.5h");
        row("a series of numbers", "gut_0_ATAC.bed gut_2_ATAC.bed gut_4_ATAC.bed",
            "ATAC/gut_0, ATAC/gut_2, ATAC/gut_4");
        row("numbered samples", "embryo_2_cell_ATAC.bed embryo_4_cell_ATAC.bed cluster_1_ATAC.bed ATAC_patient_2.bed",
            "ATAC/embryo_2_cell, ATAC/embryo_4_cell, ATAC/cluster_1, ATAC/patient_2");
        row("half days", "limb_E11_ATAC.bed limb_E11_5_ATAC.bed", "ATAC/limb_E11, ATAC/limb_E11_5");
        row("histones", "K562_H3.1.bed K562_H3.3.bed K562_H3K9_me2.bed", "H3.1/K562, H3.3/K562, H3K9me2/K562");
        row("a short symbol", "MCF7_ER_1.bed ZR75_ER_1.bed ZR75_ER_2.bed", "ER/MCF-7, ER/ZR75, ER/ZR75");
        row("doses", "ARmo_0M_peaks.bed ARmo_1nM_peaks.bed", "ARmo/0M, ARmo/1nM");
        row("ENCODE's pipeline",
            "K562_ATAC/peak/idr_reproducibility/idr.optimal_peak.bed K562_ATAC/peak/rep1/K562.pval0.01.300K.bfilt.bed",
            "ATAC/K562, ATAC/K562");
        row("nf-core", "WT_ZZZ3_IP_REP1_peaks.bed KO_ZZZ3_IP_REP1_peaks.bed ZZZ3.consensus_peaks.bed",
            "ZZZ3/WT, ZZZ3/KO, track");
        row("a knock-out", "K562_GATA1_KO_H3K27ac.bed K562_control_H3K27ac.bed",
            "H3K27ac/K562_GATA1_KO, H3K27ac/K562_control");
        row("sorted cells", "CD4+_ATAC.bed CD4-_ATAC.bed", "ATAC/CD4+, ATAC/CD4-");
        row("either order", "PRDM14_H9.bed lung_NKX2.bed Esrrb_mESC.bed ZZZ3_aa.bed bb_ZZZ3.bed",
            "PRDM14/H9, NKX2/lung, Esrrb/mESC, ZZZ3/aa, ZZZ3/bb");
        row("one name explains the next", "ABC1_XYZ2.bed SOX2_XYZ2.bed p53_U2OS.bed B_cell_ATAC.bed",
            "ABC1/XYZ2, SOX2/XYZ2, p53/U2OS, ATAC/B_cell");
        row("a control condition", "liver_control.cov liver_treated.cov",
            "Methylation/liver_control, Methylation/liver_treated");
        row("GEO", "GSM1_aa_H3K27ac_peaks.bed GSM2_aa_H3K4me3.bed GSE9_bb_H3K27ac.bed",
            "H3K27ac/aa, H3K4me3/aa, H3K27ac/bb");
        row("only accessions", "GSM1_H3K27ac.bed GSM2_H3K27ac.bed", "H3K27ac/GSM1, H3K27ac/GSM2");
        row("UCSC's ENCODE",
            "wgEncodeAwgTfbsSydhK562Gata1UcdUniPk.bed wgEncodeUwDnaseAg04449PkRep1.bed wgEncodeBroadHmmHepg2HMM.bed "
            "GSM7_hg19_wgEncodeBroadHistoneHelas3H3k09acStdPk.bed",
            "Gata1/K562, DNase/Ag04449, ChromHMM/HepG2, H3K9ac/HeLa-S3");
        row("controls", "aa_IgG.bed aa_Input_rep1.bdg K562_control.bed ENCODE_Blacklist.v2.bed K562_CTCF_input.bdg",
            "track, track, track, track, track");
        row("no controls", "K562_CTCF_vs_input.bed input/K562_ATAC_blacklist_filtered.bed", "CTCF/K562, ATAC/K562");
        row("MACS", "aa_CTCF_treat_pileup.bdg aa_CTCF_control_lambda.bdg aa_CTCF_peaks.narrowPeak aa_CTCF_summits.bed",
            "CTCF signal/aa, track, CTCF/aa, CTCF/aa");
        row("two signals", "E003-DNase.pval.signal.bdg E003-DNase.fc.signal.bdg E004-DNase.fc.signal.bdg",
            "DNase pval/E003, DNase fc/E003, DNase fc/E004");
        row("conservation", "chr1.phyloP30way.bdg chr2.phyloP30way.bdg chr1.phyloP100way.bdg phastCons30way.bdg",
            "phyloP 30way/, phyloP 30way/, phyloP 100way/, phastCons/");
        row("conservation in folders", "birds/phyloP.bdg fish/phyloP.bdg", "phyloP birds/, phyloP fish/");
        row("ChromHMM", "aa_10_dense.bed aa_10_segments.bed aa_15_segments.bed", "-, ChromHMM 10/aa, ChromHMM 15/aa");
        row("methylation", "aa_R1_val_1_bismark_bt2_pe.deduplicated.bismark.cov", "Methylation/aa");
    }

    void namesFilesTogether()
    {
        QFETCH(QString, names);
        QFETCH(QString, expected);
        const Scratch scratch;
        Project project = smallProject(scratch);
        QCOMPARE(add(project, scratch, names), expected);
    }

    void asksWhichOfTwoSymbolsIsTheFeature()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        VERIFY_FAILS(add(project, scratch, "LEF1_DLD1.bed"), "--feature LEF1 (in DLD1)");
        addFilesAndFolders(project, {scratch.path("data/LEF1_DLD1.bed")}, {}, {.feature = "LEF1"});
        QCOMPARE(project.inputs.at(0).cellType, "DLD1");
        QCOMPARE(add(project, scratch, "MEIS1_DLD1.bed AAA1.BBB2.bed"), "MEIS1/DLD1, BBB2/AAA1");
    }

    void asksAboutNumbersAndSwappedWords()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        VERIFY_FAILS(add(project, scratch, "liver_1_ATAC.bed liver_2_ATAC.bed"), "--cell-type liver_2");
        VERIFY_FAILS(add(project, scratch, "foo_1nM.bed foo_bar.bed"), "--feature foo");
    }

    void theProjectsOwnFolderIsNoCondition()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        project.path = scratch.path("data/old/p.fitcanyon");
        QCOMPARE(add(project, scratch, "old/K562_CTCF.bed old/treated/K562_ATAC.bed"), "CTCF/K562, ATAC/K562_treated");
    }

    void refusesANameOfAnotherAssembly()
    {
        const Scratch scratch;
        Project project;
        VERIFY_FAILS(add(project, scratch, "aa_DNase_GRCh38.bed bb_DNase_hg19.bed"), "says hg19, but aa_DNase");
        project = {};
        setGenome(project, "hg38", {});
        for (const char* name : {"K562_CTCF_hg19.bed", "mm10_liver_DNase.bed", "K562_CTCF.hg38ToHg19.bed"})
            VERIFY_FAILS(add(project, scratch, name), "the project is of hg38");
        QVERIFY(project.inputs.empty());
        add(project, scratch, "K562_CTCF.hg19ToHg38.bed K562_ATAC_hg19_hg38lift.bed MM10_DNase_GRCh38.bed");
        QCOMPARE(project.inputs.size(), 3);
    }

    void asksWhichOfTwoSizesFilesIsTheGenome()
    {
        const Scratch scratch;
        Project project;
        const QStringList paths{scratch.write("a.sizes", "chr1\t900\n"), scratch.write("b.sizes", "chr1\t800\n")};
        QCOMPARE(addFilesAndFolders(project, paths, {}).questions.size(), 2);
        QVERIFY(project.chromosomes.empty());
    }

    void unlikeFilesOfEncodeAreNotPooled()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        QByteArray table = "File accession|Output type|Assay|Biosample term name|Biosample genetic modifications "
                           "categories|Biosample genetic modifications targets|Experiment target|File Status\n"
                           "ENCFF001AAA|peaks|DNase-seq|K562|deletion|/targets/GATA1-human/||released\n"
                           "ENCFF002AAA|peaks|DNase-seq|K562||||revoked\n"
                           "ENCFF003AAA|footprints|DNase-seq|K562||||released\n"
                           "ENCFF004AAA|peaks|eCLIP|K562|||ZZZ3-human|released\n"
                           "ENCFF005AAA|peaks|TF ChIP-seq|K562|insertion|/targets/ZZZ3-human/|ZZZ3-human|released\n"
                           "ENCFF006AAA|IDR ranked peaks|TF ChIP-seq|K562|||ZZZ3-human|released\n";
        scratch.write("data/metadata.tsv", table.replace('|', '\t'));
        QCOMPARE(add(project, scratch,
                     "ENCFF001AAA.bed ENCFF002AAA.bed ENCFF003AAA.bed ENCFF004AAA.bed ENCFF005AAA.bed ENCFF006AAA.bed"),
                 "DNase/K562_GATA1_deletion, -, DNase footprints/K562, ZZZ3 eCLIP/K562, ZZZ3/K562, -");
    }

    void anAddedFileJoinsWhatTheProjectHas()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        project.inputs = {{"DNase-seq", "my line", scratch.write("1.bed", contentFor({}))},
                          {"Open", "my line", scratch.write("x.ATAC.bed", contentFor({}))}};
        QCOMPARE(add(project, scratch, "aa.DNase.bed My_Line.H3K27ac.bed aa.ATAC.bed"),
                 "DNase-seq/aa, H3K27ac/my line, Open/aa");
        QCOMPARE(add(project, scratch, "aa.DNase.bdg"), "DNase-seq signal/aa");
        QCOMPARE(add(project, scratch, "phyloP.vertebrate.bdg"), "phyloP/");
        QCOMPARE(add(project, scratch, "phyloP.primate.bdg"), "phyloP primate/");
        QCOMPARE(add(project, scratch, "aa.DNase.rep2.bed aa.DNase.heat.bed"), "DNase-seq/aa, DNase-seq/aa_heat");
        VERIFY_FAILS(add(project, scratch, "DNase.bed"), "--cell-type");
    }

    void accessionsAreLookedUpInTheTableBesideThem()
    {
        const Scratch scratch;
        Project project;
        setGenome(project, "hg38", {});
        scratch.write("data/metadata.tsv",
                      "File accession\tOutput type\tFile assembly\tAssay\tBiosample term name\tBiosample "
                      "treatments\tExperiment target\n"
                      "ENCFF001AAA\tpeaks\tGRCh38\tTF ChIP-seq\tleft lung\t\tZZZ3-human\n"
                      "ENCFF002AAA\tpeaks\thg19\tTF ChIP-seq\tleft lung\t\tZZZ3-human\n"
                      "ENCFF003AAA\tpeaks\tGRCh38\tDNase-seq\tA549\tethanol\t\n"
                      "ENCFF004AAA\tpeaks\tGRCh38\tControl ChIP-seq\tA549\t\tControl-human\n");
        QCOMPARE(add(project, scratch, "ENCFF001AAA.bed ENCFF002AAA.bed ENCFF003AAA.bed ENCFF004AAA.bed"),
                 "ZZZ3/left lung, -, DNase/A549_ethanol, track");
        scratch.write(
            "data/GSE1_series_matrix.txt",
            "!Series_title\t\"A "
            "study\"\n!Sample_title\t\"first\"\t\"second\"\n!Sample_geo_accession\t\"GSM1\"\t\"GSM2\"\n"
            "!Sample_characteristics_ch1\t\"tissue: lung\"\t\"tissue: skin\"\n"
            "!Sample_characteristics_ch1\t\"chip antibody: H3K4me1 (ab8895)\"\t\"chip antibody: anti-H3K27ac\"\n");
        QCOMPARE(add(project, scratch, "GSM1_peaks.bed GSM2.bed"), "H3K4me1/lung, H3K27ac/skin");
    }
};

FITCANYON_SUITE(NamingTest)

}

#include "NamingTest.moc"
