#include "views/document/Document.h"

#include "model/project/CanyonStudy.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"
#include "model/project/Transaction.h"
#include "model/project/TreeStudy.h"

#include <QDir>

#include <future>

namespace fitcanyon {
namespace {

QString stampOfProject(const Project& project)
{
    QStringList files = inputFiles(project);
    files.removeIf([](const QString& path) { return !QFileInfo(path).isFile(); });
    return stampOfFiles(files);
}

}

/// Projects are small, and share their fits, so an edit simply keeps both versions.
class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& description, Project after, int mergeId)
        : QUndoCommand(description),
          m_document(document),
          m_before(document.project()),
          m_after(std::move(after)),
          m_mergeId(mergeId),
          m_outsideChanges(document.m_outsideChanges)
    {
    }

    void undo() override { step(m_after, m_before); }
    void redo() override { step(m_before, m_after); }
    int id() const override { return m_mergeId; }

    bool mergeWith(const QUndoCommand* next) override
    {
        const auto* edit = static_cast<const Edit*>(next);
        if (edit->m_outsideChanges != m_outsideChanges)
            return false;
        m_after = edit->m_after;
        return true;
    }

private:
    /// Undo takes back this edit alone, not what a command has stored since.
    void step(const Project& from, const Project& to)
    {
        const bool isOvertaken = m_outsideChanges != m_document.m_outsideChanges;
        m_document.replaceProject(isOvertaken ? mergeProjects(from, m_document.project(), to).project : to);
    }

    Document& m_document;
    Project m_before;
    Project m_after;
    int m_mergeId;
    int m_outsideChanges;
};

Document::Document(Project project, QObject* parent)
    : QObject(parent), m_workspace{project, nullptr}, m_stored(std::move(project))
{
    const auto stop = [this](const QString& readingProblem) {
        m_wantedFits.clear();
        if (std::exchange(m_isReading, false)) {
            m_readingProblem = readingProblem;
            setData(nullptr);
        }
    };
    connect(&m_job, &Job::cancelled, this, [this, stop] {
        m_waiting.clear();
        stop("Reading the files was cancelled.");
    });
    connect(&m_job, &Job::failed, this, [this, stop](const QString& message) {
        const bool wasReading = m_isReading;
        stop(message);
        if (!wasReading)
            emit failed(message);
    });
    connect(&m_job, &Job::runningChanged, this, [this] {
        if (m_job.isRunning())
            return;
        m_fitting.reset();
        advance();
        emit changed();
    });
    connect(&m_integrating, &Job::failed, this, &Document::failed);
    m_integrationDelay.setSingleShot(true);
    m_integrationDelay.setInterval(200);
    connect(&m_integrationDelay, &QTimer::timeout, this, &Document::integrate);
    advance();
}

bool Document::isIdle() const
{
    return !m_job.isRunning() && !m_reviewing.isRunning() && !m_rereading.isRunning() && !m_integrating.isRunning()
        && !m_integrationDelay.isActive();
}

void Document::edit(const QString& description, const std::function<void(Project&)>& change, int mergeId)
{
    Project after = project();
    change(after);
    m_undo.push(new Edit(*this, description, std::move(after), mergeId));
}

void Document::applyChanges(const QString& description, const Project& before, const Project& after)
{
    edit(description, [&](Project& now) { now = mergeProjects(before, after, now).project; });
}

void Document::takeIn(const MergedProject& merged)
{
    Project taken = merged.project;
    taken.view = project().view;
    if (toJson(taken) != toJson(project())) {
        ++m_outsideChanges;
        replaceProject(taken);
        emit notice("Took in the changes that another program has saved to this project.");
    }
    if (!merged.conflicts.isEmpty())
        emit failed(merged.describeConflicts());
}

void Document::replaceProject(Project project)
{
    project.path = this->project().path;
    project.view = this->project().view;
    const Project before = std::exchange(m_workspace.project, std::move(project));
    const Project& now = this->project();
    if (before.treeFit != now.treeFit || before.tree.minBits != now.tree.minBits) {
        m_nodeNotes.clear();
        m_integrated = {};
        m_integrating.cancel();
        m_integrationDelay.start();
        emit treeChanged();
    }
    if (before.canyonFit != now.canyonFit)
        emit canyonChanged();
    if (m_isReading && m_readInputs != Dataset::digestOfInputs(now)) {
        m_isReading = false;
        m_job.cancel();
    }
    advance();
    reviewFits();
    emit changed();
}

