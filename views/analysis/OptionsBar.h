#pragma once

#include "model/analysis/Analysis.h"
#include "views/document/Document.h"

#include <QWidget>

class QGridLayout;

namespace fitcanyon {

/// A control for each parameter that an analysis takes.
class OptionsBar : public QWidget {
    Q_OBJECT

public:
    OptionsBar(Document* document, const Analysis& analysis, QWidget* parent = nullptr);

    const AnalysisOptions& options() const { return m_options; }
    void addFiles(const QStringList& paths);
    /// Takes over the document's present models, cell types and features.
    void refresh();

signals:
    void changed();

private:
    void add(const QString& caption, QWidget* control, bool isWide = false);
    void addChoices();
    void addNumbers();
    void addTickMenu(const QString& caption, const std::function<QStringList()>& names,
                     const std::function<QStringList()>& ticked, const std::function<void(const QStringList&)>& apply);
    void addFileList(const QString& caption, QStringList& paths);

    Document& m_document;
    const Analysis& m_analysis;
    AnalysisOptions m_options;
    QGridLayout* m_grid;
    int m_cell = 0;
    std::vector<std::function<void()>> m_refreshers;
};

}
