#include "views/analysis/OptionsBar.h"

#include "model/analysis/Parameters.h"
#include "model/inputs/Vocabulary.h"
#include "views/common/CheckList.h"
#include "views/common/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>

namespace fitcanyon {
namespace {

constexpr int controlsPerRow = 4;

}

OptionsBar::OptionsBar(Document* document, const Analysis& analysis, QWidget* parent)
    : QWidget(parent), m_document(*document), m_analysis(analysis), m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setColumnStretch(controlsPerRow, 1);
    addChoices();
    addNumbers();
    if (analysis.parameters & Analysis::Loci) {
        auto* loci = new QLineEdit;
        loci->setObjectName("loci");
        loci->setPlaceholderText("Genes, named loci or positions, separated by semicolons: LMBR1; ZRS");
        connect(loci, &QLineEdit::editingFinished, this, [=, this] {
            // A comma parts names too, unless it is within a number.
            static const QRegularExpression separators(R"(\s*(;|,(?!\d{3}))\s*)");
            if (const QStringList typed = loci->text().trimmed().split(separators, Qt::SkipEmptyParts);
                std::exchange(m_options.loci, typed) != typed)
                emit changed();
        });
        add(captionOf(Analysis::Loci), loci, true);
    }
    if (analysis.parameters & Analysis::Files)
        addFileList(analysis.filesAre, m_options.files);
    if (analysis.parameters & Analysis::Signals)
        addFileList("other scores to compare, as bigWig", m_options.signalFiles);
    setVisible(m_cell > 0);
}

void OptionsBar::add(const QString& caption, QWidget* control, bool isWide)
{
    control->setAccessibleName(caption);
    m_cell = isWide ? (m_cell + controlsPerRow - 1) / controlsPerRow * controlsPerRow : m_cell;
    m_grid->addLayout(caption.isEmpty() ? rowOf({control}) : rowOf({captionLabel(caption), control}, 1),
                      m_cell / controlsPerRow, m_cell % controlsPerRow, 1, isWide ? controlsPerRow + 1 : 1);
    m_cell += isWide ? controlsPerRow : 1;
}

void OptionsBar::addChoices()
{
    const auto addCombo = [this](const QString& caption, const std::function<void(QComboBox&)>& fill,
                                 const std::function<void(const QVariant&)>& apply) {
        auto* box = new QComboBox;
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(caption == captionOf(Analysis::Model) ? 8 : 16);
        m_refreshers.emplace_back([=] {
            const QVariant chosen = box->currentData();
            box->clear();
            fill(*box);
            box->setCurrentIndex(std::max(box->findData(chosen), 0));
            apply(box->currentData());
        });
        connect(box, &QComboBox::activated, this, [=, this] {
            apply(box->currentData());
            refresh();
            emit changed();
        });
        add(caption, box);
    };
    const auto scoredCellTypes = [this] {
        const Workspace& workspace = m_document.workspace();
        const ScoreModel model =
            m_analysis.need == Analysis::CanyonFit ? ScoreModel::Canyon : chosenModel(workspace, m_options);
        return workspace.data && workspace.has(model) ? workspace.cellTypes(model) : std::vector<int>();
    };
    if (m_analysis.parameters & Analysis::Model) {
        addCombo(
            captionOf(Analysis::Model),
            [this](QComboBox& box) {
                for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
                    if (m_document.workspace().has(model))
                        box.addItem(modelName(model), int(model));
                }
            },
            [this](const QVariant& model) { m_options.model = ScoreModel(model.toInt()); });
    }
    if (m_analysis.parameters & Analysis::CellType) {
        addCombo(
            captionOf(Analysis::CellType),
            [=, this](QComboBox& box) {
                box.addItem("All together", QString());
                for (const int index : scoredCellTypes())
                    box.addItem(m_document.data()->cellTypes[index].title(), m_document.data()->cellTypes[index].name);
            },
            [this](const QVariant& name) { m_options.cellType = name.toString(); });
    }
    if (m_analysis.parameters & Analysis::CellTypes) {
        addTickMenu(
            captionOf(Analysis::CellTypes),
            [=, this] { return m_document.data() ? m_document.data()->namesOf(scoredCellTypes()) : QStringList(); },
            [this] { return m_options.cellTypes; }, [this](const QStringList& names) { m_options.cellTypes = names; });
    }
    if (m_analysis.parameters & Analysis::Features) {
        const auto features = [this](bool sharedOnly) {
            QStringList names;
            for (size_t i = 0; m_document.project().treeFit && m_document.data()
                 && i < m_document.project().treeFit->grown.features.size();
                 ++i) {
                if (const Feature* feature =
                        m_document.data()->feature(m_document.project().treeFit->grown.features[i].name);
                    feature && !(sharedOnly && feature->perCellType))
                    names << feature->name;
            }
            return names;
        };
        addTickMenu(
            captionOf(Analysis::Features), [=] { return features(false); },
            [=, this] { return m_options.features.value_or(features(true)); },
            [this](const QStringList& names) { m_options.features = names; });
    }
}

