#include "tests/support/Testing.h"

#include "model/analysis/Analyses.h"
#include "model/analysis/Auc.h"
#include "model/core/Random.h"
#include "model/explore/ItemScores.h"
#include "model/genome/GeneContext.h"
#include "model/scores/TopCellTypes.h"

namespace fitcanyon::test {

/// Scores against labelled variants, and cell types against each other.
class ComparisonTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static QVariant rocCell(const Table& table, const QString& variants, const QString& score, const QString& column)
    {
        for (const QVariantList& row : table.rows) {
            if (row[0] == variants && row[1] == score)
                return row.value(table.columns.indexOf(column));
        }
        return notANumber;
    }

    static Table analysed(const Workspace& workspace, const QString& name, const AnalysisOptions& options)
    {
        return runAnalysis(analysisNamed(name), workspace, options, {}).table;
    }

    QString asBed(const QString& name, const Genome& genome, const Regions& regions) const
    {
        QString text;
        for (const Region& region : regions)
            text += QString("%1\t%2\t%3\n").arg(genome.name(region.chromosome)).arg(region.start).arg(region.end);
        return m_scratch.write(name + ".bed", text.toUtf8());
    }

    /// The share of places with each verdict, by `gwas`.
    std::map<QString, double> verdictShares(ScoreModel model, const Regions& places) const
    {
        const Table table = analysed(fittedHuman(), "gwas",
                                     {.model = model, .files = {asBed("places", fittedHuman().data->genome, places)}});
        std::map<QString, double> shares;
        for (const QVariantList& row : table.rows)
            shares[row[table.columns.indexOf("Top cell type")].toString()] += 1 / double(table.rows.size());
        return shares;
    }

    /// `level` at the first `covered` bases of every 1,000, and `elsewhere` at the rest.
    static ScoreFunction striped(Position covered, float level, float elsewhere = 0.01F)
    {
        return [=](const Query& region) {
            ValueRuns runs;
            for (Position position = region.start; position < region.end; ++position)
                appendRun(runs, position + 1, position % 1000 < covered ? level : elsewhere);
            return runs;
        };
    }

    static QString verdictAt(Position position, const std::vector<ScoreFunction>& rows)
    {
        CellTypeJudge judge(RowSource::of(rows), {"A", "B", "C"}, {{0, 0, 2'000'000}});
        QString verdict;
        judge.judge(Regions{{0, position, position + 1}}, {},
                    [&](size_t, const Standing& standing) { verdict = TopCellType(standing).verdict(judge.names()); });
        return verdict;
    }

private slots:
    void areaIsExactOnKnownScores()
    {
        const std::vector<LabelledVariant> variants{{false, 0}, {false, 1}, {true, 2}, {true, 3}};
        const Auc auc(variants, std::vector{1.0F, 2.0F, 2.0F, 3.0F});
        QCOMPARE(auc.area().value, 0.875);
        COMPARE_WITHIN(auc.averagePrecision(), (1 + 2.0 / 3) / 2, 1e-9);
        const AucEstimate perfect = Auc(variants, std::vector{1.0F, 2.0F, 3.0F, 4.0F}).area();
        QCOMPARE(perfect.value, 1);
        COMPARE_WITHIN(perfect.low, std::sqrt(0.025), 1e-9);
    }

    void aPerfectOrderInFewGenesIsNoExactGain()
    {
        std::vector<LabelledVariant> variants;
        std::vector<float> labels;
        for (int i = 0; i < 20; ++i) {
            variants.push_back({i % 2 == 1, i / 2});
            labels.push_back(float(i % 2));
        }
        const Auc perfect(variants, labels);
        const Auc constant(variants, std::vector<float>(labels.size()));
        const double lowest = std::pow(0.025, 0.1) - 0.5;
        COMPARE_WITHIN(perfect.gainOver(constant).low, lowest, 1e-9);
        COMPARE_WITHIN(perfect.gainOver(constant).high, 0.5, 1e-9);
        COMPARE_WITHIN(constant.gainOver(perfect).high, -lowest, 1e-9);
    }

