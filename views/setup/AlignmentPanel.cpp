#include "views/setup/SetupPage.h"

#include "model/analysis/Analyses.h"
#include "model/formats/MafReader.h"
#include "model/formats/VcfReader.h"
#include "views/common/CheckList.h"
#include "views/common/Widgets.h"
#include "views/export/ProjectFigures.h"
#include "views/setup/PathField.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScrollArea>

namespace fitcanyon {
namespace {

class AlignmentPanel : public DocumentView, public FigureSource {
public:
    explicit AlignmentPanel(Document* document)
        : DocumentView(document),
          m_reference(new QLineEdit),
          m_outgroups(new QLineEdit),
          m_species(plainLabel()),
          m_mask(new PathField("Callable regions", "where the VCF's records are dense")),
          m_excluded(new PathField("Regions that are not neutral", "only what is within 1 kb of an exon")),
          m_dropCpG(new QCheckBox("Drop CpG sites, which mutate fast in mammals")),
          m_text(plainLabel())
    {
        m_samples = tickMenuButton(
            {},
            [this](CheckList& list) {
                list.setNames(m_allSamples, inputs().samples.isEmpty() ? m_allSamples : inputs().samples);
            },
            [this](const QStringList& ticked) {
                change([&](AlignmentInputs& own) { own.samples = ticked == m_allSamples ? QStringList() : ticked; });
            });
        m_outgroups->setObjectName("outgroups");
        m_text->setObjectName("quality");
        auto* form = new QFormLayout;
        form->addRow("Reference", m_reference);
        form->addRow("Outgroups, nearest first", m_outgroups);
        form->addRow("", m_species);
        form->addRow("Samples", m_samples);
        form->addRow("Callable", m_mask);
        form->addRow("Not neutral", m_excluded);
        form->addRow(m_dropCpG);
        m_settings = widgetOf(form);
        QScrollArea* left = scrolling(widgetOf(columnOf({m_settings, m_text, Stretch()})));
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
        refreshOn(&Document::changed, &Document::dataChanged);
    }

    Figures figures() const override { return m_figures; }

private:
    const AlignmentInputs& inputs() const { return project().alignments; }

    void change(const std::function<void(AlignmentInputs&)>& apply)
    {
        document().edit("Change the alignment settings", [&](Project& project) { apply(project.alignments); });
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
        m_samples->setText(inputs().samples.isEmpty() ? "all" : countOf(double(inputs().samples.size()), "sample"));
        m_mask->setPath(inputs().callableMask);
        m_excluded->setPath(inputs().excluded);
        m_dropCpG->setChecked(inputs().dropCpG);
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
                m_samples->setEnabled(!(m_allSamples = found.second).isEmpty());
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
    QCheckBox* m_dropCpG;
    QWidget* m_settings;
    QLabel* m_text;
    std::array<FigureWidget*, 2> m_plots{};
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