void OptionsBar::addNumbers()
{
    const auto addNumber = [this](Analysis::Parameter parameter, const NumberOption& option, double value,
                                  const std::function<void(double)>& apply) {
        if (!(m_analysis.parameters & parameter))
            return;
        auto* box = new QDoubleSpinBox;
        box->setDecimals(option.decimals);
        box->setSingleStep(parameter == Analysis::CutOff ? 0.05 : value / 10);
        box->setSpecialValueText(parameter == Analysis::CutOff ? "usual" : "");
        box->setRange(option.low, option.high);
        box->setValue(value);
        box->setKeyboardTracking(false);
        connect(box, &QDoubleSpinBox::valueChanged, this, [=, this](double chosen) {
            apply(chosen);
            emit changed();
        });
        add(captionOf(parameter), box);
    };
    addNumber(Analysis::CutOff, cutOffOption, m_analysis.need == Analysis::CanyonFit ? 0.5 : 0,
              [this](double value) { m_options.cutOff = value > 0 ? std::optional(value) : std::nullopt; });
    addNumber(Analysis::Window, hitWindowOption, m_options.window,
              [this](double value) { m_options.window = int(value); });
    addNumber(Analysis::Repeats, repeatsOption, m_options.repeats,
              [this](double value) { m_options.repeats = int(value); });
    for (const auto& [parameter, flag] : {std::pair(Analysis::ActiveOnly, &m_options.activeOnly),
                                          std::pair(Analysis::OutsideExons, &m_options.outsideExons)}) {
        if (!(m_analysis.parameters & parameter))
            continue;
        auto* box = new QCheckBox(captionOf(parameter));
        connect(box, &QCheckBox::toggled, this, [this, flag = flag](bool ticked) {
            *flag = ticked;
            emit changed();
        });
        add({}, box);
    }
}

void OptionsBar::addTickMenu(const QString& caption, const std::function<QStringList()>& names,
                             const std::function<QStringList()>& ticked,
                             const std::function<void(const QStringList&)>& apply)
{
    const auto fill = [=](CheckList& list) { list.setNames(names(), ticked()); };
    QPushButton* button = tickMenuButton({}, fill, [=, this](const QStringList& chosen) {
        apply(chosen);
        refresh();
        emit changed();
    });
    m_refreshers.emplace_back(
        [=] { button->setText(ticked().isEmpty() ? "none" : listSome(ticked(), 2).replace('&', "&&")); });
    add(caption, button);
}

void OptionsBar::addFileList(const QString& caption, QStringList& paths)
{
    const auto set = [this, &paths](const QStringList& chosen) {
        (paths = chosen).removeDuplicates();
        refresh();
        emit changed();
    };
    QLabel* names = plainLabel();
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [=, this, &paths] {
        menu->clear();
        menu->addAction("Choose files…", this, [=, this, &paths] { set(paths + chooseFiles(this, caption)); });
        for (const auto& overlay : m_document.overlays()) {
            if (bool(overlay->signal) == (&paths == &m_options.signalFiles) && !overlay->items.areBands)
                menu->addAction(QString(overlay->name).replace('&', "&&"), this,
                                [=, &paths] { set(paths + QStringList{overlay->path}); });
        }
        menu->addSeparator();
        menu->addAction("Clear", this, [=] { set({}); });
    });
    auto* button = new QPushButton("Files");
    button->setMenu(menu);
    m_refreshers.emplace_back([=, this, &paths] {
        QStringList stems;
        std::ranges::transform(paths, std::back_inserter(stems), stemOf);
        names->setText(paths.isEmpty() ? (&paths == &m_options.files ? "Choose or drop " : "Optional: ") + caption + "."
                                       : listSome(stems));
    });
    add({}, widgetOf(rowOf({button, names}, 1)), true);
}

void OptionsBar::addFiles(const QStringList& paths)
{
    (m_options.files += paths).removeDuplicates();
    refresh();
    emit changed();
}

void OptionsBar::refresh()
{
    for (const auto& refresher : m_refreshers)
        refresher();
}

}
