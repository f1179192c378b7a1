#pragma once

#include "model/scores/Workspace.h"

namespace fitcanyon {

struct ExportRequest {
    Workspace workspace;
    QString path;
    ScoreModel model = ScoreModel::FitCons;
    QString cellType; ///< Empty: integrated or pooled.
    std::optional<Region> locus; ///< Without it, the whole genome.
    QString variants;
};

/// One kind of file for other tools. The window's dialog and the commands all work from this description.
struct DataExport {
    /// Returns remarks for the user.
    using Writer = QStringList (*)(const ExportRequest&, const Progress&);

    QString name;
    QString title;
    QStringList filters;
    /// Of "model", "cell-type", "locus" and "vcf", those that it reads.
    QStringList options;
    Writer write;

    /// Refuses a path that must not be replaced, then writes.
    QStringList run(const ExportRequest& request, const Progress& progress) const;
};

const std::vector<DataExport>& dataExports();
/// Throws if there is none of that name.
const DataExport& dataExportNamed(const QString& name);

}
