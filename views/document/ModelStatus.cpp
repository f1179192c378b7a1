#include "views/document/ModelStatus.h"

#include "model/core/Text.h"
#include "model/project/Design.h"
#include "views/common/Theme.h"
#include "views/common/Widgets.h"

namespace fitcanyon {
namespace {

QString describeFit(const Project& project, ScoreModel model)
{
    if (model == ScoreModel::Canyon) {
        const CanyonModel& fit = *project.canyonFit;
        return QString(fit.digest.isEmpty() ? "From a model file. " : "") + "Fitted on "
            + countOf(double(fit.pooled.annotations.size()), "annotation") + " in " + formatBases(fit.pooled.sites)
            + ": " + fit.training + "."
            + (fit.published ? " This is the published model, whose fits are not checked." : "")
            + (fit.unscored().isEmpty()
                   ? QString()
                   : " No score for " + listSome(fit.unscored()) + "; the GenoCanyon tab says why.")
            + (fit.leftOut.isEmpty() ? QString() : " Scored with the pooled fit: " + listSome(fit.leftOut) + ".");
    }
    const TreeFit& fit = *project.treeFit;
    return QString(fit.digest.isEmpty() ? "From a model file. " : "") + "Fitted on "
        + countOf(fit.grown.nodes[0].fit.sites, "informative site") + " of " + listSome(fit.chromosomes, 3)
        + (fit.cellTypes.isEmpty() ? QString() : ", in " + countOf(double(fit.cellTypes.size()), "cell type")) + "."
        + (fit.leftOut.isEmpty() ? QString() : " Left out, for lack of a feature: " + listSome(fit.leftOut) + ".")
        + (fit.grown.caveat().isEmpty() || project.simulated ? QString() : ' ' + fit.grown.caveat());
}

}

ModelStatus::ModelStatus(Document* document, ScoreModel model)
    : DocumentView(document),
      m_model(model),
      m_fit(actionButton("Fit " + modelName(model), this, [=] { document->fit(model); })),
      m_text(plainLabel())
{
    m_fit->setObjectName("fit" + modelName(model));
    m_fit->setMinimumWidth(textWidth("Fit GenoCanyon", font()) + 30);
    setLayout(rowOf({m_fit, m_text}, 1));
    refreshOn(&Document::changed, &Document::dataChanged);
}

void ModelStatus::refresh()
{
    const Dataset* data = document().data();
    const Design design = !data          ? Design()
        : m_model == ScoreModel::FitCons ? treeDesign(*data, project().tree.choice, project().tree.heldOut)
                                         : canyonDesign(*data, project().canyon);
    const bool isFitting = document().isFitting(m_model);
    const bool isStale = data && !isFitting && document().isStale(m_model) && document().workspace().has(m_model);
    m_fit->setEnabled(data && design.need.isEmpty() && !isFitting);

    if (!data)
        m_text->setText(document().readingProblem().isEmpty()
                            ? "Reading the project's files…"
                            : "The project's files have not been read. The Data tab says why.");
    else if (isFitting)
        m_text->setText("Fitting…");
    else if (isStale)
        m_text->setText("Out of date: the data or settings have changed since this was fitted. "
                        + (design.need.isEmpty() ? "Fit it again." : design.need));
    else
        m_text->setText(document().workspace().has(m_model) ? describeFit(project(), m_model)
                                                            : design.describe(modelName(m_model), *data));
    m_text->setStyleSheet(isStale ? "font-weight: bold; color: " + Theme::current().warning.name() : QString());
}

}
