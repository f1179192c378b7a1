#include "tests/support/Testing.h"

#include "model/alignments/AlignmentsBuilder.h"
#include "model/alignments/PublishedFormat.h"
#include "model/alignments/SelectionText.h"
#include "model/insight/Likelihood.h"
#include "model/simulate/Evolution.h"
#include "tests/support/SiteBySite.h"

namespace fitcanyon::test {

class InsightTest : public QObject {
    Q_OBJECT

    /// Neutral up to `neutralEnd`, and then under selection at ρ = 0.4.
    static constexpr Position neutralEnd = 12'000'000;
    static constexpr Position length = 20'000'000;
    Scratch m_scratch;
    Workspace m_planted;

    SelectionResult test(const Regions& regions, double prior = defaultPriorSites) const
    {
        std::vector<WeightedRegion> set;
        for (const Region& region : regions)
            set.push_back({region, 1});
        return testSelection(*m_planted.data->alignments, m_planted.data->genome, set, {prior}, {});
    }

private slots:
    void initTestCase()
    {
        Project project{m_scratch.path("planted.fitcanyon"), true, {{"sim1", length}, {"chrX", 1000}}};
        project.alignments.summaries = m_scratch.path("summaries");
        std::vector<uint8_t> rho(length, 40);
        std::fill_n(rho.begin(), neutralEnd, 0);
        Random random(1);
        writePublishedFormat(
            project.alignments.summaries, Genome(project.chromosomes), standardTags(),
            [&](int chromosome) { return chromosome == 0 ? simulateAlignments(rho, random) : AlignmentData(); }, {});
        m_planted = opened(project);
    }

    void recoversPlantedParameters()
    {
        const SelectionResult result = test({{0, neutralEnd, length}}, 0);
        COMPARE_WITHIN(result.fit.rho, 0.4, 3 * result.errors.rho);
        COMPARE_WITHIN(result.fit.eta, planted::eta, 3 * result.errors.eta);
        COMPARE_WITHIN(result.fit.gamma, planted::gamma, 3 * result.errors.gamma);
        QVERIFY(result.errors.rho < 0.02 && result.errors.eta < 0.05 && result.errors.gamma < 0.05);
        for (int i = 0; i < 3; ++i)
            COMPARE_WITHIN(result.fit.beta[i], planted::beta[i], 0.01);
        QVERIFY2(result.tells() && result.pSelection < 1e-9 && result.pWeakSelection < 1e-9,
                 QJsonDocument(selectionAsJson(result)).toJson(QJsonDocument::Compact));
        QVERIFY(test({{0, 0, neutralEnd}}, 0).fit.rho < 0.02);
    }

    void binnedFitIsTheSiteBySiteOne()
    {
        for (const Regions& regions :
             {Regions{{0, 0, length}}, Regions{{0, 15'000'123, 15'400'000}, {0, 16'000'000, 16'002'345}}}) {
            const InsightFit fit = test(regions, 0).fit;
            const double exact = siteBySite(*m_planted.data->alignments, fit, regions);
            COMPARE_WITHIN(fit.logLikelihood, exact, 0.1);
            for (double Parameters::* const parameter : {&Parameters::rho, &Parameters::eta, &Parameters::gamma}) {
                for (const double step : {-0.004, 0.004}) {
                    InsightFit moved = fit;
                    moved.*parameter = std::max(moved.*parameter + step, 0.0);
                    QVERIFY(siteBySite(*m_planted.data->alignments, moved, regions) <= exact + 1e-3);
                }
            }
        }
    }

    void hessianMatchesFiniteDifferences()
    {
        const std::vector<Term> terms{{900, 1, selectedMonomorphic(0.0001, NeutralRates{0.01, 0.02})},
                                      {7, 1, selectedMonomorphic(0.9, NeutralRates{0.01, 0.02})},
                                      {11, 1.1, {0, 0, 1.3, -0.013}},
                                      {4, 0.9, {}}};
        const auto at = [&](std::array<double, 3> p) { return logLikelihood(terms, {p[0], p[1], p[2]}); };
        const auto hessian = likelihoodHessian(terms, {0.3, 0.6, 0.8});
        constexpr double h = 1e-4;
        for (int i = 0; i < 3; ++i) {
            for (int j = 0; j < 3; ++j) {
                double sum = 0;
                for (const int corner : {0, 1, 2, 3}) {
                    std::array p{0.3, 0.6, 0.8};
                    p[i] += corner & 1 ? h : -h;
                    p[j] += corner & 2 ? h : -h;
                    sum += (corner == 0 || corner == 3 ? 1 : -1) * at(p);
                }
                COMPARE_WITHIN(hessian[i][j], sum / (4 * h * h), 1e-3);
            }
        }
    }

