#include "model/inputs/ProjectFiles.h"

namespace fitcanyon {

QString ProjectFileUse::describe() const
{
    if (!input)
        return toJson(role).toString();
    return input->feature + (input->cellType.isEmpty() ? QString() : " in " + input->cellType) + ", "
        + toJson(input->kind).toString();
}

std::vector<ProjectFileUse> filesOfProject(const Project& project)
{
    std::vector<ProjectFileUse> files;
    files.reserve(project.inputs.size());
    for (const Input& input : project.inputs)
        files.push_back({input.path, InputRole::Feature, &input});
    const auto add = [&](InputRole role, const QStringList& paths) {
        for (const QString& path : paths) {
            if (!path.isEmpty())
                files.push_back({path, role});
        }
    };
    add(InputRole::Genes, project.genes);
    add(InputRole::Sequence, project.sequences);
    add(InputRole::Covdef, {project.covdef});
    add(InputRole::Summaries, {project.alignments.summaries});
    add(InputRole::Population, project.alignments.vcfs);
    add(InputRole::Alignment, project.alignments.mafs);
    for (const Overlay& overlay : project.overlays)
        add(InputRole::Track, {overlay.path});
    return files;
}

}
