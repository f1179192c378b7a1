#include "tests/support/Testing.h"

#include "model/core/OutputFile.h"
#include "model/explore/Overlays.h"
#include "model/export/Annotate.h"

namespace fitcanyon::test {

/// Names that only look like the genome's chromosomes, names that do not but are, and the bases of odd alleles.
class ChromosomeNameTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const Genome m_hg19 = Genome::builtIn("hg19").value_or(Genome());
    const Genome m_hg38 = Genome::builtIn("hg38").value_or(Genome());

    static QString nameIn(const Genome& genome, const QString& spelling)
    {
        const auto index = genome.find(spelling);
        return index ? genome.name(*index) : QString();
    }

    /// The rows' chromosomes, where a file has a row for each of these names.
    QString placed(const Genome& genome, const QString& names) const
    {
        QString text;
        for (const QString& name : names.split(' '))
            text += name + "\t100\t200\n";
        QStringList found;
        for (const Region& region : Items::read(m_scratch.write("rows.bed", text.toUtf8()), genome, {}).regions)
            found << genome.name(region.chromosome);
        return found.join(' ');
    }

    Items variants(const Genome& genome, const QByteArray& header, const QByteArray& records) const
    {
        return Items::read(m_scratch.write("v.vcf",
                                           "##fileformat=VCFv4.2\n" + header
                                               + "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n" + records),
                           genome, {});
    }

private slots:
    void readsPlinksNumbers()
    {
        QCOMPARE(placed(m_hg38, "22 23 24 25 26"), "chr22 chrX chrX chrY chrM");
        const Genome few({{"chr1", 1000}, {"chrX", 1000}});
        QCOMPARE(placed(few, "1 23"), "chr1 chrX");
        // A cow's 23 is an autosome.
        QCOMPARE(placed(few, "1 23 29"), "chr1");
        QCOMPARE(placed(few, "1 23 X"), "chr1 chrX");
        QCOMPARE(nameIn(Genome({{"24", 1000}, {"X", 1000}}), "23"), "");
    }

    void skipsSpikeInsWhereverTheyStand()
    {
        const Genome genome({{"chr1", 1000}, {"chrX", 1000}});
        QCOMPARE(placed(genome, "chr1 dm6.chrX"), "chr1");
        QCOMPARE(placed(genome, "Dmel.X chr1"), "chr1");
        QCOMPARE(placed(genome, "Dmel.X Hsap.1 Hsap.1"), "chr1 chr1");
        QCOMPARE(placed(genome, "Hsap.1 Hsap.X"), "chr1 chrX");
        QCOMPARE(placed(m_hg19, "dm6.chrX dm6.chrX hg19.chr1"), "chr1");
        VERIFY_FAILS(placed(m_hg19, "hg38.chr1"), "none of its chromosomes");
    }

    void readsAccessionsOfItsOwnAssembly()
    {
        QCOMPARE(nameIn(m_hg19, "CM000685.1"), "chrX");
        QCOMPARE(nameIn(m_hg19, "CM000685.2"), "");
        QCOMPARE(nameIn(m_hg38, "CM000685.2"), "chrX");
        QCOMPARE(nameIn(Genome({{"chrUn_KI270302v1", 2274}}), "KI270302.1"), "chrUn_KI270302v1");
        QCOMPARE(nameIn(Genome({{"GL000192.1", 547'496}}), "chr1_gl000192_random"), "GL000192.1");
    }

    void keepsTheTwoMitochondriaApart()
    {
        const Genome grch37({{"X", m_hg19.length(22)}, {"MT", 16'569}});
        const Genome both({{"chrX", m_hg19.length(22)}, {"chrM", 16'571}, {"chrMT", 16'569}});
        for (const char* standard : {"MT", "chrMT", "NC_012920.1", "26"}) {
            QCOMPARE(nameIn(m_hg19, standard), "");
            QCOMPARE(nameIn(m_hg38, standard), "chrM");
            QCOMPARE(nameIn(grch37, standard), "MT");
            QCOMPARE(nameIn(both, standard), "chrMT");
        }
        QCOMPARE(nameIn(m_hg19, "NC_001807.4"), "chrM");
        QCOMPARE(nameIn(grch37, "chrM"), "");

        const QByteArray nuclear = "X\t5\t.\tA\tG\t.\t.\t.\n";
        const Items clinVar = variants(m_hg19, {}, nuclear + "MT\t3243\t.\tA\tG\t.\t.\t.\n");
        QCOMPARE(clinVar.size(), 1U);
        QVERIFY(clinVar.report.describeNotes().join(' ').contains("other human mitochondrion"));
        const QByteArray ucsc = "chrM\t3243\t.\tA\tG\t.\t.\t.\n";
        QCOMPARE(variants(m_hg19, "##contig=<ID=chrM,length=16569>\n", nuclear + ucsc).size(), 1U);
        QCOMPARE(variants(grch37, "##contig=<ID=chrM,length=16569>\n", nuclear + ucsc).size(), 2U);
        VERIFY_FAILS(variants(m_hg19, {}, "MT\t3243\t.\tA\tG\t.\t.\t.\n"), "16,571");
    }

    void findsAClinVarRecordByEitherNumber()
    {
        const Items items = variants(m_hg19, {}, "1\t5\t777\tA\tG\t.\t.\tRS=334\n1\t9\t7770\tA\tG\t.\t.\t.\n");
        QCOMPARE(items.startingWith("RS334", 5), std::vector<size_t>{0});
        QCOMPARE(items.startingWith("777", 5), (std::vector<size_t>{0, 1}));
    }

    void annotatesTheBasesOfSymbolicAlleles()
    {
        const QList<QByteArray> alleles{"A\tG\t.\t.\t.",
                                        "A\t<DEL>\t.\t.\tEND=900001",
                                        "A\t<DEL>\t.\t.\tSVLEN=-900000",
                                        "A\t<TRA>\t.\t.\tCHR2=sim2;END=900001",
                                        "A\tA]sim2:900001]\t.\t.\t.",
                                        "A\tG,<NON_REF>\t.\t.\t."};
        QByteArray text = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n";
        for (const QByteArray& rest : alleles)
            text += "sim1\t1\t.\t" + rest + '\n';
        annotateVariants(fittedSimulation(), m_scratch.write("sv.vcf", text), m_scratch.path("sv.tsv"), {}, {});
        const QStringList lines = QString(readFile(m_scratch.path("sv.tsv"))).split('\n').filter("sim1\t");
        const auto score = [&](int record) { return lines[record].section('\t', 5, 5).toDouble(); };
        QVERIFY(score(1) > score(0) + 0.3);
        QCOMPARE(score(2), score(1));
        for (const int oneBase : {3, 4, 5})
            QCOMPARE(score(oneBase), score(0));
    }
};

FITCANYON_SUITE(ChromosomeNameTest)

}

#include "ChromosomeNameTest.moc"
