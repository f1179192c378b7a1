#include "app/commands/Command.h"

#include "model/core/Text.h"
#include "model/project/CanyonStudy.h"
#include "model/project/Transaction.h"

namespace fitcanyon {
namespace {

QJsonObject canyonFitAsJson(const CanyonFit& fit)
{
    QJsonObject annotations;
    for (const CanyonAnnotation& a : fit.annotations) {
        annotations[a.name] = a.continuous
            ? QJsonObject{{"mean_nonfunctional", a.mean[0]},
                          {"mean_functional", a.mean[1]},
                          {"sd_nonfunctional", a.deviation[0]},
                          {"sd_functional", a.deviation[1]}}
            : QJsonObject{{"p_nonfunctional", a.mean[0]}, {"p_functional", a.mean[1]}, {"odds_ratio", a.oddsRatio()}};
    }
    return {{"sites", fit.sites},
            {"prior", fit.prior},
            {"nll_nats", -fit.logLikelihood()},
            {"converged", fit.converged},
            {"annotations", annotations}};
}

QString canyonAsText(const CanyonModel& model)
{
    QString text = "Trained on " + countOf(model.pooled.sites, "base") + ": " + model.training
        + ".\nPrior of being functional: " + formatNumber(model.pooled.prior)
        + "\n\nAnnotation: non-functional, functional\n";
    for (const CanyonAnnotation& annotation : model.pooled.annotations) {
        const auto describe = [&](int k) {
            return formatNumber(annotation.mean[k])
                + (annotation.continuous ? " ± " + formatNumber(annotation.deviation[k]) : QString());
        };
        text += "  " + annotation.name + ": " + describe(0) + ", " + describe(1) + '\n';
    }
    return text;
}

void runCanyon(const Invocation& call)
{
    const auto [before, data] = call.open();
    requireWritable(before);
    Project project = before;
    call.applyChoice(project.canyon, *data);
    project.canyonFit =
        std::make_shared<CanyonModel>(CanyonStudy(data, project.canyon, call.progress()).fit(call.progress()));
    call.save(before, project);

    const CanyonModel& model = *project.canyonFit;
    if (!model.leftOut.isEmpty())
        call.note("Scored with the pooled fit, having too few annotations for one of their own: "
                  + model.leftOut.join(", "));
    if (!model.pooled.converged)
        call.note("Warning: EM stopped at its limit of rounds before it converged.");
    QJsonObject json = canyonFitAsJson(model.pooled);
    QJsonObject cellTypes;
    for (const CanyonFit& fit : model.cellTypes)
        cellTypes[fit.cellType] = canyonFitAsJson(fit);
    json["cell_types"] = cellTypes;
    call.printResult(project, json, canyonAsText(model));
}

}

Command canyonCommand()
{
    return {"canyon",
            "Fits GenoCanyon, pooled and for each cell type.",
            {"PROJECT"},
            choiceOptions + QList{jsonOption},
            runCanyon};
}

}
