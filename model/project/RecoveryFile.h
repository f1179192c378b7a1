#pragma once

#include "model/project/Project.h"

#include <QLockFile>

namespace fitcanyon {

/// Both versions are kept, so that the edits can be merged with whatever the project's file holds by then.
struct UnsavedWork {
    Project stored;
    Project edited;
};

/// A window's unsaved work, in the user's own folder. It is locked for as long as this object lives, so one that is
/// not locked was left by a crash.
class RecoveryFile {
public:
    RecoveryFile();
    explicit RecoveryFile(const QString& path);

    /// The newest first.
    static std::vector<std::shared_ptr<RecoveryFile>> abandoned();

    void write(const UnsavedWork& work);
    UnsavedWork read() const;
    void remove();

private:
    QString m_path;
    QLockFile m_lock;
};

}
