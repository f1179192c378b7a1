#pragma once

#include "views/document/Document.h"
#include "views/locus/LocusScene.h"

#include <QElapsedTimer>

namespace fitcanyon {

/// A base that the user has clicked, and under which score.
struct PickedBase {
    Region base;
    QString cellType;
    bool isPooled = false; ///< Clicked in GenoCanyon's pooled track.
};

LocusState savedLocusState(const Project& project);

/// What the locus view's canvas and panels share: where it is, with history; what it shows; and what is selected.
/// It loads tracks in the background as the view moves.
class LocusSession : public QObject {
    Q_OBJECT

public:
    explicit LocusSession(Document* document, QObject* parent = nullptr);

    Document& document() const { return *m_document; }
    bool isReady() const { return m_scene.sources.workspace.data != nullptr; }
    const Workspace& workspace() const { return m_scene.sources.workspace; }
    const Genome& genome() const { return workspace().data->genome; }
    const LocusScene& scene() const { return m_scene; }
    const LocusState& state() const { return m_state; }
    const Viewport& view() const { return m_view; }
    bool isLoading() const { return m_loading.isRunning(); }

    /// Takes over the document's present data and fits.
    void update();
    void changeState(const std::function<void(LocusState&)>& change);
    void moveTrack(const QString& id, const QString& beforeId);
    void togglePin(ScoreModel model, const QString& cellType);
    void orderRows(RowOrder order);
    Job& orderingJob() { return m_ordering; }

    void setWidth(double width);
    /// A jump, which Back undoes. A region of a few bases is widened.
    void goTo(const Region& region);
    void pan(double bases);
    void zoom(double factor, double fixedPosition);
    bool canGo(bool back) const { return !(back ? m_past : m_future).empty(); }
    void go(bool back);

    const std::optional<Region>& selection() const { return m_selection; }
    void select(const std::optional<Region>& range);
    const std::optional<PickedBase>& picked() const { return m_picked; }
    void pick(const PickedBase& base);

signals:
    void viewChanged();
    /// The tracks themselves, not just their data.
    void tracksChanged();
    void loaded();
    void selectionChanged();
    void pickChanged();

private:
    void rebuild();
    void show(int chromosome, double start, double end);
    void rememberUnlessContinuing();
    void load();

    Document* m_document;
    LocusState m_state;
    LocusScene m_scene;
    Binners m_binners;
    Viewport m_view;
    double m_width = 1000;
    std::vector<Viewport> m_past;
    std::vector<Viewport> m_future;
    QElapsedTimer m_sinceGesture;
    std::optional<Region> m_selection;
    std::optional<PickedBase> m_picked;
    Job m_loading;
    Job m_ordering;
    QElapsedTimer m_sinceLoadStart;
    bool m_loadAgain = false;
};

}
