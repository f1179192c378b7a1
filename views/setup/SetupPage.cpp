#include "views/setup/SetupPage.h"

#include "model/export/DataExports.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"
#include "views/common/Widgets.h"
#include "views/document/ModelStatus.h"
#include "views/download/DownloadDialog.h"
#include "views/setup/QuestionDialog.h"

#include <QComboBox>
#include <QDir>
#include <QTabWidget>

namespace fitcanyon {

SetupPage::SetupPage(Document* document)
    : DocumentView(document),
      m_genome(new QComboBox),
      m_problem(headingLabel({})),
      m_relink(actionButton("Find the file…", this, [this] { relinkNamedFile(); })),
      m_download(actionButton("Download", this, [=, this] { downloadFor(*document, false, window()); })),
      m_panels(new QTabWidget)
{
    m_genome->setObjectName("genome");
    m_genome->setAccessibleName("Genome");
    m_genome->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(m_genome, &QComboBox::activated, this, &SetupPage::chooseGenome);
    m_problem->setObjectName("problem");
    m_relink->setObjectName("relink");
    m_download->setObjectName("downloadMissing");
    m_problemBar = widgetOf(rowOf(
        {m_problem, m_download, m_relink, actionButton("Read again", this, [document] { document->readAgain(); })}, 0));

    const auto add = [document](const QStringList& paths) {
        paths.value(0).isEmpty() ? void() : document->addFiles(paths);
    };
    const auto exportAsSheet = [this, document] {
        try {
            if (const QString path = chooseOutput(this, "Export sheet", "sheet", {"Tab-separated text (*.tsv)"});
                !path.isEmpty())
                dataExportNamed("sheet").run({document->workspace(), path}, {});
        } catch (const Error& error) {
            showProblem(this, error.message());
        }
    };
    m_panels->setObjectName("setupPanels");
    m_panels->addTab(makeFilesPanel(document), "Files");
    m_panels->addTab(makeCellTypesPanel(document), "Cell types");
    m_panels->addTab(makeFeaturesPanel(document), "Levels");
    m_panels->addTab(makeAlignmentPanel(document), "Alignment summaries");
    m_panels->addTab(makeChoicePanel(document, ScoreModel::FitCons), "FitCons2 settings");
    m_panels->addTab(makeChoicePanel(document, ScoreModel::Canyon), "GenoCanyon settings");
    m_panels->addTab(makeImportReportPanel(document), "What was read");
    setLayout(columnOf(
        {rowOf({actionButton("Add files…", this, [=, this] { add(chooseFiles(this, "Add files")); }),
                actionButton("Add a folder…", this, [=, this] { add({chooseFolder(this, "Add a folder")}); }),
                actionButton("Import a sheet…", this,
                             [=, this] {
                                 add(chooseFiles(this, "Import a sheet", "Sheets (*.tsv *.csv *.txt);;All files (*)"));
                             }),
                actionButton("Export a sheet…", this, exportAsSheet), Stretch(), captionLabel("Genome"), m_genome}),
         m_problemBar, m_panels, new ModelStatus(document, ScoreModel::FitCons),
         new ModelStatus(document, ScoreModel::Canyon)},
        2));
    layout()->setContentsMargins(6, 6, 6, 6);
    connect(document, &Document::asked, this,
            [=, this](const std::vector<Question>& questions) { askAboutFiles(*document, questions, window()); });
    refreshOn(&Document::changed, &Document::dataChanged);
}

void SetupPage::refresh()
{
    const Genome genome = document().data() ? document().data()->genome : Genome();
    const QString count = countOf(double(project().chromosomes.size()), "chromosome");
    m_genome->clear();
    m_genome->addItem(project().chromosomes.empty() ? "found from the files"
                          : !project().exactLengths
                          ? "not known: " + count + ", as far as the files reach"
                          : (genome.assembly().isEmpty() ? QString() : genome.assembly() + ", ") + count);
    m_genome->addItems(Genome::builtInNames() << "From a sizes file, FASTA index or bigWig…");

    const std::vector<WantedFile> missing = missingDownloads(project());
    m_problem->setText(missing.empty() ? document().readingProblem()
                                       : "This project needs " + describeDownloads(missing) + ".");
    m_download->setVisible(!missing.empty());
    m_problem->setStyleSheet("color: " + Theme::current().warning.name());
    m_problemBar->setVisible(!m_problem->text().isEmpty());
    m_relink->setVisible(!namedMissingFile().isEmpty());
}

void SetupPage::chooseGenome(int index)
{
    const QString source = index == 0   ? QString()
        : index + 1 < m_genome->count() ? m_genome->itemText(index)
                                        : chooseFile(this, "Chromosome lengths");
    m_genome->setCurrentIndex(0);
    if (source.isEmpty())
        return;
    document().editInputs("Choose the genome", [source](Project& project, const Progress& progress) {
        setGenome(project, source, progress);
        return QStringList();
    });
}

QString SetupPage::namedMissingFile() const
{
    if (m_problem->text().isEmpty())
        return {};
    for (const QString& path : missingFiles(project())) {
        if (m_problem->text().startsWith(path + ": ") || m_problem->text().startsWith(path + '/'))
            return path;
    }
    return {};
}

void SetupPage::relinkNamedFile()
{
    const QString missing = namedMissingFile();
    const QString title = "Where is " + QDir::toNativeSeparators(missing) + "?";
    const bool isFolder = missing == project().alignments.summaries && !missing.contains(".ins");
    if (const QString found = isFolder ? chooseFolder(this, title) : chooseFile(this, title); !found.isEmpty())
        document().edit("Relink files", [&](Project& project) { relink(project, missing, found); });
}

Figures SetupPage::figures() const
{
    const auto* source = dynamic_cast<const FigureSource*>(m_panels->currentWidget());
    return source ? source->figures() : Figures();
}

}