    void intervalsCoverWhenGenesDiffer()
    {
        // Genes differ in size, in their share of positives and in their level of score. With a variance of 1 between
        // genes and 1 within, positives that are 1 higher have an AUC of Φ(1 / 2).
        const double truth = std::erfc(-0.5 / std::numbers::sqrt2) / 2;
        constexpr int trials = 300;
        int covered = 0;
        int beatsChance = 0;
        int falseGains = 0;
        int trueGains = 0;
        for (int trial = 0; trial < trials; ++trial) {
            Random random(5, trial);
            std::vector<LabelledVariant> variants;
            std::array<std::vector<float>, 3> scores;
            for (int gene = 0; gene < 80; ++gene) {
                const double positiveShare = random.chance(0.5) ? 0.9 : 0.1;
                const std::array level{random.normal(), random.normal(), random.normal()};
                for (auto left = int(random.exponential(12)); left >= 0; --left) {
                    variants.push_back({random.chance(positiveShare), gene});
                    for (size_t score = 0; score < 3; ++score) {
                        const double shift = score == 2 ? 3 : 1;
                        scores[score].push_back(
                            float(random.normal(level[score] + shift * variants.back().isPositive)));
                    }
                }
            }
            const Auc first(variants, scores[0]);
            covered += first.area().low <= truth && truth <= first.area().high;
            beatsChance += first.area().low > 0.5;
            const AucEstimate noGain = Auc(variants, scores[1]).gainOver(first);
            falseGains += noGain.low > 0 || noGain.high < 0;
            trueGains += Auc(variants, scores[2]).gainOver(first).low > 0;
        }
        qInfo() << "of" << trials << "covered" << covered << "beat chance" << beatsChance << "false gains" << falseGains
                << "true gains" << trueGains;
        QVERIFY(covered >= 0.92 * trials && falseGains <= 0.08 * trials);
        QVERIFY(beatsChance >= 0.85 * trials && trueGains >= 0.85 * trials);
    }

    void tellsThePartsOfAGene()
    {
        const Genes genes({{"G", {}, "T", {0, 2000, 2400}, false, {2010, 2305}, 0, true, {{2000, 2017}, {2300, 2400}}},
                           {"R", {}, "U", {0, 9000, 9030}, true, {9010, 9019}, 0, true, {{9000, 9030}}}});
        using enum GenePart;
        const std::map<Position, GenePart> expected{
            {999, Intergenic},      {1000, Promoter},       {2009, NonCodingExon},  {2012, StartCodon},
            {2013, CodonPosition1}, {2018, SpliceCore},     {2019, SpliceProximal}, {2036, SpliceDistal},
            {2037, Intron},         {2279, Intron},         {2280, SpliceDistal},   {2298, SpliceCore},
            {2300, CodonPosition2}, {2301, CodonPosition3}, {2305, NonCodingExon},  {2400, Intergenic},
            {9014, CodonPosition2}, {9016, StartCodon},     {9030, Promoter}};
        for (const auto& [position, part] : expected)
            QVERIFY2(geneContextOf(genes, {0, position, position + 1}).part == part,
                     qPrintable(QString::number(position)));
        QCOMPARE(geneContextOf(genes, {0, 8000, 8001}).transcript->gene, "R");
    }

