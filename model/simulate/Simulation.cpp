#include "model/simulate/Simulation.h"

#include "model/alignments/PublishedFormat.h"
#include "model/core/Limits.h"
#include "model/core/OutputFile.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/project/ProjectFile.h"
#include "model/simulate/Evolution.h"
#include "model/simulate/Layouts.h"

#include <QDir>

namespace fitcanyon {

QString simulatedProjectPath(const QString& folder)
{
    return QDir(folder).absoluteFilePath("simulated" + projectSuffix);
}

Project simulateProject(const QString& folder, const SimulationOptions& options, const Progress& progress)
{
    if (options.chromosomes < 1 || options.chromosomeLength < 100'000 || options.cellTypes < 1
        || options.cellTypes > limits::cellTypes)
        throw Error("A simulation needs a chromosome of at least 100 kb, and 1 to "
                    + countOf(limits::cellTypes, "cell type") + ".");
    makeFolder(QFileInfo(QDir::cleanPath(folder)).absolutePath());
    OutputFolder draft(folder);
    Project project{canonicalProjectPath(simulatedProjectPath(draft.filePath({}))), true};
    const QDir root = QFileInfo(project.path).dir();
    for (int chromosome = 0; chromosome < options.chromosomes; ++chromosome)
        project.chromosomes.push_back({"sim" + QString::number(chromosome + 1), options.chromosomeLength});
    const std::array<std::pair<const char*, const char*>, simulatedTissues> tissues{
        {{"blood", "#55A354"}, {"brain", "#C5912B"}, {"gut", "#C58DAA"}, {"muscle", "#4178AE"}}};
    for (int cell = 0; cell < options.cellTypes; ++cell) {
        const auto [tissue, color] = tissues[cell % simulatedTissues];
        project.cellTypes.push_back({QString("Sim-%1-%2").arg(tissue).arg(cell / simulatedTissues + 1),
                                     {},
                                     QString("Simulated ") + tissue,
                                     color});
    }
    project.alignments.summaries = root.filePath("summaries");

    const auto layout = options.publishedLayout ? publishedLayout(project) : separateFilesLayout(project);
    const Genome genome(project.chromosomes);
    writePublishedFormat(
        project.alignments.summaries, genome, standardTags(),
        [&](int chromosome) {
            const Progress own = progress.part(double(chromosome) / genome.size(),
                                               double(chromosome + 1) / genome.size(), "Simulating a genome");
            const Landscape landscape(chromosome, options.chromosomeLength, options.seed);
            const std::string name = genome.name(chromosome).toStdString();
            AlignmentData alignments;
            parallelFor(options.cellTypes + 2, own, [&](size_t task) {
                Random random(options.seed, uint64_t(chromosome + 1) << 32 | task);
                if (task == 0)
                    alignments = simulateAlignments(landscape.rhoPercent, random);
                else if (task == 1)
                    layout->writeShared(name, landscape, random, own.silent());
                else
                    layout->writeCellType(name, int(task) - 2,
                                          simulateEpigenome(landscape, int(task - 2) % simulatedTissues, random),
                                          random);
            });
            return alignments;
        },
        progress.silent());
    saveProject(project);
    draft.commit();
    return loadProject(simulatedProjectPath(folder));
}

}
