#include "tests/support/Testing.h"

#include "model/features/GeneFeatures.h"
#include "model/formats/GeneFile.h"
#include "model/inputs/Intake.h"

namespace fitcanyon::test {

/// Gene models as the specifications allow them and as annotators write them.
class GeneFileTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    ImportReport m_report;

    /// Bars stand for tabs.
    Genes read(QByteArray text)
    {
        m_report = {};
        return Genes(readGenes(m_scratch.write("genes.txt", text.replace('|', '\t')),
                               Genome(smallProject(m_scratch).chromosomes), m_report, {}));
    }

    /// "gene/transcript+ 100-110,200-210 CDS 103-110:0,200-205:2" for each transcript.
    static QString describe(const Genes& genes)
    {
        QStringList lines;
        for (const Transcript& transcript : genes.transcripts()) {
            QStringList exons;
            QStringList parts;
            for (const Span& exon : transcript.exons)
                exons << QString("%1-%2").arg(exon.start).arg(exon.end);
            for (const CodingPart& part : transcript.codingParts())
                parts << QString("%1-%2:%3").arg(part.span.start).arg(part.span.end).arg(part.phase);
            lines << (transcript.gene + '/' + transcript.id + (transcript.reverse ? "- " : "+ ") + exons.join(',')
                      + (parts.isEmpty() ? "" : " CDS " + parts.join(',')))
                         .trimmed();
        }
        return lines.join("; ");
    }

private slots:
    void readsEachDialect_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArray& text, const QString& expected) {
            QTest::newRow(name) << text << expected;
        };
        row("NCBI",
            "##gff-version 3\n1|R|region|1|100000|.|+|.|ID=1:1..100000\n1|R|gene|11|40|.|+|.|ID=gene-AB;Name=AB\n"
            "1|R|mRNA|11|40|.|+|.|ID=rna-NM_7.1;Parent=gene-AB;Note=5\" end;transcript_id=NM_7.1\n"
            "1|R|exon|11|40|.|+|.|ID=exon-1;Parent=rna-NM_7.1\n1|R|CDS|14|31|.|+|0|ID=cds-NP_1;Parent=rna-NM_7.1\n"
            "1|R|pseudogene|101|130|.|-|.|ID=gene-PS;Name=PS\n1|R|CDS|101|130|.|-|0|ID=cds-PS;Parent=gene-PS;pseudo="
            "true\n",
            "AB/NM_7.1+ 10-40 CDS 13-31:0; PS/PS- 100-130");
        row("Ensembl",
            "##gff-version "
            "3\n1|e|biological_region|5|9|1|.|.|logic_name=cpg\n1|e|gene|11|40|.|+|.|ID=gene:ENSG1;Name=IGV\n"
            "1|e|V_gene_segment|11|40|.|+|.|ID=transcript:ENST1;Parent=gene:ENSG1\n###\n"
            "1|e|exon|11|40|.|+|.|Parent=transcript:ENST1\n1|e|CDS|11|40|.|+|2|ID=CDS:P;Parent=transcript:ENST1\n",
            "IGV/ENST1+ 10-40 CDS 10-40:2");
        row("BRAKER",
            "1|AUGUSTUS|gene|11|60|1|-|.|g1\n1|AUGUSTUS|transcript|11|60|1|-|.|g1.t1\n"
            "1|AUGUSTUS|CDS|11|18|1|-|2|transcript_id \"f_g1.t1\"; gene_id \"f_g1\";\n"
            "1|AUGUSTUS|intron|19|50|1|-|.|transcript_id \"f_g1.t1\"; gene_id \"f_g1\";\n"
            "1|AUGUSTUS|CDS|51|60|1|-|0|transcript_id \"f_g1.t1\"; gene_id \"f_g1\";\n",
            "f_g1/f_g1.t1- 10-18,50-60 CDS 50-60:0,10-18:2");
        row("JGI",
            "1|JGI|exon|11|40|.|+|.|name \"gm1.1_g\"; transcriptId 7\n1|JGI|CDS|14|31|.|+|0|name \"gm1.1_g\"; "
            "proteinId 2; exonNumber 1\n"
            "1|JGI|start_codon|14|16|.|+|0|name \"gm1.1_g\"\n1|JGI|stop_codon|29|31|.|+|0|name \"gm1.1_g\"\n",
            "gm1.1_g/gm1.1_g+ 10-40 CDS 13-31:0");
        row("TAIR",
            "Chr1|T|gene|11|40|.|+|.|ID=AT1;Name=AT1\nChr1|T|mRNA|11|40|.|+|.|ID=AT1.1;Parent=AT1\n"
            "Chr1|T|CDS|14|31|.|+|0|Parent=AT1.1,P;\nChr1|T|protein|14|31|.|+|.|ID=P;Derives_from=AT1.1\nChr1|T|exon|"
            "11|40|.|+|.|Parent=AT1.1,\n",
            "AT1/AT1.1+ 10-40 CDS 13-31:0");
        row("FlyBase, with rows of no use",
            "##gff-version "
            "3\n1|b|match|-40|9|.|+|.|ID=m\n1|b|breakpoint|.|.|.|.|.|.\n1|b|TF_binding_site|900000|5|.|.|.|\n"
            "1|F|gene|11|90|.|+|.|ID=FBgn1;Name=a%2Cb\n1|F|mRNA|11|40|.|+|.|ID=FBtr1;Parent=FBgn1\n"
            "1|F|mRNA|11|90|.|+|.|ID=FBtr2;Parent=FBgn1\n1|F|exon|11|40|.|+|.|Parent=FBtr1,FBtr2\n1|F|exon|71|90|.|+|.|"
            "Parent=FBtr2\n",
            "a,b/FBtr1+ 10-40; a,b/FBtr2+ 10-40,70-90");
        row("a shared transcript_id",
            "1|s|CDS|11|19|.|+|0|gene_id \"A\"; transcript_id \"u\";\n1|s|CDS|31|39|.|+|0|gene_id \"B\"; transcript_id "
            "\"u\";\n"
            "1|s|CDS|51|59|.|-|0|gene_id \"C\"; transcript_id \"\";\n",
            "A/u+ 10-19 CDS 10-19:0; B/u+ 30-39 CDS 30-39:0; C/C- 50-59 CDS 50-59:0");
        row("an ID used twice",
            "1|s|mRNA|11|19|.|+|.|ID=t\n1|s|CDS|11|19|.|+|0|Parent=t\n1|s|mRNA|91|99|.|+|.|ID=t\n1|s|CDS|91|99|.|+|0|"
            "Parent=t\n",
            "t/t+ 10-19 CDS 10-19:0; t/t+ 90-99 CDS 90-99:0");
        row("two proteins of one transcript",
            "1|s|exon|11|60|.|+|.|Parent=t\n1|s|CDS|11|40|.|+|0|ID=a;Parent=t\n1|s|CDS|21|50|.|+|0|ID=b;Parent=t\n",
            "t/t+ 10-60 CDS 10-40:0; t/t+ 10-60 CDS 20-50:0");
        row("an ID for each CDS row, and no phases",
            "1|s|CDS|11|20|.|+|.|ID=a;Parent=t\n1|s|CDS|41|48|.|+|.|ID=b;Parent=t\n",
            "t/t+ 10-20,40-48 CDS 10-20:0,40-48:2");
        row("a split stop codon",
            "1|s|CDS|11|19|.|+|0|transcript_id \"t\"\n1|s|stop_codon|20|20|.|+|0|transcript_id "
            "\"t\"\n1|s|stop_codon|51|52|.|+|2|transcript_id \"t\"\n",
            "t/t+ 10-20,50-52 CDS 10-20:0,50-52:2");
        row("a lone group", "1|s|CDS|11|19|.|+|0|one\n1|s|CDS|31|39|.|+|0|one\n",
            "one/one+ 10-19,30-39 CDS 10-19:0,30-39:0");
        row("BED12", "1|10|90|A|0|+|10|90|0|3|20,20,10|0,10,70\n1|200|250|B|0|.|200|250|0|1|50|0\n",
            "A/+ 10-40,80-90 CDS 10-40:0,80-90:0; B/+ 200-250");
    }

    void readsEachDialect()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        QStringList found = describe(read(text)).split("; ");
        QStringList wanted = expected.split("; ");
        found.sort();
        wanted.sort();
        QCOMPARE(found, wanted);

        Project project = smallProject(m_scratch);
        addFilesAndFolders(project, {m_scratch.path("genes.txt")}, {});
        QCOMPARE(project.genes.size(), 1);
    }

    void findsAGeneByEachOfItsNames()
    {
        const Genes genes = read("1|R|gene|11|90|.|+|.|ID=gene-AB;Dbxref=HGNC:4,GeneID:3043;Name=AB;locus_tag=b01\n"
                                 "1|R|mRNA|11|40|.|+|.|ID=rna-NM_7.1;Parent=gene-AB;Name=AB-201\n1|R|mRNA|21|90|.|+|.|"
                                 "ID=t2;Parent=gene-AB\n");
        for (const char* name : {"ab", "gene-AB", "3043", "b01"})
            QCOMPARE(genes.find(name), (Region{0, 10, 90}));
        for (const char* name : {"NM_7", "NM_7.1", "rna-NM_7.1", "AB-201"}) {
            QCOMPARE(genes.find(name), (Region{0, 10, 40}));
            QCOMPARE(genes.geneOfTranscript(name), "AB");
        }
    }

    void aFrameshiftKeepsItsPhaseAndIsNoIntron()
    {
        Project project = smallProject(m_scratch);
        project.genes = {m_scratch.write("shift.gff3",
                                         "1\ts\tCDS\t11\t16\t.\t+\t0\tParent=t\n1\ts\tCDS\t18\t20\t.\t+\t0\tParent=t\n"
                                         "1\ts\tCDS\t20\t22\t.\t+\t0\tParent=t\n")};
        const auto data = Dataset::load(project, {});
        // The states: 1 is codon position 3, 2 is position 1, 3 is position 2, and 4 the start codon.
        QCOMPARE(describeRuns({0, 10, 22}, data->requireFeature(cdsFeatureName).read(0, {0, 10, 22})),
                 "10-13:4 13-14:2 14-15:3 15-16:1 16-17:0 17-18:2 18-19:3 19-20:2 20-21:3 21-22:1");
        QCOMPARE(describeRuns({}, data->requireFeature(spliceFeatureName).read(0, {0, 0, 50})), "0-50:0");
    }

    void phasesThatAreAllZeroAreNotBelieved()
    {
        QByteArray text;
        for (int gene = 0; gene < 30; ++gene) {
            for (const int start : {100 * gene + 1, 100 * gene + 51})
                text += QString("1|s|CDS|%1|%2|.|+|0|Parent=t%3\n").arg(start).arg(start + 9).arg(gene).toUtf8();
        }
        QCOMPARE(read(text).transcripts().front().codingParts().back().phase, 2);
        QVERIFY(m_report.describeNotes().join(' ').contains("phases worked out"));
    }

    void aFewOddRowsAreCountedAndManyRefused()
    {
        QByteArray text;
        for (int gene = 0; gene < 20; ++gene)
            text += QString("1|s|exon|%1|%2|.|+|.|Parent=t%1\n").arg(100 * gene + 1).arg(100 * gene + 9).toUtf8();
        const QByteArray odd = "1|s|exon|5|9|.|+|.|.\n";
        QCOMPARE(read(text + odd).transcripts().size(), 20U);
        QCOMPARE(m_report.notes.size(), 1U);
        QCOMPARE(m_report.notes.front().firstLine, 21);
        VERIFY_FAILS(read(text + odd.repeated(20)), "line 21: expected a transcript_id");
    }
};

FITCANYON_SUITE(GeneFileTest)

}

#include "GeneFileTest.moc"
