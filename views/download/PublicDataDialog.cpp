#include "views/download/PublicDataDialog.h"

#include "model/core/Text.h"
#include "model/project/ProjectFile.h"
#include "views/common/JobBar.h"
#include "views/common/Widgets.h"

#include <QDir>
#include <QLineEdit>
#include <QRadioButton>
#include <QStandardPaths>
#include <QTimer>
#include <QTreeWidget>

namespace fitcanyon {
namespace {

QString unusedProjectPath(const QString& title)
{
    const QString stem = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/FitCanyon/" + title;
    QString path = stem + projectSuffix;
    for (int copy = 2; QFileInfo::exists(path); ++copy)
        path = stem + ' ' + QString::number(copy) + projectSuffix;
    return path;
}

}

PublicDataDialog::PublicDataDialog(QWidget* parent)
    : QDialog(parent),
      m_filter(new QLineEdit),
      m_cellTypes(new QTreeWidget),
      m_size(plainLabel()),
      m_place(plainLabel()),
      m_go(actionButton("Download and open", this, [this] { accept(); }))
{
    setObjectName("publicData");
    setWindowTitle("Human (hg19) from public data");
    m_size->setObjectName("downloadSize");
    m_go->setObjectName("go");
    const auto choosePlace = [this] {
        const QString path =
            chooseOutput(this, "Save the project", m_recipe->title, {"FitCanyon projects (*" + projectSuffix + ")"});
        m_chosenPath = path.isEmpty() ? m_chosenPath : path;
        showSummary();
    };
    auto* panes = rowOf({makeRecipeButtons(), makeCellTypeChooser()});
    panes->setStretch(0, 1);
    panes->setStretch(1, 1);
    panes->setSpacing(16);
    setLayout(columnOf(
        {panes,
         rowOf({m_size, new JobBar(&m_asking), actionButton("Ask the servers", this, [this] { askServers(); })}, 0),
         rowOf({m_place, actionButton("Change…", this, choosePlace)}, 0),
         rowOf({Stretch(), actionButton("Cancel", this, [this] { reject(); }), m_go})},
        0));
    layout()->setContentsMargins(12, 12, 12, 12);
    resize(980, 600);
    connect(&m_asking, &Job::failed, m_size, &QLabel::setText);
    findChild<QRadioButton*>(publicRecipes().front().name)->setChecked(true);
}

QLayout* PublicDataDialog::makeRecipeButtons()
{
    QVBoxLayout* column = columnOf({headingLabel("What to look at")});
    for (const Recipe& recipe : publicRecipes()) {
        auto* button = new QRadioButton(recipe.title);
        button->setObjectName(recipe.name);
        connect(button, &QRadioButton::toggled, this,
                [this, &recipe](bool isOn) { isOn ? chooseRecipe(recipe) : void(); });
        QLabel* description = plainLabel(recipe.description);
        description->setContentsMargins(22, 0, 0, 8);
        column->addWidget(button);
        column->addWidget(description);
    }
    column->setSpacing(2);
    column->addStretch();
    return column;
}

QWidget* PublicDataDialog::makeCellTypeChooser()
{
    m_filter->setObjectName("cellTypeFilter");
    m_filter->setPlaceholderText("Find by name or tissue");
    m_filter->setClearButtonEnabled(true);
    m_cellTypes->setObjectName("publicCellTypes");
    m_cellTypes->setAccessibleName("Cell types");
    m_cellTypes->setHeaderHidden(true);
    connect(m_filter, &QLineEdit::textChanged, this, &PublicDataDialog::applyFilter);
    // Ticking a tissue changes many items at once.
    auto* soon = new QTimer(this);
    soon->setSingleShot(true);
    connect(soon, &QTimer::timeout, this, &PublicDataDialog::showSummary);
    connect(m_cellTypes, &QTreeWidget::itemChanged, soon, qOverload<>(&QTimer::start));
    return m_chooser = widgetOf(columnOf({headingLabel("Cell types"),
                                          rowOf({m_filter, actionButton("All", this, [this] { tickShown(true); }),
                                                 actionButton("None", this, [this] { tickShown(false); })},
                                                0),
                                          m_cellTypes},
                                         2));
}

void PublicDataDialog::chooseRecipe(const Recipe& recipe)
{
    m_recipe = &recipe;
    m_cellTypes->clear();
    std::vector<CellType> cellTypes = recipe.cellTypes();
    std::ranges::stable_sort(cellTypes, {}, [](const CellType& cellType) { return cellType.group.toLower(); });
    QTreeWidgetItem* tissue = nullptr;
    for (const CellType& cellType : cellTypes) {
        if (!tissue || tissue->text(0) != cellType.group) {
            tissue = new QTreeWidgetItem(m_cellTypes, {cellType.group});
            tissue->setFlags(tissue->flags() | Qt::ItemIsAutoTristate);
        }
        auto* item = new QTreeWidgetItem(tissue, {cellType.title()});
        item->setData(0, Qt::UserRole, cellType.name);
        item->setCheckState(0, recipe.suggested.contains(cellType.name) ? Qt::Checked : Qt::Unchecked);
    }
    m_chooser->setEnabled(!cellTypes.empty());
    applyFilter();
    showSummary();
}

std::vector<QTreeWidgetItem*> PublicDataDialog::cellTypeItems() const
{
    std::vector<QTreeWidgetItem*> items;
    for (QTreeWidgetItemIterator item(m_cellTypes, QTreeWidgetItemIterator::NoChildren); *item; ++item)
        items.push_back(*item);
    return items;
}

QStringList PublicDataDialog::chosenCellTypes() const
{
    QStringList names;
    for (const QTreeWidgetItem* item : cellTypeItems()) {
        if (item->checkState(0) == Qt::Checked)
            names << item->data(0, Qt::UserRole).toString();
    }
    return names;
}

Project PublicDataDialog::project() const
{
    return m_recipe->project(m_chosenPath.isEmpty() ? unusedProjectPath(m_recipe->title) : m_chosenPath,
                             chosenCellTypes());
}

void PublicDataDialog::applyFilter()
{
    const QString wanted = m_filter->text().trimmed();
    QSet<QTreeWidgetItem*> withMatches;
    for (QTreeWidgetItem* item : cellTypeItems()) {
        QTreeWidgetItem* tissue = item->parent();
        item->setHidden(!(item->text(0) + ' ' + tissue->text(0)).contains(wanted, Qt::CaseInsensitive));
        if (!item->isHidden())
            withMatches << tissue;
        tissue->setHidden(!withMatches.contains(tissue));
        tissue->setExpanded(!wanted.isEmpty() || tissue->checkState(0) != Qt::Unchecked
                            || m_cellTypes->topLevelItemCount() < 8);
    }
}

void PublicDataDialog::tickShown(bool ticked)
{
    for (QTreeWidgetItem* item : cellTypeItems()) {
        if (!item->isHidden())
            item->setCheckState(0, ticked ? Qt::Checked : Qt::Unchecked);
    }
}

void PublicDataDialog::showSummary()
{
    m_asking.cancel();
    const Project planned = project();
    const std::vector<WantedFile> missing = missingDownloads(planned);
    const QStringList chosen = chosenCellTypes();
    const bool lacksCellTypes = chosen.isEmpty() && m_chooser->isEnabled();
    const QString which =
        chosen.isEmpty() ? QString() : countOf(double(chosen.size()), "cell type") + ": " + listSome(chosen) + ".\n";
    m_size->setText(lacksCellTypes ? "Tick at least one cell type."
                                   : which
                            + (missing.empty() ? "Everything has been downloaded already."
                                               : "About " + formatBytes(estimatedSize(missing))
                                       + " to download: " + describeDownloads(missing) + "."));
    m_place->setText("The project will be saved as " + QDir::toNativeSeparators(planned.path));
    m_go->setEnabled(!lacksCellTypes);
}

void PublicDataDialog::askServers()
{
    const std::vector<WantedFile> missing = missingDownloads(project());
    if (missing.empty())
        return;
    m_asking.start([missing](const JobContext& job) { return askForSizes(missing, job.progress); },
                   [this](const QString& answer) { m_size->setText(answer); });
}

}
