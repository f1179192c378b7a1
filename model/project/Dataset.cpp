#include "model/project/Dataset.h"

#include "model/core/CacheFolder.h"
#include "model/core/Limits.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/features/Gaps.h"
#include "model/features/GeneCache.h"
#include "model/genome/Locus.h"
#include "model/project/FeaturePlan.h"
#include "model/project/Fetching.h"

#include <QDateTime>
#include <QDir>
#include <QSet>

#include <numeric>

namespace fitcanyon {
namespace {

/// What a killed run left behind. A day's grace spares another run that is still at work.
void removeAbandonedFiles(const QString& cacheFolder)
{
    for (const QFileInfo& file : QDir(cacheFolder).entryInfoList({"*.partial"}, QDir::Files)) {
        if (file.lastModified().addDays(1) < QDateTime::currentDateTime())
            QFile::remove(file.filePath());
    }
}

/// Stored once, so that a pooled score costs the same however many cell types there are.
void poolPeaks(Feature& feature, const Dataset& data, const Progress& progress)
{
    constexpr int fewestWorthStoring = 3;
    std::vector<int> assayed(feature.sources.size());
    std::iota(assayed.begin(), assayed.end(), 0);
    std::erase_if(assayed, [&](int cellType) { return !feature.isAssayedIn(cellType); });
    if (feature.kind != FeatureKind::Presence || assayed.size() < fewestWorthStoring)
        return;
    Regions chromosomes;
    for (int chromosome = 0; chromosome < data.genome.size(); ++chromosome) {
        if (feature.hasData[chromosome])
            chromosomes.push_back(data.genome.whole(chromosome));
    }
    const auto build = [feature, assayed, chromosomes](Track::Writer& writer, const Progress& building) {
        writer.states = feature.states;
        writer.addComputed(
            chromosomes,
            [&](const Region& region) {
                ValueRuns runs = feature.readPooled(assayed, region);
                for (Run<float>& run : runs)
                    run.value = std::isnan(run.value) ? statedMissing : run.value;
                return runs;
            },
            building);
    };
    feature.pooled = {std::make_shared<Track>(data.cacheFolder + "/tracks/pooled-" + digestOf(feature.name),
                                              digestOf(data.genome.digest(), feature.digest(assayed)), build, progress),
                      {0, 1}};
}

}

std::shared_ptr<const Dataset> Dataset::load(const Project& project, const Progress& progress)
{
    auto data = std::make_shared<Dataset>();
    data->cacheFolder = writableCacheFolder(project.cacheFolder());
    data->simulated = project.simulated;
    data->genome = Genome(project.chromosomes, project.exactLengths);
    if (data->genome.size() == 0) {
        if (!project.paths().isEmpty())
            throw Error("Choose the genome that the files belong to.");
        return data;
    }
    requireDownloads(project);
    removeAbandonedFiles(data->cacheFolder);

    QString genesDigest;
    if (!project.genes.isEmpty()) {
        CachedGenes cached = loadGenes(project.genes, data->genome, data->cacheFolder + "/genes",
                                       progress.part(0, 0.05, "Reading genes"));
        data->genes = std::make_shared<Genes>(std::move(cached.transcripts));
        data->reports = cached.reports;
        genesDigest = cached.digest;
    }
    if (!project.sequences.isEmpty())
        data->sequence = std::make_shared<Sequence>(project.sequences, data->genome, data->cacheFolder + "/sequence",
                                                    progress.part(0.05, 0.1, "Reading the sequence"));

    const bool derivesAlignments = project.alignments.canDerive();
    const auto loadAlignments = [&](const Progress& own) {
        data->alignments = std::make_shared<Alignments>(project.alignments, data->genome,
                                                        GenomeAnnotation{data->genes, genesDigest, data->sequence},
                                                        data->cacheFolder, own);
    };
    if (derivesAlignments)
        loadAlignments(progress.part(0.1, 0.6));

    FeaturePlan plan(project, *data, genesDigest);
    const Progress reading =
        progress.part(derivesAlignments ? 0.6 : 0.1, 1, "Reading features and alignment summaries");
    // Ready-made summaries are the largest single file, so they start first, beside the tracks.
    const size_t first = project.alignments.summaries.isEmpty() ? 0 : 1;
    const size_t tasks = first + plan.trackCount();
    parallelFor(tasks, reading, [&](size_t task) {
        const Progress own = tasks == 1 ? reading : reading.silent();
        task < first ? loadAlignments(own) : plan.loadTrack(task - first, own);
    });
    plan.assemble(*data);
    for (Feature& feature : data->features)
        poolPeaks(feature, *data, progress.silent());
    const auto asInFiles = std::make_shared<Dataset>();
    asInFiles->genome = data->genome;
    asInFiles->cellTypes = data->cellTypes;
    asInFiles->features = data->features;
    data->asInFiles = asInFiles;
    markGaps(data->features, data->genome, data->sequence, data->cacheFolder + "/tracks/pooled-gaps",
             progress.silent());
    if (data->alignments)
        data->reports.insert(data->reports.end(), data->alignments->quality().reports.begin(),
                             data->alignments->quality().reports.end());
    return data;
}

QString Dataset::digestOfInputs(const Project& project)
{
    std::vector<FeatureSettings> features = project.features;
    std::erase_if(features,
                  [](const FeatureSettings& settings) { return !settings.ordered && !settings.uncoveredIsNone; });
    for (FeatureSettings& settings : features)
        settings.cuts.clear();
    return digestOf(project.path, project.chromosomes, project.inputs, project.genes, project.sequences, project.covdef,
                    project.covdefCellTypes, project.alignments, features, project.cellTypes);
}

const Feature* Dataset::feature(const QString& name) const
{
    const auto found = std::ranges::find_if(
        features, [&](const Feature& one) { return one.name.compare(name, Qt::CaseInsensitive) == 0; });
    return found == features.end() ? nullptr : &*found;
}

const Feature& Dataset::requireFeature(const QString& name) const
{
    if (const Feature* found = feature(name))
        return *found;
    QStringList names;
    for (const Feature& one : features)
        names << one.name;
    throw Error("The project has no feature " + inQuotes(name) + ". It has " + listSome(names, 20) + ".");
}

int Dataset::cellTypeIndex(const QString& name) const
{
    QStringList names;
    for (const auto member : {&CellType::name, &CellType::label}) {
        for (size_t i = 0; i < cellTypes.size(); ++i) {
            if ((cellTypes[i].*member).compare(name, Qt::CaseInsensitive) == 0)
                return int(i);
        }
    }
    for (const CellType& cellType : cellTypes)
        names << cellType.name;
    throw Error("The project has no cell type " + inQuotes(name)
                + (names.isEmpty() ? "." : ". It has " + listSome(names, 20) + "."));
}

QStringList Dataset::namesOf(const std::vector<int>& cellTypeIndices) const
{
    QStringList names;
    for (const int index : cellTypeIndices) {
        if (index < int(cellTypes.size()))
            names << cellTypes[index].name;
    }
    return names;
}

const Alignments& Dataset::requireAlignments() const
{
    if (!alignments)
        throw Error("This needs alignment summaries: add a ready-made folder, or a VCF and a MAF.");
    return *alignments;
}

std::vector<const BigWigSignal*> Dataset::remoteSignals() const
{
    std::vector<const BigWigSignal*> remote;
    for (const Feature& feature : features) {
        for (const Feature::Source& source : feature.sources) {
            if (source.track && source.track->inPlace() && source.track->inPlace()->isRemote())
                remote.push_back(source.track->inPlace().get());
        }
    }
    return remote;
}

void Dataset::fetch(const Regions& regions, const Progress& progress) const
{
    const std::vector<const BigWigSignal*> remote = remoteSignals();
    parallelWaits(regions.size() * remote.size(), progress, [&](size_t task) {
        remote[task % remote.size()]->fetch(regions[task / remote.size()], progress.silent());
    });
}

void Dataset::fetchLocus(const Region& region, const Progress& progress) const
{
    if (region.length() > limits::remoteLocus && !remoteSignals().empty())
        throw Error("Zoom in: conservation is read remotely, for one locus at a time ("
                    + formatBases(limits::remoteLocus) + " with its margins).");
    fetch({region}, progress.silent());
}

Region Dataset::findLocus(const QString& text) const
{
    if (const auto region = parseCoordinates(text, genome))
        return *region;
    if (const auto region = genes->find(text.trimmed()))
        return *region;
    for (const NamedRegion& locus : namedLoci(genome)) {
        if (looseName(locus.name) == looseName(text))
            return locus.region;
    }
    // Without a gene file, "HBB" still leads to the HBB complex.
    for (const NamedRegion& locus : namedLoci(genome)) {
        if (locus.name.startsWith(text.trimmed() + ' ', Qt::CaseInsensitive))
            return locus.region;
    }
    throw Error(inQuotes(text) + " is not a gene, a named locus or a position such as " + genome.name(0)
                + ":1,000-2,000" + (genes->transcripts().empty() ? ". The project has no gene file." : "."));
}

}
