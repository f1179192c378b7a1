#include "views/common/Widgets.h"

#include <QAbstractItemView>
#include <QDropEvent>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSettings>
#include <QTableWidget>

#include <set>

namespace fitcanyon {
namespace {

template <class Layout>
Layout* filled(std::initializer_list<LayoutItem> items, int growing)
{
    auto* layout = new Layout;
    layout->setContentsMargins(0, 0, 0, 0);
    for (const LayoutItem& item : items) {
        const int stretch = layout->count() == growing;
        if (const auto* widget = std::get_if<QWidget*>(&item))
            layout->addWidget(*widget, stretch);
        else if (const auto* inner = std::get_if<QLayout*>(&item))
            layout->addLayout(*inner, stretch);
        else
            layout->addStretch(1);
    }
    return layout;
}

QStringList runFileDialog(QFileDialog& dialog)
{
    const QString key = "lastFolder";
    if (dialog.acceptMode() == QFileDialog::AcceptOpen)
        dialog.setDirectory(QSettings().value(key).toString());
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QSettings().setValue(key, dialog.directory().absolutePath());
    return dialog.selectedFiles();
}

QStringList chooseExisting(QWidget* parent, const QString& title, const QString& filter, QFileDialog::FileMode mode)
{
    QFileDialog dialog(parent, title, {}, filter);
    dialog.setFileMode(mode);
    return runFileDialog(dialog);
}

}

QHBoxLayout* rowOf(std::initializer_list<LayoutItem> items, int growing)
{
    return filled<QHBoxLayout>(items, growing);
}

QVBoxLayout* columnOf(std::initializer_list<LayoutItem> items, int growing)
{
    return filled<QVBoxLayout>(items, growing);
}

QWidget* widgetOf(QLayout* layout, int margin)
{
    auto* widget = new QWidget;
    layout->setContentsMargins(margin, margin, margin, margin);
    widget->setLayout(layout);
    return widget;
}

QScrollArea* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QLabel* captionLabel(const QString& text, const QString& tooltip)
{
    QLabel* label = plainLabel(text);
    label->setWordWrap(false);
    label->setToolTip(plainTooltip(tooltip));
    return label;
}

QLabel* headingLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    label->setFont(font);
    return label;
}

QString plainTooltip(const QString& text)
{
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QPushButton* actionButton(const QString& text, QObject* context, const std::function<void()>& action)
{
    auto* button = new QPushButton(text);
    // Otherwise Enter in any field of a dialog would press its first button.
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, context, action);
    return button;
}

std::vector<int> selectedRows(const QAbstractItemView& view)
{
    std::set<int> rows;
    for (const QItemSelectionRange& range : view.selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.insert(rows.end(), row);
    }
    return {rows.begin(), rows.end()};
}

QTableWidgetItem* setCell(QTableWidget& table, int row, int column, const QString& text, bool editable)
{
    if (!table.item(row, column))
        table.setItem(row, column, new QTableWidgetItem);
    QTableWidgetItem* item = table.item(row, column);
    item->setText(text);
    item->setFlags(item->flags().setFlag(Qt::ItemIsEditable, editable));
    return item;
}

QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filter)
{
    return chooseExisting(parent, title, filter, QFileDialog::ExistingFiles);
}

QString chooseFile(QWidget* parent, const QString& title, const QString& filter)
{
    return chooseExisting(parent, title, filter, QFileDialog::ExistingFile).value(0);
}

QString chooseFolder(QWidget* parent, const QString& title)
{
    return chooseExisting(parent, title, {}, QFileDialog::Directory).value(0);
}

QString chooseOutput(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters)
{
    QFileDialog dialog(parent, title, QSettings().value("lastFolder", QDir::homePath()).toString());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useEnding = [&](const QString& filter) {
        dialog.setDefaultSuffix(QRegularExpression(R"(\*\.([\w.-]+))").match(filter).captured(1));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, useEnding);
    useEnding(filters.value(0));
    dialog.selectFile(suggestion);
    return runFileDialog(dialog).value(0);
}

QStringList droppedFiles(const QDropEvent& event)
{
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

void showProblem(QWidget* parent, const QString& message)
{
    auto* box = new QMessageBox(QMessageBox::Warning, "FitCanyon", message, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

QString explain(const QString& term)
{
    static const std::vector<std::pair<QString, QString>> glossary{
        {"ρ", "ρ (rho) is the FitCons2 score: the share of such bases at which a mutation would affect fitness."},
        {"η",
         "η (eta) is how fast selected bases change between species, relative to neutral ones. Above 0, some of the "
         "change is adaptive."},
        {"γ",
         "γ (gamma) is how often selected bases vary among individuals, relative to neutral ones. Above 0, some "
         "mutations are only mildly harmful."},
        {"α", "α (alpha) is the share of differences between species that were adaptive."},
        {"τ", "τ (tau) is the share of variants in the population that are mildly harmful."},
        {"λ",
         "λ (lambda) is the share of neutral bases that have changed since the ancestor shared with the nearest "
         "outgroup."},
        {"θ", "θ (theta) is how much neutral bases vary among individuals."},
        {"synergy",
         "Synergy is what two features tell about selection together, less what they tell apart. Below 0, they repeat "
         "each other."},
        {"held out",
         "Held out: measured on stretches of the genome that the choice was not made on, so that chance cannot inflate "
         "it."},
        {"marginal", "Marginal: what the feature tells on its own."},
        {"reduction", "Reduction: what the tree loses without the feature, that no other feature makes up for."},
        {"odds ratio", "How many times higher the odds of the peak are at functional bases than at others."},
        {"auc",
         "AUC is the chance that a positive variant scores above a negative one: 0.5 is guessing, 1 is perfect."},
        {"informative",
         "Informative sites are bases that are aligned to the outgroups and were called in the population."},
        {"entropy", "Entropy is how unpredictable the genetic variation at a base is. Selection lowers it."},
        {"bits",
         "Bits measure how much better a split explains the variation within and between species. Each bit doubles the "
         "likelihood."}};
    const auto entry = std::ranges::find_if(
        glossary, [&](const auto& known) { return term.contains(known.first, Qt::CaseInsensitive); });
    return entry == glossary.end() ? QString() : entry->second;
}

}
