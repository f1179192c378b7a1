#include "tests/support/Testing.h"

#include "model/explore/Overlays.h"
#include "model/export/AffectedBases.h"

namespace fitcanyon::test {

class AffectedBasesTest : public QObject {
    Q_OBJECT

    const Genome m_genome = Genome::builtIn("hg19").value_or(Genome());

private slots:
    void findsTheBasesOfEachAllele_data()
    {
        QTest::addColumn<QByteArray>("alleles");
        QTest::addColumn<QByteArray>("info");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* alleles, const QByteArray& info, const QString& expected) {
            QTest::newRow(alleles) << QByteArray(alleles).replace(' ', '\t') << info << expected;
        };
        row("A G", ".", "10-10");
        row("a AT", ".", "10-11");
        row("A TA", ".", "9-10");
        row("ACG A,*", ".", "11-12");
        row("CACG CA", ".", "12-13");
        row("CACG CATG", ".", "12-12");
        row("CAAA CAA", ".", "11-11");
        row("A .", "END=20", "10-20");
        row("A <NON_REF>", "END=20", "10-20");
        row("A <DEL>", "END=20", "11-20");
        row("A T,<DEL>", "SVLEN=.,5", "10-15");
    }

    void findsTheBasesOfEachAllele()
    {
        QFETCH(QByteArray, alleles);
        QFETCH(QByteArray, info);
        QFETCH(QString, expected);
        const Scratch scratch;
        const QByteArray header = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n";
        const QString path = scratch.write("v.vcf", header + "chr1\t10\t.\t" + alleles + "\t.\t.\t" + info + '\n');
        ImportReport report;
        VcfReader vcf(path, m_genome, report, {});
        QVERIFY(vcf.next());
        const Region bases = basesAffected(vcf, m_genome);
        QCOMPARE(QString("%1-%2").arg(bases.start + 1).arg(bases.end), expected);
    }

    void namesNoHitAfterAnAlleleOrANumber()
    {
        const Scratch scratch;
        const auto nameIn = [&](const QByteArray& text) {
            return Items::read(scratch.write("hits.tsv", text), m_genome, {}).name(0);
        };
        QCOMPARE(nameIn("CHR\tPOS\tN\tP\n1\t55\t1500\t1e-9\n"), "");
        QCOMPARE(nameIn("chromosome\tbase_pair_location\teffect_allele\tp_value\n1\t55\tA\t1e-9\n"), "");
        QCOMPARE(nameIn("CHR\tPOS\tN\tSNP\n1\t55\t1500\trs1\n"), "rs1");
    }
};

FITCANYON_SUITE(AffectedBasesTest)

}

#include "AffectedBasesTest.moc"
