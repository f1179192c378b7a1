#include "tests/support/Population.h"

#include "model/alignments/PublishedFormat.h"
#include "model/alignments/SelectionText.h"
#include "model/analysis/Analyses.h"
#include "model/core/Random.h"
#include "model/project/ProjectFile.h"
#include "model/project/TreeStudy.h"
#include "tests/support/SiteBySite.h"

namespace fitcanyon::test {

/// Known selection, in populations that break the published model's assumptions.
class SelectionTest : public QObject {
    Q_OBJECT

    const Population m_plain{{}};
    const Population m_uneven{{.ratesFollowSequence = true}};

    static std::shared_ptr<const Dataset> load(Project project, bool published = false)
    {
        project.alignments.published = published;
        return Dataset::load(project, {});
    }

    Regions wordOutsideExons(const QByteArray& word) const
    {
        return occurrencesOf(word, m_uneven.reference(), withoutRegions({{0, 0, 1'200'000}}, m_uneven.exons()));
    }

    int wordsRejected(const Dataset& data) const
    {
        int rejected = 0;
        for (const char* word : {"AAA", "ATC", "TTT", "CCC", "GAT", "GGG", "GCC", "ATT"})
            rejected += selectionOn(data, wordOutsideExons(word)).pSelection < 0.05;
        return rejected;
    }

private slots:
    void sequenceIsNotTakenForSelection()
    {
        const Project project = m_uneven.project();
        QVERIFY(wordsRejected(*load(project, true)) >= 3);
        const auto data = load(project);
        QVERIFY(wordsRejected(*data) <= 1);
        const SelectionResult coding = selectionOn(*data, m_uneven.exons());
        COMPARE_WITHIN(coding.fit.rho, Population::codingRho, 0.05);
        QVERIFY(coding.pSelection < 1e-20 && !describeSelection(coding).contains("uncorrected"));
    }

    void aMotifIsFoundSelectedWhereItIs()
    {
        const SelectionResult motif =
            selectionOn(*load(m_uneven.project()), occurrencesOf("ACT", m_uneven.reference(), m_uneven.exons()));
        QVERIFY(motif.tells() && motif.pSelection < 1e-4);
        COMPARE_WITHIN(motif.fit.rho, Population::codingRho, 0.12);
    }

    void readyMadeSummariesAreCorrectedByASequence()
    {
        Project project = m_uneven.project();
        const auto derived = load(project, true);
        project.alignments = {m_uneven.scratch.path("summaries")};
        exportPublishedFormat(project.alignments.summaries, derived->genome, *derived->alignments, {});
        project.inputs = {
            {"GC content", {}, m_uneven.scratch.write("gc.bedGraph", "chr1\t0\t9\t0.4\n"), InputKind::Signal}};

        const auto bare = load(project);
        QVERIFY(describeSelection(selectionOn(*bare, m_uneven.exons())).contains("uncorrected for sequence"));
        QCOMPARE(treeDesign(*bare, {}).tiedToSequence, QStringList{"GC content"});
        QVERIFY(wordsRejected(*bare) >= 3);

        project.sequences = {m_uneven.scratch.write("genome.fa", ">chr1\n" + m_uneven.reference() + '\n')};
        const auto corrected = load(project);
        QVERIFY(treeDesign(*corrected, {}).featureNames().contains("GC content"));
        QVERIFY(wordsRejected(*corrected) <= 1);
        COMPARE_WITHIN(selectionOn(*corrected, m_uneven.exons()).fit.rho, Population::codingRho, 0.05);
        QCOMPARE(load(project, true)->alignments->digest(), bare->alignments->digest());
    }

