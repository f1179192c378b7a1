#include "views/setup/SetupPage.h"

#include "model/inputs/ProjectFiles.h"
#include "model/project/Setup.h"
#include "views/common/Widgets.h"
#include "views/setup/EditableTable.h"
#include "views/setup/ReadingPanel.h"

#include <QAction>
#include <QFileInfo>
#include <QHeaderView>
#include <QListWidget>
#include <QSplitter>

namespace fitcanyon {
namespace {

/// Which features each cell type has.
class CoverageModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void show(const std::shared_ptr<const Dataset>& data)
    {
        beginResetModel();
        m_data = data;
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return m_data && !parent.isValid() ? int(m_data->features.size()) : 0;
    }
    int columnCount(const QModelIndex& parent) const override
    {
        return rowCount(parent) > 0 ? std::max(int(m_data->cellTypes.size()), 1) : 0;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::DisplayRole || section >= (orientation == Qt::Vertical ? rowCount({}) : columnCount({})))
            return {};
        return orientation == Qt::Vertical ? m_data->features[section].name
            : m_data->cellTypes.empty()    ? "all"
                                           : m_data->cellTypes[section].name;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const Feature& feature = m_data->features[index.row()];
        const bool isThere = feature.isAssayedIn(index.column());
        if (role == Qt::BackgroundRole && isThere)
            return Theme::current().faded(0x009E73, feature.perCellType ? 0.35 : 0.12);
        if (role == Qt::TextAlignmentRole)
            return Qt::AlignCenter;
        if (role == Qt::ToolTipRole)
            return !feature.perCellType ? "Shared by all cell types"
                : isThere               ? "Assayed"
                                        : "Not assayed: unknown, which is not the same as absent";
        return role != Qt::DisplayRole ? QVariant() : !feature.perCellType ? "shared" : isThere ? "✓" : "";
    }

private:
    std::shared_ptr<const Dataset> m_data;
};

class FilesPanel : public DocumentView {
public:
    explicit FilesPanel(Document* document)
        : DocumentView(document),
          m_inputs(new EditableTable(
              {{"Feature"}, {"Cell type"}, {"Kind", true, enumNames(InputKind())}, {"File", false}, {"Read as", false}},
              [this](const std::vector<int>& rows, int column, const QString& text) { edit(rows, column, text); })),
          m_others(new QListWidget),
          m_coverage(new CoverageModel(this)),
          m_reading(new ReadingPanel(document)),
          m_hint(plainLabel())
    {
        m_inputs->setObjectName("inputs");
        m_inputs->setAccessibleName("Feature files");
        m_others->setObjectName("otherFiles");
        m_others->setAccessibleName("Other files");
        m_others->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_others->setMaximumHeight(5 * fontMetrics().height() + 10);
        auto* grid = new QTableView;
        grid->setObjectName("coverage");
        grid->setAccessibleName("Features by cell type");
        grid->setModel(m_coverage);
        grid->setSelectionMode(QAbstractItemView::NoSelection);
        grid->setTabKeyNavigation(false);
        grid->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
        grid->horizontalHeader()->setResizeContentsPrecision(1);
        grid->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
        m_inputs->addAction("Remove", QKeySequence::Delete, this, [this] { removeInputs(false); })
            ->setShortcutContext(Qt::WidgetShortcut);
        m_others->addAction("Remove", QKeySequence::Delete, this, [this] { removeOthers(); })
            ->setShortcutContext(Qt::WidgetShortcut);

        QPushButton* asTrack = actionButton("Only show as a track", this, [this] { removeInputs(true); });
        asTrack->setToolTip("For your own regions, or a score to compare with: shown at each locus, but not fitted.");
        auto* panes = new QSplitter;
        panes->addWidget(widgetOf(columnOf(
            {m_inputs, rowOf({actionButton("Remove", this, [this] { removeInputs(false); }), asTrack, Stretch()})},
            0)));
        panes->addWidget(widgetOf(columnOf(
            {grid,
             rowOf({captionLabel("Other files"), Stretch(), actionButton("Remove", this, [this] { removeOthers(); })}),
             m_others},
            0)));
        panes->setSizes({780, 470});
        setLayout(columnOf({m_hint, panes, m_reading}, 1));
        layout()->setContentsMargins(6, 6, 6, 6);
        connect(m_inputs->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
            QStringList paths;
            for (const int row : selectedRows(*m_inputs))
                paths << project().inputs[row].path;
            m_reading->showFiles(paths);
        });
        connect(m_others, &QListWidget::itemSelectionChanged, this, [this] {
            if (!selectedOthers().isEmpty())
                m_reading->showFiles(selectedOthers());
        });
        refreshOn(&Document::changed, &Document::dataChanged);
    }

