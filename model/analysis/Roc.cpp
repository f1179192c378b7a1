#include "model/analysis/Analyses.h"

#include "model/analysis/Auc.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/explore/Overlays.h"
#include "model/genome/GeneContext.h"
#include "model/inputs/Vocabulary.h"

#include <set>

namespace fitcanyon {
namespace {

const QString baselineName = "Gene model alone";

struct RocVariant {
    Region region;
    bool isPositive;
    GeneContext context = {};
    int gene = 0;
};

struct RocScore {
    QString name;
    std::vector<float> values; ///< For each variant.
};

std::vector<RocVariant> readLabelled(const QStringList& files, const Genome& genome, const Progress& progress)
{
    if (files.size() > 2)
        throw Error("Give one VCF with ClinVar significance, or two files: positives, then negatives.");
    std::vector<RocVariant> variants;
    for (qsizetype file = 0; file < files.size(); ++file) {
        const Items items = Items::read(files[file], genome, progress);
        for (size_t i = 0; i < items.size(); ++i) {
            const bool isPathogenic = items.significance[i] == Significance::Pathogenic;
            const bool isLabelled = isPathogenic || items.significance[i] == Significance::Benign;
            // As in the paper, ClinVar's indels stay out: they span more bases and are nearly all pathogenic.
            if (files.size() == 2)
                variants.push_back({items.regions[i], file == 0});
            else if (isLabelled && items.detail(i).size() == 3)
                variants.push_back({items.regions[i], isPathogenic});
        }
    }
    return variants;
}

/// Far from any gene, a stretch of the chromosome takes its place.
void assignGenes(std::vector<RocVariant>& variants, const Genes& genes, const Progress& progress)
{
    constexpr size_t perTask = 1024;
    parallelFor(variants.size() / perTask + 1, progress, [&](size_t task) {
        for (size_t i = task * perTask; i < std::min(variants.size(), (task + 1) * perTask); ++i)
            variants[i].context = geneContextOf(genes, variants[i].region);
    });
    constexpr Position stretch = 100'000;
    std::map<std::tuple<int, Position, QString>, int> numbers;
    for (RocVariant& variant : variants) {
        const Transcript* transcript = variant.context.transcript;
        const int chromosome = variant.region.chromosome;
        const auto key = transcript ? std::tuple(chromosome, -1, transcript->gene)
                                    : std::tuple(chromosome, variant.region.start / stretch, QString());
        variant.gene = numbers.try_emplace(key, int(numbers.size())).first->second;
    }
}

/// NaN on a chromosome that the gene files never mention: its variants are not known to be non-coding.
RocScore geneModelScore(const std::vector<RocVariant>& variants, const Genes& genes)
{
    std::set<int> annotated;
    for (const Transcript& transcript : genes.transcripts())
        annotated.insert(transcript.region.chromosome);
    RocScore score{baselineName, {}};
    for (const RocVariant& variant : variants)
        score.values.push_back(annotated.contains(variant.region.chromosome) ? float(variant.context.part) : NAN);
    return score;
}

std::vector<RocScore> scoresToJudge(const Workspace& workspace, const AnalysisOptions& options,
                                    const std::vector<RocVariant>& variants, const Progress& progress)
{
    std::vector<std::pair<QString, ScoreFunction>> scorers;
    for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
        // A model that scores one locus at a time must not keep the other from being judged.
        if (!workspace.has(model) || (!workspace.scoresEverywhere(model) && !scorers.empty()))
            continue;
        const bool hasCellType = !options.cellType.isEmpty()
            && std::ranges::count(workspace.cellTypes(model), workspace.data->cellTypeIndex(options.cellType)) > 0;
        const QString cellType = hasCellType ? options.cellType : QString();
        scorers.emplace_back(scoreName(model, cellType), workspace.scores(model, cellType, progress.part(0, 0.3)));
    }
    for (const QString& path : options.signalFiles) {
        const auto overlay = OverlayData::load({stemOf(path), path}, *workspace.data, progress.silent());
        if (!overlay->signal)
            throw overlay->problem.isEmpty() ? Error(path, "expected a bigWig, bedGraph or wig")
                                             : Error(overlay->problem);
        scorers.emplace_back(overlay->name, overlay->signal);
    }
    Regions regions(variants.size());
    std::ranges::transform(variants, regions.begin(), &RocVariant::region);
    std::vector<RocScore> scores;
    for (const auto& [name, function] : scorers) {
        progress.report(0.3 + 0.7 * double(scores.size()) / double(scorers.size()));
        RocScore& score = scores.emplace_back(RocScore{name, {}});
        for (const Statistics& statistics : statisticsOf(function, regions, progress.silent()))
            score.values.push_back(statistics.mean());
    }
    return scores;
}

/// The variants of one kind that every score covers, so that all are judged on the same ones.
struct Stratum {
    Stratum(QString ofKind, const std::vector<RocVariant>& all, const std::vector<RocScore>& ofAll,
            const std::function<bool(const GeneContext&)>& belongs)
        : kind(std::move(ofKind))
    {
        for (const RocScore& score : ofAll)
            scores.push_back({score.name, {}});
        for (size_t i = 0; i < all.size(); ++i) {
            const auto lacksIt = [i](const RocScore& score) { return std::isnan(score.values[i]); };
            if (!belongs(all[i].context) || std::ranges::any_of(ofAll, lacksIt))
                continue;
            variants.push_back({all[i].isPositive, all[i].gene});
            for (size_t score = 0; score < scores.size(); ++score)
                scores[score].values.push_back(ofAll[score].values[i]);
        }
        positives = classSizeOf(variants, true);
        negatives = classSizeOf(variants, false);
    }

