#include "views/setup/SetupPage.h"

#include "model/analysis/Analyses.h"
#include "model/formats/MafReader.h"
#include "model/formats/VcfReader.h"
#include "views/common/CheckList.h"
#include "views/common/Widgets.h"
#include "views/export/ProjectFigures.h"
#include "views/setup/PathField.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSpinBox>

namespace fitcanyon {
namespace {

/// In the order of the menu.
enum NeutralChoice { Adapting, FarFromExons, Fourfold, FromFile };

NeutralChoice neutralChoiceOf(const AlignmentInputs& inputs)
{
    if (inputs.neutralDistance)
        return FarFromExons;
    if (inputs.neutralFourfold)
        return Fourfold;
    return inputs.neutralRegions.isEmpty() ? Adapting : FromFile;
}

class AlignmentPanel : public DocumentView, public FigureSource {
public:
    explicit AlignmentPanel(Document* document)
        : DocumentView(document),
          m_reference(new QLineEdit),
          m_outgroups(new QLineEdit),
          m_species(plainLabel()),
          m_mask(new PathField("Callable regions", "where the VCF's records are dense")),
          m_excluded(new PathField("Regions that are not neutral", "no further regions")),
          m_neutral(new QComboBox),
          m_distance(new QSpinBox),
          m_common(new QDoubleSpinBox),
          m_dropCpG(new QCheckBox("Drop CpG sites, which mutate fast in mammals")),
          m_published(new QCheckBox("Use the published model, with no correction for sequence")),
          m_text(plainLabel())
    {
        m_samples = tickMenuButton(
            {},
            [this](CheckList& list) {
                list.setNames(m_allSamples, usesAllSamples() ? m_allSamples : inputs().samples);
            },
            [this](const QStringList& ticked) {
                change([&](AlignmentInputs& own) {
                    own.samples = ticked == m_allSamples && !own.vcfs.isEmpty() ? QStringList() : ticked;
                });
            });
        m_outgroups->setObjectName("outgroups");
        m_text->setObjectName("quality");
        auto* form = new QFormLayout;
        form->addRow("Reference", m_reference);
        form->addRow("Outgroups, nearest first", m_outgroups);
        form->addRow("", m_species);
        form->addRow("Samples", m_samples);
        form->addRow("Callable", m_mask);
        form->addRow("Neutral sites", rowOf({m_neutral, m_distance}, 0));
        form->addRow("Not neutral", m_excluded);
        form->addRow("Common from", m_common);
        form->addRow(m_dropCpG);
        m_settings = widgetOf(form);
        QScrollArea* left = scrolling(widgetOf(columnOf({m_settings, m_published, m_text, Stretch()})));
        left->setFixedWidth(480);
        QVBoxLayout* plots = columnOf({});
        for (FigureWidget*& widget : m_plots)
            plots->addWidget(widget = new FigureWidget);
        setLayout(rowOf({left, scrolling(widgetOf(plots))}, 1));
        layout()->setContentsMargins(6, 6, 6, 6);

        const auto applySpecies = [this] {
            static const QRegularExpression separators(R"([,;\s]+)");
            const auto typed =
                std::pair(m_reference->text().trimmed(), m_outgroups->text().split(separators, Qt::SkipEmptyParts));
            if (typed != std::pair(inputs().reference, inputs().outgroups))
                change([&](AlignmentInputs& own) { std::tie(own.reference, own.outgroups) = typed; });
        };
        connect(m_reference, &QLineEdit::editingFinished, this, applySpecies);
        connect(m_outgroups, &QLineEdit::editingFinished, this, applySpecies);
        connect(m_mask, &PathField::chosen, this,
                [this](const QString& path) { change([&](AlignmentInputs& own) { own.callableMask = path; }); });
        connect(m_excluded, &PathField::chosen, this,
                [this](const QString& path) { change([&](AlignmentInputs& own) { own.excluded = path; }); });
        connect(m_dropCpG, &QCheckBox::clicked, this,
                [this](bool ticked) { change([&](AlignmentInputs& own) { own.dropCpG = ticked; }); });
        setUpModelControls();
        refreshOn(&Document::changed, &Document::dataChanged);
    }

    Figures figures() const override { return m_figures; }

private:
    const AlignmentInputs& inputs() const { return project().alignments; }

    void change(const std::function<void(AlignmentInputs&)>& apply)
    {
        document().edit("Change the alignment settings", [&](Project& project) { apply(project.alignments); });
    }

    bool usesAllSamples() const { return inputs().samples.isEmpty() && !inputs().vcfs.isEmpty(); }

    void setUpModelControls()
    {
        m_neutral->setObjectName("neutralSites");
        m_neutral->addItems({"Adapt to the genome", "Far from exons", "Fourfold degenerate", "From a file…"});
        m_distance->setRange(0, 10'000'000);
        m_distance->setSingleStep(100);
        m_distance->setSuffix(" bases");
        m_common->setObjectName("commonFrequency");
        m_common->setRange(0, 0.5);
        m_common->setDecimals(3);
        m_common->setSingleStep(0.05);
        m_common->setSpecialValueText("a frequency that suits the sample");
        m_published->setObjectName("publishedInsight");
        m_published->setToolTip("For comparisons with Insight2. It has no correction for few or distant outgroups "
                                "either, and a threshold of 50 bits.");
        m_distance->setKeyboardTracking(false);
        m_common->setKeyboardTracking(false);

        connect(m_neutral, &QComboBox::activated, this, [this](int choice) { chooseNeutral(NeutralChoice(choice)); });
        connect(m_distance, &QSpinBox::valueChanged, this,
                [this](int bases) { change([&](AlignmentInputs& own) { own.neutralDistance = bases; }); });
        connect(m_common, &QDoubleSpinBox::valueChanged, this, [this](double frequency) {
            change([&](AlignmentInputs& own) {
                own.commonFrequency = frequency > 0 ? std::optional(frequency) : std::nullopt;
            });
        });
        connect(m_published, &QCheckBox::clicked, this, [this](bool ticked) {
            document().edit("Change the model of selection", [&](Project& project) {
                project.alignments.published = ticked;
                project.tree.minBits = ticked ? publishedMinBits : defaultMinBits;
            });
        });
    }

