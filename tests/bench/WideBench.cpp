#include "tests/bench/Bench.h"

#include "model/core/Random.h"
#include "model/core/Text.h"
#include "model/formats/IntervalFile.h"
#include "model/formats/TextWriter.h"
#include "model/project/ProjectFile.h"

namespace fitcanyon::bench {
namespace {

/// Further marks, as real ones lie: each is a random half of one of the cell type's own peaks, with other edges.
void addMarks(Project& project, const QDir& folder, int featuresInAll)
{
    QStringList features = project.tree.choice.features.value_or(QStringList());
    const Genome genome(project.chromosomes);
    std::map<QString, std::vector<Regions>> peaks;
    for (const Input& input : project.inputs) {
        if (input.kind == InputKind::Presence && !input.cellType.isEmpty())
            peaks[input.cellType].push_back(readRegions(input.path, genome, {}));
    }
    Random random(4);
    for (int mark = 0; features.size() < featuresInAll; ++mark) {
        const QString name = "Mark" + QString::number(mark + 1);
        features << name;
        for (const auto& [cellType, own] : peaks) {
            TextWriter file(
                project.inputs.emplace_back(Input{name, cellType, folder.filePath(cellType + name + ".bed")}).path);
            for (const Region& peak : own[mark % own.size()]) {
                if (random.chance(0.5))
                    file.row(genome.name(peak.chromosome).toStdString(), std::max(peak.start - 50 * random.below(4), 0),
                             peak.end + 50 * random.below(4));
            }
            file.commit();
        }
    }
    project.tree.choice.features = features;
}

void timeBothFits(const Setting& setting, const QString& name, const QString& project)
{
    for (const char* command : {"tree", "canyon"}) {
        try {
            print(name + ": " + command, runOurs(setting.folder, {command, project}).text());
        } catch (const Error& refusal) {
            print(name + ": " + command, refusal.message().trimmed().section('\n', -1));
        }
    }
}

}

void benchWide(const Setting& setting)
{
    SimulationOptions size = setting.size();
    size.publishedLayout = false;
    Project project = loadProject(setting.simulate("features", size));
    addMarks(project, setting.folder, 40);
    saveProject(project);
    timeBothFits(setting, "40 features", project.path);

    size.cellTypes = 1000;
    timeBothFits(setting, "1,000 cell types", setting.simulate("cell-types", size));
}

}
