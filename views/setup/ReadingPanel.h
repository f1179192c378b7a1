#pragma once

#include "views/document/DocumentView.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace fitcanyon {

/// How the selected files are read, with the first rows as they were understood. A change applies to all of them.
class ReadingPanel : public DocumentView {
public:
    explicit ReadingPanel(Document* document);

    void showFiles(const QStringList& paths);

private:
    void refresh() override;
    void editColumns(const std::function<void(ColumnChoice&)>& change);

    QStringList m_paths;
    QComboBox* m_role;
    QLineEdit* m_valueColumn;
    QComboBox* m_base;
    QLabel* m_firstRows;
};

/// Empty until the file has been read.
ImportReport reportOfFile(const Document& document, const QString& path);

}
