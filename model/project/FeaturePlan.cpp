#include "model/project/FeaturePlan.h"

#include "model/core/Limits.h"
#include "model/core/Text.h"
#include "model/features/Expression.h"
#include "model/features/GeneFeatures.h"
#include "model/features/TrackBuilders.h"
#include "model/formats/FileFormat.h"
#include "model/inputs/Kinds.h"
#include "model/remote/DownloadCache.h"

namespace fitcanyon {
namespace {

/// A table that several tracks come from, read when the first of them needs it.
class SharedExpressionTable {
public:
    explicit SharedExpressionTable(QString path) : m_path(std::move(path)) {}

    const PlacedExpression& get(const Genes& genes, const Progress& progress)
    {
        const std::lock_guard lock(m_mutex);
        return m_table ? *m_table : m_table.emplace(readExpressionTable(m_path, progress), genes);
    }

private:
    QString m_path;
    std::mutex m_mutex;
    std::optional<PlacedExpression> m_table;
};

/// Each of a table's columns that the project takes, with its cell type as the project spells it.
std::map<size_t, QString> chosenSamples(const ExpressionTable& table, const Input& input,
                                        const QStringList& knownCellTypes)
{
    const QStringList wanted = input.cellType.isEmpty() ? knownCellTypes : QStringList{input.cellType};
    std::map<size_t, QString> chosen;
    for (qsizetype column = 0; column < table.cellTypes.size(); ++column) {
        const QStringList names{table.headings[column], table.cellTypes[column]};
        const auto known = std::ranges::find_if(
            wanted, [&](const QString& name) { return names.contains(name, Qt::CaseInsensitive); });
        if (known != wanted.end())
            chosen[column] = *known;
    }
    // A public table has far more cell types than a project, and those would have no other feature.
    if (!chosen.empty())
        return chosen;
    if (!input.cellType.isEmpty() && !table.headings.front().isEmpty())
        throw Error(input.path,
                    "it has no column " + inQuotes(input.cellType) + ". It has " + listSome(table.headings));
    const QStringList& names =
        input.keepsHeadings && !table.headings.front().isEmpty() ? table.headings : table.cellTypes;
    for (qsizetype column = 0; column < names.size(); ++column)
        chosen[column] = input.cellType.isEmpty() ? names[column] : input.cellType;
    return chosen;
}

/// One file's part in a cell type's expression.
struct ExpressionSource {
    const Input* input;
    ExpressionUnit unit;
    QString heading;
};

/// Files are averaged only if they state one unit, or if nothing suggests that they measure the same sample twice.
void requireOneUnit(const ExpressionSource& one, const ExpressionSource& other, const QString& cellType)
{
    if (one.input->path == other.input->path || one.input->keepsHeadings || other.input->keepsHeadings)
        return;
    const QString both = "both this and " + QFileInfo(other.input->path).fileName() + " have " + inQuotes(cellType);
    if (one.unit != ExpressionUnit::Unstated && other.unit != ExpressionUnit::Unstated) {
        if (one.unit != other.unit)
            throw Error(one.input->path,
                        both + ", but " + nameOfUnit(one.unit) + " and " + nameOfUnit(other.unit)
                            + " cannot be averaged. Leave one out, or give them two feature names");
    } else if (one.input->cellType.isEmpty() && !one.heading.isEmpty() && one.heading == other.heading) {
        throw Error(one.input->path,
                    both
                        + ", and nothing shows that their unit is the same. Leave one out or, if they are replicates, "
                          "put the unit (such as TPM) in both files' names");
    }
}

/// A human conservation score has a value for nearly every base, so a copy in the cache would take over 20 GB.
bool isReadInPlace(const QString& path, FeatureKind kind)
{
    constexpr qint64 largestCopied = 2'000'000'000;
    return RemoteFile::isConnected(path)
        || (kind == FeatureKind::Conservation
            && (QFileInfo(path).size() > largestCopied || !addressOfPath(path).isEmpty())
            && formatOf(path) == FileFormat::BigWig);
}

int stateOfDigits(const QString& code, const Covdef::Feature& feature, const Track& track)
{
    bool isNumber = false;
    const int number = code.mid(feature.offset, feature.width).toInt(&isNumber);
    const auto level = std::ranges::find(feature.levels, number, &Covdef::Level::number);
    if (!isNumber || code.size() < feature.offset + feature.width || (number != 0 && level == feature.levels.end()))
        throw Error(track.reports().front().path,
                    "expected a level of " + feature.name + " at digit " + QString::number(feature.offset + 1) + " of "
                        + inQuotes(code));
    return number == 0 ? -1 : int(level - feature.levels.begin());
}

}

FeaturePlan::FeaturePlan(const Project& project, const Dataset& data, const QString& genesDigest)
    : m_project(project), m_data(data), m_genesDigest(genesDigest)
{
    if (!project.covdef.isEmpty())
        planCovdef();
    QStringList names;
    std::map<QString, std::vector<Input>> inputs;
    for (const Input& input : project.inputs) {
        if (!inputs.contains(input.feature))
            names << input.feature;
        inputs[input.feature].push_back(input);
        noteCellType(input.cellType);
    }
    for (const QString& name : names) {
        const Input& first = inputs[name].front();
        for (const Input& input : inputs[name]) {
            if (input.kind != first.kind)
                throw Error("The files of " + inQuotes(name) + " are of two kinds, " + toJson(first.kind).toString()
                            + " and " + toJson(input.kind).toString() + ". Give them one kind, or two feature names.");
            if (input.cellType.isEmpty() != first.cellType.isEmpty() && first.kind != InputKind::Expression)
                throw Error("Some files of " + inQuotes(name)
                            + " have a cell type and some have none. Give a cell type to all or to none.");
        }
        first.kind == InputKind::Expression ? planExpression(name, inputs[name]) : planFiles(name, inputs[name]);
    }
    planDerivedFeatures();
}

void FeaturePlan::noteCellType(const QString& name)
{
    if (name.isEmpty() || m_cellTypes.contains(name))
        return;
    if (m_cellTypes.size() == limits::cellTypes)
        throw Error("A project can have at most " + countOf(limits::cellTypes, "cell type") + ".");
    m_cellTypes << name;
}

FeaturePlan::PlannedFeature& FeaturePlan::addFeature(const QString& name, FeatureKind kind, bool ordered,
                                                     bool perCellType)
{
    if (m_features.size() == limits::features)
        throw Error("A project can have at most " + countOf(limits::features, "feature") + ".");
    if (std::ranges::any_of(m_features, [&](const PlannedFeature& known) {
            return known.feature.name.compare(name, Qt::CaseInsensitive) == 0;
        }))
        throw Error("Two features are called " + inQuotes(name) + ". Rename one.");
    return m_features.emplace_back(
        PlannedFeature{{name, kind, m_project.settingsOf(name).ordered.value_or(ordered), perCellType}});
}

size_t FeaturePlan::addTrack(const QStringList& paths, const QString& variant, const QString& dependsOn,
                             Track::Builder builder)
{
    const QString source = paths.join('\n') + '\n' + variant;
    if (m_trackOfSource.contains(source))
        return m_trackOfSource[source];
    // The ends of the paths name the track, so that the cache stays good when the project or its files move.
    QStringList ends;
    for (const QString& path : paths)
        ends << path.section('/', -2);
    QString name = digestOf(ends, variant);
    while (m_trackNames.contains(name))
        name += 'x';
    m_trackNames << name;
    m_tracks.push_back({name, digestOf(m_data.genome.digest(), stampOfFiles(paths), dependsOn), std::move(builder)});
    return m_trackOfSource[source] = m_tracks.size() - 1;
}

void FeaturePlan::planCovdef()
{
    const Covdef covdef = readCovdef(m_project.covdef);
    const auto trackOf = [&](const QString& path) {
        return addTrack({path}, "codes", {},
                        [path, genome = m_data.genome](Track::Writer& writer, const Progress& progress) {
                            addFiles(writer, {path}, genome, IntervalContent::Code, progress);
                        });
    };
    std::map<QString, size_t> ownTracks;
    const size_t sharedTrack = covdef.annotationPath.isEmpty() ? 0 : trackOf(covdef.annotationPath);
    for (const Covdef::CellFile& file : covdef.cellFiles) {
        if (m_project.covdefCellTypes && !m_project.covdefCellTypes->contains(file.cellType))
            continue;
        noteCellType(file.cellType);
        ownTracks[file.cellType] = trackOf(file.path);
    }
    for (const Covdef::Feature& feature : covdef.features) {
        PlannedFeature& planned = addFeature(feature.name, FeatureKind::States, feature.ordered, feature.perCellType);
        planned.trackOfCellType = feature.perCellType ? ownTracks : std::map<QString, size_t>{{{}, sharedTrack}};
        planned.digits = feature;
        for (const Covdef::Level& level : feature.levels) {
            planned.feature.states << level.name;
            planned.feature.stateLabels << level.description;
        }
    }
}

void FeaturePlan::planFiles(const QString& feature, const std::vector<Input>& inputs)
{
    constexpr std::array<std::pair<FeatureKind, IntervalContent>, 5> reading{
        {{FeatureKind::Presence, IntervalContent::Presence},
         {FeatureKind::States, IntervalContent::Name},
         {FeatureKind::Signal, IntervalContent::Value},
         {FeatureKind::Conservation, IntervalContent::Value},
         {FeatureKind::Signal, IntervalContent::PerBaseValues}}};
    const auto [kind, content] = reading[size_t(inputs.front().kind)];
    PlannedFeature& planned =
        addFeature(feature, kind, kind != FeatureKind::States, !inputs.front().cellType.isEmpty());
    // Between peaks and between motif sites there is none.
    if (content == IntervalContent::Presence || content == IntervalContent::PerBaseValues)
        planned.feature.uncovered = 0;
    if (kind == FeatureKind::Presence)
        planned.feature.states = presenceStates;

    std::map<QString, QStringList> files;
    QHash<QString, ColumnChoice> choices;
    for (const Input& input : inputs) {
        files[input.cellType] << input.path;
        if (input.columns != ColumnChoice())
            choices[input.path] = input.columns;
    }
    for (auto& [cellType, paths] : files) {
        paths.removeDuplicates();
        QString variant = QString::number(int(content));
        for (const QString& path : paths)
            variant += choices.contains(path) ? digestOf(path.section('/', -1), choices[path]) : QString();
        const bool hasReplicates = inputs.front().kind == InputKind::Signal && paths.size() > 1;
        const bool isNamedMethylation = hasReplicates && namesMethylation(feature);
        variant += isNamedMethylation ? "pooled" : "";
        const auto build = [paths = paths, content = content, choices, hasReplicates, isNamedMethylation,
                            genome = m_data.genome](Track::Writer& writer, const Progress& progress) {
            const bool poolsReads =
                isNamedMethylation || (hasReplicates && holdsMethylation(paths.front(), choices.value(paths.front())));
            addFiles(writer, paths, genome, poolsReads ? IntervalContent::ValueWithReads : content, progress, choices);
        };
        planned.trackOfCellType[cellType] = addTrack(paths, variant, {}, build);
        if (paths.size() == 1 && content == IntervalContent::Value && !choices.contains(paths.front())
            && isReadInPlace(paths.front(), kind))
            m_tracks[planned.trackOfCellType[cellType]].inPlacePath = paths.front();
    }
}

void FeaturePlan::planExpression(const QString& feature, const std::vector<Input>& inputs)
{
    PlannedFeature& planned = addFeature(feature, FeatureKind::Signal, true, true);
    struct Replicates {
        QStringList paths;
        QString columns;
        std::vector<ExpressionSource> sources;
        std::vector<std::pair<std::shared_ptr<SharedExpressionTable>, size_t>> samples;
    };
    std::map<QString, Replicates> ofCellTypes;
    std::map<QString, std::pair<ExpressionTable, std::shared_ptr<SharedExpressionTable>>> tables;
    std::map<bool, QString> fileByHoldingCounts;
    // Those that other features have: one table's cell types must not narrow down the next table's.
    const QStringList known = m_cellTypes;
    for (const Input& input : inputs) {
        auto& [header, table] = tables[input.path];
        if (!table) {
            header = readExpressionTable(input.path, {}, true);
            table = std::make_shared<SharedExpressionTable>(input.path);
        }
        if (header.unit != ExpressionUnit::Unstated && !input.keepsHeadings)
            fileByHoldingCounts[header.unit == ExpressionUnit::Count] = input.path;
        for (const auto& [column, cellType] : chosenSamples(header, input, known)) {
            noteCellType(cellType);
            Replicates& own = ofCellTypes[cellType];
            own.paths << input.path;
            own.sources.push_back({&input, header.unit, header.headings[qsizetype(column)]});
            own.columns += QString("column %1 ").arg(column);
            own.samples.emplace_back(table, column);
        }
    }
    if (fileByHoldingCounts.size() > 1)
        throw Error(fileByHoldingCounts[true],
                    "this has read counts, which cannot be compared with the scaled values of "
                        + QFileInfo(fileByHoldingCounts[false]).fileName() + ". Give them two feature names");
    for (const auto& [cellType, own] : ofCellTypes) {
        for (size_t one = 0; one < own.sources.size(); ++one) {
            for (size_t other = 0; other < one; ++other)
                requireOneUnit(own.sources[one], own.sources[other], cellType);
        }
        const auto build = [samples = own.samples, genes = m_data.genes](Track::Writer& writer,
                                                                         const Progress& progress) {
            std::vector<ExpressionSample> replicates;
            for (const auto& [table, column] : samples)
                replicates.push_back({&table->get(*genes, progress), column});
            addExpression(writer, replicates);
        };
        planned.trackOfCellType[cellType] = addTrack(own.paths, own.columns, m_genesDigest, build);
    }
}

void FeaturePlan::planDerivedFeatures()
{
    // A feature that the user supplies under one of these names takes its place.
    const auto isFree = [&](const QString& name) {
        return std::ranges::none_of(m_features, [&](const PlannedFeature& known) {
            return known.feature.name.compare(name, Qt::CaseInsensitive) == 0;
        });
    };
    const bool hasCodingGenes = std::ranges::any_of(m_data.genes->transcripts(), &Transcript::isCoding);
    for (const QString& name : {spliceFeatureName, cdsFeatureName}) {
        if (!hasCodingGenes || !isFree(name))
            continue;
        PlannedFeature& planned = addFeature(name, FeatureKind::States, true, false);
        planned.feature.states = name == cdsFeatureName ? cdsStates : spliceStates();
        planned.feature.uncovered = 0;
        planned.trackOfCellType[{}] = addTrack(
            {}, name, m_genesDigest, [name, genes = m_data.genes](Track::Writer& writer, const Progress& progress) {
                addGeneFeature(writer, name, *genes, progress);
            });
        std::rotate(m_features.begin(), m_features.end() - 1, m_features.end());
    }
    if (!m_data.sequence || !isFree(gcFeatureName))
        return;
    // Both extremes of G+C are more constrained than the middle, so its levels have no order.
    PlannedFeature& planned = addFeature(gcFeatureName, FeatureKind::Signal, false, false);
    planned.trackOfCellType[{}] =
        addTrack({}, gcFeatureName, m_data.sequence->digest(),
                 [sequence = m_data.sequence, genome = m_data.genome](Track::Writer& writer, const Progress& progress) {
                     for (int chromosome = 0; chromosome < genome.size(); ++chromosome)
                         addGcContent(writer, genome.whole(chromosome), *sequence, progress);
                 });
}

void FeaturePlan::loadTrack(size_t index, const Progress& progress)
{
    PlannedTrack& planned = m_tracks[index];
    planned.track = !planned.inPlacePath.isEmpty()
        ? std::make_shared<Track>(planned.inPlacePath, m_data.genome)
        : std::make_shared<Track>(m_data.cacheFolder + "/tracks/" + planned.fileName, planned.stamp, planned.builder,
                                  progress);
}

void FeaturePlan::nameStates(Feature& feature, const PlannedFeature& planned) const
{
    if (feature.states.isEmpty()) {
        for (const auto& [cellType, track] : planned.trackOfCellType)
            feature.states << m_tracks[track].track->states();
        feature.states.removeDuplicates();
        std::ranges::sort(feature.states, naturalLess);
        for (const QString& state : feature.states)
            feature.stateLabels << chromatinState(state).value_or(ChromatinState()).label;
    }
    if (m_project.settingsOf(feature.name).uncoveredIsNone && std::isnan(feature.uncovered) && !planned.digits) {
        if (!feature.states.contains("none")) {
            feature.states.prepend("none");
            feature.stateLabels.prepend({});
        }
        feature.uncovered = float(feature.states.indexOf("none"));
    }
    if (feature.states.size() > limits::levels)
        throw Error("The files of " + inQuotes(feature.name) + " have "
                    + countOf(double(feature.states.size()), "state") + " between them; the limit is "
                    + QString::number(limits::levels) + ".");
    for (Feature::Source& source : feature.sources) {
        for (const QString& state : source.track ? source.track->states() : QStringList())
            source.stateOfCode.push_back(planned.digits ? stateOfDigits(state, *planned.digits, *source.track)
                                                        : int(feature.states.indexOf(state)));
    }
}

void FeaturePlan::assemble(Dataset& data) const
{
    // Sorted, so that the order of a sheet's rows changes no result.
    QStringList cellTypes = m_cellTypes;
    std::ranges::sort(cellTypes, naturalLess);
    for (const QString& name : cellTypes)
        data.cellTypes.push_back(m_project.cellType(name));

    for (const PlannedFeature& planned : m_features) {
        Feature& feature = data.features.emplace_back(planned.feature);
        feature.hasData.resize(data.genome.size());
        for (const QString& cellType : feature.perCellType ? cellTypes : QStringList{QString()}) {
            const auto index = planned.trackOfCellType.find(cellType);
            const auto track = index == planned.trackOfCellType.end() ? nullptr : m_tracks[index->second].track;
            feature.sources.push_back({track, {}});
            for (const int chromosome : track ? track->chromosomes() : std::vector<int>())
                feature.hasData[chromosome] = true;
        }
        if (feature.hasStates())
            nameStates(feature, planned);
        else if (m_project.settingsOf(feature.name).uncoveredIsNone)
            feature.uncovered = 0;
    }
    QSet<QString> reported;
    for (const PlannedTrack& planned : m_tracks) {
        for (const ImportReport& report : planned.track->reports()) {
            if (!reported.contains(report.path))
                data.reports.push_back(report);
            reported << report.path;
        }
    }
}

}
