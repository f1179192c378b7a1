#include "tests/support/Testing.h"

#include "model/alignments/PublishedFormat.h"
#include "model/core/Random.h"

#include <QStandardPaths>

namespace fitcanyon::test {

/// Alignment summaries from a VCF and a MAF.
class DerivationTest : public QObject {
    Q_OBJECT

    static constexpr Position length = 100'000;
    Scratch m_scratch;
    QByteArray m_reference;
    QString m_maf;

    char alternative(Position position) const { return m_reference[position] == 'A' ? 'T' : 'A'; }

    /// A polymorphism every 100 bases up to `end`, among 10 samples: one in four is common. `columns` gives what
    /// follows FILTER.
    QByteArray vcf(const std::function<QByteArray(int alternatives)>& columns, bool hasSamples = false,
                   Position end = length, const QByteArray& extra = {}) const
    {
        QByteArray text = "##fileformat=VCFv4.2\n##contig=<ID=1,length=100000>\n##FORMAT=<ID=GT,Number=1,Type=String,"
                          "Description=\"\">\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO";
        text += hasSamples ? "\tFORMAT\ta\tb\tc\td\te\tf\tg\th\ti\tj\n" : "\n";
        for (Position position = 0; position < end; position += 100)
            text += QString("1\t%1\t.\t%2\t%3\t.\tPASS\t")
                        .arg(position + 1)
                        .arg(m_reference[position])
                        .arg(alternative(position))
                        .toUtf8()
                + columns(position % 400 == 0 ? 8 : 2) + '\n';
        return text + extra;
    }

    static QByteArray counts(int alternatives) { return "OTHER=1;AN=20;AC=" + QByteArray::number(alternatives); }
    static QByteArray genotypes(int alternatives)
    {
        return ".\tGT" + QByteArray("\t0|1").repeated(alternatives) + QByteArray("\t0/0").repeated(9 - alternatives)
            + "\t./.";
    }

    std::shared_ptr<const Alignments> derive(const QByteArray& text,
                                             const std::function<void(AlignmentInputs&)>& change = {}) const
    {
        static int count = 0;
        Project project = smallProject(m_scratch);
        project.path += QString::number(++count);
        project.alignments = {
            {}, {m_scratch.write(QString::number(count) + ".vcf", text)}, {m_maf}, "ref", {"near", "far"}};
        if (change)
            change(project.alignments);
        return Dataset::load(project, {})->alignments;
    }

    static double dropped(const Alignments& alignments, const QString& reason)
    {
        const auto& counts = alignments.quality().dropped;
        const auto count = std::ranges::find(counts, reason, &AlignmentQuality::Count::what);
        return count == counts.end() ? 0 : count->sites;
    }

private slots:
    void initTestCase()
    {
        Random random(8);
        const auto evolved = [&](QByteArray bases, double rate) {
            for (char& base : bases)
                base =
                    random.chance(rate) ? "ACGT"[(QByteArray("ACGT").indexOf(base) + random.between(1, 3)) % 4] : base;
            return bases;
        };
        const QByteArray ancestor = evolved(QByteArray(length, 'A'), 0.75);
        m_reference = evolved(ancestor, 0.01);
        m_maf = m_scratch.write("a.maf",
                                "a\ns ref.1 0 100000 + 100000 " + m_reference + "\ns near.1 0 100000 + 100000 "
                                    + evolved(ancestor, 0.02) + "\ns far.1 0 100000 + 100000 "
                                    + evolved(ancestor, 0.05).toLower() + '\n');
    }

    void recoversThePlantedRates()
    {
        const auto alignments = derive(vcf(counts), [](AlignmentInputs& inputs) { inputs.dropCpG = false; });
        COMPARE_WITHIN(alignments->background().meanRates.lambda, 0.01, 0.0015);
        COMPARE_WITHIN(alignments->background().meanRates.t, 0.01, 0.0002);
        COMPARE_WITHIN(alignments->background().beta[1], 0.25, 0.001);
        QVERIFY(alignments->genomeFit().rho < 0.05);
        QCOMPARE(alignments->quality().spectrum[20], 250);
    }

    void dropsCpGs()
    {
        const auto alignments = derive(vcf(counts));
        const AlignedChromosome aligned = alignments->chromosome(0);
        for (qsizetype at = m_reference.indexOf("CG"); at >= 0; at = m_reference.indexOf("CG", at + 1))
            QVERIFY(aligned.tags[at] == 0 && aligned.tags[at + 1] == 0);
        QVERIFY(dropped(*alignments, "CpG") > 12'000 && dropped(*alignments, "CpG") < 16'000);
    }

