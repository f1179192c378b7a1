#include "tests/support/Population.h"

#include "model/core/Random.h"

namespace fitcanyon::test {

/// Populations as they are really called: with gaps, filters and masks, merged, or from exomes.
class CallsTest : public QObject {
    Q_OBJECT

    using Record = Population::Record;

    const Population m_large{{}};
    /// For files with a record at every base.
    const Population m_small{{.length = 120'000, .haplotypes = 8}};

    static std::shared_ptr<const Dataset> load(const Project& project) { return Dataset::load(project, {}); }
    static QString digestOn(const Project& project) { return load(project)->alignments->digest(); }

    static Regions halvesOf(const Population& population, int half)
    {
        Regions halves = population.elements();
        for (Region& element : halves)
            (half == 0 ? element.end : element.start) = element.start + element.length() / 2;
        return halves;
    }

    /// The first halves have no site, and the others nearly all that are not CpGs.
    void verifyHalvesDropped(const Project& project) const
    {
        const auto data = load(project);
        QCOMPARE(selectionOn(*data, halvesOf(m_small, 0)).fit.sites, 0);
        QVERIFY(selectionOn(*data, halvesOf(m_small, 1)).fit.sites > 0.8 * totalLength(halvesOf(m_small, 1)));
    }

private slots:
    void uncalledInvariantSitesAreNotMonomorphic_data()
    {
        QTest::addColumn<QString>("form");
        for (const char* form :
             {"missing", "mostly missing", "no reads", "no quality", "filtered", "absent", "block", "AN=0"})
            QTest::newRow(form) << form;
    }

    void uncalledInvariantSitesAreNotMonomorphic()
    {
        QFETCH(QString, form);
        const auto edit = [&](Record& record) {
            const bool isUncalled = m_small.isInFirstHalfOfElement(record.position);
            if (form == "AN=0") {
                record.info =
                    "AC=" + QByteArray::number(record.calls.join().count('1')) + (isUncalled ? ";AN=0" : ";AN=8");
                record.format = "DS";
            }
            if (!isUncalled)
                return form != "block" || record.alternative != ".";
            record.alternative = ".";
            record.setCalls(form.startsWith("no ") ? "0/0:0" : "./.");
            if (form == "mostly missing")
                record.calls[0] = "0/0";
            if (form.startsWith("no "))
                record.format = form == "no reads" ? "GT:DP" : "GT:GQ";
            if (form == "filtered") {
                record.setCalls("0/0");
                record.filter = "LowQual";
            }
            if (form != "block")
                return form != "absent";
            record.alternative = "<NON_REF>";
            record.info = "END=" + QByteArray::number(record.position + Population::elementLength / 2);
            return !m_small.isInFirstHalfOfElement(record.position - 1);
        };
        verifyHalvesDropped(m_small.project(m_small.vcf(edit, true)));
    }

    void aMaskMayCarryLabels()
    {
        const Regions bad = halvesOf(m_small, 0);
        const Regions good = withoutRegions({{0, 0, 120'000}}, bad);
        Project project = m_small.project();
        const auto withLabels = [&](const QByteArray& ofGood, const QByteArray& ofBad) {
            QByteArray text;
            for (size_t i = 0; i < good.size(); ++i)
                text += bedOf({good[i]}, '\t' + ofGood) + (i < bad.size() ? bedOf({bad[i]}, '\t' + ofBad) : "");
            project.alignments.callableMask = m_small.scratch.write("mask" + ofBad.toHex() + ".bed", text);
            return project;
        };
        for (const auto& [ofGood, ofBad] :
             {std::pair("CALLABLE", "NO_COVERAGE"), std::pair("CALLABLE", "POOR_MAPPING_QUALITY"),
              std::pair("5:150", "0:1"), std::pair("5:150", "1:5"), std::pair("5:150", "150:inf"),
              std::pair("31.2", "0.04"), std::pair("a\t31.20", "a\t0.00"), std::pair("1", "0"), std::pair("P", "L")})
            verifyHalvesDropped(withLabels(ofGood, ofBad));
        VERIFY_FAILS(load(withLabels("red", "blue")), "not clear whether red, blue means callable");
        project.alignments.callableMask = m_small.scratch.write("named.bed", bedOf(good, "\ttarget"));
        verifyHalvesDropped(project);
        project.alignments.callableMask =
            m_small.scratch.write("joined.bed", "chr1\t0\t120000\tCALLABLE\n" + bedOf(bad, "\tNO_COVERAGE"));
        verifyHalvesDropped(project);
    }

    void poorerCallsWithinASetAreNotSelection()
    {
        for (const auto& [missing, filtered] : {std::pair(0.3, 0.0), std::pair(0.6, 0.0), std::pair(0.0, 0.3)}) {
            Random random(4);
            const auto spoil = [&, missing = missing, filtered = filtered](Record& record) {
                if (partsWithin(m_large.elements(), {0, record.position, record.position + 1}).empty())
                    return true;
                for (QByteArray& call : record.calls)
                    call = random.chance(missing) ? "./." : call;
                record.filter = random.chance(filtered) ? "LowQual" : "PASS";
                return record.calls.join().contains('1');
            };
            const auto data = load(m_large.project(m_large.vcf(spoil)));
            const SelectionResult neutral = selectionOn(*data, m_large.elements());
            QVERIFY(neutral.pSelection > 0.05 && neutral.rhoInterval[0] == 0);
            QVERIFY(selectionOn(*data, m_large.exons()).pSelection < 1e-20);
        }
    }

    void aHoleOfAFewKilobasesIsNotCovered()
    {
        const Region hole = std::ranges::max(withoutRegions({{0, 0, 120'000}}, m_large.exons()), {}, &Region::length);
        const auto data = load(m_large.project(m_large.vcf([&](const Record& record) {
            return record.position < hole.start || record.position >= hole.start + 4000;
        })));
        QCOMPARE(selectionOn(*data, {{0, hole.start, hole.start + 4000}}).fit.sites, 0);
    }

    void aPanelCutToAFewSamplesIsNotTakenForAllSites()
    {
        const auto cutDown = [](Record& record) {
            // Records remain for alleles that only other samples had.
            return record.alternative != "." || record.position % 10 == 0;
        };
        const auto data = load(m_small.project(m_small.vcf(cutDown, true)));
        QVERIFY(data->alignments->genomeFit().sites > 100'000);
    }

    void aSetSequencedMoreDeeplyGetsNoNumber()
    {
        Random random(5);
        Project project = m_large.project(m_large.vcf([&](const Record& record) {
            return !partsWithin(m_large.exons(), {0, record.position, record.position + 1}).empty()
                || random.chance(0.45);
        }));
        QCOMPARE(selectionOn(*load(project), m_large.exons()).doubt, SelectionResult::Misfit);
    }

    void stretchesOfFailedRecordsAreNotSelection()
    {
        for (const bool isFiltered : {true, false}) {
            const auto data = load(m_large.project(m_large.vcf([&](Record& record) {
                if (m_large.isInFirstHalfOfElement(record.position) && isFiltered)
                    record.filter = "LowQual";
                else if (m_large.isInFirstHalfOfElement(record.position))
                    std::fill(record.calls.begin() + 3, record.calls.end(), "./.");
                return true;
            })));
            const SelectionResult neutral = selectionOn(*data, m_large.elements());
            QVERIFY(neutral.pSelection > 0.05 && neutral.rhoInterval[0] < 0.01);
            COMPARE_WITHIN(neutral.counts.observed.rare / neutral.counts.neutral.rare, 1, 0.2);
            COMPARE_WITHIN(selectionOn(*data, m_large.exons()).fit.rho, Population::codingRho, 0.05);
        }
    }

    void scatteredErrorsCostOnlyTheirOwnBases()
    {
        Random random(1);
        const auto data = load(m_large.project(m_large.vcf([&](Record& record) {
            record.filter = random.chance(0.15) ? "LowQual" : "PASS";
            return true;
        })));
        const SelectionResult coding = selectionOn(*data, m_large.exons());
        QVERIFY(coding.fit.sites > 0.99 * selectionOn(*load(m_large.project()), m_large.exons()).fit.sites);
        COMPARE_WITHIN(coding.fit.rho, Population::codingRho, 0.05);
    }

    void aRecordForEveryBaseGivesTheSamePolymorphisms()
    {
        const auto allSites = load(m_small.project(m_small.vcf({}, true)))->alignments;
        const auto variants = load(m_small.project())->alignments;
        QVERIFY(allSites->sitesOf(0).polymorphisms.size() > 500);
        QCOMPARE(allSites->sitesOf(0).polymorphisms.size(), variants->sitesOf(0).polymorphisms.size());
        QCOMPARE(allSites->extents(), (Regions{{0, 0, 120'000}}));
    }

    void anExomeIsRefusedUntilItHasAMask()
    {
        Regions baits = m_large.exons();
        for (Region& bait : baits)
            bait = {0, std::max(bait.start - 150, 0), bait.end + 150};
        for (const double offTarget : {0.0, 0.1, 0.4}) {
            Random random(2);
            Project project = m_large.project(m_large.vcf([&](Record& record) {
                return !partsWithin(baits, {0, record.position, record.position + 1}).empty()
                    || random.chance(offTarget);
            }));
            VERIFY_FAILS(load(project), "--callable");
            project.alignments.callableMask = m_large.scratch.write("baits.bed", bedOf(baits));
            COMPARE_WITHIN(selectionOn(*load(project), m_large.exons()).fit.rho, Population::codingRho, 0.05);
        }
    }

    void otherWaysToWriteTheSameCallsGiveTheSame()
    {
        const QString expected = digestOn(m_small.project());
        const auto merged = [](Record& record) {
            std::ranges::replace(record.calls, QByteArray("0/0"), QByteArray("./."));
            return true;
        };
        QCOMPARE(digestOn(m_small.project(m_small.vcf(merged))), expected);
        const auto majorAlleleFirst = [](Record& record) {
            if (record.calls.join().count('1') > 4) {
                std::swap(record.reference, record.alternative);
                for (QByteArray& call : record.calls)
                    call.replace('0', 'x').replace('1', '0').replace('x', '1');
            }
            return true;
        };
        QCOMPARE(digestOn(m_small.project(m_small.vcf(majorAlleleFirst))), expected);
        const auto dosages = [](Record& record) {
            record.info = "AN=8;AC=" + QByteArray::number(record.calls.join().count('1'));
            record.format = "DS";
            record.setCalls("0.1");
            return true;
        };
        QCOMPARE(digestOn(m_small.project(m_small.vcf(dosages))), expected);
        Project ensembl = m_small.project();
        ensembl.alignments.mafs = {
            m_small.scratch.write("ensembl.maf", m_small.maf().replace("a score=0", "a# id: 1\n score=0"))};
        QCOMPARE(digestOn(ensembl), expected);
    }

    void countsOfCarriersAloneAreRefused()
    {
        const auto counted = [](Record& record) {
            const auto carriers = record.calls.size() - record.calls.count("0/0");
            record.info = QString("AN=%1;AC=%2").arg(2 * carriers).arg(record.calls.join().count('1')).toUtf8();
            record.format = "DS";
            return true;
        };
        VERIFY_FAILS(load(m_small.project(m_small.vcf(counted))), "--missing-to-ref");
    }

    void thePopulationMayBeRowsOfTheMaf()
    {
        Project project = m_small.project();
        project.alignments.vcfs.clear();
        project.alignments.mafs = {m_small.scratch.write("rows.maf", m_small.maf(true))};
        project.alignments.samples = {"ref", "h1", "h2", "h3", "h4", "h5", "h6", "h7"};
        QCOMPARE(digestOn(project), digestOn(m_small.project(m_small.vcf({}, true))));

        const QString path = m_small.scratch.path("rows.fitcanyon");
        const Ran made = runFitcanyon({"new", path, "--maf", project.alignments.mafs[0], "--reference", "ref",
                                       "--outgroups", "out1,out2", "--samples", project.alignments.samples.join(',')});
        QVERIFY2(made.status == 0, qPrintable(made.errors));
        QVERIFY(runFitcanyon({"analyse", path, "quality", "--json"}).output.contains("for 8 chromosomes"));
    }
};

FITCANYON_SUITE(CallsTest)

}

#include "CallsTest.moc"