    /// Why it gets no number, or nothing.
    QString obstacle() const
    {
        constexpr int fewestVariants = 10;
        constexpr int fewestGenes = 5;
        constexpr double fewestEffectiveGenes = 3;
        if (std::min(positives.variants, negatives.variants) < fewestVariants)
            return "too few variants to tell";
        if (std::min(positives.genes, negatives.genes) < fewestGenes
            || std::min(positives.effectiveGenes, negatives.effectiveGenes) < fewestEffectiveGenes)
            return "too few genes to tell";
        return {};
    }

    QString title() const { return kind.left(1).toUpper() + kind.mid(1); }

    QString kind;
    std::vector<LabelledVariant> variants;
    std::vector<RocScore> scores;
    ClassSize positives;
    ClassSize negatives;
};

QString rocVerdict(const AucEstimate& area, const std::optional<AucEstimate>& gain)
{
    if (area.high < 0.5)
        return "worse than chance";
    if (area.low <= 0.5)
        return "not told from chance";
    if (!gain)
        return "better than chance";
    if (gain->high < 0)
        return "worse than the gene model";
    return gain->low > 0 ? "better than the gene model" : "not told from the gene model";
}

/// Gathers the table, the figures and the summary, one stratum after another.
class RocResult {
public:
    RocResult(const std::vector<RocScore>& scores, bool hasBaseline) : m_hasBaseline(hasBaseline)
    {
        for (size_t score = 0; score < scores.size(); ++score)
            m_colors.push_back(hasBaseline && score + 1 == scores.size() ? baselineColor : paletteColor(score));
    }

    void add(const Stratum& stratum)
    {
        const QString obstacle = stratum.obstacle();
        if (!obstacle.isEmpty()) {
            for (size_t score = 0; score < stratum.scores.size(); ++score)
                addRow(stratum, score, unknown, unknown, notANumber, obstacle);
            m_findings << stratum.title() + ": " + obstacle + ".";
            return;
        }
        std::vector<Auc> areas;
        for (const RocScore& score : stratum.scores)
            areas.emplace_back(stratum.variants, score.values);
        QStringList figures;
        for (size_t score = 0; score < areas.size(); ++score) {
            const AucEstimate area = areas[score].area();
            const bool isCompared = m_hasBaseline && score + 1 < areas.size();
            const auto gain = isCompared ? std::optional(areas[score].gainOver(areas.back())) : std::nullopt;
            addRow(stratum, score, area, gain.value_or(unknown), areas[score].averagePrecision(),
                   rocVerdict(area, gain));
            const QString& name = stratum.scores[score].name;
            figures << (name == baselineName ? name.toLower() : name) + ' ' + QString::number(area.value, 'f', 2);
        }
        m_findings << stratum.title() + ": " + figures.join(", ") + ".";
        addCurves(stratum, areas);
    }

    AnalysisResult finish(const QString& opening, const QString& closing) const
    {
        AnalysisResult result{
            (QStringList{opening} + m_findings + QStringList{closing}).join(' ').trimmed(), {}, m_table};
        result.plots = {{"AUC by kind of variant", m_forest}};
        result.plots.insert(result.plots.end(), m_curves.begin(), m_curves.end());
        return result;
    }

private:
    static constexpr AucEstimate unknown{notANumber, notANumber, notANumber};
    static constexpr Rgb baselineColor = 0x8C564B;
    static constexpr Rgb chanceColor = 0x999999;

