#pragma once

#include "model/project/RecoveryFile.h"
#include "views/document/Document.h"

namespace fitcanyon {

/// Keeps a document's unsaved edits in a recovery file, which outlives a crash.
class Recovery : public QObject {
public:
    explicit Recovery(Document& document);

    /// Returns whether the file is up to date.
    bool update();
    /// When the user closes the project, saved or not.
    void discard() { m_file.remove(); }

private:
    Document& m_document;
    RecoveryFile m_file;
    QTimer m_delay;
};

/// Asks about each crashed window's work, or only about that on one project. `recover` returns whether the work is
/// safe in its new place.
void offerRecovery(QWidget* window, const QString& projectPath, const std::function<bool(const UnsavedWork&)>& recover);

/// How the folder of a project that has no file yet begins.
QString untitledFolderPrefix();

}
