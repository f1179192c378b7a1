#include "model/project/Design.h"

#include "model/core/Text.h"
#include "model/formats/FileFormat.h"
#include "model/formats/IntervalFile.h"
#include "model/formats/VcfReader.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

bool isListed(const std::optional<QStringList>& list, const QString& name)
{
    return !list || list->contains(name, Qt::CaseInsensitive);
}

bool mirrorsComposition(const Feature& feature)
{
    static const QRegularExpression names("^(gc|cg|at)(content|percent|pct|fraction|skew)?$|^gc(\\d|content|window)|^("
                                          "dna)?melt|^tm$|^cpg(island|density|oe|$)|^cgi");
    return names.match(looseName(feature.name)).hasMatch();
}

bool hasAll(const std::vector<const Feature*>& features, int cellType)
{
    return std::ranges::all_of(features, [&](const Feature* feature) { return feature->isAssayedIn(cellType); });
}

std::vector<int> listedCellTypes(const Dataset& data, const DataChoice& choice)
{
    std::vector<int> listed;
    for (int index = 0; index < int(data.cellTypes.size()); ++index) {
        if (isListed(choice.cellTypes, data.cellTypes[index].name))
            listed.push_back(index);
    }
    return listed;
}

/// The features of the largest group of cell types that have just the same ones. A tie goes to more features.
std::vector<const Feature*> featuresOfLargestGroup(const std::vector<const Feature*>& features,
                                                   const std::vector<int>& cellTypes)
{
    std::map<std::vector<const Feature*>, int> groups;
    for (const int cellType : cellTypes) {
        std::vector<const Feature*> own = features;
        std::erase_if(own, [&](const Feature* feature) { return !feature->isAssayedIn(cellType); });
        if (std::ranges::any_of(own, &Feature::perCellType))
            ++groups[own];
    }
    const auto largest = std::ranges::max_element(
        groups, {}, [](const auto& group) { return std::pair(group.second, group.first.size()); });
    return largest == groups.end() ? features : largest->first;
}

bool anyHasData(const std::vector<const Feature*>& features, int chromosome)
{
    return std::ranges::any_of(features, [&](const Feature* feature) { return feature->hasData[chromosome]; });
}

Regions readTrainingFile(const Dataset& data, const DataChoice& choice, const Progress& progress)
{
    Regions rows;
    if (const FileFormat format = formatOf(choice.training); format == FileFormat::Vcf || format == FileFormat::Bcf) {
        ImportReport ignored;
        for (VcfReader vcf(choice.training, data.genome, ignored, progress); vcf.next();)
            rows.push_back(vcf.region());
    } else {
        readIntervals(choice.training, data.genome, IntervalContent::Presence, progress,
                      [&](const IntervalRow& row) { rows.push_back(row.region); });
    }
    for (Region& row : rows) {
        if (choice.window > 0)
            row = row.around(choice.window).clippedTo(data.genome.whole(row.chromosome));
    }
    return unionOf(std::move(rows));
}

}

QStringList Design::featureNames() const
{
    QStringList names;
    for (const Feature* feature : features)
        names << feature->name;
    return names;
}

QString Design::describe(const QString& model, const Dataset& data) const
{
    if (!need.isEmpty())
        return need;
    QStringList names;
    for (const int chromosome : chromosomes)
        names << data.genome.name(chromosome);
    const bool hasCellTypes = std::ranges::any_of(features, &Feature::perCellType);
    return model + " can be fitted on " + listSome(featureNames(), 9)
        + (hasCellTypes ? " in " + countOf(double(cellTypes.size()), "cell type") : QString()) + ", using "
        + listSome(names, 4) + "."
        + (leftOut.isEmpty() ? QString() : " Left out, for lack of a feature: " + listSome(leftOut) + ".")
        + (tiedToSequence.isEmpty() ? QString() : ' ' + describeTied());
}

QString Design::describeTied() const
{
    if (tiedToSequence.isEmpty())
        return {};
    return "Left out, since base composition would pass for selection without the genome's sequence: "
        + listSome(tiedToSequence) + ".";
}

const Design& Design::ready() const
{
    if (!need.isEmpty())
        throw Error(need);
    return *this;
}

