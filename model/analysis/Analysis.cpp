#include "model/analysis/Analyses.h"

#include "model/core/Parallel.h"
#include "model/core/Text.h"

namespace fitcanyon {

const std::vector<Analysis>& allAnalyses()
{
    using A = Analysis;
    static const std::vector<Analysis> all{
        {"information", "Information by feature",
         "How much each feature tells about selection: within the tree, on its own, and beyond all the others.",
         A::TreeFit, 0, analyseInformation},
        {"synergy", "Synergy",
         "What two features tell together, less what they tell apart. Below zero, they repeat each other.", A::TreeFit,
         0, analyseSynergy},
        {"classes", "Classes", "Each leaf of the tree, and the kinds of bases that it is rich in.", A::TreeFit, 0,
         analyseClasses},
        {"entropy", "Entropy and share under selection",
         "How much selection narrows genetic variation in each class, and how much of the genome it acts on.",
         A::TreeFit, 0, analyseEntropy},
        {"threshold", "Suggested threshold",
         "What each split gains on stretches of the genome that it was not chosen on.", A::TreeFit, 0,
         analyseThreshold},
        {"cell-types", "Cell types clustered", "Cell types by how alike their score maps are.", A::TreeFit, 0,
         analyseCellTypes},
        {"integrated", "Integrated score",
         "The weight of each cell type in the integrated score, and what its tree gains over the first.", A::TreeFit, 0,
         analyseIntegration},
        {"robustness", "Robustness",
         "Regrows the tree on random halves of the cell types, and counts how often each split comes back.", A::TreeFit,
         A::Repeats, analyseRobustness},
        {"next-assay", "Which assay next?", "What each other feature would add to those that you have.", A::TreeFit,
         A::Features, analyseNextAssay},
        {"selection", "Are my regions under selection?", "Fits INSIGHT to each file's regions as one set.",
         A::Alignments, A::Files, analyseSelection, "BED files, one for each set", true},
        {"quality", "Quality of the summaries",
         "The sites that were kept and dropped, and the neutral rates along the genome.", A::Alignments, 0,
         analyseAlignments},
        {"parameters", "GenoCanyon parameters", "How each annotation differs between functional and other bases.",
         A::CanyonFit, A::CellType, analyseCanyonParameters},
        {"convergence", "GenoCanyon convergence", "The likelihood after each round of EM.", A::CanyonFit, A::CellType,
         analyseConvergence},
        {"fit", "Fitted against observed",
         "Whether two classes with independent annotations describe the training bases.", A::CanyonFit, 0,
         analyseCanyonFit},
        {"functional-share", "Functional share", "The share of each chromosome that scores above a cut-off.",
         A::CanyonFit, A::CellType | A::CutOff, analyseFunctionalShare},
        {"sensitivity", "Sensitivity", "How the calls change with the prior, and when each annotation is left out.",
         A::CanyonFit, A::CutOff, analyseSensitivity},
        {"annotations", "Scores by annotation", "The scores of coding bases, UTRs, splice sites, promoters and so on.",
         A::EitherFit, A::Model | A::CellType | A::Files | A::ActiveOnly, analyseAnnotations,
         "further annotations, as BED"},
        {"regions", "Compare regions",
         "The scores within genes, loci or files of regions. A gene is also shown as its exons and its introns.",
         A::EitherFit, A::Model | A::CellType | A::Loci | A::Files | A::CutOff, compareRegions,
         "BED files, one for each set", true},
        {"roc", "Tell variants apart (ROC)",
         "How well each score separates pathogenic from benign variants: coding, splice and non-coding apart, beside "
         "what the gene model alone achieves.",
         A::EitherFit, A::CellType | A::Files | A::Signals, analyseRoc,
         "one VCF with ClinVar significance, or two files: positives, then negatives", true},
        {"gwas", "Rank GWAS hits",
         "Hits by the mean score around them. The top cell type is the one for which that score is rarest, not the one "
         "that scores highest everywhere.",
         A::EitherFit, A::Model | A::CellType | A::Files | A::Window, rankHits, "the hits, as BED or VCF", true},
        {"elements", "Find elements",
         "The highest-scoring stretches or, if you choose cell types, those most specific to them.", A::EitherFit,
         A::Model | A::CellTypes | A::CutOff | A::OutsideExons, findElements}};
    return all;
}

const Analysis& analysisNamed(const QString& name)
{
    QStringList names;
    for (const Analysis& analysis : allAnalyses()) {
        if (analysis.name == name.toLower())
            return analysis;
        names << analysis.name;
    }
    throw Error("There is no analysis " + inQuotes(name) + ". There are: " + names.join(", ") + ".");
}

QString Analysis::lacks(const Workspace& workspace) const
{
    if (need == Alignments)
        return workspace.data && workspace.data->alignments
            ? ""
            : "This needs alignment summaries: add a ready-made folder, or a VCF and a MAF.";
    const bool hasTree = workspace.has(ScoreModel::FitCons);
    const bool hasCanyon = workspace.has(ScoreModel::Canyon);
    if (need == EitherFit ? hasTree || hasCanyon : need == TreeFit ? hasTree : hasCanyon)
        return workspace.data ? "" : "The project's files have not been read yet.";
    return QString("Fit ")
        + (need == EitherFit     ? "FitCons2 or GenoCanyon"
               : need == TreeFit ? "FitCons2"
                                 : "GenoCanyon")
        + " first.";
}

AnalysisResult runAnalysis(const Analysis& analysis, const Workspace& workspace, const AnalysisOptions& options,
                           const Progress& progress)
{
    if (const QString lacking = analysis.lacks(workspace); !lacking.isEmpty())
        throw Error(lacking);
    const bool hasLoci = (analysis.parameters & Analysis::Loci) && !options.loci.isEmpty();
    if (analysis.requiresInput && options.files.isEmpty() && !hasLoci)
        throw Error("This analysis needs " + QString(analysis.parameters & Analysis::Loci ? "genes, loci or " : "")
                    + analysis.filesAre + ".");
    return analysis.run(workspace, options, progress.part(0, 1, analysis.title));
}

QJsonObject analysisAsJson(const AnalysisResult& result)
{
    QJsonArray rows;
    for (const QVariantList& cells : result.table.rows) {
        QJsonObject row;
        for (qsizetype column = 0; column < cells.size(); ++column)
            row[result.table.columns[column]] = cells[column].typeId() == QMetaType::Double
                ? toJson(cells[column].toDouble())
                : QJsonValue::fromVariant(cells[column]);
        rows << row;
    }
    QJsonObject json = result.figures;
    json["summary"] = result.summary;
    json["columns"] = toJson(result.table.columns);
    json["rows"] = rows;
    return json;
}

ScoreModel chosenModel(const Workspace& workspace, const AnalysisOptions& options)
{
    return options.model.value_or(workspace.has(ScoreModel::FitCons) ? ScoreModel::FitCons : ScoreModel::Canyon);
}

Category featureCategory(const Workspace& workspace, const QString& feature)
{
    return {feature, featureColor(workspace.featureNames(), feature), {{feature}}};
}

Category cellTypeCategory(const Dataset& data, int cellType)
{
    return {data.cellTypes[cellType].name,
            cellTypeColor(data.cellTypes, cellType),
            {.cellType = data.cellTypes[cellType].name}};
}

Distribution distributionOf(const ScoreFunction& scores, const Regions& regions, const Progress& progress)
{
    const Regions pieces = cutIntoPieces(regions, 1 << 18);
    constexpr size_t mostParts = 64;
    std::vector<Distribution> parts(std::min(pieces.size(), mostParts));
    parallelFor(parts.size(), progress, [&](size_t part) {
        for (size_t i = part * pieces.size() / parts.size(); i < (part + 1) * pieces.size() / parts.size(); ++i) {
            progress.check();
            Position start = pieces[i].start;
            for (const auto& [end, score] : scores(pieces[i]))
                parts[part].add(score, end - std::exchange(start, end));
        }
    });
    Distribution all;
    for (const Distribution& part : parts)
        all.add(part);
    return all;
}

}
