#include "views/locus/SidePanels.h"

#include "model/project/Setup.h"
#include "views/common/CheckList.h"
#include "views/common/Widgets.h"
#include "views/locus/LocusCanvas.h"

#include <QComboBox>
#include <QFormLayout>

namespace fitcanyon {
namespace {

class TrackPanel : public QWidget {
public:
    explicit TrackPanel(LocusSession* session)
        : m_session(*session), m_list(new CheckList), m_scale(new QComboBox), m_difference{new QComboBox, new QComboBox}
    {
        m_list->setObjectName("trackList");
        m_list->setAccessibleName("Tracks");
        m_scale->setObjectName("scale");
        for (const double top : {1.0, 0.5, 0.25, 0.1})
            m_scale->addItem("0 to " + QString::number(top), top);
        auto* form = new QFormLayout;
        form->addRow("FitCons2 scale", m_scale);
        for (const int side : {0, 1}) {
            m_difference[side]->setObjectName(side == 0 ? "differenceOf" : "differenceFrom");
            m_difference[side]->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
            form->addRow(side == 0 ? "Difference of" : "from", m_difference[side]);
            connect(m_difference[side], &QComboBox::activated, this, [this, side] {
                m_session.changeState([&](LocusState& state) {
                    (side == 0 ? state.differenceOf : state.differenceFrom) =
                        m_difference[side]->currentData().toString();
                });
            });
        }
        const auto onCurrent = [this](const QString& text,
                                      const std::function<void(const LocusTrack&, int row)>& action) {
            return actionButton(text, this, [this, action] {
                if (const int row = m_list->currentRow(); row >= 0)
                    action(*Tracks::value_type(m_session.scene().tracks[row]), row);
            });
        };
        setLayout(columnOf(
            {m_list,
             rowOf({onCurrent("Up", [this](const LocusTrack& track, int row) { move(track.id, row - 1); }),
                    onCurrent("Down", [this](const LocusTrack& track, int row) { move(track.id, row + 2); }),
                    onCurrent("Colour…",
                              [this](const LocusTrack& track, int) {
                                  chooseTrackColor(m_session, QString(track.id), this);
                              })}),
             rowOf({onCurrent("Taller", [this](const LocusTrack& track, int) { resize(track, 1.4); }),
                    onCurrent("Shorter", [this](const LocusTrack& track, int) { resize(track, 1 / 1.4); }),
                    actionButton("Add a file…", this, [this] { addOverlayFiles(m_session.document(), this); })}),
             form},
            0));
        layout()->setContentsMargins(8, 8, 8, 8);

        connect(m_scale, &QComboBox::activated, this, [this] {
            m_session.changeState([&](LocusState& state) { state.scaleTop = m_scale->currentData().toDouble(); });
        });
        connect(m_list, &CheckList::ticksChanged, this, [this] {
            m_session.changeState([this, ticked = m_list->ticked()](LocusState& state) {
                for (const auto& track : m_session.scene().tracks) {
                    if (track->visible != ticked.contains(track->id))
                        state.settingsOf(track->id).visible = !track->visible;
                }
            });
        });
        connect(session, &LocusSession::tracksChanged, this, &TrackPanel::refresh);
    }

private:
    void move(const QString& id, int before)
    {
        const Tracks tracks = m_session.scene().tracks;
        m_session.moveTrack(id, before < int(tracks.size()) ? tracks[std::max(before, 0)]->id : QString());
        const Tracks& moved = m_session.scene().tracks;
        m_list->setCurrentRow(
            int(std::ranges::find_if(moved, [&](const auto& track) { return track->id == id; }) - moved.begin()),
            QItemSelectionModel::ClearAndSelect);
    }

    void resize(const LocusTrack& track, double factor)
    {
        m_session.changeState(
            [&](LocusState& state) { state.settingsOf(track.id).height = int(track.height * factor); });
    }

    void refresh()
    {
        QStringList ids, labels, visible;
        for (const auto& track : m_session.scene().tracks) {
            ids << track->id;
            labels << track->title + (track->subtitle.isEmpty() ? QString() : ", " + track->subtitle);
            if (track->visible)
                visible << track->id;
        }
        m_list->setNames(ids, visible, labels);
        m_scale->setCurrentIndex(m_scale->findData(m_session.state().scaleTop));

        const std::vector<CellType> cellTypes =
            m_session.isReady() ? m_session.workspace().data->cellTypes : std::vector<CellType>();
        for (const int side : {0, 1}) {
            QComboBox& box = *m_difference[side];
            box.clear();
            box.addItem("none", QString());
            for (const CellType& cellType : cellTypes) {
                if (!cellType.group.isEmpty() && box.findData(cellType.group) < 0)
                    box.addItem("Group: " + cellType.group, cellType.group);
            }
            for (const CellType& cellType : cellTypes)
                box.addItem(cellType.title(), cellType.name);
            box.setCurrentIndex(std::max(
                box.findData(side == 0 ? m_session.state().differenceOf : m_session.state().differenceFrom), 0));
        }
    }

    LocusSession& m_session;
    CheckList* m_list;
    QComboBox* m_scale;
    std::array<QComboBox*, 2> m_difference;
};

}

QWidget* makeTrackPanel(LocusSession* session)
{
    return new TrackPanel(session);
}

void addOverlayFiles(Document& document, QWidget* parent)
{
    if (const QStringList paths = chooseFiles(parent, "Regions, variants or signals to show"); !paths.isEmpty())
        document.edit("Add tracks", [&](Project& project) { addOverlays(project, paths); });
}

}
