#include "app/commands/Command.h"

#include "model/export/ModelFile.h"

namespace fitcanyon {

Command applyCommand()
{
    return {"apply",
            "Gives a project the models of another, so that it needs no fit and no alignment summaries.",
            {"PROJECT", "MODEL"},
            {},
            [](const Invocation& call) {
                const auto [before, data] = call.open();
                Project project = before;
                applyModels(project, *data, call.argument(1));
                call.save(before, project);
            }};
}

}
