#include "app/commands/Command.h"

#include "model/simulate/Simulation.h"

namespace fitcanyon {

Command simulateCommand()
{
    const SimulationOptions usual;
    return {"simulate",
            "Writes an invented genome, and a project for it, into a new folder.",
            {"FOLDER"},
            {{"chromosomes", "How many.", "N", QString::number(usual.chromosomes)},
             {"length", "Bases in each chromosome.", "N", QString::number(usual.chromosomeLength)},
             {"cell-types", "How many.", "N", QString::number(usual.cellTypes)},
             {"seed", "The same seed gives the same files.", "N", QString::number(usual.seed)},
             {"published-layout", "Write only the nine features, in the published program's format."}},
            [](const Invocation& call) {
                const SimulationOptions options{uint64_t(call.number("seed", 0, 1e15)),
                                                int(call.number("chromosomes", 1, 1e4)),
                                                Position(call.number("length", 1e5, 5e8)),
                                                int(call.number("cell-types", 1, 1e6)), call.has("published-layout")};
                call.print(simulateProject(call.argument(0), options, call.progress()).path + '\n');
            }};
}

}
