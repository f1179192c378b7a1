#include "views/locus/WhyPanel.h"

#include "model/core/Text.h"
#include "model/tree/Rules.h"
#include "views/common/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>

namespace fitcanyon {

struct WhyPanel::Findings {
    QString place;
    QString cellType;
    std::shared_ptr<const FitConsScorer> scorer; ///< Null if there is no tree.
    bool hasTreeData = false;
    std::vector<Level> fingerprint;
    std::optional<CanyonFit> canyon;
    QString canyonOf;
    std::vector<float> values;
};

namespace {

WhyPanel::Findings examineBase(const Workspace& workspace, const PickedBase& picked, int cellType,
                               const Progress& progress)
{
    const Dataset& data = *workspace.data;
    WhyPanel::Findings findings{data.genome.describe(picked.base),
                                cellType < 0 ? QString() : data.cellTypes[cellType].title()};
    if (workspace.has(ScoreModel::FitCons)) {
        findings.scorer = workspace.fitConsScorer();
        findings.hasTreeData =
            findings.scorer->nodes(std::max(cellType, 0), picked.base).front().value != findings.scorer->noNode();
        findings.fingerprint =
            findings.scorer->fingerprint(std::max(cellType, 0), picked.base.chromosome, picked.base.start);
    }
    if (workspace.has(ScoreModel::Canyon)) {
        data.fetchLocus(picked.base, progress);
        const bool isOwn =
            !picked.isPooled && std::ranges::count(workspace.cellTypes(ScoreModel::Canyon), cellType) > 0;
        const CanyonScorer scorer(workspace.data, workspace.canyonFit(),
                                  isOwn ? data.cellTypes[cellType].name : QString());
        findings.canyon = scorer.fit();
        findings.canyonOf = isOwn ? data.cellTypes[cellType].name : "pooled";
        if (!isOwn && !findings.scorer)
            findings.cellType.clear();
        findings.values = scorer.valuesAt(picked.base.chromosome, picked.base.start);
    }
    return findings;
}

QString describePath(const Tree& tree, int index)
{
    const TreeNode& node = tree.nodes[index];
    const std::vector<int> leaves = tree.leaves();
    QStringList lines{node.isLeaf() ? QString("Class %1: ").arg(std::ranges::find(leaves, index) - leaves.begin() + 1)
                              + nodeDescription(tree, index)
                                    : "No class: " + tree.features[node.feature].name
                              + " was not assayed here, so this is the score of the node that asks for it."};
    for (qsizetype step = 0; step < node.path.size(); ++step) {
        const int next = tree.find(node.path.left(step + 1));
        lines << "→ " + tree.features[tree.nodes[tree.find(node.path.left(step))].feature].name + ": "
                + edgeRule(tree, next, 3) + " (ρ\u00a0" + QString::number(tree.nodes[next].fit.rho, 'g', 2) + ")";
    }
    return lines.join('\n');
}

QLabel* whatIfLabel(const char* name)
{
    QLabel* label = headingLabel({});
    label->setObjectName(name);
    label->setStyleSheet("color: " + Theme::current().highlight.name());
    label->hide();
    return label;
}

}

WhyPanel::WhyPanel(LocusSession* session, QWidget* parent) : QScrollArea(parent), m_session(*session)
{
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    connect(session, &LocusSession::pickChanged, this, [this] {
        m_examined.clear();
        examine();
    });
    connect(session, &LocusSession::tracksChanged, this, &WhyPanel::examine);
    connect(&m_job, &Job::failed, &session->document(), &Document::failed);
    examine();
}

void WhyPanel::examine()
{
    const auto& picked = m_session.picked();
    const Workspace& workspace = m_session.workspace();
    if (!picked || !m_session.isReady() || !(workspace.has(ScoreModel::FitCons) || workspace.has(ScoreModel::Canyon))) {
        m_job.cancel();
        m_examined.clear();
        const QString hint = picked
            ? "Fit a model, and this panel will say why the base scores as it does."
            : "Click a base in any track to see why it scores as it does, and what would change that.";
        return setWidget(widgetOf(columnOf({plainLabel(hint), Stretch()}), 8));
    }
    // The user's what-ifs stay until something that they rest on changes.
    const int cellType = focusedCellType(workspace, m_session.state());
    const QString basis = QString::asprintf("%p %p %p %g %d", static_cast<const void*>(workspace.data.get()),
                                            static_cast<const void*>(workspace.project.treeFit.get()),
                                            static_cast<const void*>(workspace.project.canyonFit.get()),
                                            workspace.project.tree.minBits, cellType);
    if (std::exchange(m_examined, basis) != basis)
        m_job.start([workspace, base = *picked,
                     cellType](const JobContext& job) { return examineBase(workspace, base, cellType, job.progress); },
                    [this](const Findings& findings) { showFindings(findings); });
}

void WhyPanel::showFindings(const Findings& findings)
{
    QVBoxLayout* sections =
        columnOf({headingLabel(findings.place + (findings.cellType.isEmpty() ? QString() : '\n' + findings.cellType))});
    if (findings.scorer)
        sections->addWidget(findings.hasTreeData ? treeSection(findings)
                                                 : plainLabel("FitCons2 has no data on this chromosome."));
    if (findings.canyon)
        sections->addWidget(canyonSection(findings));
    sections->addStretch();
    sections->setSpacing(12);
    setWidget(widgetOf(sections, 8));
}

QWidget* WhyPanel::treeSection(const Findings& findings)
{
    const Tree& tree = findings.scorer->tree();
    const int actual = tree.nodeOf(findings.fingerprint);
    QLabel* score = headingLabel("FitCons2: " + tree.nodes[actual].describeRho());
    score->setObjectName("fitConsScore");
    score->setToolTip(plainTooltip(explain("ρ")));
    QLabel* whatIf = whatIfLabel("fitConsWhatIf");
    QLabel* path = plainLabel();
    const auto levels = std::make_shared<std::vector<Level>>(findings.fingerprint);
    const auto litPath = std::make_shared<QString>();
    const auto showPath = [this, litPath] {
        m_session.document().setLink({.nodePath = *litPath, .isPathOnly = true});
        emit m_session.document().treeRequested();
    };
    const auto recompute = [=, this, scorer = findings.scorer, real = findings.fingerprint] {
        const int node = scorer->tree().nodeOf(*levels);
        whatIf->setText("With your changes: " + scorer->tree().nodes[node].describeRho());
        whatIf->setVisible(*levels != real);
        path->setText(describePath(scorer->tree(), node));
        *litPath = scorer->tree().nodes[node].path;
        // A class that the user is stepping through stays picked.
        if (!m_session.document().link().litNode())
            m_session.document().setLink({.nodePath = *litPath, .isPathOnly = true});
    };

    auto* grid = new QGridLayout;
    grid->setColumnStretch(1, 1);
    grid->setVerticalSpacing(2);
    for (int index = 0; index < int(tree.features.size()); ++index) {
        const FeatureLevels& feature = tree.features[index];
        auto* choice = new QComboBox;
        choice->setObjectName("level:" + feature.name);
        choice->setAccessibleName(feature.name);
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        for (int level = 1; level <= feature.levels.size(); ++level) {
            const auto known = chromatinState(feature.nameOf(level));
            choice->addItem(shortLevelName(feature.nameOf(level)) + (known ? ": " + known->label : QString()), level);
        }
        const int level = findings.fingerprint[index];
        if (choice->findData(level) < 0)
            choice->addItem(feature.nameOf(level), level);
        choice->setCurrentIndex(choice->findData(level));
        connect(choice, &QComboBox::currentIndexChanged, this, [=] {
            (*levels)[index] = Level(choice->currentData().toInt());
            recompute();
        });
        grid->addWidget(captionLabel(elided(feature.name, 110, font()), feature.name), index, 0);
        grid->addWidget(choice, index, 1);
    }
    QWidget* section =
        widgetOf(columnOf({score, whatIf, path, actionButton("Show the path in the tree", this, showPath),
                           plainLabel("What if? Change a level:"), grid}));
    recompute();
    return section;
}

QWidget* WhyPanel::canyonSection(const Findings& findings)
{
    const CanyonFit fit = findings.canyon.value_or(CanyonFit());
    const auto shown = [](double posterior) {
        return std::isnan(posterior) ? QString("no data") : QString::number(posterior, 'f', 3);
    };
    QLabel* score = headingLabel("GenoCanyon, " + findings.canyonOf + ": " + shown(posteriorOf(fit, findings.values)));
    score->setObjectName("canyonScore");
    score->setToolTip("The probability that the base is functional, given its annotations.");
    QLabel* whatIf = whatIfLabel("canyonWhatIf");
    QLabel* groups = plainLabel();
    const auto values = std::make_shared<std::vector<float>>(findings.values);
    std::vector<QLabel*> contributions(values->size());
    std::ranges::generate(contributions, [] { return captionLabel({}); });
    const auto recompute = [=] {
        QStringList lines{"From each group alone:"};
        for (const auto& [group, names] : annotationGroups(fit))
            lines << "  " + group + ": " + shown(posteriorOf(fit, *values, names));
        groups->setText(lines.join('\n'));
        whatIf->setText("With your changes: " + shown(posteriorOf(fit, *values)));
        for (size_t i = 0; i < values->size(); ++i)
            contributions[i]->setText(std::isnan((*values)[i])
                                          ? "no data"
                                          : QString::asprintf("%+.2f", fit.annotations[i].evidence()((*values)[i])));
    };

    auto* grid = new QGridLayout;
    grid->setColumnStretch(0, 1);
    grid->setVerticalSpacing(1);
    grid->addWidget(captionLabel("What if? Change one:"), 0, 0);
    grid->addWidget(
        captionLabel("log odds",
                     "What each adds to the log odds of being functional. With the prior's, they sum to the score's."),
        0, 1, Qt::AlignRight);
    grid->addWidget(captionLabel("prior"), 1, 0);
    grid->addWidget(captionLabel(QString::asprintf("%+.2f", logit(fit.prior))), 1, 1, Qt::AlignRight);
    for (size_t i = 0; i < values->size(); ++i) {
        const auto set = [=](double value) {
            (*values)[i] = float(value);
            whatIf->show();
            recompute();
        };
        const QString name = elided(fit.annotations[i].name, 120, font());
        if (fit.annotations[i].continuous) {
            auto* box = new QDoubleSpinBox;
            box->setPrefix(name + "  ");
            box->setRange(-999, 999);
            box->setValue(std::isnan((*values)[i]) ? 0 : (*values)[i]);
            connect(box, &QDoubleSpinBox::valueChanged, this, set);
            grid->addWidget(box, int(i) + 2, 0);
        } else {
            auto* box = new QCheckBox(QString(name).replace('&', "&&"));
            box->setObjectName("present:" + fit.annotations[i].name);
            box->setChecked((*values)[i] > 0);
            connect(box, &QCheckBox::toggled, this, set);
            grid->addWidget(box, int(i) + 2, 0);
        }
        grid->addWidget(contributions[i], int(i) + 2, 1, Qt::AlignRight);
    }
    recompute();
    return widgetOf(columnOf({score, whatIf, groups, grid}));
}

}
