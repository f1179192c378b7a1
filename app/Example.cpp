#include "app/Example.h"

#include "model/project/ProjectFile.h"
#include "model/simulate/Simulation.h"

#include <QDir>
#include <QStandardPaths>

namespace fitcanyon {

Project exampleProject(const Progress& progress)
{
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/example";
    if (QFileInfo::exists(simulatedProjectPath(folder)))
        return loadProject(simulatedProjectPath(folder));
    return simulateProject(folder, {}, progress);
}

}