    void everySourceOfCountsGivesTheSame()
    {
        const QString expected = derive(vcf(counts))->digest();
        QCOMPARE(
            derive(vcf([](int alternatives) { return "AF=" + QByteArray::number(alternatives / 20.0); }))->digest(),
            expected);
        QCOMPARE(derive("\xef\xbb\xbf" + vcf(counts).replace("\n", "\r\n"))->digest(), expected);
        const auto fromGenotypes = derive(vcf(genotypes, true));
        QCOMPARE(fromGenotypes->digest(), expected);
        QVERIFY(fromGenotypes->quality().remarks.front().endsWith("the genotypes of 10 samples."));
        // Among the last three samples, one in four sites has a single copy, and the others none.
        VERIFY_FAILS(derive(vcf(genotypes, true), [](AlignmentInputs& inputs) { inputs.samples = {"h", "i", "j"}; }),
                     "rare and 0 common");
        VERIFY_FAILS(derive(vcf(genotypes, true), [](AlignmentInputs& inputs) { inputs.samples = {"z"}; }),
                     "no sample \"z\"");
        REQUIRE_PROGRAM("bcftools");
        QCOMPARE(derive(runProgram("bcftools", {"view", "-Ob", m_scratch.write("g.vcf", vcf(genotypes, true))}).output)
                     ->digest(),
                 expected);
    }

    void splitAndJoinedMultiAllelicSitesAgree()
    {
        const QByteArray others = QByteArray("ACGT").replace(m_reference[50], "");
        const QByteArray start = "1\t51\t.\t" + m_reference.mid(50, 1) + '\t';
        const auto joined =
            derive(vcf(counts, false, length, start + others[0] + ',' + others[1] + "\t.\t.\tAC=2,3;AN=20\n"));
        const auto split =
            derive(vcf(counts, false, length,
                       start + others[0] + "\t.\t.\tAC=2;AN=20\n" + start + others[1] + "\t.\t.\tAC=3;AN=20\n"));
        QCOMPARE(split->digest(), joined->digest());
        QCOMPARE(dropped(*joined, "more than two alleles"), 1);
        QCOMPARE(dropped(*split, "more than two alleles"), 1);
    }

    void whatTheVcfDoesNotCoverIsNotMonomorphic()
    {
        const auto inferred = derive(vcf(counts, false, 40'000));
        QCOMPARE(inferred->extents(), (Regions{{0, 0, 40'000}}));
        QVERIFY(inferred->quality().remarks.join(' ').contains("no callable mask"));
        const auto masked = derive(vcf(counts), [&](AlignmentInputs& inputs) {
            inputs.callableMask = m_scratch.write("mask.bed", "1\t20000\t60000\n");
        });
        QCOMPARE(masked->extents(), (Regions{{0, 20'000, 60'000}}));
        const auto excluded = derive(vcf(counts), [&](AlignmentInputs& inputs) {
            inputs.excluded = m_scratch.write("out.bed", "1\t0\t50000\n");
        });
        for (const Polymorphism& site : excluded->chromosome(0).polymorphisms)
            QCOMPARE(site.isNeutral, site.position >= 50'000);
    }

    void refusesAnotherAssemblyOrSpecies()
    {
        VERIFY_FAILS(derive(vcf(counts).replace("\tC\tA\t", "\tG\tA\t").replace("\tT\tA\t", "\tC\tA\t")),
                     "different assemblies");
        VERIFY_FAILS(derive(vcf(counts).replace("length=100000", "length=100500")), "another assembly");
        VERIFY_FAILS(derive(vcf(counts), [](AlignmentInputs& inputs) { inputs.outgroups = {"chimp"}; }),
                     "no species \"chimp\", but has ref, near, far");
    }

    void exportedSummariesReadBackTheSame()
    {
        // The format holds no sequence, and so no correction for it.
        const auto derived = derive(vcf(counts), [](AlignmentInputs& inputs) { inputs.published = true; });
        Project project = smallProject(m_scratch);
        exportPublishedFormat(project.alignments.summaries = m_scratch.path("exported"), Genome(project.chromosomes),
                              *derived, {});
        const InsightFit fit = Dataset::load(project, {})->alignments->genomeFit();
        QCOMPARE(fit.sites, derived->genomeFit().sites);
        COMPARE_WITHIN(fit.logLikelihood, derived->genomeFit().logLikelihood, 0.01);
    }
};

FITCANYON_SUITE(DerivationTest)

}

#include "DerivationTest.moc"