    void optimiserBeatsAGridFromAnyStart()
    {
        Random random(3);
        for (int trial = 0; trial < 200; ++trial) {
            const NeutralRates rates{0.005, 0.005};
            const std::vector<Term> terms{{5000, 1, selectedMonomorphic(0, rates)},
                                          {double(random.below(60)), 1, selectedMonomorphic(0.999, rates)},
                                          {double(random.below(60)), 1, {0, 0, 1.4, -0.007}},
                                          {double(random.below(14)), 1, {}}};
            const double best = logLikelihood(
                terms, maximiseLikelihood(terms, {random.uniform(), 3 * random.uniform(), 3 * random.uniform()}));
            for (int point = 0; point < 500; ++point)
                QVERIFY(logLikelihood(
                            terms,
                            {random.uniform(), 20 * std::pow(random.uniform(), 4), 20 * std::pow(random.uniform(), 4)})
                        <= best + 1e-4);
        }
    }

    void priorAloneGivesTheParent()
    {
        const InsightFit parent{{0.3, 0.4, 0.7}, planted::beta};
        // The pseudo-sites leave out polymorphisms in which neither allele is the ancestor's. That shifts ρ in
        // proportion to λ.
        const InsightFit fit =
            Insight({planted::beta, {1e-4, planted::meanRates.t}}, defaultPriorSites).fit({}, parent);
        COMPARE_WITHIN(fit.rho, 0.3, 1e-3);
        COMPARE_WITHIN(fit.eta, 0.4, 1e-2);
        COMPARE_WITHIN(fit.gamma, 0.7, 1e-2);
        const DerivedValues derived(parent, {0.01, 0.02});
        COMPARE_WITHIN(derived.adaptivePerKb, 1.2, 1e-9);
        COMPARE_WITHIN(derived.weakPerKb, 4.2 * 0.996, 1e-9);
        COMPARE_WITHIN(derived.alpha, 0.12 / 0.82, 1e-9);
        COMPARE_WITHIN(derived.tau, 0.21 / 0.91, 1e-9);
    }

    void smallSetsSayNothing()
    {
        for (Position start = 0; start < length; start += 200'000)
            QVERIFY(!test({{0, start, start + 500}}).tells());
        QVERIFY(describeSelection(test({{0, 0, 500}})).startsWith("Too few sites to tell"));
        const SelectionResult onX = test({{1, 0, 1000}});
        QVERIFY(!onX.tells() && std::isnan(onX.fit.rho));
        QCOMPARE(onX.leftOut.at(0).sites, 1000);
    }

    void testsKeepTheirLevelAndIntervalsCover()
    {
        constexpr Position size = 80'000;
        int rejected = 0;
        int covered = 0;
        for (Position i = 0; i < 100; ++i) {
            rejected += test({{0, i * size, (i + 1) * size}}).pSelection < 0.05;
            const auto [low, high] = test({{0, neutralEnd + i * size, neutralEnd + (i + 1) * size}}).rhoInterval;
            covered += low <= 0.4 && 0.4 <= high && high - low < 0.9;
        }
        QVERIFY2(rejected <= 5 && covered >= 95,
                 qPrintable(QString("%1 rejected, %2 covered").arg(rejected).arg(covered)));
    }

    void weightsScaleTheLikelihood()
    {
        const Genome& genome = m_planted.data->genome;
        ImportReport report;
        const auto set =
            readSiteSet(m_scratch.write("weights.bed", "sim1\t15000000\t16000000\t1\nsim1\t15000000\t16000000\t2\n"),
                        genome, 4, report, {});
        const InsightFit half = testSelection(*m_planted.data->alignments, genome, set, {0}, {}).fit;
        const InsightFit whole = test({{0, 15'000'000, 16'000'000}}, 0).fit;
        COMPARE_WITHIN(half.logLikelihood, whole.logLikelihood / 2, 1e-3);
        COMPARE_WITHIN(half.rho, whole.rho, 1e-4);
        VERIFY_FAILS(readSiteSet(m_scratch.write("heavy.bed", "sim1\t0\t10\t5\n"), genome, 4, report, {}),
                     "line 1: expected a weight from 0 to 4");
    }
};

FITCANYON_SUITE(InsightTest)

}

#include "InsightTest.moc"