    void chooseNeutral(NeutralChoice choice)
    {
        const QString path = choice == FromFile ? chooseFile(this, "Neutral regions") : QString();
        if (choice == FromFile && path.isEmpty())
            return showModelControls();
        change([&](AlignmentInputs& own) {
            own.neutralDistance = choice == FarFromExons ? std::optional(m_distance->value()) : std::nullopt;
            own.neutralFourfold = choice == Fourfold;
            own.neutralRegions = path;
        });
    }

    void showModelControls()
    {
        const QSignalBlocker distanceBlocker(m_distance);
        const QSignalBlocker commonBlocker(m_common);
        m_neutral->setCurrentIndex(neutralChoiceOf(inputs()));
        m_neutral->setItemText(FromFile,
                               inputs().neutralRegions.isEmpty() ? "From a file…"
                                                                 : QFileInfo(inputs().neutralRegions).fileName());
        m_distance->setVisible(inputs().neutralDistance.has_value());
        m_distance->setValue(inputs().neutralDistance.value_or(1000));
        m_common->setValue(inputs().commonFrequency.value_or(0));
        m_published->setVisible(!inputs().isEmpty());
        m_published->setChecked(inputs().published);
    }

    void showQuality(const AnalysisResult& quality)
    {
        QStringList lines{quality.summary, {}};
        for (const QVariantList& row : quality.table.rows)
            lines << row[0].toString() + ", " + row[1].toString() + ": " + formatCount(row[2].toDouble());
        m_text->setText(lines.join('\n'));
        m_figures = figuresOf(quality);
        for (size_t i = 0; i < m_plots.size(); ++i) {
            m_plots[i]->setFigure(i < m_figures.size() ? m_figures[i] : nullptr,
                                  "The summaries' quality will show here.");
            m_plots[i]->setVisible(i == 0 || i < m_figures.size());
        }
    }

    void refresh() override
    {
        const bool isDerived = inputs().summaries.isEmpty() && !inputs().isEmpty();
        m_settings->setVisible(isDerived);
        if (!m_reference->hasFocus() && !m_outgroups->hasFocus()) {
            m_reference->setText(inputs().reference);
            m_outgroups->setText(inputs().outgroups.join(", "));
        }
        m_samples->setText(usesAllSamples() ? "all" : countOf(double(inputs().samples.size()), "sample"));
        m_mask->setPath(inputs().callableMask);
        m_excluded->setPath(inputs().excluded);
        m_dropCpG->setChecked(inputs().dropCpG);
        showModelControls();
        m_peeking.start(
            [own = inputs()](const JobContext&) {
                ImportReport ignored;
                return std::pair(own.mafs.isEmpty() ? QStringList() : speciesInMaf(own.mafs.front()),
                                 own.vcfs.isEmpty() ? QStringList()
                                                    : VcfReader(own.vcfs.front(), {}, ignored, {}).samples());
            },
            [this](const std::pair<QStringList, QStringList>& found) {
                m_species->setText(found.first.isEmpty() ? "Add a MAF."
                                                         : "The MAF has " + listSome(found.first, 12) + ".");
                // Without a VCF, the population is among the MAF's rows.
                m_allSamples = inputs().vcfs.isEmpty() ? found.first : found.second;
                m_samples->setEnabled(!m_allSamples.isEmpty());
            });

        if (!document().data() || !document().data()->alignments) {
            m_measuring.cancel();
            return showQuality(
                {"FitCons2 learns about selection from alignment summaries. Add a ready-made folder or an .ins file; "
                 "or add a VCF of a population and a MAF "
                 "that aligns its genome to a few close species, one file for all chromosomes or one for each."});
        }
        m_measuring.start([workspace = document().workspace()](
                              const JobContext& job) { return analyseAlignments(workspace, {}, job.progress); },
                          [this](const AnalysisResult& quality) { showQuality(quality); });
    }

    QLineEdit* m_reference;
    QLineEdit* m_outgroups;
    QLabel* m_species;
    QPushButton* m_samples;
    PathField* m_mask;
    PathField* m_excluded;
    QComboBox* m_neutral;
    QSpinBox* m_distance;
    QDoubleSpinBox* m_common;
    QCheckBox* m_dropCpG;
    QCheckBox* m_published;
    QWidget* m_settings;
    QLabel* m_text;
    std::array<FigureWidget*, 3> m_plots{};
    Figures m_figures;
    QStringList m_allSamples;
    Job m_peeking;
    Job m_measuring;
};

}

QWidget* makeAlignmentPanel(Document* document)
{
    return new AlignmentPanel(document);
}

}
