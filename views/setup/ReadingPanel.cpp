#include "views/setup/ReadingPanel.h"

#include "model/inputs/ProjectFiles.h"
#include "views/common/Widgets.h"

#include <QComboBox>
#include <QFileInfo>
#include <QLineEdit>

namespace fitcanyon {

ImportReport reportOfFile(const Document& document, const QString& path)
{
    for (const auto& overlay : document.overlays()) {
        if (overlay->path == path)
            return overlay->items.report;
    }
    if (!document.data())
        return {};
    const auto report = std::ranges::find(document.data()->reports, path, &ImportReport::path);
    return report == document.data()->reports.end() ? ImportReport() : *report;
}

ReadingPanel::ReadingPanel(Document* document)
    : DocumentView(document),
      m_role(new QComboBox),
      m_valueColumn(new QLineEdit),
      m_base(new QComboBox),
      m_firstRows(plainLabel())
{
    m_role->setObjectName("role");
    m_role->setAccessibleName("Use as");
    for (const InputRole role : {InputRole::Feature, InputRole::Track, InputRole::Genes, InputRole::Sequence,
                                 InputRole::Population, InputRole::Alignment, InputRole::Summaries, InputRole::Covdef})
        m_role->addItem(toJson(role).toString());
    m_role->setToolTip("A feature is fitted. A track is only shown at each locus.");
    connect(m_role, &QComboBox::textActivated, this,
            [=, this](const QString& role) { document->addFiles(m_paths, {fromJson<InputRole>(role)}); });

    m_valueColumn->setObjectName("valueColumn");
    m_valueColumn->setAccessibleName("Value column");
    m_valueColumn->setToolTip("A number from 1, or a heading. Leave it empty for the format's own.");
    connect(m_valueColumn, &QLineEdit::editingFinished, this, [this] {
        const QString value = m_valueColumn->text().trimmed();
        if (!m_valueColumn->isModified())
            return;
        m_valueColumn->setModified(false);
        editColumns([&](ColumnChoice& columns) { columns.value = value; });
    });

    m_base->setObjectName("base");
    m_base->setAccessibleName("Starts count from");
    m_base->addItems({"as recognised", "0, as in BED", "1, as in GFF"});
    connect(m_base, &QComboBox::activated, this, [this](int index) {
        editColumns(
            [&](ColumnChoice& columns) { columns.base = index == 0 ? std::nullopt : std::optional(index - 1); });
    });

    m_firstRows->setObjectName("firstRows");
    m_firstRows->setMinimumHeight(2 * fontMetrics().lineSpacing());
    setLayout(columnOf({rowOf({captionLabel("Use as"), m_role, captionLabel("Value column"), m_valueColumn,
                               captionLabel("Starts count from"), m_base, Stretch()}),
                        m_firstRows}));
    refreshOn(&Document::changed, &Document::dataChanged, &Document::overlaysChanged);
}

void ReadingPanel::showFiles(const QStringList& paths)
{
    m_paths = paths;
    refresh();
}

void ReadingPanel::refresh()
{
    const QString path = m_paths.value(0);
    const std::vector<ProjectFileUse> files = filesOfProject(project());
    const auto file = std::ranges::find(files, path, &ProjectFileUse::path);
    const bool isShown = file != files.end();
    const ImportReport report = reportOfFile(document(), path);
    const bool hasColumns = isShown && file->input && file->input->kind != InputKind::Expression;
    const ColumnChoice columns = hasColumns ? file->input->columns : ColumnChoice();
    m_role->setEnabled(isShown);
    m_role->setCurrentIndex(isShown ? m_role->findText(toJson(file->role).toString()) : -1);
    m_valueColumn->setEnabled(hasColumns);
    if (!m_valueColumn->isModified())
        m_valueColumn->setText(columns.value);
    m_valueColumn->setPlaceholderText(report.valueColumn);
    m_base->setEnabled(hasColumns);
    m_base->setCurrentIndex(columns.base.value_or(-1) + 1);

    QString text = "Select a file to see how it is read.";
    if (isShown)
        text = QFileInfo(path).fileName() + (report.format.isEmpty() ? QString() : ": " + report.describeReading());
    if (isShown && !report.firstRows.isEmpty())
        text += "\nFirst rows: " + report.firstRows.join(";  ");
    m_firstRows->setText(text);
}

void ReadingPanel::editColumns(const std::function<void(ColumnChoice&)>& change)
{
    document().edit("Change how files are read", [&](Project& project) {
        for (Input& input : project.inputs) {
            if (m_paths.contains(input.path))
                change(input.columns);
        }
    });
}

}
