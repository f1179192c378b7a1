#include "views/locus/SidePanels.h"

#include "model/alignments/SelectionText.h"
#include "model/core/Text.h"
#include "views/common/JobBar.h"
#include "views/common/ResultTable.h"
#include "views/common/Widgets.h"

namespace fitcanyon {
namespace {

QString testRange(const Dataset& data, const Region& range, const Progress& progress)
{
    if (!data.alignments)
        return "A test for selection needs alignment summaries.";
    if (!data.genome.isAutosome(range.chromosome))
        return "The test for selection does not suit sex chromosomes or organelles.";
    if (std::ranges::none_of(data.alignments->extents(), [&](const Region& extent) { return extent.overlaps(range); }))
        return "No test for selection: the alignment summaries do not cover this range.";
    return describeSelection(testSelection(*data.alignments, data.genome, {{range, 1}}, {}, progress));
}

class RangePanel : public QWidget {
public:
    explicit RangePanel(LocusSession* session)
        : m_session(*session),
          m_heading(headingLabel({})),
          m_test(plainLabel()),
          m_means(new ResultTable(&session->document()))
    {
        m_test->setObjectName("rangeTest");
        m_test->setToolTip(plainTooltip(QStringList{explain("ρ"), explain("η"), explain("γ")}.join('\n')));
        m_means->setObjectName("rangeMeans");
        m_means->setCompact();
        m_buttons = widgetOf(rowOf(
            {actionButton("Zoom to it", this, [this] { m_session.goTo(m_session.selection().value_or(Region())); }),
             actionButton("Sort rows by it", this, [this] { m_session.orderRows(RowOrder::Score); })}));
        setLayout(columnOf({m_heading, m_buttons, m_test, new JobBar(&m_job), m_means}, 4));
        layout()->setContentsMargins(8, 8, 8, 8);
        connect(session, &LocusSession::selectionChanged, this, &RangePanel::measure);
        connect(&session->document(), &Document::changed, this,
                [this] { QTimer::singleShot(0, this, &RangePanel::measure); });
        connect(&m_job, &Job::failed, m_test, &QLabel::setText);
        connect(m_means, &ResultTable::rowChosen, this, [this](size_t row) {
            if (m_session.isReady() && row < m_session.workspace().data->cellTypes.size())
                m_session.changeState(
                    [&](LocusState& state) { state.cellType = m_session.workspace().data->cellTypes[row].name; });
        });
        measure();
    }

private:
    void measure()
    {
        const auto range = m_session.isReady() ? m_session.selection() : std::nullopt;
        m_buttons->setEnabled(range.has_value());
        m_heading->setText(range ? m_session.genome().describe(*range) + " (" + formatBases(range->length()) + ")"
                                 : QString());
        if (!range) {
            m_job.cancel();
            m_means->setTable({});
            return m_test->setText("Drag along the ruler to select a range. This panel then gives its mean score in "
                                   "each cell type, and tests it for selection.");
        }
        m_job.start(
            [workspace = m_session.workspace(), overlays = m_session.scene().sources.overlays,
             range = *range](const JobContext& job) {
                const Table means = scoreCellTypes(workspace, overlays, range, job.progress.part(0, 0.5, "Scoring"));
                return std::pair(LazyTable::of(means),
                                 testRange(*workspace.data, range, job.progress.part(0.5, 1, "Testing")));
            },
            [this](const std::pair<LazyTable, QString>& result) {
                m_means->setTable(result.first);
                m_test->setText(result.second);
            });
    }

    LocusSession& m_session;
    QLabel* m_heading;
    QLabel* m_test;
    QWidget* m_buttons;
    ResultTable* m_means;
    Job m_job;
};

}

QWidget* makeRangePanel(LocusSession* session)
{
    return new RangePanel(session);
}

}
