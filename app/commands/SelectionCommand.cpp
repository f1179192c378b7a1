#include "app/commands/Command.h"

#include "model/alignments/Selection.h"
#include "model/core/Text.h"

namespace fitcanyon {
namespace {

void runSelection(const Invocation& call)
{
    const SelectionOptions options{call.number("prior", 0, 1e9),
                                   NeutralBlocks(call.choice("neutral-blocks", {"weighted", "touched"})),
                                   call.has("all-chromosomes")};
    const auto fullWeight =
        call.has("max-weight") ? std::optional(call.number("max-weight", 1e-9, 1e12)) : std::nullopt;
    const auto [project, data] = call.open();
    ImportReport report;
    const Alignments& alignments = data->requireAlignments();
    const SelectionResult result = testSelection(
        alignments, data->genome, readSiteSet(call.argument(1), data->genome, fullWeight, report, call.progress()),
        options, call.progress());
    for (const QString& line : report.describeNotes())
        call.note(call.argument(1) + ": " + line);
    if (result.basesLeftOut > 0)
        call.note("Left out, on sex chromosomes or organelles: " + formatBases(result.basesLeftOut)
                  + ". Include them with --all-chromosomes.");
    call.printResult(project, selectionAsJson(result), describeSelection(result) + '\n');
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
             jsonOption},
            runSelection};
}

}
