#include "model/export/DataExports.h"

#include "model/alignments/PublishedFormat.h"
#include "model/core/OutputFile.h"
#include "model/export/Annotate.h"
#include "model/export/ModelFile.h"
#include "model/export/ScoreExport.h"
#include "model/export/TrackExport.h"
#include "model/export/TreeExport.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"

#include <QTemporaryFile>

namespace fitcanyon {
namespace {

Regions regionsToExport(const ExportRequest& request)
{
    return request.locus ? Regions{*request.locus} : request.workspace.regionsWithData();
}

QStringList unassayedFeatures(const Workspace& workspace, const QString& cellType)
{
    const auto scorer = workspace.fitConsScorer();
    QStringList lacking;
    for (const TreeNode& node : scorer->tree().nodes) {
        if (node.isLeaf())
            continue;
        const Feature* feature = scorer->features()[node.feature];
        if (!feature || (!cellType.isEmpty() && !feature->isAssayedIn(workspace.data->cellTypeIndex(cellType))))
            lacking << scorer->tree().features[node.feature].name;
    }
    lacking.removeDuplicates();
    return lacking;
}

QStringList scoresExport(const ExportRequest& request, const Progress& progress)
{
    const Workspace& workspace = request.workspace;
    const ScoreFunction scores = workspace.scores(request.model, request.cellType, progress.part(0, 0.1));
    QStringList remarks;
    if (request.model == ScoreModel::FitCons) {
        if (const QStringList lacking = unassayedFeatures(workspace, request.cellType); !lacking.isEmpty())
            remarks << "Not assayed here: " + lacking.join(", ")
                    + ". A base whose path meets such a feature gets the rho of that node, not of a class.";
    } else if (request.locus) {
        workspace.data->fetchLocus(*request.locus, progress);
    }
    if (writeScores(request.path, *workspace.data, scores, regionsToExport(request), progress.part(0.1, 1, "Scoring"))
        == 0)
        remarks << "There are no scores here: none of the model's features has data in this region.";
    return remarks;
}

QStringList classesExport(const ExportRequest& request, const Progress& progress)
{
    writeClasses(request.path, request.workspace, request.cellType, regionsToExport(request), progress);
    return {};
}

QStringList hubExport(const ExportRequest& request, const Progress& progress)
{
    writeTrackHub(request.path, request.workspace, progress.part(0, 1, "Writing bigWigs"));
    if (!request.workspace.data->genome.assembly().isEmpty())
        return {};
    return {"The genome is not one that FitCanyon knows by name. In hub.txt, put UCSC's name for it in place of "
            "\"unknown\"; in IGV, load it before the session."};
}

QStringList annotatedExport(const ExportRequest& request, const Progress& progress)
{
    const ImportReport report =
        annotateVariants(request.workspace, request.variants, request.path, request.cellType, progress);
    QStringList remarks;
    for (const ImportReport::Note& note : report.notes)
        remarks << "Kept, without a score (" + note.what.section(", ", -1)
                + "): " + countOf(double(note.count), "record");
    return remarks;
}

QStringList treeExport(const ExportRequest& request, const Progress&)
{
    writeTree(request.path, request.workspace);
    return {};
}

QStringList modelExport(const ExportRequest& request, const Progress&)
{
    saveModels(request.workspace.project, request.path);
    return {};
}

QStringList summariesExport(const ExportRequest& request, const Progress& progress)
{
    const Dataset& data = *request.workspace.data;
    exportPublishedFormat(request.path, data.genome, data.requireAlignments(),
                          progress.part(0, 1, "Writing summaries"));
    return {};
}

/// A sheet in use may be replaced only by one that keeps each of its lines, as when a script exports it again.
QStringList sheetExport(const ExportRequest& request, const Progress&)
{
    const Project& project = request.workspace.project;
    QTemporaryFile draft(request.path + ".XXXXXX"); // Beside it, since a sheet's paths are relative.
    if (QFileInfo(request.path).isFile() && draft.open()) {
        exportSheet(project, draft.fileName());
        const QByteArray text = readFile(draft.fileName());
        const QByteArrayList lines = text.split('\n');
        if (QFileInfo(request.path).size() <= text.size()
            && std::ranges::all_of(readFile(request.path).split('\n'),
                                   [&](const QByteArray& line) { return lines.contains(line); })) {
            writeFile(request.path, text);
            return {};
        }
    }
    exportSheet(project, request.path);
    return {};
}

}

QStringList DataExport::run(const ExportRequest& request, const Progress& progress) const
{
    if (write != sheetExport)
        refuseToOverwriteInput(request.workspace.project, request.path, {request.variants});
    return write(request, progress);
}

const std::vector<DataExport>& dataExports()
{
    static const std::vector<DataExport> all{
        {"scores",
         "Scores (bigWig or bedGraph)",
         {"bigWig (*.bw)", "bedGraph (*.bedGraph)"},
         {"model", "cell-type", "locus"},
         scoresExport},
        {"classes", "Classes (coloured BED)", {"BED (*.bed)"}, {"cell-type", "locus"}, classesExport},
        {"hub",
         "All cell types (a folder with a UCSC track hub and an IGV session)",
         {"New folder (*)"},
         {},
         hubExport},
        {"annotated",
         "A VCF, annotated with scores",
         {"VCF (*.vcf)", "Compressed VCF (*.vcf.gz)", "Table (*.tsv)"},
         {"cell-type", "vcf"},
         annotatedExport},
        {"tree", "The tree (.json, or .dot for Graphviz)", {"JSON (*.json)", "Graphviz (*.dot)"}, {}, treeExport},
        {"model",
         "The fitted models, for another project",
         {"FitCanyon model (*" + modelSuffix + ")"},
         {},
         modelExport},
        {"summaries",
         "Alignment summaries (a folder in the published format)",
         {"New folder (*)"},
         {},
         summariesExport},
        {"sheet", "The feature files, as a sheet", {"Tab-separated text (*.tsv)"}, {}, sheetExport}};
    return all;
}

const DataExport& dataExportNamed(const QString& name)
{
    QStringList names;
    for (const DataExport& kind : dataExports()) {
        if (kind.name == name.toLower())
            return kind;
        names << kind.name;
    }
    throw Error("Expected one of " + names.join(", ") + ", not " + inQuotes(name) + ".");
}

}
