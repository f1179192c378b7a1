#include "views/download/DownloadDialog.h"

#include "model/core/Text.h"
#include "views/common/JobBar.h"
#include "views/common/Widgets.h"
#include "views/document/Document.h"

#include <QScrollArea>

namespace fitcanyon {

DownloadDialog::DownloadDialog(Project project, bool whole, QWidget* parent)
    : QDialog(parent),
      m_project(std::move(project)),
      m_whole(whole),
      m_heading(headingLabel({})),
      m_details(plainLabel())
{
    setObjectName("download");
    setWindowTitle("Downloading");
    setAttribute(Qt::WA_DeleteOnClose);
    m_details->setObjectName("downloadDetails");
    m_details->setAlignment(Qt::AlignTop);

    const auto useCopies = [this] {
        const QStringList copies = chooseFiles(this, "Your copies of the missing files");
        if (!copies.isEmpty())
            start([copies](Project& edited, const std::vector<WantedFile>& failed, const Progress& progress) {
                useLocalCopies(edited, failed, copies, progress);
            });
    };
    const auto takeWhole = [this] {
        start([](Project&, std::vector<WantedFile> failed, const Progress& progress) {
            for (WantedFile& file : failed)
                file.staysRemote = false;
            if (const auto failures = fetchFiles(failed, progress); !failures.empty())
                throw Error(failures.front().problem);
        });
    };
    const auto doWithout = [this] {
        start(
            [](Project& edited, const std::vector<WantedFile>& failed, const Progress&) { leaveOut(edited, failed); });
    };
    m_takeWhole = actionButton("Download whole files", this, takeWhole);
    m_takeWhole->setToolTip("Each may take several GB.");
    m_choices = widgetOf(
        rowOf({actionButton("Try again", this, [this] { start(); }), m_takeWhole,
               actionButton("Use local copies…", this, useCopies), actionButton("Go on without", this, doWithout),
               Stretch(), actionButton("Close", this, [this] { close(); })}));
    setLayout(columnOf({m_heading, scrolling(m_details), rowOf({Stretch(), new JobBar(&m_job)}), m_choices}, 1));
    layout()->setContentsMargins(12, 12, 12, 12);
    resize(720, 240);

    connect(&m_job, &Job::cancelled, this, &QWidget::close);
    connect(&m_job, &Job::failed, this, &DownloadDialog::showFailures);
    start();
}

void DownloadDialog::start(const Remedy& remedy)
{
    std::vector<WantedFile> failed;
    for (const FailedDownload& failure : m_failures)
        failed.push_back(failure.file);
    const std::vector<WantedFile> missing = missingDownloads(m_project, m_whole);
    m_heading->setText(missing.empty() ? "Everything is here." : "Getting " + describeDownloads(missing) + ".");
    m_details->setText("You can go on working meanwhile. If you cancel, what has arrived is kept for next time.");
    m_choices->hide();
    m_job.start(
        [project = m_project, whole = m_whole, failed, remedy](const JobContext& job) {
            Project edited = project;
            if (remedy)
                remedy(edited, failed, job.progress);
            const std::vector<FailedDownload> failures = fetchFiles(missingDownloads(edited, whole), job.progress);
            if (failures.empty())
                lookIntoArchives(edited);
            return std::pair(edited, failures);
        },
        [this](const std::pair<Project, std::vector<FailedDownload>>& result) {
            std::tie(m_project, m_failures) = result;
            if (!m_failures.empty())
                return showFailures();
            hide();
            emit completed(m_project);
            deleteLater();
        });
}

void DownloadDialog::showFailures(const QString& otherProblem)
{
    QStringList lines{otherProblem};
    for (const FailedDownload& failure : m_failures)
        lines << failure.problem;
    lines.removeAll(QString());
    m_heading->setText(m_failures.empty() ? "The download cannot be used."
                                          : countOf(double(m_failures.size()), "file") + " could not be downloaded.");
    m_details->setText(lines.join("\n\n"));
    m_takeWhole->setVisible(std::ranges::any_of(m_failures, &FailedDownload::wouldComeWhole));
    m_choices->show();
}

void downloadFor(Document& document, bool whole, QWidget* parent)
{
    auto* dialog = new DownloadDialog(document.project(), whole, parent);
    QObject::connect(&document, &QObject::destroyed, dialog, &QWidget::close);
    QObject::connect(dialog, &DownloadDialog::completed, &document,
                     [&document, before = document.project()](const Project& after) {
                         if (after.paths() != before.paths())
                             document.applyChanges("Replace downloads", before, after);
                         document.readAgain();
                     });
    dialog->show();
}

}