    void correctedSummariesMatchASumSiteBySite()
    {
        const Project project = m_uneven.project();
        const auto data = load(project);
        const SelectionResult coding = selectionOn(*data, m_uneven.exons());
        COMPARE_WITHIN(coding.fit.logLikelihood, siteBySite(*data->alignments, coding.fit, m_uneven.exons()), 0.5);
        const Tree tree = TreeStudy(data, project, {}).fit({}).grown;
        QCOMPARE(tree.nodes[tree.find("H")].fit.sites, coding.fit.sites);
        for (const auto& [path, regions] :
             {std::pair("", data->alignments->extents()), std::pair("H", m_uneven.exons())}) {
            const InsightFit& fit = tree.nodes[tree.find(path)].fit;
            COMPARE_WITHIN(fit.logLikelihood, siteBySite(*data->alignments, fit, regions), 0.5);
        }
    }

    void anyOutgroupsGiveTheTruth()
    {
        const Population distant({.outgroups = {0.25, 0.4}});
        for (const auto& [population, outgroups] :
             {std::pair(&m_plain, QStringList{"out1"}), std::pair(&m_plain, QStringList{"out3"}),
              std::pair(&distant, QStringList{"out1", "out2"})}) {
            Project project = population->project();
            project.alignments.outgroups = outgroups;
            COMPARE_WITHIN(selectionOn(*load(project), population->exons()).fit.rho, Population::codingRho, 0.05);
            QVERIFY(selectionOn(*load(project), population->elements()).pSelection > 0.05);
            QVERIFY(selectionOn(*load(project, true), population->exons()).fit.rho > Population::codingRho + 0.05);
        }
    }

    void qualityGivesBranchesAndTheta()
    {
        Project project = m_plain.project();
        project.alignments.dropCpG = false;
        const Workspace workspace = opened(project);
        const AlignmentQuality& quality = workspace.data->alignments->quality();
        QCOMPARE(quality.outgroupsUsed.size(), 3);
        const std::array lengths{0.01, 0.01, 0.02, 0.06, 0.01};
        QCOMPARE(quality.branches.size(), lengths.size());
        for (size_t i = 0; i < lengths.size(); ++i)
            COMPARE_WITHIN(quality.branches[i].length, lengths[i], 0.05 * lengths[i]);
        const QJsonObject figures = analyseAlignments(workspace, {}, {}).figures;
        QCOMPARE(figures["sample_size"], 20);
        // The neutral sites' θ is 0.004, and blocks carry it over to the exons.
        COMPARE_WITHIN(figures["theta"].toDouble(), 0.004, 0.0002);
    }

