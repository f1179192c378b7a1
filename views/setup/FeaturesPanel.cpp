#include "views/setup/SetupPage.h"

#include "model/core/Limits.h"
#include "model/features/GeneFeatures.h"
#include "model/formats/Fields.h"
#include "model/project/TreeStudy.h"
#include "views/common/Widgets.h"
#include "views/setup/CutEditor.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>

#include <set>

namespace fitcanyon {
namespace {

class FeaturesPanel : public DocumentView {
public:
    explicit FeaturesPanel(Document* document)
        : DocumentView(document),
          m_list(new QListWidget),
          m_text(plainLabel()),
          m_ordered(new QCheckBox("The levels have an order")),
          m_uncovered(new QCheckBox("Where a file has no row there is none (0), rather than no data")),
          m_editor(new CutEditor),
          m_cuts(new QLineEdit),
          m_levels(new QListWidget)
    {
        m_list->setObjectName("features");
        m_list->setAccessibleName("Features");
        m_list->setFixedWidth(200);
        m_cuts->setObjectName("cuts");
        m_cuts->setAccessibleName("Cuts");
        m_uncovered->setObjectName("uncovered");
        m_ordered->setToolTip("The tree cuts ordered levels between neighbours. Others it may group in any way.");
        m_cutPane = widgetOf(columnOf(
            {m_editor,
             rowOf({captionLabel("Cuts"), m_cuts, actionButton("Automatic", this, [this] { setCuts({}); })}, 1)},
            0));
        setLayout(rowOf({m_list, columnOf({m_text, m_ordered, m_uncovered, m_cutPane, m_levels})}, 1));
        layout()->setContentsMargins(6, 6, 6, 6);

        connect(m_list, &QListWidget::currentRowChanged, this, [this] { invalidate(); });
        connect(m_ordered, &QCheckBox::clicked, this, [this](bool ticked) {
            change("Change a feature's order", [=](FeatureSettings& settings) { settings.ordered = ticked; });
        });
        connect(m_uncovered, &QCheckBox::clicked, this, [this](bool ticked) {
            change("Change what gaps mean", [=](FeatureSettings& settings) { settings.uncoveredIsNone = ticked; });
        });
        connect(m_editor, &CutEditor::cutsChanged, this, &FeaturesPanel::setCuts);
        connect(m_cuts, &QLineEdit::editingFinished, this, &FeaturesPanel::readTypedCuts);
        refreshOn(&Document::changed, &Document::dataChanged);
    }

private:
    void change(const QString& description, const std::function<void(FeatureSettings&)>& apply)
    {
        FeatureSettings settings = project().settingsOf(m_list->currentItem()->text());
        apply(settings);
        document().edit(description, [&](Project& project) { project.setSettings(settings); });
    }

    void setCuts(const std::vector<double>& cuts)
    {
        if (cuts.size() >= size_t(limits::levels))
            return showProblem(this, "A feature can have at most " + countOf(limits::levels, "level") + ".");
        change("Move cuts", [&](FeatureSettings& settings) { settings.cuts = cuts; });
    }

    void readTypedCuts()
    {
        if (!m_cuts->isModified())
            return;
        m_cuts->setModified(false);
        std::set<double> cuts;
        static const QRegularExpression separators(R"([,;]?\s+|;)");
        for (const QString& word : m_cuts->text().split(separators, Qt::SkipEmptyParts)) {
            const double cut = parseNumber(word.toStdString()).value_or(NAN);
            if (!std::isfinite(cut))
                return showProblem(
                    this,
                    inQuotes(word)
                        + " is not a number. Type the cuts with decimal points, and with spaces between them.");
            cuts.insert(cut);
        }
        setCuts({cuts.begin(), cuts.end()});
    }

    /// Those of the fit, if it has any for this feature.
    std::optional<FeatureLevels> fittedLevels(const Feature& feature) const
    {
        for (size_t i = 0; project().treeFit && i < project().treeFit->grown.features.size(); ++i) {
            if (const FeatureLevels& levels = project().treeFit->grown.features[i];
                levels.name == feature.name && levels.isForValues() != feature.hasStates())
                return levels;
        }
        return {};
    }

    void showSignal(const Feature& feature)
    {
        const std::vector<double> own = project().settingsOf(feature.name).cuts;
        const auto fitted = own.empty() ? fittedLevels(feature) : std::nullopt;
        m_text->setText(QString(!own.empty() ? "These are your own cuts."
                                    : fitted ? "These are the cuts of the last fit."
                                             : "These cuts are quantiles, for now.")
                        + " Left to itself, the fit cuts a signal where it tells most about selection. Drag a cut to "
                          "move it; double-click to add or remove one.");
        m_job.start(
            [data = document().workspace().data, &feature, own, fitted](const JobContext&) {
                return std::pair(feature.histogram(), fitted ? fitted->cuts : plainLevels(feature, own).cuts);
            },
            [this, name = feature.name](const std::pair<std::vector<HistogramBar>, std::vector<double>>& signal) {
                m_editor->setSignal(name, signal.first, signal.second);
                QStringList words;
                for (const double cut : signal.second)
                    words << QString::number(cut);
                m_cuts->setText(words.join("  "));
            });
    }

    void showStates(const Feature& feature)
    {
        const bool isSplice = feature.states == spliceStates();
        const FeatureLevels levels =
            isSplice ? fittedLevels(feature).value_or(defaultSpliceLevels()) : plainLevels(feature);
        m_text->setText(isSplice ? "With enough sites, the fit groups the offsets from splice sites by their ρ; "
                                   "otherwise they go by distance."
                                 : countOf(double(levels.levels.size()), "level") + ".");
        m_levels->clear();
        for (qsizetype i = 0; i < levels.levels.size(); ++i) {
            const QString detail = isSplice ? listSome(levels.members[i], 8) : feature.stateLabels.value(i);
            m_levels->addItem(levels.levels[i] + (detail.isEmpty() ? QString() : ": " + detail));
        }
    }

    void refresh() override
    {
        const QSignalBlocker blocker(m_list);
        const int row = std::max(m_list->currentRow(), 0);
        const Dataset* data = document().data();
        m_list->clear();
        for (size_t i = 0; data && i < data->features.size(); ++i)
            m_list->addItem(data->features[i].name);
        m_list->setCurrentRow(std::min(row, m_list->count() - 1));
        const Feature* feature = m_list->count() > 0 ? &data->features[m_list->currentRow()] : nullptr;
        const auto input = std::ranges::find(project().inputs, feature ? feature->name : QString(), &Input::feature);
        m_ordered->setVisible(feature && feature->kind != FeatureKind::Presence && feature->states != spliceStates());
        m_uncovered->setVisible(input != project().inputs.end() && input->kind != InputKind::Presence
                                && input->kind != InputKind::Motif);
        m_cutPane->setVisible(feature && !feature->hasStates());
        m_levels->setVisible(!feature || feature->hasStates());
        if (!feature) {
            m_levels->clear();
            return m_text->setText("Once the project has features, their levels show here.");
        }
        m_ordered->setChecked(feature->ordered);
        m_uncovered->setChecked(project().settingsOf(feature->name).uncoveredIsNone);
        feature->hasStates() ? showStates(*feature) : showSignal(*feature);
    }

    QListWidget* m_list;
    QLabel* m_text;
    QCheckBox* m_ordered;
    QCheckBox* m_uncovered;
    CutEditor* m_editor;
    QLineEdit* m_cuts;
    QListWidget* m_levels;
    QWidget* m_cutPane;
    Job m_job;
};

}

QWidget* makeFeaturesPanel(Document* document)
{
    return new FeaturesPanel(document);
}

}