    void aScoreThatOnlyKnowsExonsGetsNoCredit()
    {
        // Four in five coding variants are positive, and one in five of the others. "exons" knows only which is which,
        // and "oracle" knows the labels.
        const Workspace& workspace = fittedSimulation();
        const Genome& genome = workspace.data->genome;
        std::array<Regions, 2> labelled;
        std::map<Region, std::array<int, 2>> signalAt;
        for (const Transcript& gene : workspace.data->genes->transcripts()) {
            for (int i = 0; i < 10 && gene.isCoding(); ++i) {
                const bool isCoding = i < 5;
                const Position start =
                    (isCoding ? gene.codingExons().front().start + 3 : gene.region.start - 100) + 3 * i;
                const Region site{gene.region.chromosome, start, start + 1};
                const bool isPositive = isCoding == (i % 5 > 0);
                if (geneContextOf(*workspace.data->genes, site).isCoding() != isCoding)
                    continue;
                labelled[isPositive].push_back(site);
                signalAt[site] = {isCoding, isPositive};
            }
        }
        std::array<QString, 2> bedGraphs;
        for (const auto& [site, values] : signalAt) {
            for (const int i : {0, 1})
                bedGraphs[i] += QString("%1\t%2\t%3\t%4.5\n")
                                    .arg(genome.name(site.chromosome))
                                    .arg(site.start)
                                    .arg(site.end)
                                    .arg(values[i]);
        }
        const Table table =
            analysed(workspace, "roc",
                     {.files = {asBed("positive", genome, labelled[1]), asBed("negative", genome, labelled[0])},
                      .signalFiles = {m_scratch.write("exons.bedGraph", bedGraphs[0].toUtf8()),
                                      m_scratch.write("oracle.bedGraph", bedGraphs[1].toUtf8())}});
        COMPARE_WITHIN(rocCell(table, "all", "exons", "AUC").toDouble(), 0.8, 0.01);
        QCOMPARE(rocCell(table, "all", "exons", "Verdict"), "not told from the gene model");
        for (const char* kind : {"coding", "non-coding"}) {
            QCOMPARE(rocCell(table, kind, "exons", "AUC").toDouble(), 0.5);
            QCOMPARE(rocCell(table, kind, "oracle", "AUC").toDouble(), 1);
            QCOMPARE(rocCell(table, kind, "oracle", "Verdict"), "better than the gene model");
        }
        QVERIFY(std::isnan(rocCell(table, "splice", "oracle", "AUC").toDouble()));
        QCOMPARE(rocCell(table, "splice", "oracle", "Verdict"), "too few variants to tell");
        QVERIFY(rocCell(analysed(workspace, "roc", {.files = {workspace.project.overlays[0].path}}), "all",
                        "FitCons2 integrated", "AUC")
                    .toDouble()
                > 0.75);
    }

    void manyVariantsOfOneGeneGiveNoNumber()
    {
        const Workspace& workspace = fittedSimulation();
        const Region gene = workspace.data->genes->transcripts().front().region;
        std::array<Regions, 2> labelled;
        for (int i = 0; i < 400; ++i)
            labelled[i % 2].push_back({gene.chromosome, gene.start + i, gene.start + i + 1});
        const Table table = analysed(workspace, "roc",
                                     {.files = {asBed("positive", workspace.data->genome, labelled[1]),
                                                asBed("negative", workspace.data->genome, labelled[0])}});
        QCOMPARE(rocCell(table, "all", "FitCons2 integrated", "Verdict"), "too few genes to tell");
        for (const QVariantList& row : table.rows)
            QVERIFY(std::isnan(row[table.columns.indexOf("AUC")].toDouble()));
    }

    void clinVarIsJudgedByKind()
    {
        REQUIRE_SHARED_DATA();
        const Table table = analysed(fittedHuman(), "roc", {.files = {sharedData("hg19/clinvar.vcf.gz")}});
        const auto fitCons = [&](const char* kind, const char* column) {
            return rocCell(table, kind, "FitCons2 integrated", column).toDouble();
        };
        COMPARE_WITHIN(rocCell(table, "all", "Gene model alone", "AUC").toDouble(), 0.80, 0.03);
        QVERIFY(fitCons("all", "AUC from") > 0.7 && fitCons("all", "Gain over gene model") < 0.05);
        QVERIFY(fitCons("non-coding", "AUC") < 0.65 && fitCons("non-coding", "AUC from") < 0.5);
        QVERIFY(fitCons("splice", "AUC from") > 0.7);
        // Taken as independent, the variants would give an interval 0.015 wide.
        QVERIFY(fitCons("all", "AUC to") - fitCons("all", "AUC from") > 0.025);
        QCOMPARE(fitCons("coding", "Positives") + fitCons("splice", "Positives") + fitCons("non-coding", "Positives"),
                 fitCons("all", "Positives"));
    }

