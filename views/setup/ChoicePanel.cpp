#include "views/setup/SetupPage.h"

#include "model/project/Design.h"
#include "model/project/SettingOptions.h"
#include "views/common/CheckList.h"
#include "views/common/Widgets.h"
#include "views/setup/PathField.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QSpinBox>

namespace fitcanyon {
namespace {

class ChoicePanel : public DocumentView {
public:
    ChoicePanel(Document* document, ScoreModel model)
        : DocumentView(document),
          m_model(model),
          m_training(
              new PathField("Training regions, as BED or VCF",
                            model == ScoreModel::FitCons ? "all informative sites" : "an even sample of 12.8 Mb")),
          m_window(new QSpinBox),
          m_prior(new QSpinBox),
          m_heldOut(new QCheckBox("Accept a split only if it also gains on held-out stretches of the genome")),
          m_published(new QCheckBox("Fit the model as published: one start, no checks, and assembly gaps scored"))
    {
        QHBoxLayout* lists = rowOf({});
        const std::array<const char*, 3> names{"Features", "Cell types", "Chromosomes"};
        for (size_t i = 0; i < m_lists.size(); ++i) {
            m_lists[i] = new CheckList;
            m_lists[i]->setObjectName(modelName(model) + names[i]);
            m_lists[i]->setAccessibleName(names[i]);
            m_defaults[i] = actionButton(
                "Default", this, [this, i] { change([i](DataChoice& choice) { (choice.*members[i]).reset(); }); });
            connect(m_lists[i], &CheckList::ticksChanged, this, [this, i] {
                change([this, i](DataChoice& choice) { choice.*members[i] = m_lists[i]->ticked(); });
            });
            lists->addLayout(columnOf({rowOf({captionLabel(names[i]), Stretch(), m_defaults[i]}), m_lists[i]}),
                             i == 1 ? 3 : 2);
        }
        m_window->setRange(int(trainingWindowOption.low), int(trainingWindowOption.high));
        m_window->setSingleStep(1000);
        m_window->setSpecialValueText("each row as it is");
        m_window->setSuffix(" bases around each row's middle");
        m_window->setToolTip("The GenoCanyon paper trains on 1,000 bases around each GWAS SNP.");
        m_prior->setRange(int(priorSitesOption.low), int(priorSitesOption.high));
        m_prior->setSuffix(" pseudo-sites");
        m_prior->setToolTip("Pulls a small class's ρ towards its parent's. 0 is maximum likelihood.");
        m_heldOut->setToolTip("Without this check, a feature of pure noise can gain over 100 bits on real data.");
        m_published->setObjectName(modelName(model) + "Published");
        m_published->setToolTip(
            "For comparisons. It can call repressed chromatin functional, or find classes in noise.");
        auto* form = new QFormLayout;
        form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
        m_training->setMinimumWidth(480);
        form->addRow("Train on", rowOf({m_training, m_window}));
        form->addRow("Prior", rowOf({m_prior, m_heldOut}));
        form->addRow("Model", m_published);
        setLayout(columnOf({lists, form}, 0));
        layout()->setContentsMargins(6, 6, 6, 6);
        form->setRowVisible(1, model == ScoreModel::FitCons);
        form->setRowVisible(m_published, model == ScoreModel::Canyon);

        for (QSpinBox* box : {m_window, m_prior})
            box->setKeyboardTracking(false);
        connect(m_training, &PathField::chosen, this,
                [this](const QString& path) { change([&](DataChoice& choice) { choice.training = path; }); });
        connect(m_window, &QSpinBox::valueChanged, this,
                [this](int bases) { change([=](DataChoice& choice) { choice.window = bases; }); });
        connect(m_prior, &QSpinBox::valueChanged, this, [document](int sites) {
            document->edit("Change the prior", [=](Project& project) { project.tree.priorSites = sites; });
        });
        connect(m_heldOut, &QCheckBox::clicked, this, [document](bool ticked) {
            document->edit("Change the held-out check", [=](Project& project) {
                project.tree.heldOut = ticked;
                // Without the check, only a high threshold keeps noise out.
                project.tree.minBits = ticked ? defaultMinBits : publishedMinBits;
            });
        });
        connect(m_published, &QCheckBox::clicked, this, [document](bool ticked) {
            document->edit("Change GenoCanyon's model", [=](Project& project) { project.canyonPublished = ticked; });
        });
        refreshOn(&Document::changed, &Document::dataChanged);
    }

private:
    static constexpr std::array members{&DataChoice::features, &DataChoice::cellTypes, &DataChoice::chromosomes};

    void change(const std::function<void(DataChoice&)>& apply)
    {
        document().edit("Change " + modelName(m_model) + "'s data", [&](Project& project) {
            apply(m_model == ScoreModel::FitCons ? project.tree.choice : project.canyon);
        });
    }

    void refresh() override
    {
        setEnabled(document().data());
        if (!document().data())
            return;
        const Dataset& data = *document().data();
        const bool isTree = m_model == ScoreModel::FitCons;
        const DataChoice& choice = isTree ? project().tree.choice : project().canyon;
        const Design design = isTree ? treeDesign(data, choice, project().tree.heldOut) : canyonDesign(data, choice);
        std::array<QStringList, 3> names;
        QStringList titles;
        for (const Feature& feature : data.features) {
            if (isTree || feature.kind == FeatureKind::Presence || feature.kind == FeatureKind::Conservation)
                names[0] << feature.name;
        }
        for (const CellType& cellType : data.cellTypes) {
            names[1] << cellType.name;
            titles << cellType.title() + (design.leftOut.contains(cellType.name) ? " (lacks a feature)" : "");
        }
        for (const Region& region :
             isTree&& data.alignments ? data.alignments->extents() : document().workspace().regionsWithData())
            names[2] << data.genome.name(region.chromosome);
        std::array used{design.featureNames(), data.namesOf(design.cellTypes), QStringList()};
        for (const int chromosome : design.chromosomes)
            used[2] << data.genome.name(chromosome);
        for (size_t i = 0; i < m_lists.size(); ++i) {
            m_lists[i]->setNames(names[i], (choice.*members[i]).value_or(used[i]), i == 1 ? titles : QStringList());
            m_defaults[i]->setEnabled((choice.*members[i]).has_value());
        }
        const QSignalBlocker windowBlocker(m_window);
        const QSignalBlocker priorBlocker(m_prior);
        m_training->setPath(choice.training);
        m_window->setValue(choice.window);
        m_window->setEnabled(!choice.training.isEmpty());
        m_prior->setValue(int(project().tree.priorSites));
        m_heldOut->setChecked(project().tree.heldOut);
        m_published->setChecked(project().canyonPublished);
    }

    ScoreModel m_model;
    std::array<CheckList*, 3> m_lists{};
    std::array<QPushButton*, 3> m_defaults{};
    PathField* m_training;
    QSpinBox* m_window;
    QSpinBox* m_prior;
    QCheckBox* m_heldOut;
    QCheckBox* m_published;
};

}

QWidget* makeChoicePanel(Document* document, ScoreModel model)
{
    return new ChoicePanel(document, model);
}

}
