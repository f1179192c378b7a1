#include "app/commands/AlignmentOptions.h"

#include "model/alignments/SelectionText.h"
#include "model/core/Text.h"
#include "model/project/ProjectFile.h"

namespace fitcanyon {
namespace {

void runSelection(const Invocation& call)
{
    const SelectionOptions options{call.number("prior", 0, 1e9),
                                   NeutralBlocks(call.choice("neutral-blocks", {"weighted", "touched"})),
                                   call.has("all-chromosomes")};
    const auto fullWeight =
        call.has("max-weight") ? std::optional(call.number("max-weight", 1e-9, 1e12)) : std::nullopt;
    Project project = loadProject(call.argument(0));
    const auto data = loadWithModel(project, call);
    const Alignments& alignments = data->requireAlignments();
    const auto test = [&](const QString& path) {
        ImportReport report;
        auto set = readSiteSet(path, data->genome, fullWeight, report, call.progress());
        report.requireRows();
        for (const QString& line : report.describeNotes())
            call.note(path + ": " + line);
        const auto isAutosomal = [&](const WeightedRegion& row) {
            return data->genome.isAutosome(row.region.chromosome);
        };
        if (!options.allChromosomes && !std::ranges::all_of(set, isAutosomal))
            call.note(path
                      + ": rows on sex chromosomes or organelles are left out. Include them with --all-chromosomes.");
        return testSelection(alignments, data->genome, std::move(set), options, call.progress());
    };

    const SelectionResult result = test(call.argument(1));
    QJsonObject json = selectionAsJson(result);
    QString text = describeSelection(result) + '\n';
    if (call.has("against")) {
        const SelectionResult other = test(call.text("against"));
        const double p = testDifference(result, other);
        json["against"] = selectionAsJson(other);
        json["p_difference"] = toJson(p);
        text += "\nAgainst " + call.text("against") + ":\n" + describeSelection(other) + "\n\n"
            + (std::isnan(p) ? "The sets cannot be compared, since one gives no ρ.\n"
                             : "Test for a difference in ρ: p " + formatProbability(p) + ".\n");
    }
    call.printResult(project, json, text);
}

}

Command selectionCommand()
{
    return {"selection",
            "Tests whether a set of regions is under selection.",
            {"PROJECT", "BED"},
            {{"max-weight", "Read column 4 as a weight out of N.", "N"},
             priorOption,
             {"neutral-blocks", "How nearby neutral sites count towards β: weighted or touched.", "HOW", "weighted"},
             {"all-chromosomes", "Include sex chromosomes and organelles."},
             {"against", "Also test these regions, and whether the two sets differ in ρ.", "BED"},
             publishedInsightOption,
             jsonOption},
            runSelection};
}

}
