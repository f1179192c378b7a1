#include "model/canyon/CanyonMethods.h"

#include "model/core/Text.h"

namespace fitcanyon {

QString canyonMethods(const CanyonModel& model)
{
    const CanyonFit& pooled = model.pooled;
    QStringList names;
    for (const CanyonAnnotation& annotation : pooled.annotations)
        names << annotation.name;
    QString text = "GenoCanyon (Lu et al. 2015, Scientific Reports 5:10576) was fitted by EM to " + names.join(", ")
        + " on " + countOf(pooled.sites, "base") + " (" + model.training + "), pooled over "
        + countOf(double(model.pooledCellTypes.size()), "cell type")
        + " and for each alone. Missing values were left out of the likelihood.";
    if (model.published)
        return text + " EM ran from one start, the fits were not checked, and assembly gaps were not excluded.";

    text += " Assembly gaps were neither fitted nor scored. The best of several starts was kept ("
        + QString::number(pooled.starts)
        + " for the pooled fit). A fit was used only if its annotations overlapped more than when shifted along the "
          "genome, no single track that the others did not confirm explained over 95% of its score's variance, and its "
          "functional class was active "
          "rather than repressed and, in a cell type, agreed with the pooled one.";
    if (pooled.classesFromPeaks)
        text += " In the pooled fit, the peaks alone gave the classes, and conservation was then measured in each.";
    if (std::ranges::any_of(pooled.annotations, &CanyonAnnotation::continuous))
        text += " The likelihood ratios of conservation scores were made non-decreasing by isotonic regression.";
    if (!model.unscored().isEmpty())
        text += " These cell types failed the checks and have no score: " + model.unscored().join(", ") + ".";
    return text;
}

}
