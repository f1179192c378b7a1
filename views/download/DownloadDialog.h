#pragma once

#include "model/project/Fetching.h"
#include "views/common/Job.h"

#include <QDialog>

class QLabel;

namespace fitcanyon {

/// Brings the files that a project names by address, while the user goes on working. For those that fail it offers
/// another try, the user's own copies, or doing without. It deletes itself when closed.
class DownloadDialog : public QDialog {
    Q_OBJECT

public:
    /// With `whole`, conservation scores are downloaded too, in place of being read remotely.
    DownloadDialog(Project project, bool whole, QWidget* parent);

signals:
    /// With local copies put in, and without what was left out.
    void completed(const Project& project);

private:
    using Remedy = std::function<void(Project&, const std::vector<WantedFile>& failed, const Progress&)>;

    void start(const Remedy& remedy = {});
    void showFailures(const QString& otherProblem = {});

    Project m_project;
    bool m_whole;
    std::vector<FailedDownload> m_failures;
    Job m_job;
    QLabel* m_heading;
    QLabel* m_details;
    QWidget* m_takeWhole;
    QWidget* m_choices;
};

class Document;

/// The same for an open project, which is read again afterwards.
void downloadFor(Document& document, bool whole, QWidget* parent);

}