private:
    void refresh() override
    {
        m_hint->setText(project().paths().isEmpty()
                            ? "Drop files or folders anywhere on this window: peaks, chromatin states, signals, genes, "
                              "a sequence, a VCF and a MAF, or a sheet that lists them."
                            : "Check what was made of each file. To change several rows, select them and type in one. "
                              "An empty cell type means shared by all.");
        std::vector<EditableTable::Row> rows;
        const QStringList kinds = enumNames(InputKind());
        for (const Input& input : project().inputs) {
            const QString readAs = reportOfFile(document(), input.path).describeReading();
            rows.push_back(
                {{input.feature, input.cellType, kinds[int(input.kind)], input.path.section('/', -1), readAs},
                 input.path});
        }
        m_inputs->setRows(rows);
        if (std::exchange(m_shown, document().workspace().data) != document().workspace().data)
            m_coverage->show(m_shown);

        m_others->clear();
        static const QMap<InputRole, QString> titles{{InputRole::Genes, "Genes"},
                                                     {InputRole::Sequence, "Sequence"},
                                                     {InputRole::Covdef, "Published features"},
                                                     {InputRole::Summaries, "Alignment summaries"},
                                                     {InputRole::Population, "Polymorphisms"},
                                                     {InputRole::Alignment, "Alignment"},
                                                     {InputRole::Track, "Track"}};
        for (const ProjectFileUse& file : filesOfProject(project())) {
            if (file.input)
                continue;
            auto* item = new QListWidgetItem(titles[file.role] + ": " + QFileInfo(file.path).fileName(), m_others);
            item->setData(Qt::UserRole, file.path);
            item->setToolTip(plainTooltip(file.path));
        }
    }

    void edit(const std::vector<int>& rows, int column, const QString& text)
    {
        if (column == 0 && text.isEmpty())
            return;
        document().edit("Edit files", [&](Project& project) {
            for (const int row : rows) {
                Input& input = project.inputs[row];
                if (column == 2)
                    input.kind = fromJson<InputKind>(text);
                else
                    (column == 0 ? input.feature : input.cellType) = text;
            }
            addInputs(project, {});
        });
    }

    void removeInputs(bool keepAsTracks)
    {
        const std::vector<int> rows = selectedRows(*m_inputs);
        if (rows.empty())
            return;
        document().edit(keepAsTracks ? "Show as tracks" : "Remove files", [&](Project& project) {
            for (size_t i = 0; keepAsTracks && i < rows.size(); ++i)
                addOverlays(project, {project.inputs[rows[i]].path});
            eraseRows(project.inputs, rows);
        });
    }

    QStringList selectedOthers() const
    {
        QStringList paths;
        for (const QListWidgetItem* item : m_others->selectedItems())
            paths << item->data(Qt::UserRole).toString();
        return paths;
    }

    void removeOthers()
    {
        const QStringList paths = selectedOthers();
        if (!paths.isEmpty())
            document().edit("Remove files", [&](Project& project) { removeFiles(project, paths); });
    }

    EditableTable* m_inputs;
    QListWidget* m_others;
    CoverageModel* m_coverage;
    ReadingPanel* m_reading;
    QLabel* m_hint;
    std::shared_ptr<const Dataset> m_shown;
};

}

QWidget* makeFilesPanel(Document* document)
{
    return new FilesPanel(document);
}

}
