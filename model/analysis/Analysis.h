#pragma once

#include "model/analysis/Plot.h"
#include "model/formats/Table.h"
#include "model/scores/Workspace.h"

namespace fitcanyon {

/// Each analysis reads those of these that its `parameters` name.
struct AnalysisOptions {
    std::optional<ScoreModel> model; ///< By default FitCons2, if it is fitted.
    QString cellType; ///< Empty: integrated or pooled.
    QStringList cellTypes;
    std::optional<QStringList> features;
    QStringList files;
    QStringList loci;
    QStringList signalFiles;
    std::optional<double> cutOff;
    int window = 1000;
    int repeats = 10;
    bool activeOnly = false;
    bool outsideExons = false;
};

struct AnalysisResult {
    QString summary; ///< The finding, in a sentence or two.
    std::vector<Plot> plots;
    Table table;
    /// For each row of the table, where there are any.
    Regions places = {};
    std::vector<Link> links = {};
    QJsonObject figures = {}; ///< Single numbers, by name.
    /// Words to show at nodes of the tree, by path.
    std::map<QString, QString> nodeNotes = {};
};

/// The window, `fitcanyon analyse`, `fitcanyon figure` and the report all work from this description.
struct Analysis {
    enum Parameter {
        Model = 1,
        CellType = 2,
        CellTypes = 4,
        Features = 8,
        Files = 16,
        Loci = 32,
        Signals = 64,
        CutOff = 128,
        Window = 256,
        Repeats = 512,
        ActiveOnly = 1024,
        OutsideExons = 2048
    };
    enum Need { TreeFit, CanyonFit, EitherFit, Alignments };

    QString name;
    QString title;
    QString explanation;
    Need need;
    int parameters;
    std::function<AnalysisResult(const Workspace&, const AnalysisOptions&, const Progress&)> run;
    /// What `files` are, where it takes them.
    QString filesAre = {};
    bool requiresInput = false;

    /// What the project still lacks for it, or nothing.
    QString lacks(const Workspace& workspace) const;
};

const std::vector<Analysis>& allAnalyses();
/// Throws if there is none of that name.
const Analysis& analysisNamed(const QString& name);
/// Checks what it needs, then runs it.
AnalysisResult runAnalysis(const Analysis& analysis, const Workspace& workspace, const AnalysisOptions& options,
                           const Progress& progress);
QJsonObject analysisAsJson(const AnalysisResult& result);

ScoreModel chosenModel(const Workspace& workspace, const AnalysisOptions& options);
Category featureCategory(const Workspace& workspace, const QString& feature);
Category cellTypeCategory(const Dataset& data, int cellType);

}
