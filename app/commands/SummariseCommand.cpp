#include "app/commands/Command.h"

#include "model/project/TreeStudy.h"

namespace fitcanyon {
namespace {

void runSummarise(const Invocation& call)
{
    const auto [project, data] = call.open();
    const TreeStudy study(data, project, call.progress());
    const std::vector<FeatureLevels> levels = study.chooseLevels(call.progress());
    const std::vector<int>& chromosomes = study.design().chromosomes;
    if (call.argument(1).isEmpty()) {
        for (const int chromosome : chromosomes)
            call.print(data->genome.name(chromosome) + '\n');
        return;
    }
    const auto named = std::ranges::find(chromosomes, data->genome.find(call.argument(1)));
    if (named == chromosomes.end())
        throw Error("The tree is not fitted on " + inQuotes(call.argument(1))
                    + ". Leave the name out to list its chromosomes.");
    study.summariseChromosome(levels, *named, call.progress());
}

void runMerge(const Invocation& call)
{
    const auto [project, data] = call.open();
    const TreeStudy study(data, project, call.progress());
    study.summarise(study.chooseLevels(call.progress()), call.progress());
}

}

Command summariseCommand()
{
    return {"summarise",
            "Does one chromosome's share of the tree's pass over the genome. With none, prepares and lists them.",
            {"PROJECT", "[CHROMOSOME]"},
            {},
            runSummarise};
}

Command mergeCommand()
{
    return {"merge",
            "Adds up the chromosomes' summaries for the tree, after making any that are missing.",
            {"PROJECT"},
            {},
            runMerge};
}

}