    void neutralSitesAdaptToADenseGenome()
    {
        const Population half({.length = 600'000, .period = 2400});
        Project project = half.project();
        QCOMPARE(load(project)->alignments->quality().neutralSites, "those 500 bp or more from exons");
        COMPARE_WITHIN(selectionOn(*load(project), half.exons()).fit.rho, Population::codingRho, 0.05);
        project.alignments.neutralDistance = 10'000;
        VERIFY_FAILS(load(project), "--neutral");
        project.alignments.neutralDistance.reset();
        project.alignments.neutralRegions = half.scratch.write("neutral.bed", bedOf(half.elements()));
        QCOMPARE(load(project)->alignments->quality().neutralSites, "those of neutral.bed");
        COMPARE_WITHIN(selectionOn(*load(project), half.exons()).fit.rho, Population::codingRho, 0.05);

        const Population packed({.length = 600'000, .period = 1230, .thirdPositionsAreNeutral = true});
        const auto data = load(packed.project());
        QCOMPARE(data->alignments->quality().neutralSites, "fourfold degenerate sites");
        COMPARE_WITHIN(selectionOn(*data, packed.exons()).fit.rho, Population::codingRho, 0.05);
    }

    void theCutAdaptsToASmallSample()
    {
        for (const int haplotypes : {4, 6}) {
            const Population few({.haplotypes = haplotypes});
            Project project = few.project();
            QCOMPARE(load(project)->alignments->quality().commonFrequency, 1.5 / haplotypes);
            COMPARE_WITHIN(selectionOn(*load(project), few.exons()).fit.rho, Population::codingRho, 0.05);
            project.alignments.commonFrequency = 0.1;
            VERIFY_FAILS(load(project), "--common");
        }
        Project project = m_plain.project();
        project.alignments.samples = {"s0"};
        VERIFY_FAILS(load(project), "only 2 chromosomes");
    }

    void intervalsCoverAndDifferencesKeepTheirLevel()
    {
        const auto data = load(m_plain.project());
        constexpr int sets = 20;
        std::vector<SelectionResult> results;
        int missed = 0;
        for (int set = 0; set < sets; ++set) {
            Regions exons;
            for (size_t i = set; i < m_plain.exons().size(); i += sets)
                exons.push_back(m_plain.exons()[i]);
            const SelectionResult& result = results.emplace_back(selectionOn(*data, exons));
            missed += Population::codingRho < result.rhoInterval[0] || Population::codingRho > result.rhoInterval[1];
        }
        QVERIFY(missed <= 2);
        const SelectionResult neutral = selectionOn(*data, m_plain.elements());
        int alike = 0;
        int unlike = 0;
        for (int set = 0; set < sets; ++set) {
            alike += testDifference(results[set], results[(set + 1) % sets]) > 0.05;
            unlike += testDifference(results[set], neutral) < 0.05;
        }
        QVERIFY2(alike >= 18 && unlike >= 18, qPrintable(QString("%1 and %2").arg(alike).arg(unlike)));
    }

    void aFitCanBeChecked()
    {
        const Project project = m_plain.project();
        saveProject(project);
        const QJsonObject json =
            runFitcanyon({"selection", project.path, m_plain.scratch.write("exons.bed", bedOf(m_plain.exons())),
                          "--against", m_plain.scratch.write("elements.bed", bedOf(m_plain.elements())), "--json"})
                .json();
        QVERIFY(json["p_difference"].toDouble(1) < 1e-6);
        const auto [observed, neutral, fitted] = fromJson<SiteCounts>(json["counts"]);
        for (const auto kind : {&Variation::rare, &Variation::common, &Variation::divergent}) {
            COMPARE_WITHIN(observed.*kind / neutral.*kind, 1 - Population::codingRho, 0.05);
            COMPARE_WITHIN(observed.*kind / fitted.*kind, 1, 0.1);
        }
        QCOMPARE(json["eta_at_bound"].toBool(), json["eta"].toDouble() < 1e-6);
        QCOMPARE(parametersAtBound({0.5, 0, 20}), (QStringList{"η", "γ"}));
        double leftOut = 0;
        for (const auto& bases : json["left_out"].toObject())
            leftOut += bases.toDouble();
        // The reference's CpGs, and a few more that only an outgroup or an allele has.
        const double inReference = totalLength(occurrencesOf("CG", m_plain.reference(), m_plain.exons()));
        COMPARE_WITHIN(json["left_out"]["CpG"].toDouble() / inReference, 1.08, 0.08);
        QCOMPARE(leftOut + json["informative_sites"].toDouble(), totalLength(m_plain.exons()));
    }

    void aSetMorePolymorphicThanNeutralSitesGetsNoNumber()
    {
        // As if the rest had been sequenced less deeply.
        Random random(3);
        const auto data = load(m_plain.project(m_plain.vcf([&](const Population::Record& record) {
            return m_plain.isInFirstHalfOfElement(record.position) || random.chance(0.5);
        })));
        Regions halves = m_plain.elements();
        for (Region& half : halves)
            half.end = half.start + half.length() / 2;
        const SelectionResult result = selectionOn(*data, halves);
        QCOMPARE(result.doubt, SelectionResult::MoreVariableThanNeutral);
        QVERIFY(result.pSelection > 0.05 && !describeSelection(result).contains("ρ ="));
    }
};

FITCANYON_SUITE(SelectionTest)

}

#include "SelectionTest.moc"
