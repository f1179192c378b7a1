#include "tests/support/Testing.h"

#include "model/core/Parallel.h"
#include "model/core/Random.h"
#include "model/project/CanyonStudy.h"

namespace fitcanyon::test {

class CanyonTest : public QObject {
    Q_OBJECT

    static constexpr std::array<std::array<double, 2>, 3> chances{{{0.05, 0.7}, {0.2, 0.8}, {0.01, 0.3}}};
    Scratch m_scratch;
    Workspace m_workspace;

    CanyonModel fit() const { return CanyonStudy(m_workspace.data, {}, {}).fit({}); }

private slots:
    void initTestCase()
    {
        // Cell type B has only the first mark, and the score is missing on every fifth stretch. chr2 has no peaks.
        Random random(5);
        std::array<QByteArray, 4> files;
        for (Position start = 0; start < 100'000; start += 2) {
            const bool isFunctional = random.chance(0.25);
            const QByteArray place = "chr1\t" + QByteArray::number(start) + '\t' + QByteArray::number(start + 2);
            for (size_t mark = 0; mark < chances.size(); ++mark)
                files[mark] += random.chance(chances[mark][isFunctional]) ? place + '\n' : "";
            files[3] += start % 10 == 0
                ? ""
                : place + '\t' + QByteArray::number(isFunctional ? random.normal(2, 1.5) : random.normal(0, 1)) + '\n';
        }
        Project project = smallProject(m_scratch);
        for (size_t mark = 0; mark < chances.size(); ++mark)
            project.inputs.push_back({"M" + QString::number(mark), "A",
                                      m_scratch.write(QString::number(mark), files[mark]), InputKind::Presence});
        project.inputs.push_back({"M0", "B", project.inputs[0].path, InputKind::Presence});
        project.inputs.push_back(
            {"Score", {}, m_scratch.write("score", files[3] + "chr2\t0\t50000\t9\n"), InputKind::Conservation});
        m_workspace = opened(project);
        m_workspace.project.canyonFit = std::make_shared<CanyonModel>(fit());
    }

    void recoversPlantedParameters()
    {
        const CanyonFit& pooled = m_workspace.canyonFit().pooled;
        QVERIFY(pooled.converged && std::ranges::is_sorted(pooled.trace));
        QCOMPARE(pooled.sites, 100'000);
        COMPARE_WITHIN(pooled.prior, 0.25, 0.01);
        for (const int k : {0, 1}) {
            for (size_t mark = 0; mark < chances.size(); ++mark)
                COMPARE_WITHIN(pooled.annotations[mark].mean[k], chances[mark][k], 0.015);
            COMPARE_WITHIN(pooled.annotations[3].mean[k], 2 * k, 0.05);
            COMPARE_WITHIN(pooled.annotations[3].deviation[k], 1 + 0.5 * k, 0.05);
        }
    }

    void likelihoodAndScoresAreThoseOfEachBase()
    {
        const CanyonModel published = CanyonStudy(m_workspace.data, {}, {}, true).fit({});
        const CanyonFit& pooled = published.pooled;
        const CanyonScorer scorer(m_workspace.data, published, {});
        const ValueRuns scores = scorer.scores({0, 0, 100'000});
        auto run = scores.begin();
        double likelihood = 0;
        for (Position position = 0; position < 100'000; position += 2) {
            const std::vector<float> values = scorer.valuesAt(0, position);
            std::array joint{1 - pooled.prior, pooled.prior};
            for (size_t j = 0; j < values.size(); ++j) {
                for (int k = 0; k < 2 && !std::isnan(values[j]); ++k)
                    joint[k] *= std::exp(pooled.annotations[j].logDensity(k, values[j]));
            }
            likelihood += 2 * std::log(joint[0] + joint[1]);
            run += run->end <= position;
            COMPARE_WITHIN(run->value, joint[1] / (joint[0] + joint[1]), 1e-5);
        }
        COMPARE_WITHIN(pooled.logLikelihood(), likelihood, 1e-3);
    }

    void whatWasNotAssayedDropsOut()
    {
        const CanyonFit* own = m_workspace.canyonFit().fitFor("B");
        QVERIFY(own);
        QCOMPARE(own->annotations.size(), 2);
        COMPARE_WITHIN(own->prior, 0.25, 0.03);
        const ScoreFunction scores = m_workspace.scores(ScoreModel::Canyon, {}, {});
        const CanyonFit& pooled = m_workspace.canyonFit().pooled;
        COMPARE_WITHIN(scores({1, 0, 10}).front().value,
                       logistic(logit(pooled.prior) + pooled.annotations[3].logOdds(9)), 1e-6);
        QVERIFY(std::isnan(scores({2, 0, 10}).front().value));
    }

    void threadCountChangesNothing()
    {
        const Workspace& simulation = fittedSimulation();
        setThreadCount(3);
        QCOMPARE(toJson(CanyonStudy(simulation.data, {}, {}).fit({})), toJson(simulation.project.canyonFit));
        setThreadCount(0);
    }

    void refusesWhatCannotBeToldApart()
    {
        VERIFY_FAILS(CanyonStudy(m_workspace.data, {.features = QStringList{"M0", "M1"}}, {}), "at least three");
        VERIFY_FAILS(CanyonStudy(m_workspace.data, {.training = m_scratch.write("t.bed", "chr2\t0\t100\n")}, {}),
                     "none of these regions");
    }

    void trainsAroundSnps()
    {
        const DataChoice choice{.training =
                                    m_scratch.write("snps.bed", "1\t5000\t5001\n1\t5100\t5101\n1\t99999\t100000\n"),
                                .window = 1000};
        QCOMPARE(CanyonStudy(m_workspace.data, choice, {}).regions(), (Regions{{0, 4500, 5601}, {0, 99'499, 100'000}}));
    }
};

FITCANYON_SUITE(CanyonTest)

}

#include "CanyonTest.moc"