    void judgesEachCellTypeAgainstItself()
    {
        const ScoreFunction broad = striped(700, 0.9F);
        const ScoreFunction narrow = striped(20, 0.6F);
        const ScoreFunction fewAssays = striped(0, 0, 0.95F);
        QCOMPARE(verdictAt(10, {broad, narrow, fewAssays}), "B");
        QCOMPARE(verdictAt(500, {broad, narrow, fewAssays}), "none");
        QCOMPARE(verdictAt(900, {broad, narrow, fewAssays}), "none");
        QCOMPARE(verdictAt(10, {narrow, narrow, broad}), "tied");
        // Both are at their ceiling, so the narrower does not win.
        QCOMPARE(verdictAt(1, {striped(5, 0.6F), striped(80, 0.9F), broad}), "tied");
        QCOMPARE(verdictAt(50, {striped(5, 0.6F), striped(80, 0.9F), broad}), "B");
        QCOMPARE(verdictAt(10, {striped(20, NAN), striped(20, NAN), striped(20, NAN)}), "");
        QCOMPARE(verdictAt(10, {striped(20, NAN), broad, narrow}), "C");
    }

    void noLineDominatesRandomPositions()
    {
        REQUIRE_SHARED_DATA();
        Random random(3);
        Regions places;
        for (const Region& chromosome : fittedHuman().regionsWithData()) {
            for (int i = 0; i < chromosome.length() / 250'000; ++i) {
                const Position position = random.below(chromosome.length());
                places.push_back({chromosome.chromosome, position, position + 1});
            }
        }
        for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
            std::map<QString, double> shares = verdictShares(model, places);
            qInfo() << shares;
            QVERIFY(shares["none"] > 0.7);
            const double named = 1 - shares["none"] - shares["tied"] - shares[""];
            for (const QString& name : fittedHuman().data->namesOf(fittedHuman().cellTypes(model))) {
                QVERIFY2(shares[name] < 0.05, qPrintable(name));
                // The six lines are about equally unlike each other, whereas most of the epigenomes are blood.
                QVERIFY2(model == ScoreModel::FitCons || shares[name] < 0.35 * named, qPrintable(name));
            }
        }
    }

    void cellSpecificSitesNameTheirCellType()
    {
        REQUIRE_SHARED_DATA();
        const Dataset& data = *fittedHuman().data;
        const Region chromosome = data.genome.whole(data.genome.indexOf("chr11"));
        const auto peaks = [&](const char* feature, int cellType, Position margin) {
            Regions found;
            Position start = 0;
            for (const auto& [end, value] : data.requireFeature(feature).read(cellType, chromosome)) {
                if (value == 1)
                    found.push_back({chromosome.chromosome, start - margin, end + margin});
                start = end;
            }
            return unionOf(found);
        };
        const std::vector<int> lines = fittedHuman().cellTypes(ScoreModel::Canyon);
        for (const char* name : {"GM12878", "K562", "HeLa-S3", "HUVEC"}) {
            // Open, acetylated, and acetylated in no other line.
            const int line = data.cellTypeIndex(name);
            Regions sites =
                withoutRegions(peaks("DNase", line, 0), withoutRegions({chromosome}, peaks("H3K27ac", line, 0)));
            for (const int other : lines)
                sites = other == line ? sites : withoutRegions(sites, peaks("H3K27ac", other, 1000));
            std::map<QString, double> shares = verdictShares(ScoreModel::Canyon, sites);
            qInfo() << name << sites.size() << shares;
            QVERIFY2(shares[name] > 0.5 && shares[name] + shares["tied"] + shares["none"] > 0.97, name);
        }
    }

    void everyTableGivesTheSameVerdict()
    {
        const Workspace& workspace = fittedSimulation();
        const AnalysisResult found =
            runAnalysis(analysisNamed("elements"), workspace,
                        {.model = ScoreModel::Canyon, .cellTypes = {"Sim-blood-1", "Sim-blood-2"}}, {});
        QVERIFY(found.places.size() >= 20);
        const auto items = std::make_shared<Items>(
            Items::read(asBed("elements", workspace.data->genome, found.places), workspace.data->genome, {}));
        const LazyTable table = scoreItems(workspace, items, {});
        for (size_t row = 0; row < table.rows; ++row) {
            const QVariantList& element =
                found.table.rows[std::ranges::find(found.places, table.place(row)) - found.places.begin()];
            const QString verdict = element[found.table.columns.indexOf("Top cell type")].toString();
            QCOMPARE(table.cell(row, int(table.columns.indexOf("GenoCanyon top cell type"))), verdict);
            QVERIFY(verdict == "tied" || verdict.startsWith("Sim-blood"));
        }
    }
};

FITCANYON_SUITE(ComparisonTest)

}

#include "ComparisonTest.moc"
