#pragma once

#include "model/analysis/Plot.h"
#include "model/explore/Overlays.h"
#include "model/inputs/Statement.h"
#include "model/scores/Workspace.h"
#include "views/common/Job.h"

#include <QTimer>
#include <QUndoStack>

#include <deque>

namespace fitcanyon {

struct MergedProject;

/// The open project. It keeps the data and everything derived from it in step with the user's edits, all of which can
/// be undone, and tells the views what has changed.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Project project, QObject* parent = nullptr);

    /// Its `data` is null until the files have been read.
    const Workspace& workspace() const { return m_workspace; }
    const Project& project() const { return m_workspace.project; }
    /// As it was when its file was last read or saved.
    const Project& storedProject() const { return m_stored; }
    const Dataset* data() const { return m_workspace.data.get(); }
    const Overlays& overlays() const { return m_overlays; }
    /// Empty while it is being computed.
    const ScoreFunction& integratedScores() const { return m_integrated; }
    bool isStale(ScoreModel model) const { return m_stale[int(model)]; }
    /// Why there is no data, if reading failed or was cancelled.
    const QString& readingProblem() const { return m_readingProblem; }
    bool isFitting(ScoreModel model) const { return m_fitting == model || std::ranges::count(m_wantedFits, model) > 0; }
    bool isIdle() const;

    QUndoStack& undoStack() { return m_undo; }
    Job& job() { return m_job; }
    Job& integrationJob() { return m_integrating; }

    /// Edits with the same `mergeId` in a row, such as a slider's, undo as one.
    void edit(const QString& description, const std::function<void(Project&)>& change, int mergeId = -1);
    /// For work that began on an earlier copy of the project: edits made since then stay.
    void applyChanges(const QString& description, const Project& before, const Project& after);
    /// For a change of the project's files that has to look into them. `change` runs in the background and returns
    /// remarks.
    void editInputs(const QString& description, std::function<QStringList(Project&, const Progress&)> change);
    void addFiles(const QStringList& paths, const Statement& stated = {});
    /// As soon as the files have been read.
    void fit(ScoreModel model);
    /// Changes the tree's settings and regrows it, as one step to undo.
    void steer(const QString& description, const std::function<void(TreeSettings&)>& change);
    void readAgain();
    /// Takes in what others have saved to the project's file, and reads again if an input has changed on disk.
    void checkFiles();

    /// Saved with the project, but no edit.
    void setViewState(const QString& key, const QJsonValue& state) { m_workspace.project.view[key] = state; }
    /// These throw on failure. What others have saved to the file meanwhile stays.
    void save();
    void saveViewState();
    /// With `takeCache`, the cache moves along.
    void saveAs(const QString& path, bool takeCache = false);

    /// What the views point at together.
    const Link& link() const { return m_link; }
    void setLink(const Link& link);
    const std::map<QString, QString>& nodeNotes() const { return m_nodeNotes; }
    void setNodeNotes(const std::map<QString, QString>& notes);

signals:
    /// After any edit, and whenever a fit starts, stops or goes out of date.
    void changed();
    void dataChanged();
    /// The fit, or the threshold.
    void treeChanged();
    void canyonChanged();
    void overlaysChanged();
    void integratedChanged();
    void linkChanged();
    void treeGrowing(const Tree& tree);
    void treeSteered(const Tree& before);
    void emRound(const CanyonFit& fit);
    void fitted(ScoreModel model);
    void failed(const QString& message);
    /// About files that were not added for want of an answer.
    void asked(const std::vector<Question>& questions);
    void notice(const QString& text);
    /// Requests from one view to another.
    void locusRequested(const Region& region);
    void nodeBasesRequested();
    void treeRequested();

private:
    class Edit;

    void replaceProject(Project project);
    void takeIn(const MergedProject& merged);
    void advance();
    void startReading();
    void startFit(ScoreModel model, const TreeSettings& settings, const QString& steering = {});
    void setData(std::shared_ptr<const Dataset> data);
    void reviewFits();
    void integrate();

    Workspace m_workspace;
    Project m_stored;
    int m_outsideChanges = 0; ///< How often changes by other programs have been taken in.
    QUndoStack m_undo;
    Job m_job;
    std::deque<std::function<void()>> m_waiting;
    std::vector<ScoreModel> m_wantedFits;
    std::optional<ScoreModel> m_fitting;
    bool m_isReading = false;
    QString m_readInputs; ///< The digest of the inputs that were last read, or tried.
    QString m_fileStamp;
    QString m_readingProblem;

    Job m_reviewing;
    Job m_checking;
    Job m_rereading;
    Job m_integrating;
    QTimer m_integrationDelay;
    Overlays m_overlays;
    ScoreFunction m_integrated;
    std::array<bool, 2> m_stale{};
    Link m_link;
    std::map<QString, QString> m_nodeNotes;
};

}
