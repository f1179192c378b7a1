#include "tests/support/Testing.h"

#include "model/analysis/Analyses.h"
#include "model/core/OutputFile.h"
#include "model/explore/ItemScores.h"
#include "model/export/ModelFile.h"
#include "model/simulate/Landscape.h"

namespace fitcanyon::test {

/// Each analysis, against what the simulator planted.
class AnalysisTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const Landscape m_truth{0, 4'000'000, 1};

    static AnalysisResult run(const QString& name, const AnalysisOptions& options = {})
    {
        return runAnalysis(analysisNamed(name), fittedSimulation(), options, {});
    }

    static QVariant cell(const Table& table, const QString& row, const QString& column)
    {
        const auto found =
            std::ranges::find_if(table.rows, [&](const QVariantList& cells) { return cells[0].toString() == row; });
        return found == table.rows.end() ? QVariant(notANumber)
                                         : found->value(table.columns.indexOf(column), notANumber);
    }

    static double number(const Table& table, const QString& row, const QString& column)
    {
        return cell(table, row, column).toDouble();
    }

    QString elementsAsBed(const QString& name, const std::function<bool(const Element&)>& isWanted) const
    {
        QByteArray text;
        for (const Element& element : m_truth.elements)
            text += isWanted(element) ? QString("sim1\t%1\t%2\t%3%1\n")
                                            .arg(element.span.start)
                                            .arg(element.span.end)
                                            .arg(element.type == Element::Promoter ? "promoter" : "other")
                                            .toUtf8()
                                      : "";
        return m_scratch.write(name + ".bed", text);
    }

private slots:
    void classesAndEntropy()
    {
        const Table classes = run("classes").table;
        const QString coding =
            std::ranges::find_if(classes.rows,
                                 [](const QVariantList& row) { return row[1].toString().startsWith("CDS: codon"); })
                ->front()
                .toString();
        QVERIFY(number(classes, coding, "CDS enrichment") > 50);
        QCOMPARE(number(classes, coding, "Intergenic enrichment"), 0);

        const AnalysisResult entropy = run("entropy");
        COMPARE_WITHIN(
            entropy.figures["share_selected"].toDouble(),
            std::accumulate(m_truth.rhoPercent.begin(), m_truth.rhoPercent.end(), 0.0) / 100 / m_truth.length, 0.025);
        COMPARE_WITHIN(entropy.figures["share_selected_coding"].toDouble(), 0.62, 0.12);
        const auto ratio = [&](const QString& row) {
            return number(entropy.table, row, "Observed entropy (bits per site)")
                / number(entropy.table, row, "Neutral entropy (bits per site)");
        };
        QVERIFY(ratio("Class " + coding) < 0.6 && ratio("Genome") > 0.9 && ratio("Genome") < 1);
    }

    void violinsByAnnotation()
    {
        const AnalysisOptions options{.cellType = "Sim-gut-1", .files = {elementsAsBed("mine", [](const Element& e) {
                                                                   return e.type == Element::Promoter;
                                                               })}};
        const Table all = run("annotations", options).table;
        QVERIFY(number(all, "CDS", "Mean") > 0.45 && number(all, "Intergenic", "Mean") < 0.12
                && number(all, "mine", "Mean") > number(all, "Intergenic", "Mean"));
        AnalysisOptions active = options;
        active.activeOnly = true;
        const Table some = run("annotations", active).table;
        QVERIFY(number(some, "Intergenic", "Bases") < 0.3 * number(all, "Intergenic", "Bases")
                && number(some, "Intergenic", "Mean") > number(all, "Intergenic", "Mean"));
    }

    void clusteringFindsTheTissuesAndIntegrationGains()
    {
        const Table order = run("cell-types").table;
        QCOMPARE(order.rows.size(), 8);
        for (size_t row = 0; row < 8; row += 2)
            QCOMPARE(order.rows[row][2], order.rows[row + 1][2]);
        const QJsonObject bits = run("integrated").figures;
        QVERIFY(bits["integrated_held_out_bits"].toDouble() >= bits["first_tree_held_out_bits"].toDouble(1e9));
        const std::vector<double> weights = weightsByRarity({{0, 0, 1}, {0, 0, 1}, {1, 1, 0}});
        QCOMPARE(weights, (std::vector{0.25, 0.25, 0.5}));
    }

