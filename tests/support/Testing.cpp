#include "tests/support/Testing.h"

#include "model/formats/TextWriter.h"
#include "model/inputs/Reading.h"
#include "model/project/CanyonStudy.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"
#include "model/project/TreeStudy.h"
#include "model/simulate/Simulation.h"

#include <QProcess>

namespace fitcanyon::test {
namespace {

Workspace fittedAndSaved(const Project& project)
{
    Workspace workspace = opened(project);
    workspace.project.treeFit = std::make_shared<TreeFit>(TreeStudy(workspace.data, project, {}).fit({}));
    workspace.project.canyonFit =
        std::make_shared<CanyonModel>(CanyonStudy(workspace.data, project.canyon, {}).fit({}));
    saveProject(workspace.project);
    return workspace;
}

}

std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

QString failureOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.message();
    }
    return "(did not fail)";
}

QString sharedData(const QString& relative)
{
    return QDir::cleanPath(FITCANYON_SOURCE_DIR "/../shared/data/" + relative);
}

QString Scratch::write(const QString& name, const QByteArray& bytes) const
{
    makeFolder(QFileInfo(path(name)).path());
    TextWriter file(path(name));
    file.write(bytes.toStdString());
    file.commit();
    return path(name);
}

Ran runProgram(const QString& program, const QStringList& arguments)
{
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Ran runFitcanyon(const QStringList& arguments)
{
    return runProgram(QCoreApplication::applicationDirPath() + "/fitcanyon", arguments);
}

Project smallProject(const Scratch& scratch)
{
    return {scratch.path("small.fitcanyon"), false, {{"chr1", 100'000}, {"chr2", 50'000}, {"chrM", 16'000}}};
}

Workspace opened(const Project& project)
{
    return {project, Dataset::load(project, {})};
}

const Workspace& fittedSimulation()
{
    static const Scratch scratch;
    static const Workspace workspace = fittedAndSaved(
        simulateProject(scratch.path("simulation"), {.chromosomeLength = 4'000'000, .cellTypes = 8}, {}));
    return workspace;
}

const Workspace& fittedHuman()
{
    static const Scratch scratch;
    static const Workspace workspace = [] {
        Project project{scratch.path("human.fitcanyon")};
        setGenome(project, sharedData("hg19/core.chrom.sizes"), {});
        addSheet(project, sharedData("hg19/roadmap.tsv"));
        addSheet(project, sharedData("hg19/encode-peaks.tsv"));
        addOverlays(project, {sharedData("hg19/clinvar.vcf.gz"), sharedData("hg19/cytoBand.txt.gz")});
        project.genes = {sharedData("hg19/refseq.bed.gz")};
        project.alignments.summaries = sharedData("chr22/summaries");
        project.tree.minBits = 20;
        project.canyon.training = sharedData("hg19/gwas-windows.bed.gz");
        // The expected fit has the ENCODE sheet's marks alone.
        project.canyon.features =
            QJsonDocument::fromJson(readFile(sharedData("hg19/expected-canyon.json")))["annotations"].toObject().keys();
        return fittedAndSaved(project);
    }();
    return workspace;
}

QString describeRuns(const Region& region, const ValueRuns& runs)
{
    QStringList parts;
    Position start = region.start;
    for (const auto& [end, value] : runs)
        parts << QString("%1-%2:%3").arg(std::exchange(start, end)).arg(end).arg(value);
    return parts.join(' ');
}

QString readBack(const Scratch& scratch, const QStringList& paths, std::optional<InputKind> kind)
{
    Project project = smallProject(scratch);
    for (const QString& path : paths)
        project.inputs.push_back({"F", {}, path, kind ? *kind : proposeKind(paths.front(), "F")});
    const auto data = Dataset::load(project, {});
    const Feature& feature = data->features.front();
    QStringList parts;
    Position start = 0;
    for (const auto& [end, value] : feature.read(0, data->genome.whole(0))) {
        const QString name = std::isnan(value) ? QString()
            : feature.hasStates()              ? feature.states[int(value)]
                                               : QString::number(value);
        if (!name.isEmpty() && name != "absent")
            parts << QString("%1-%2").arg(start).arg(end) + (name == "present" ? QString() : ':' + name);
        start = end;
    }
    return parts.join(' ');
}

}
