#include "views/export/DataDialog.h"

#include "model/alignments/PublishedFormat.h"
#include "model/core/OutputFile.h"
#include "model/export/Annotate.h"
#include "model/export/ModelFile.h"
#include "model/export/ScoreExport.h"
#include "model/export/TrackExport.h"
#include "model/export/TreeExport.h"
#include "model/project/ProjectFile.h"
#include "views/common/JobBar.h"
#include "views/common/Widgets.h"
#include "views/export/Report.h"

#include <QComboBox>
#include <QFormLayout>

namespace fitcanyon {
namespace {

struct ExportRequest {
    Workspace workspace;
    QString path;
    QString input;
    ScoreModel model;
    QString cellType;
    Regions regions;
};

struct DataExport {
    enum Option { Model = 1, CellType = 2, Extent = 4, Variants = 8 };

    QString name;
    QString suggestion;
    QStringList filters;
    int options;
    /// Empty for the report, which needs the GUI thread for a moment.
    std::function<void(const ExportRequest&, const Progress&)> write;
};

const std::vector<DataExport>& dataExports()
{
    using R = const ExportRequest&;
    using P = const Progress&;
    static const std::vector<DataExport> all{
        {"Scores (bigWig or bedGraph)",
         "scores",
         {"bigWig (*.bw)", "bedGraph (*.bedGraph)"},
         DataExport::Model | DataExport::CellType | DataExport::Extent,
         [](R r, P p) {
             writeScores(r.path, *r.workspace.data, r.workspace.scores(r.model, r.cellType, p.part(0, 0.1)), r.regions,
                         p.part(0.1, 1));
         }},
        {"Classes (coloured BED)",
         "classes",
         {"BED (*.bed)"},
         DataExport::CellType | DataExport::Extent,
         [](R r, P p) { writeClasses(r.path, r.workspace, r.cellType, r.regions, p); }},
        {"All cell types (UCSC track hub and IGV session)",
         "hub",
         {"New folder (*)"},
         0,
         [](R r, P p) { writeTrackHub(r.path, r.workspace, p); }},
        {"A VCF, annotated with scores",
         "annotated",
         {"VCF (*.vcf)", "Compressed VCF (*.vcf.gz)", "Table (*.tsv)"},
         DataExport::CellType | DataExport::Variants,
         [](R r, P p) { annotateVariants(r.workspace, r.input, r.path, r.cellType, p); }},
        {"The tree (JSON or Graphviz)",
         "tree",
         {"JSON (*.json)", "Graphviz (*.dot)"},
         0,
         [](R r, P) { writeTree(r.path, r.workspace); }},
        {"The fitted models, for another project",
         "model",
         {"FitCanyon model (*" + modelSuffix + ")"},
         0,
         [](R r, P) { saveModels(r.workspace.project, r.path); }},
        {"Alignment summaries (published format)",
         "summaries",
         {"New folder (*)"},
         0,
         [](R r, P p) {
             exportPublishedFormat(r.path, r.workspace.data->genome, r.workspace.data->requireAlignments(), p);
         }},
        {"A report (PDF or HTML)", "report", {"PDF (*.pdf)", "HTML (*.html)"}, 0, {}}};
    return all;
}

}

DataDialog::DataDialog(LocusSession& locus, QWidget* parent)
    : QDialog(parent),
      m_locus(locus),
      m_what(new QComboBox),
      m_model(new QComboBox),
      m_cellType(new QComboBox),
      m_extent(new QComboBox),
      m_status(plainLabel())
{
    setWindowTitle("Export data");
    m_what->setObjectName("what");
    m_status->setObjectName("status");
    for (const DataExport& kind : dataExports())
        m_what->addItem(kind.name);
    m_model->addItems({modelName(ScoreModel::FitCons), modelName(ScoreModel::Canyon)});
    m_model->setCurrentIndex(locus.workspace().has(ScoreModel::FitCons) ? 0 : 1);
    m_cellType->addItem("Integrated or pooled", QString());
    for (const CellType& cellType : locus.workspace().data->cellTypes)
        m_cellType->addItem(cellType.title(), cellType.name);
    m_extent->addItems({"The whole genome", "The locus in view"});

    auto* form = new QFormLayout;
    form->addRow("Export", m_what);
    form->addRow("Model", m_model);
    form->addRow("Cell type", m_cellType);
    form->addRow("Where", m_extent);
    QPushButton* start = actionButton("Export…", this, [this] { run(); });
    start->setObjectName("save");
    setLayout(
        columnOf({form, m_status, Stretch(),
                  rowOf({new JobBar(&m_job), Stretch(), start, actionButton("Close", this, [this] { reject(); })})}));
    layout()->setContentsMargins(12, 12, 12, 12);
    start->setDefault(true);
    resize(620, 240);

    connect(m_what, &QComboBox::currentIndexChanged, this, &DataDialog::showOptions);
    connect(&m_job, &Job::runningChanged, this, [=, this] { start->setEnabled(!m_job.isRunning()); });
    connect(&m_job, &Job::failed, m_status, &QLabel::setText);
    connect(&m_job, &Job::cancelled, this, [this] { m_status->setText("Cancelled. Nothing was written."); });
    showOptions();
}

void DataDialog::showOptions()
{
    const int options = dataExports()[m_what->currentIndex()].options;
    m_model->setEnabled(options & DataExport::Model);
    m_cellType->setEnabled(options & DataExport::CellType);
    m_extent->setEnabled(options & DataExport::Extent);
}

void DataDialog::run()
{
    const DataExport& kind = dataExports()[m_what->currentIndex()];
    const QString input = kind.options & DataExport::Variants ? chooseFile(this, "The VCF to annotate") : QString();
    const QString path = kind.options & DataExport::Variants && input.isEmpty()
        ? QString()
        : chooseOutput(this, kind.name, kind.suggestion, kind.filters);
    const Workspace& workspace = m_locus.document().workspace();
    if (path.isEmpty() || !workspace.data)
        return;
    m_status->setText("You can keep working while this runs.");
    if (!kind.write)
        return writeReport(path);
    const ExportRequest request{workspace,
                                path,
                                input,
                                ScoreModel(m_model->currentIndex()),
                                m_cellType->currentData().toString(),
                                m_extent->currentIndex() == 0 ? workspace.regionsWithData()
                                                              : Regions{m_locus.view().region()}};
    m_job.start(
        [request, write = kind.write](const JobContext& job) {
            refuseToOverwriteInput(request.workspace.project, request.path);
            write(request, job.progress.part(0, 1, "Exporting"));
            return "Wrote " + request.path;
        },
        [this](const QString& message) { m_status->setText(message); });
}

void DataDialog::writeReport(const QString& path)
{
    LocusSources sources = m_locus.scene().sources;
    sources.workspace = m_locus.document().workspace();
    m_job.start([sources, state = m_locus.state()](
                    const JobContext& job) { return std::make_shared<Report>(sources, state, job.progress); },
                [this, path](const std::shared_ptr<Report>& report) {
                    report->recordFigures();
                    m_job.start(
                        [report, path](const JobContext& job) {
                            report->save(path, job.progress.part(0, 1, "Writing the report"));
                            return "Wrote " + path;
                        },
                        [this](const QString& message) { m_status->setText(message); });
                });
}

}
