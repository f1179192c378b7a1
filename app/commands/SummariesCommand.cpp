#include "app/commands/Command.h"

#include "model/alignments/PublishedFormat.h"
#include "model/core/Text.h"

namespace fitcanyon {
namespace {

void runSummaries(const Invocation& call)
{
    const auto [project, data] = call.open();
    const Alignments& alignments = data->requireAlignments();
    if (call.has("o"))
        exportPublishedFormat(call.output(project), data->genome, alignments, call.progress().part(0, 1, "Writing summaries"));

    const AlignmentQuality& quality = alignments.quality();
    QString text;
    for (const auto& [heading, counts] : {std::pair("Informative", &quality.kept), std::pair("Dropped", &quality.dropped)}) {
        for (const AlignmentQuality::Count& count : *counts)
            text += heading + (", " + count.what) + ": " + formatCount(count.sites) + '\n';
    }
    const NeutralRates& rates = alignments.background().meanRates;
    QJsonObject json = toJson(quality).toObject();
    json["lambda"] = rates.lambda;
    json["t"] = rates.t;
    call.printResult(project, json, text + "Mean lambda " + formatNumber(rates.lambda) + ", mean t " + formatNumber(rates.t) + '\n' + quality.remarks.join('\n') + '\n');
}

}

Command summariesCommand()
{
    return {"summaries", "Describes the alignment summaries, and exports them in the published format.", {"PROJECT"},
            {{{"o", "output"}, "Write them into this new folder.", "FOLDER"}, jsonOption}, runSummaries};
}

}
