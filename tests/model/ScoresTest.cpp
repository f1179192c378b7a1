#include "tests/support/Testing.h"

#include "model/core/Random.h"
#include "model/core/Vectorised.h"
#include "model/project/CanyonStudy.h"
#include "model/project/TreeStudy.h"

namespace fitcanyon::test {

class ScoresTest : public QObject {
    Q_OBJECT

    static float valueAt(const ValueRuns& runs, Position position)
    {
        return std::ranges::upper_bound(runs, position, {}, &Run<float>::end)->value;
    }

private slots:
    void scoresAtSitesAreThoseOfTheWholeRegion()
    {
        const Workspace& workspace = fittedSimulation();
        const Region region = workspace.data->genome.whole(1);
        Regions variants;
        Random random(1);
        for (Position position = 0; position + 3 < region.end; position += random.between(0, 600))
            variants.push_back({region.chromosome, position, position + random.between(1, 3)});
        for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
            for (const QString& cellType : {QString(), workspace.data->cellTypes[2].name}) {
                const ScoreFunction scores = workspace.scores(model, cellType, {});
                const ValueRuns all = scores(region);
                const std::vector<Statistics> atSites = statisticsOf(scores, variants, {});
                for (size_t i = 0; i < variants.size(); ++i) {
                    float highest = NAN;
                    for (Position base = variants[i].start; base < variants[i].end; ++base)
                        highest = std::fmax(highest, valueAt(all, base));
                    QCOMPARE(atSites[i].highest, highest);
                }
            }
        }
    }

    void storedPooledPeaksAreTheUnionOfTheCellTypes()
    {
        const Dataset& data = *fittedSimulation().data;
        std::vector<int> cellTypes(data.cellTypes.size());
        std::iota(cellTypes.begin(), cellTypes.end(), 0);
        const auto stored =
            std::ranges::find_if(data.features, [](const Feature& one) { return one.pooled.track != nullptr; });
        QVERIFY(stored != data.features.end());
        Feature unstored = *stored;
        unstored.pooled = {};
        const Region region = data.genome.whole(0);
        QCOMPARE(describeRuns(region, stored->readPooled(cellTypes, region)),
                 describeRuns(region, unstored.readPooled(cellTypes, region)));
    }

    void mergingLevelsKeepsEveryBaseInItsClass()
    {
        const auto scorer = fittedSimulation().fitConsScorer();
        Position start = 0;
        for (const auto& [end, node] : scorer->nodes(3, {0, 0, 200'000})) {
            for (const Position base : {std::exchange(start, end), end - 1})
                QCOMPARE(int(node), scorer->tree().nodeOf(scorer->fingerprint(3, 0, base)));
        }
    }

    void everyProcessorGivesTheSameFits()
    {
        const auto fits = [](bool isWide) {
            allowWideVectors = isWide;
            const Scratch scratch;
            Project project = fittedSimulation().project;
            project.path = scratch.path("copy.fitcanyon");
            const auto data = Dataset::load(project, {});
            return std::pair(toJson(TreeStudy(data, project, {}).fit({})),
                             toJson(CanyonStudy(data, project.canyon, {}).fit({})));
        };
        const auto narrow = fits(false);
        QVERIFY(narrow == fits(true));
    }
};

FITCANYON_SUITE(ScoresTest)

}

#include "ScoresTest.moc"