    void robustnessThresholdAndNextAssay()
    {
        QCOMPARE(run("robustness", {.repeats = 4}).nodeNotes.at(""), "100% support");
        const Tree& grown = fittedSimulation().treeFit().grown;
        const double suggested = run("threshold").figures["suggested_min_bits"].toDouble();
        const InformationCurve heldOut(grown, &TreeNode::heldOutBits);
        QVERIFY(suggested < publishedMinBits && heldOut.at(suggested) >= 0.97 * heldOut.at(0)
                && heldOut.at(suggested + 1) < 0.97 * heldOut.at(0));
        QCOMPARE(run("next-assay", {.features = QStringList{"WGBS"}}).table.rows.front().front(), "CDS");
        // Chromatin states and DNase see the same elements.
        const double alone = number(run("next-assay", {.features = QStringList()}).table, "DNase-seq", "Adds (bits)");
        QVERIFY(number(run("next-assay", {.features = QStringList{"ChromHMM"}}).table, "DNase-seq", "Adds (bits)")
                < alone / 2);
    }

    void selectionOnSeveralSets()
    {
        const Table table =
            run("selection",
                {.files = {elementsAsBed("open", [](const Element& e) { return e.isRegulatory() && e.tissues == 15; }),
                           m_scratch.write("tiny.bed", "sim1\t0\t500\n")}})
                .table;
        QCOMPARE(cell(table, "open", "Verdict"), "more selected than the genome");
        QCOMPARE(cell(table, "tiny", "Verdict"), "too few sites to tell");
        QVERIFY(std::isnan(number(table, "tiny", "ρ")));
    }

    void canyonAnalyses()
    {
        QVERIFY(number(run("parameters").table, "H3K27ac", "Odds ratio")
                > 5 * number(run("parameters").table, "H3K36me3", "Odds ratio"));
        std::array<double, 2> totals{};
        for (const QVariantList& row : run("fit").table.rows) {
            if (row[0] != "annotations present")
                continue;
            COMPARE_WITHIN(row[2].toDouble(), row[3].toDouble(), 0.05);
            totals = {totals[0] + row[2].toDouble(), totals[1] + row[3].toDouble()};
        }
        COMPARE_WITHIN(totals[0], 1, 1e-9);
        COMPARE_WITHIN(totals[1], 1, 1e-9);
        const double share = run("functional-share").figures["functional_share"].toDouble();
        COMPARE_WITHIN(share, fittedSimulation().canyonFit().pooled.prior, 0.03);
        QVERIFY(run("functional-share", {.cutOff = 0.99}).figures["functional_share"].toDouble() < share);
        const Table sensitivity = run("sensitivity").table;
        QVERIFY(number(sensitivity, "prior held at 0.6", "Functional share")
                > number(sensitivity, "prior held at 0.05", "Functional share"));
        QVERIFY(number(sensitivity, "without H3K27ac", "Calls changed")
                > number(sensitivity, "without H3K36me3", "Calls changed"));
    }

    void regionsAndHits()
    {
        const Table regions =
            run("regions",
                {.files = {elementsAsBed("promoters", [](const Element& e) { return e.type == Element::Promoter; })},
                 .loci = {"SIM1-3"}})
                .table;
        QVERIFY(number(regions, "promoters", "Mean") > 0.9 && number(regions, "promoters", "From histone marks") > 0.9);
        QVERIFY(number(regions, "SIM1-3 exons", "From conservation")
                > number(regions, "SIM1-3 introns", "From conservation"));
        QCOMPARE(number(regions, "SIM1-3", "Bases with data"), m_truth.genes[2].region.length());

        const Table hits =
            run("gwas",
                {.model = ScoreModel::Canyon,
                 .files = {elementsAsBed("hits",
                                         [](const Element& e) {
                                             return e.type == Element::Promoter || e.type == Element::Heterochromatin;
                                         })}})
                .table;
        for (size_t rank = 0; rank < 30; ++rank)
            QVERIFY(hits.rows[rank][1].toString().startsWith("promoter"));
    }