void Document::editInputs(const QString& description, std::function<QStringList(Project&, const Progress&)> change)
{
    m_waiting.emplace_back([this, description, change = std::move(change)] {
        const auto work = [change, before = project(), description](const JobContext& job) {
            Project result = before;
            QStringList remarks = change(result, job.progress.part(0, 0.3, description));
            const QString genome = inferGenome(result, job.progress.part(0.3, 1, "Finding the genome"));
            return std::tuple(result, remarks, genome);
        };
        m_job.start(work,
                    [this, description, before = project()](const std::tuple<Project, QStringList, QString>& done) {
                        const auto& [result, remarks, genome] = done;
                        applyChanges(description, before, result);
                        if (!genome.isEmpty())
                            emit notice(genome);
                        if (!remarks.isEmpty())
                            emit failed(remarks.join("\n\n"));
                    });
    });
    if (std::exchange(m_isReading, false)) {
        m_readInputs.clear();
        m_job.cancel();
    }
    advance();
}

void Document::addFiles(const QStringList& paths, const Statement& stated)
{
    const auto questions = std::make_shared<std::promise<std::vector<Question>>>();
    const std::shared_future found = questions->get_future().share();
    editInputs("Add files", [paths, stated, questions](Project& project, const Progress& progress) {
        constexpr int mostShown = 8;
        const Intake intake = addFilesAndFolders(project, paths, progress, stated);
        questions->set_value(intake.questions);
        QStringList problems = intake.failures + intake.leftOut;
        if (problems.size() > mostShown)
            problems = problems.first(mostShown) << QString("And %1 more.").arg(problems.size() - mostShown);
        return problems.isEmpty() ? problems : QStringList{"These files were left out:"} + problems;
    });
    m_waiting.emplace_back([this, questions, found] {
        // After a failure or a cancel there may be none.
        if (found.wait_for(std::chrono::seconds(0)) == std::future_status::ready && !found.get().empty())
            emit asked(found.get());
    });
}

void Document::fit(ScoreModel model)
{
    if (!isFitting(model))
        m_wantedFits.push_back(model);
    advance();
    emit changed();
}

void Document::steer(const QString& description, const std::function<void(TreeSettings&)>& change)
{
    m_waiting.emplace_back([this, description, change] {
        TreeSettings settings = project().tree;
        change(settings);
        if (data())
            startFit(ScoreModel::FitCons, settings, description);
    });
    advance();
    emit changed();
}

void Document::readAgain()
{
    m_readInputs.clear();
    advance();
    emit changed();
}

void Document::checkFiles()
{
    // A file that cannot be read now is reported when the user saves.
    m_rereading.start([path = project().path](const JobContext&) { return loadProject(path); },
                      [this](const Project& stored) {
                          const MergedProject merged = mergeProjects(m_stored, project(), stored);
                          m_stored = stored;
                          takeIn(merged);
                      });
    if (m_job.isRunning() || !data())
        return;
    m_checking.start([project = project()](const JobContext&) { return stampOfProject(project); },
                     [this](const QString& stamp) {
                         if (stamp != m_fileStamp && !m_job.isRunning())
                             readAgain();
                     });
}

void Document::advance()
{
    while (!m_job.isRunning()) {
        if (!m_waiting.empty()) {
            const auto next = m_waiting.front();
            m_waiting.pop_front();
            next();
        } else if (m_readInputs != Dataset::digestOfInputs(project())) {
            startReading();
        } else if (!m_wantedFits.empty() && data()) {
            const ScoreModel model = m_wantedFits.front();
            m_wantedFits.erase(m_wantedFits.begin());
            startFit(model, project().tree);
        } else {
            return m_wantedFits.clear();
        }
    }
}

void Document::startReading()
{
    m_isReading = true;
    m_readInputs = Dataset::digestOfInputs(project());
    m_readingProblem.clear();
    m_job.start(
        [project = project()](const JobContext& job) {
            const QString stamp = stampOfProject(project);
            return std::pair(Dataset::load(project, job.progress.part(0, 1, "Reading files")), stamp);
        },
        [this](const std::pair<std::shared_ptr<const Dataset>, QString>& read) {
            m_isReading = false;
            m_fileStamp = read.second;
            setData(read.first);
        });
}

