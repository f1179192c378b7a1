#include "app/Recovery.h"

#include "views/common/Widgets.h"

#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>

namespace fitcanyon {
namespace {

void forgetWork(RecoveryFile& file, const UnsavedWork& work)
{
    file.remove();
    if (const QString folder = QFileInfo(QDir::cleanPath(work.edited.path)).path();
        folder.startsWith(untitledFolderPrefix()))
        QDir(folder).removeRecursively();
}

QMessageBox* recoveryQuestion(QWidget* window, const QString& path)
{
    const QString name = path.startsWith(untitledFolderPrefix()) ? "a new project" : QDir::toNativeSeparators(path);
    auto* box = new QMessageBox(QMessageBox::Question, "FitCanyon",
                                "FitCanyon ended before the changes to " + name + " were saved. Recover them?",
                                QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->button(QMessageBox::Yes)->setText("Recover");
    box->button(QMessageBox::Discard)->setText("Discard");
    box->button(QMessageBox::Cancel)->setText("Ask again later");
    box->setDefaultButton(QMessageBox::Yes);
    return box;
}

void offerEach(QWidget* window, std::vector<std::pair<std::shared_ptr<RecoveryFile>, UnsavedWork>> found,
               const std::function<bool(const UnsavedWork&)>& recover)
{
    if (found.empty())
        return;
    const auto first = found.front();
    found.erase(found.begin());
    QMessageBox* box = recoveryQuestion(window, first.second.edited.path);
    QObject::connect(box, &QDialog::finished, window, [=](int answer) {
        const auto& [file, work] = first;
        if (answer == QMessageBox::Discard || (answer == QMessageBox::Yes && recover(work)))
            forgetWork(*file, work);
        // A window holds one project, so the others wait for the next start.
        if (answer != QMessageBox::Yes)
            offerEach(window, found, recover);
    });
    box->open();
}

}

Recovery::Recovery(Document& document) : m_document(document)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(300);
    connect(&m_delay, &QTimer::timeout, this, &Recovery::update);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this] { m_delay.start(); });
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, [this](bool isClean) {
        if (isClean)
            discard();
    });
}

bool Recovery::update()
{
    if (m_document.undoStack().isClean())
        return true;
    try {
        m_file.write({m_document.storedProject(), m_document.project()});
        return true;
    } catch (const Error& error) {
        emit m_document.notice("Unsaved changes would not survive a crash. " + error.message());
        return false;
    }
}

void offerRecovery(QWidget* window, const QString& projectPath, const std::function<bool(const UnsavedWork&)>& recover)
{
    std::vector<std::pair<std::shared_ptr<RecoveryFile>, UnsavedWork>> found;
    for (const auto& file : RecoveryFile::abandoned()) {
        try {
            if (const UnsavedWork work = file->read(); projectPath.isEmpty() || work.edited.path == projectPath)
                found.emplace_back(file, work);
        } catch (const Error& error) {
            if (projectPath.isEmpty())
                showProblem(window, "Unsaved work could not be recovered. " + error.message());
        }
    }
    offerEach(window, found, recover);
}

QString untitledFolderPrefix()
{
    return QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/untitled-";
}

}