Design treeDesign(const Dataset& data, const DataChoice& choice, bool heldOut)
{
    Design design;
    // Our simulator's mutations know no sequence.
    const bool isUncorrected =
        data.alignments && data.alignments->correction() == Correction::NoSequence && !data.simulated;
    for (const Feature& feature : data.features) {
        if (!choice.features && heldOut && isUncorrected && mirrorsComposition(feature)) {
            design.tiedToSequence << feature.name;
            continue;
        }
        // Conservation scores measure what the tree predicts.
        if (choice.features ? isListed(choice.features, feature.name) : feature.kind != FeatureKind::Conservation)
            design.features.push_back(&feature);
    }
    const std::vector<int> listed = listedCellTypes(data, choice);
    if (!choice.features && !choice.cellTypes)
        design.features = featuresOfLargestGroup(design.features, listed);
    else if (!choice.features)
        std::erase_if(design.features, [&](const Feature* feature) {
            return !std::ranges::all_of(listed, [&](int cell) { return feature->isAssayedIn(cell); });
        });
    for (const int cellType : listed) {
        if (hasAll(design.features, cellType))
            design.cellTypes.push_back(cellType);
        else
            design.leftOut << data.cellTypes[cellType].name;
    }
    if (design.cellTypes.empty() && std::ranges::none_of(design.features, &Feature::perCellType))
        design.cellTypes = {0};
    for (const Region& extent : data.alignments ? data.alignments->extents() : Regions()) {
        const auto isThis = [&](const QString& name) { return data.genome.find(name) == extent.chromosome; };
        const bool isChosen = choice.chromosomes ? std::ranges::any_of(*choice.chromosomes, isThis)
                                                 : data.genome.isAutosome(extent.chromosome);
        if (isChosen && anyHasData(design.features, extent.chromosome))
            design.chromosomes.push_back(extent.chromosome);
    }

    const QString summaries = "alignment summaries (a ready-made folder, or a VCF and a MAF)";
    const QString features = "a feature, such as genes, chromatin states, peaks or a signal";
    if (!data.alignments || design.features.empty())
        design.need = "FitCons2 still needs "
            + (data.alignments               ? features
                   : design.features.empty() ? summaries + " and " + features
                                             : summaries)
            + ".";
    else if (design.cellTypes.empty())
        design.need = "No chosen cell type has all of the tree's features (" + listSome(design.featureNames()) + ").";
    else if (design.chromosomes.empty())
        design.need = "FitCons2 needs a chosen chromosome with both alignment summaries and features. Sex chromosomes "
                      "count only if you choose them.";
    return design;
}

Design canyonDesign(const Dataset& data, const DataChoice& choice)
{
    Design design;
    const std::vector<int> listed = listedCellTypes(data, choice);
    std::vector<const Feature*> peaks;
    for (const Feature& feature : data.features) {
        const bool suits = feature.kind == FeatureKind::Presence || feature.kind == FeatureKind::Conservation;
        const bool isAssayed =
            !feature.perCellType || std::ranges::any_of(listed, [&](int cell) { return feature.isAssayedIn(cell); });
        if (!suits || !isAssayed || !isListed(choice.features, feature.name))
            continue;
        design.features.push_back(&feature);
        if (feature.kind == FeatureKind::Presence)
            peaks.push_back(&feature);
    }
    for (const int cellType : listed) {
        if (std::ranges::any_of(design.features, [&](const Feature* feature) {
                return feature->perCellType && feature->isAssayedIn(cellType);
            }))
            design.cellTypes.push_back(cellType);
    }
    for (int chromosome = 0; chromosome < data.genome.size(); ++chromosome) {
        const auto isThis = [&](const QString& name) { return data.genome.find(name) == chromosome; };
        const auto covers = [&](const Feature* feature) { return feature->covers(chromosome); };
        if (std::ranges::any_of(peaks.empty() ? design.features : peaks, covers)
            && (!choice.chromosomes || std::ranges::any_of(*choice.chromosomes, isThis)))
            design.chromosomes.push_back(chromosome);
    }
    if (peaks.size() < 3 && peaks.size() == design.features.size())
        design.need = "GenoCanyon needs peaks of at least three assays, or a conservation score, to tell two classes "
                      "of bases apart. "
            + (peaks.empty() ? "It has none yet." : "It has only " + design.featureNames().join(" and ") + ".");
    else if (design.chromosomes.empty())
        design.need = "None of the chromosomes chosen for GenoCanyon has data.";
    return design;
}

Regions trainingRegions(const Dataset& data, const DataChoice& choice, const Design& design, const Progress& progress)
{
    const Regions listed = choice.training.isEmpty() ? Regions() : readTrainingFile(data, choice, progress);
    Regions regions;
    for (const int chromosome : design.chromosomes) {
        const Region whole = data.genome.whole(chromosome);
        std::ranges::copy(choice.training.isEmpty() ? Regions{whole} : partsWithin(listed, whole),
                          std::back_inserter(regions));
    }
    if (regions.empty())
        throw Error(choice.training, "none of these regions is on a chromosome that the model is fitted on");
    return regions;
}

QString digestOfData(const Dataset& data, const Design& design, const Regions& regions)
{
    QStringList features;
    for (const Feature* feature : design.features)
        features << feature->digest(design.cellTypes);
    return digestOf(features, data.namesOf(design.cellTypes), digestOfBytes(std::as_bytes(std::span(regions))));
}

}
