#include "model/project/Project.h"

namespace fitcanyon {
namespace {

template <class Named>
void replaceOrAdd(std::vector<Named>& list, const Named& entry)
{
    const auto known = std::ranges::find(list, entry.name, &Named::name);
    (known == list.end() ? list.emplace_back() : *known) = entry;
}

}

FeatureSettings Project::settingsOf(const QString& feature) const
{
    const auto known = std::ranges::find(features, feature, &FeatureSettings::name);
    return known == features.end() ? FeatureSettings{feature} : *known;
}

void Project::setSettings(const FeatureSettings& settings)
{
    replaceOrAdd(features, settings);
}

CellType Project::cellType(const QString& name) const
{
    for (const auto* list : {&cellTypes, &roadmapCellTypes()}) {
        if (const auto known = std::ranges::find(*list, name, &CellType::name); known != list->end())
            return *known;
    }
    return {name};
}

void Project::setCellType(const CellType& cellType)
{
    replaceOrAdd(cellTypes, cellType);
}

void Project::forEachPath(const std::function<void(QString&)>& visit)
{
    for (Input& input : inputs)
        visit(input.path);
    for (Overlay& overlay : overlays)
        visit(overlay.path);
    for (QStringList* list : {&genes, &sequences, &alignments.vcfs, &alignments.mafs})
        std::ranges::for_each(*list, visit);
    for (QString* single : {&covdef, &alignments.summaries, &alignments.callableMask, &alignments.excluded,
                            &alignments.neutralRegions, &tree.choice.training, &canyon.training}) {
        if (!single->isEmpty())
            visit(*single);
    }
}

QStringList Project::paths() const
{
    QStringList all;
    Project(*this).forEachPath([&](const QString& one) { all << one; });
    all.removeDuplicates();
    return all;
}

}
