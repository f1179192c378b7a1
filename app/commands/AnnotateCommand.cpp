#include "app/commands/Command.h"

#include "model/export/Annotate.h"

namespace fitcanyon {

Command annotateCommand()
{
    return {
        "annotate",
        "Adds the fitted models' scores to a VCF.",
        {"PROJECT", "VCF"},
        {{{"o", "output"}, "FILE.vcf, FILE.vcf.gz or FILE.tsv.", "FILE"},
         {"cell-type", "Without it, the integrated and the pooled score.", "NAME"}},
        [](const Invocation& call) {
            const QString output = call.required("o");
            const Workspace workspace = call.open();
            call.warnIfStale(workspace);
            for (const ImportReport::Note& note :
                 annotateVariants(workspace, call.argument(1), output, call.text("cell-type"), call.progress()).notes)
                call.note("Kept, without a score (" + note.what.section(", ", -1)
                          + "): " + countOf(double(note.count), "record"));
        }};
}

}
