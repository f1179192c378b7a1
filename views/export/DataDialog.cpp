#include "views/export/DataDialog.h"

#include "model/export/DataExports.h"
#include "views/common/JobBar.h"
#include "views/common/Widgets.h"
#include "views/export/Report.h"

#include <QComboBox>
#include <QFormLayout>

namespace fitcanyon {
namespace {

/// The report comes after the engine's exports, since it draws figures.
const DataExport& exportAt(int index)
{
    static const DataExport report{"report", "A report (PDF or HTML)", {"PDF (*.pdf)", "HTML (*.html)"}, {}, nullptr};
    return index < int(dataExports().size()) ? dataExports()[index] : report;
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
    for (int index = 0; index <= int(dataExports().size()); ++index)
        m_what->addItem(exportAt(index).title);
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
    const QStringList& options = exportAt(m_what->currentIndex()).options;
    m_model->setEnabled(options.contains("model"));
    m_cellType->setEnabled(options.contains("cell-type"));
    m_extent->setEnabled(options.contains("locus"));
}

void DataDialog::run()
{
    const DataExport& kind = exportAt(m_what->currentIndex());
    ExportRequest request;
    if (kind.options.contains("vcf")) {
        request.variants = chooseFile(this, "The VCF to annotate");
        if (request.variants.isEmpty())
            return;
    }
    request.path = chooseOutput(this, kind.title, kind.name, kind.filters);
    request.workspace = m_locus.document().workspace();
    if (request.path.isEmpty() || !request.workspace.data)
        return;
    m_status->setText("You can keep working while this runs.");
    if (!kind.write)
        return writeReport(request.path);
    request.model = ScoreModel(m_model->currentIndex());
    request.cellType = m_cellType->currentData().toString();
    if (m_extent->currentIndex() == 1)
        request.locus = m_locus.view().region();
    m_job.start(
        [request, &kind](const JobContext& job) {
            return (QStringList{"Wrote " + request.path} + kind.run(request, job.progress.part(0, 1, "Exporting")))
                .join('\n');
        },
        [this](const QString& message) { m_status->setText(message); });
}

void DataDialog::writeReport(const QString& path)
{
    // Not from the locus view, which keeps an earlier fit's scores while it is hidden.
    const Document& document = m_locus.document();
    m_job.start(
        [workspace = document.workspace(), overlays = document.overlays(),
         state = m_locus.state()](const JobContext& job) {
            LocusSources sources{workspace, overlays};
            if (workspace.has(ScoreModel::FitCons))
                sources.integrated = workspace.scores(ScoreModel::FitCons, {}, job.progress.silent());
            return std::make_shared<Report>(sources, state, job.progress);
        },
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