void Document::setData(std::shared_ptr<const Dataset> data)
{
    m_workspace.data = std::move(data);
    m_overlays.clear();
    m_integrated = {};
    m_reviewing.cancel();
    reviewFits();
    integrate();
    emit dataChanged();
}

void Document::startFit(ScoreModel model, const TreeSettings& settings, const QString& steering)
{
    m_fitting = model;
    Workspace input = m_workspace;
    input.project.tree = settings;
    if (model == ScoreModel::Canyon) {
        return m_job.start(
            [this, input](const JobContext& job) {
                const auto watch = [&](const CanyonFit& fit) { job.post([this, fit] { emit emRound(fit); }); };
                return std::make_shared<const CanyonModel>(
                    CanyonStudy(input.data, input.project.canyon, job.progress.silent(), input.project.canyonPublished)
                        .fit(job.progress, watch));
            },
            [this](const std::shared_ptr<const CanyonModel>& fit) {
                m_fitting.reset();
                edit("Fit GenoCanyon", [&](Project& project) { project.canyonFit = fit; });
                emit fitted(ScoreModel::Canyon);
            });
    }
    m_job.start(
        [this, input, isSteered = !steering.isEmpty()](const JobContext& job) {
            const auto watch = [&](const Tree& tree) {
                isSteered ? void() : job.post([this, tree] { emit treeGrowing(tree); });
            };
            return std::make_shared<const TreeFit>(
                TreeStudy(input.data, input.project, job.progress.silent()).fit(job.progress, watch));
        },
        [this, unsteered = project(), steered = input.project, steering](const std::shared_ptr<const TreeFit>& fit) {
            m_fitting.reset();
            const auto before = project().treeFit;
            edit(steering.isEmpty() ? "Fit FitCons2" : steering, [&](Project& project) {
                project = mergeProjects(unsteered, steered, project).project;
                project.treeFit = fit;
            });
            if (!steering.isEmpty() && before)
                emit treeSteered(before->grown);
            emit fitted(ScoreModel::FitCons);
        });
}

void Document::reviewFits()
{
    if (!data())
        return;
    m_reviewing.start(
        [this, workspace = m_workspace, known = m_overlays](const JobContext& job) {
            job.post([this,
                      stale = std::array{workspace.isStale(ScoreModel::FitCons, job.progress),
                                         workspace.isStale(ScoreModel::Canyon, job.progress)}] {
                if (std::exchange(m_stale, stale) != stale)
                    emit changed();
            });
            return loadOverlays(workspace.project, *workspace.data, job.progress, known);
        },
        [this](const Overlays& overlays) {
            if (std::exchange(m_overlays, overlays) != overlays)
                emit overlaysChanged();
        });
}

void Document::integrate()
{
    m_integrationDelay.stop();
    if (!data() || !project().treeFit)
        return m_integrating.cancel();
    m_integrating.start([workspace = m_workspace](
                            const JobContext& job) { return workspace.scores(ScoreModel::FitCons, {}, job.progress); },
                        [this](const ScoreFunction& scores) {
                            m_integrated = scores;
                            emit integratedChanged();
                        });
}

void Document::save()
{
    m_rereading.cancel();
    const MergedProject merged = saveChanges(m_stored, project());
    m_stored = merged.project;
    takeIn(merged);
    m_undo.setClean();
    emit changed();
}

void Document::saveViewState()
{
    Project viewed = m_stored;
    viewed.view = project().view;
    saveChanges(m_stored, viewed);
}

void Document::saveAs(const QString& path, bool takeCache)
{
    Project saved = project();
    saved.path = canonicalProjectPath(path);
    if (saved.path == project().path)
        return save();
    refuseToOverwriteOwnFile(project(), saved.path);
    saveProjectOver(saved);
    m_rereading.cancel();
    m_stored = saved;
    if (takeCache)
        QDir().rename(project().cacheFolder(), saved.cacheFolder());
    m_workspace.project.path = saved.path;
    m_undo.setClean();
    advance();
    emit changed();
}

void Document::setLink(const Link& link)
{
    m_link = link;
    emit linkChanged();
}

void Document::setNodeNotes(const std::map<QString, QString>& notes)
{
    m_nodeNotes = notes;
    emit linkChanged();
}

}