    void findsElementsSpecificToATissue()
    {
        const AnalysisResult found =
            run("elements",
                {.model = ScoreModel::Canyon, .cellTypes = {"Sim-blood-1", "Sim-blood-2"}, .outsideExons = true});
        const Regions exons = fittedSimulation().data->genes->exons();
        int checked = 0;
        for (const Region& place : std::span(found.places).first(20)) {
            QVERIFY(partsWithin(exons, place).empty());
            const auto element = std::ranges::partition_point(
                m_truth.elements, [&](const Element& e) { return e.span.end <= place.around(0).start; });
            QVERIFY(place.chromosome != 0
                    || (element->isRegulatory() && (element->tissues & 1) && element->tissues != 15));
            checked += place.chromosome == 0;
        }
        QVERIFY(checked >= 3);
    }

    void aModelFileScoresAnotherProject()
    {
        const Workspace& source = fittedSimulation();
        saveModels(source.project, m_scratch.path("model"));
        QVERIFY(QFileInfo(m_scratch.path("model")).size() < 100'000);
        Project other = source.project;
        other = {m_scratch.path("other.fitcanyon"), false, other.chromosomes, true, other.inputs, other.genes};
        other.features = source.project.features;
        std::erase_if(other.inputs,
                      [](const Input& input) { return !input.cellType.isEmpty() && !input.cellType.endsWith("2"); });
        Workspace applied = opened(other);
        applyModels(applied.project, *applied.data, m_scratch.path("model"));
        QVERIFY(applied.project.simulated && !applied.isStale(ScoreModel::FitCons, {}));
        const Region region{0, 0, 200'000};
        for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon})
            QCOMPARE(applied.scores(model, "Sim-gut-2", {})(region), source.scores(model, "Sim-gut-2", {})(region));
        COMPARE_WITHIN(distributionOf(applied.scores(ScoreModel::FitCons, {}, {}), {region}, {}).mean(),
                       distributionOf(source.scores(ScoreModel::FitCons, "Sim-gut-2", {}), {region}, {}).mean(), 0.01);

        std::erase_if(other.inputs, [](const Input& input) { return input.feature == "GERP"; });
        std::ranges::find(other.inputs, "ChromHMM", &Input::feature)->path =
            m_scratch.write("states.bed", "sim1\t0\t9\tE7\n");
        VERIFY_FAILS(applyModels(other, *Dataset::load(other, {}), m_scratch.path("model")),
                     "\"ChromHMM\" has levels that the model lacks (E7");
        VERIFY_FAILS(applyModels(other, *Dataset::load(other, {}), m_scratch.path("model")),
                     "the project has no \"GERP\"");
    }

    void tablesSortAndFilter()
    {
        const LazyTable table =
            LazyTable::of({{"Name", "Score"}, {{"rs10", 0.5}, {"rs9", notANumber}, {"other", 0.9}, {"RS2", 0.1}}});
        QCOMPARE(arrangeRows(table, {}, 1, true, {}), (std::vector<uint32_t>{2, 0, 3, 1}));
        QCOMPARE(arrangeRows(table, "rs", 0, false, {}), (std::vector<uint32_t>{3, 1, 0}));
    }

    void oneHighBaseSurvivesZoomingOut()
    {
        constexpr Position length = 250'000'000;
        constexpr Position peak = 123'456'789;
        const Binner binner(RowSource::of({[](const Region& region) {
            return region.overlaps({0, peak, peak + 1}) ? ValueRuns{{peak, 0.02F}, {peak + 1, 0.9F}, {region.end, NAN}}
                                                        : ValueRuns{{region.end, 0.02F}};
        }}));
        for (const Position width : {1, 700, 9000, 200'000}) {
            const Bins bins = binner.load(Region{0, peak, peak}.around(1200 * width), width, length, {});
            QCOMPARE(bins.at(0, peak)->highest, 0.9F);
            QVERIFY(width == 1 || bins.at(0, peak)->mean() < 0.03);
            QVERIFY(width > 9000 || std::isnan(bins.at(0, peak + 3 * width)->mean()));
        }
    }
};

FITCANYON_SUITE(AnalysisTest)

}

#include "AnalysisTest.moc"
