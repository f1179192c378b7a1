#include "model/export/TreeMethods.h"

#include "model/core/Text.h"

#include <QFileInfo>

namespace fitcanyon {
namespace {

QString namesOfFiles(QStringList paths)
{
    for (QString& path : paths)
        path = QFileInfo(path).fileName();
    return listSome(paths);
}

QStringList describeSummaries(const AlignmentInputs& inputs, const AlignmentQuality& quality)
{
    if (!inputs.summaries.isEmpty())
        return {"The alignment summaries were those in " + inQuotes(namesOfFiles({inputs.summaries})) + "."};
    const QString sample = quality.sampleSize > 0 ? countOf(quality.sampleSize, "chromosome") + "; " : QString();
    QStringList sentences{"Alignment summaries were derived from " + namesOfFiles(inputs.vcfs + inputs.mafs) + " ("
                              + sample + "outgroups " + quality.outgroupsUsed.join(", ") + ").",
                          "Neutral sites were " + quality.neutralSites + ", and alleles common from a frequency of "
                              + formatNumber(quality.commonFrequency) + "."};
    if (!inputs.callableMask.isEmpty())
        sentences << "Only the callable regions of " + namesOfFiles({inputs.callableMask}) + " were used.";
    sentences << (inputs.dropCpG ? "CpG sites were dropped." : "CpG sites were kept.");
    return sentences;
}

QString describeCheck(const TreeFit& fit)
{
    if (!fit.heldOut)
        return "Splits were not checked on held-out data.";
    const QString text = "Each split had to gain on eight held-out folds by more than ";
    if (fit.grown.correction.value_or(Correction::Published) == Correction::Published)
        return text + "its standard error.";
    return text
        + "two standard errors and 8 bits; one of 30 bits or more by three, or by one if it had 1.5 times the bits of "
          "chance.";
}

}

QString treeMethods(const Workspace& workspace)
{
    const Project& project = workspace.project;
    const TreeFit& fit = workspace.treeFit();
    QStringList features;
    for (const FeatureInformation& entry : fit.information.features)
        features << fit.grown.features[entry.feature].name;
    QString grown =
        "A FitCons2 tree (Gulko and Siepel 2019, Nature Genetics 51:335–342) was grown on " + features.join(", ");
    if (!fit.cellTypes.isEmpty())
        grown += " in " + countOf(double(fit.cellTypes.size()), "cell type");
    grown += ", on " + listSome(fit.chromosomes, 25);
    if (fit.digest.isEmpty())
        grown += ", in another project";
    else if (!project.tree.choice.training.isEmpty())
        grown += ", within the regions of " + namesOfFiles({project.tree.choice.training});

    QStringList sentences{grown + "."};
    if (!fit.digest.isEmpty() && workspace.data->alignments)
        sentences << describeSummaries(project.alignments, workspace.data->alignments->quality());
    sentences << (fit.grown.caveat().isEmpty() ? "Neutral rates were corrected for the seven bases around each site."
                                               : "Neutral rates were not corrected for sequence.")
              << "The prior had " + countOf(fit.priorSites, "pseudo-site") + " and the threshold was "
            + formatNumber(project.tree.minBits) + " bits."
              << describeCheck(fit);
    if (!project.tree.chosenSplits.empty())
        sentences << "The user chose the feature at " + countOf(double(project.tree.chosenSplits.size()), "node") + ".";
    return sentences.join(' ') + ' ';
}

}