    void addRow(const Stratum& stratum, size_t score, const AucEstimate& area, const AucEstimate& gain,
                double averagePrecision, const QString& verdict)
    {
        const QString& name = stratum.scores[score].name;
        m_table.rows.push_back({stratum.kind, name, area.value, area.low, area.high, verdict,
                                stratum.positives.variants, stratum.negatives.variants, gain.value, gain.low, gain.high,
                                averagePrecision, stratum.positives.genes, stratum.negatives.genes});
        m_forest.categories.push_back({stratum.title() + ": " + name, m_colors[score]});
        m_forest.estimates.push_back({area.value, area.low, area.high, std::isnan(area.value) ? verdict : QString()});
    }

    void addCurves(const Stratum& stratum, const std::vector<Auc>& areas)
    {
        LinePlot roc{"False positive rate", "True positive rate"};
        LinePlot precision{"Recall", "Precision"};
        for (size_t score = 0; score < areas.size(); ++score) {
            const QString& name = stratum.scores[score].name;
            roc.series.push_back({name + ", AUC " + QString::number(areas[score].area().value, 'f', 2),
                                  areas[score].roc(), m_colors[score]});
            precision.series.push_back({name, areas[score].precisionRecall(), m_colors[score]});
        }
        const double prevalence = stratum.positives.variants / double(stratum.variants.size());
        roc.series.push_back({"Chance", {{0, 0}, {1, 1}}, chanceColor, true});
        precision.series.push_back({"Chance", {{0, prevalence}, {1, prevalence}}, chanceColor, true});
        m_curves.push_back({"ROC, " + stratum.kind + " variants", roc});
        if (stratum.kind == u"all")
            m_curves.push_back({"Precision and recall, all variants", precision});
    }

    bool m_hasBaseline; ///< It is then the last score.
    std::vector<Rgb> m_colors;
    Table m_table{{"Variants", "Score", "AUC", "AUC from", "AUC to", "Verdict", "Positives", "Negatives",
                   "Gain over gene model", "Gain from", "Gain to", "Average precision", "Genes with positives",
                   "Genes with negatives"},
                  {}};
    ForestPlot m_forest{"AUC, with its 95% interval over genes", {}, {}, 0.5, "chance"};
    std::vector<Plot> m_curves;
    QStringList m_findings;
};

}

AnalysisResult analyseRoc(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const Genes& genes = *workspace.data->genes;
    std::vector<RocVariant> variants = readLabelled(options.files, workspace.data->genome, progress.part(0, 0.1));
    assignGenes(variants, genes, progress.part(0.1, 0.2));
    std::vector<RocScore> scores = scoresToJudge(workspace, options, variants, progress.part(0.2, 0.95));
    const bool hasGeneModel = std::ranges::any_of(genes.transcripts(), &Transcript::isCoding);
    if (hasGeneModel)
        scores.push_back(geneModelScore(variants, genes));

    const Stratum all("all", variants, scores, [](const GeneContext&) { return true; });
    const QString counted = formatCount(all.positives.variants) + " positive and " + formatCount(all.negatives.variants)
        + " negative variants";
    if (all.positives.variants == 0 || all.negatives.variants == 0)
        throw Error("There are too few labelled variants with scores: " + counted + "."
                    + (options.files.size() == 1 ? " One file must have ClinVar's CLNSIG." : ""));

    RocResult gathered(scores, hasGeneModel);
    if (hasGeneModel) {
        gathered.add({"coding", variants, scores, &GeneContext::isCoding});
        gathered.add({"splice", variants, scores, &GeneContext::isSplice});
        gathered.add({"non-coding", variants, scores,
                      [](const GeneContext& context) { return !context.isCoding() && !context.isSplice(); }});
    }
    gathered.add(all);
    const auto leftOut = double(variants.size() - all.variants.size());
    AnalysisResult result = gathered.finish(
        "AUC on " + counted + (leftOut > 0 ? "; " + formatCount(leftOut) + " more lack a score." : "."),
        hasGeneModel ? QString()
                     : "This may only show that coding variants differ from others: add a gene file with coding "
                       "exons to judge them apart. The intervals resample stretches of 100 kb in place of genes.");
    result.figures = {{"positives", all.positives.variants}, {"negatives", all.negatives.variants}};
    return result;
}

}
