#include "app/commands/Command.h"

#include "model/core/Text.h"
#include "model/project/CanyonStudy.h"
#include "model/project/Transaction.h"

namespace fitcanyon {
namespace {

QJsonObject canyonFitAsJson(const CanyonFit& fit)
{
    QJsonObject json{{"sites", fit.sites},
                     {"nll_nats", -fit.logLikelihood()},
                     {"converged", fit.converged},
                     {"starts", fit.starts},
                     {"scored", fit.noScore.isEmpty()}};
    if (!fit.noScore.isEmpty()) {
        json["no_score"] = fit.noScore;
        return json;
    }
    QJsonObject annotations;
    for (const CanyonAnnotation& a : fit.annotations) {
        annotations[a.name] = a.continuous ? QJsonObject{{"mean_nonfunctional", a.mean[0]},
                                                         {"mean_functional", a.mean[1]},
                                                         {"sd_nonfunctional", a.deviation[0]},
                                                         {"sd_functional", a.deviation[1]}}
                                           : QJsonObject{{"p_nonfunctional", a.mean[0]},
                                                         {"p_functional", a.mean[1]},
                                                         {"odds_ratio", toJson(fit.oddsRatio(a))}};
    }
    json["prior"] = fit.prior;
    json["classes_from_peaks"] = fit.classesFromPeaks;
    json["annotations"] = annotations;
    return json;
}

QJsonObject canyonAsJson(const CanyonModel& model)
{
    QJsonObject json = canyonFitAsJson(model.pooled);
    QJsonObject cellTypes;
    for (const CanyonFit& fit : model.cellTypes)
        cellTypes[fit.cellType] = canyonFitAsJson(fit);
    json["cell_types"] = cellTypes;
    json["published"] = model.published;
    return json;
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
        const QString note = model.pooled.noteOn(annotation);
        text += "  " + annotation.name + ": " + describe(0) + ", " + describe(1)
            + (note.isEmpty() ? "" : " (" + note + ")") + '\n';
    }
    return text;
}

void runCanyon(const Invocation& call)
{
    const auto [before, data] = call.open();
    requireWritable(before);
    Project project = before;
    call.applyChoice(project.canyon, *data);
    project.canyonPublished = call.has("published");
    const CanyonModel model =
        CanyonStudy(data, project.canyon, call.progress(), project.canyonPublished).tryFit(call.progress());
    // A script that tries many choices can still read why each failed.
    if (!model.pooled.noScore.isEmpty() && call.has("json"))
        call.printResult(project, canyonAsJson(model), {});
    requirePooledScore(model);
    project.canyonFit = std::make_shared<CanyonModel>(model);
    call.save(before, project);

    for (const QString& cellType : model.unscored())
        call.note(cellType + " has no score. " + model.whyNoScore(cellType));
    if (!model.leftOut.isEmpty())
        call.note("Scored with the pooled fit, having too few annotations for one of their own: "
                  + model.leftOut.join(", "));
    if (!model.pooled.converged)
        call.note("Warning: EM stopped at its limit of rounds before it converged.");
    call.printResult(project, canyonAsJson(model), canyonAsText(model));
}

}

Command canyonCommand()
{
    const QCommandLineOption published{
        "published",
        "Fit the model as published: one start, no checks, and assembly gaps read as bases without peaks."};
    return {"canyon",
            "Fits GenoCanyon, pooled and for each cell type.",
            {"PROJECT"},
            choiceOptions + QList{published, jsonOption},
            runCanyon};
}

}
