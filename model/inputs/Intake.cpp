#include "model/inputs/Intake.h"

#include "model/alignments/PublishedFormat.h"
#include "model/core/Limits.h"
#include "model/core/Parallel.h"
#include "model/core/Patterns.h"
#include "model/core/Pipes.h"
#include "model/formats/ChromosomeList.h"
#include "model/formats/Covdef.h"
#include "model/formats/MafReader.h"
#include "model/formats/Sheet.h"
#include "model/inputs/ExpressionFiles.h"
#include "model/inputs/NamedAssembly.h"
#include "model/inputs/Naming.h"
#include "model/inputs/Vocabulary.h"
#include "model/project/Setup.h"

#include <QDir>
#include <QSet>

namespace fitcanyon {
namespace {

struct WantedInput {
    QString path;
    Statement stated;
    bool isNamed = true; ///< Rather than found in a folder.
};

void collectFiles(const WantedInput& wanted, std::vector<WantedInput>& files, QSet<QString>& seen)
{
    const QFileInfo info(wanted.path);
    const QString identity = info.exists() && !isPipe(wanted.path) ? info.canonicalFilePath() : wanted.path;
    if (seen.contains(identity))
        return;
    seen << identity;
    if (!info.isDir() || isPublishedFolder(wanted.path))
        return files.push_back({absoluteInputPath(wanted.path), wanted.stated, wanted.isNamed});
    const QString notData =
        R"(\.(tbi|csi|gzi|bai|md5|md|log|r|pdf|png|svg|html|fitcanyon(-\w+)?)$|^README|^covs\.bedg)";
    for (const QFileInfo& entry :
         QDir(wanted.path).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
        if (!mentions(entry.fileName(), notData))
            collectFiles({entry.filePath(), wanted.stated, false}, files, seen);
    }
}

/// A folder holds notes and by-products too, but a damaged file of data in it must not go missing quietly.
bool mustBeUsed(const WantedInput& wanted)
{
    const QString data =
        R"(\.(bed|bedgraph|bdg|\w+peak|wig|bw|bigwig|bb|bigbed|cov|vcf|bcf|maf|gtf|gff3?|2bit)(\.(b?gz|bz2|xz|zst))?$)";
    return wanted.isNamed || (mentions(wanted.path, data) && QFileInfo(wanted.path).size() > 0);
}

std::vector<Reading> recogniseAll(const std::vector<WantedInput>& files, const Project& project, Intake& intake,
                                  const Progress& progress)
{
    std::vector<Reading> all(files.size());
    std::vector<QString> problems(files.size());
    parallelFor(files.size(), progress, [&](size_t i) {
        try {
            rereadablePath(files[i].path, progress.silent());
            all[i] = recognise(files[i].path, files[i].stated, project);
        } catch (const Error& error) {
            problems[i] = error.message();
        }
    });
    std::vector<Reading> readings;
    for (size_t i = 0; i < files.size(); ++i) {
        if (problems[i].isEmpty())
            readings.push_back(all[i]);
        else
            (mustBeUsed(files[i]) ? intake.failures : intake.leftOut) << problems[i];
    }
    return readings;
}

void addMaf(AlignmentInputs& alignments, const QString& path)
{
    (alignments.mafs << path).removeDuplicates();
    if (!alignments.reference.isEmpty())
        return;
    // A MAF lists the reference first and, as a rule, the others by distance.
    const QStringList species = speciesInMaf(path);
    alignments.reference = species.value(0);
    alignments.outgroups = species.mid(1, 3);
}

/// For every role but those of features, which go in together, and of sheets.
void putInPlace(const Reading& reading, Project& project)
{
    const QString& path = reading.path;
    switch (reading.role) {
    case InputRole::Track:
        return addOverlays(project, {path});
    case InputRole::Genes:
        (project.genes << path).removeDuplicates();
        return;
    case InputRole::Sequence:
        (project.sequences << path).removeDuplicates();
        return;
    case InputRole::Genome:
        return setGenome(project, path, {});
    case InputRole::Population:
        (project.alignments.vcfs << path).removeDuplicates();
        return;
    case InputRole::Alignment:
        return addMaf(project.alignments, path);
    case InputRole::Summaries:
        project.alignments.summaries = path;
        return;
    case InputRole::Covdef:
        readCovdef(path);
        project.covdef = path;
        project.covdefCellTypes.reset();
        return;
    default:
        return;
    }
}

/// Some callers give methylation as a fraction and others in percent. Within one feature it must be the same.
void putOnOneScale(Project& project, const std::vector<Reading>& added)
{
    QSet<QString> features;
    QHash<QString, Holds> holds;
    for (const Reading& reading : added) {
        holds[reading.path] = reading.layout.holds;
        if (reading.isMethylation())
            features << reading.feature.toLower();
    }
    for (const QString& feature : features) {
        std::vector<Input*> fractions;
        bool hasPercent = false;
        for (Input& input : project.inputs) {
            if (input.feature.toLower() != feature || input.kind != InputKind::Signal
                || !QFileInfo::exists(rereadablePath(input.path)))
                continue;
            const Holds held = holds.contains(input.path)
                ? holds[input.path]
                : recognise(input.path, {.columns = input.columns}, project).layout.holds;
            hasPercent |= held == Holds::MethylatedPercent && input.columns.scale == 1;
            if (held == Holds::MethylatedFraction && input.columns.scale == 1)
                fractions.push_back(&input);
        }
        for (Input* input : hasPercent ? fractions : std::vector<Input*>())
            input->columns.scale = 100;
    }
}

/// Its use as a mask or as training regions stays.
void releaseFile(Project& project, const QString& path)
{
    const auto regionsOf = [](Project& p) {
        return std::tie(p.alignments.callableMask, p.alignments.excluded, p.tree.choice.training, p.canyon.training);
    };
    Project before = project;
    removeFiles(project, {path});
    regionsOf(project) = regionsOf(before);
}

/// Files that are `replaced` give up the place that they had.
void putAllInPlace(std::vector<Reading>& readings, Project& project, Intake& intake, const QStringList& replaced = {})
{
    std::vector<Input> inputs;
    AssemblyCheck assembly(project);
    for (Reading& reading : readings) {
        if (reading.role == InputRole::Feature)
            askWhatIsOpen(reading);
        if (!reading.question && replaced.contains(reading.path))
            releaseFile(project, reading.path);
        try {
            if (reading.role != InputRole::Unused && reading.role != InputRole::Metadata
                && !replaced.contains(reading.path))
                assembly.require(reading.path);
            if (reading.question)
                intake.questions.push_back(*reading.question);
            else if (reading.role == InputRole::Unused)
                intake.leftOut << reading.path + ": " + reading.whyUnused;
            else if (reading.role == InputRole::Feature)
                inputs.push_back(
                    {reading.feature, reading.cellType, reading.path, reading.kind, reading.stated.columns});
            else
                putInPlace(reading, project);
        } catch (const Error& error) {
            intake.failures << error.message();
        }
    }
    addInputs(project, inputs);
    putOnOneScale(project, readings);
}

/// ChromHMM writes one segmentation in several forms, which name the states differently.
void keepBestOfEachSegmentation(std::vector<Reading>& readings)
{
    const QStringList forms{"mnemonics", "segments", "dense", "stateno", "expanded"};
    std::map<QStringList, std::map<qsizetype, Reading*>> segmentations;
    for (Reading& reading : readings) {
        const QString stem = stemOf(reading.path);
        const auto form = forms.indexOf(stem.section('_', -1));
        if (reading.role == InputRole::Feature && reading.kind == InputKind::States && form >= 0)
            segmentations[{reading.feature, reading.cellType, stem.section('_', 0, -2)}][form] = &reading;
    }
    for (const auto& [key, files] : segmentations) {
        for (auto other = std::next(files.begin()); other != files.end(); ++other) {
            other->second->role = InputRole::Unused;
            other->second->whyUnused = "it repeats " + QFileInfo(files.begin()->second->path).fileName();
        }
    }
}

/// An ENCODE download often has each file once for every assembly.
void leaveOutOtherAssemblies(std::vector<Reading>& readings, const Project& project, const ArchiveEntries& archive,
                             Intake& intake)
{
    const QString own = Genome(project.chromosomes, project.exactLengths).assembly();
    const auto assemblyOf = [&](const Reading& reading) {
        const QString stated = archive.value(stemOf(reading.path).toUpper()).assembly;
        return stated.isEmpty() ? stated : Genome::builtIn(stated).value_or(Genome()).assembly();
    };
    QStringList assemblies;
    std::ranges::transform(readings, std::back_inserter(assemblies), assemblyOf);
    QStringList distinct = assemblies;
    distinct.removeAll(QString());
    distinct.removeDuplicates();
    for (size_t i = 0; i < readings.size(); ++i) {
        const QString& assembly = assemblies[qsizetype(i)];
        if (assembly.isEmpty() || assembly == own || (own.isEmpty() && distinct.size() == 1))
            continue;
        readings[i].role = InputRole::Unused;
        readings[i].whyUnused = "the metadata say that it is of " + assembly + ", and "
            + (own.isEmpty() ? "that others are not. Choose the genome first" : "the project is of " + own);
        if (!distinct.contains(own)) {
            intake.failures << readings[i].path + ": " + readings[i].whyUnused;
            readings[i].role = InputRole::Metadata;
        }
    }
}

void leaveOutUnfitFiles(std::vector<Reading>& readings, const ArchiveEntries& archive)
{
    for (Reading& reading : readings) {
        const QString why = archive.value(stemOf(reading.path).toUpper()).whyUnfit;
        if (!why.isEmpty() && reading.role == InputRole::Feature && !reading.stated.role) {
            reading.role = InputRole::Unused;
            reading.whyUnused = "the metadata say that " + why + ". Its role can be set to feature all the same";
        }
    }
}

void askBetweenGenomes(std::vector<Reading>& readings)
{
    std::vector<Reading*> genomes;
    QSet<QString> digests;
    for (Reading& reading : readings) {
        if (reading.role == InputRole::Genome && !reading.stated.role && !reading.question) {
            genomes.push_back(&reading);
            digests << digestOf(readChromosomeList(reading.path, {}));
        }
    }
    if (digests.size() < 2)
        return;
    for (Reading* reading : genomes)
        reading->ask("Several files give the chromosomes' lengths, and they differ. Choose one, as --chrom-sizes does.",
                     "role", {{"genome", "this one"}, {"unused", "leave it out"}});
}

ArchiveEntries archiveEntriesFor(const std::vector<Reading>& readings, Intake& intake)
{
    QStringList tables;
    QSet<QString> folders;
    for (const Reading& reading : readings) {
        const QString folder = QFileInfo(reading.path).path();
        if (reading.role == InputRole::Metadata)
            tables << reading.path;
        const QStringList beside = folders.contains(folder) ? QStringList() : metadataBeside(reading.path);
        if (!beside.isEmpty())
            folders << folder;
        tables << beside;
    }
    tables.removeDuplicates();
    ArchiveEntries entries;
    for (const QString& table : tables) {
        try {
            entries.insert(readMetadata(table));
        } catch (const Error& error) {
            intake.failures << error.message();
        }
    }
    return entries;
}

Statement statementOf(const QString& sheet, const SheetRow& row)
{
    Statement stated{InputRole::Feature, row.feature, row.cellType};
    try {
        for (const auto& [setting, value] :
             {std::pair("role", row.role), std::pair("kind", row.kind), std::pair("value-column", row.valueColumn),
              std::pair("base", row.base), std::pair("scale", row.scale)}) {
            if (!value.isEmpty())
                stated.set(setting, value);
        }
    } catch (const Error& error) {
        throw Error(sheet, row.line, error.message());
    }
    if (stated.role == InputRole::Sheet)
        throw Error(sheet, row.line, "a sheet cannot list another sheet");
    return stated;
}

/// One kind for each feature: the one stated, or else the one that its files show most clearly.
void shareKinds(std::vector<Reading>& readings, const Project& project)
{
    QHash<QString, const Reading*> clearest;
    const auto clarity = [](const Reading& reading) {
        return std::pair(reading.stated.kind.has_value(), reading.kindCertainty);
    };
    const std::vector<Reading> alone = readings;
    for (const Reading& reading : alone) {
        const Reading*& best = clearest[reading.feature.toLower()];
        if (!best || clarity(reading) > clarity(*best))
            best = &reading;
    }
    for (Reading& reading : readings) {
        const Reading& best = *clearest[reading.feature.toLower()];
        const auto known = std::ranges::find(project.inputs, reading.feature.toLower(),
                                             [](const Input& input) { return input.feature.toLower(); });
        if (reading.stated.kind || (reading.kindCertainty == Reading::Sure && !best.stated.kind))
            continue;
        const bool followsProject =
            known != project.inputs.end() && !best.stated.kind && best.kindCertainty != Reading::Sure;
        reading.kind = followsProject ? known->kind : best.kind;
        reading.kindCertainty = followsProject ? Reading::Likely : best.kindCertainty;
    }
}

void describeCellTypes(Project& project, const std::vector<SheetRow>& rows)
{
    for (const SheetRow& row : rows) {
        const auto input = std::ranges::find_if(project.inputs, [&](const Input& one) {
            return one.cellType.compare(row.cellType, Qt::CaseInsensitive) == 0;
        });
        if (row.cellType.isEmpty() || (row.label + row.group + row.color).isEmpty() || input == project.inputs.end())
            continue;
        CellType cellType = project.cellType(input->cellType);
        for (const auto& [to, from] : {std::pair(&cellType.label, row.label), std::pair(&cellType.group, row.group),
                                       std::pair(&cellType.color, row.color)})
            *to = from.isEmpty() ? *to : from;
        project.setCellType(cellType);
    }
}

/// Returns the files that it lists.
QStringList takeSheet(Project& project, const QString& path, Intake& intake)
{
    const std::vector<SheetRow> rows = readSheet(path);
    std::vector<WantedInput> files;
    QStringList listed;
    QSet<QString> features;
    for (const SheetRow& row : rows) {
        if ((features << row.feature.toLower()).size() > limits::features)
            throw Error(path, row.line, "a project can have at most " + countOf(limits::features, "feature"));
        files.push_back({row.path, statementOf(path, row)});
        listed << row.path;
    }
    std::vector<Reading> readings = recogniseAll(files, project, intake, {});
    for (Reading& reading : readings) {
        reading.feature = reading.stated.feature;
        reading.cellType = reading.stated.cellType.value_or(QString());
    }
    shareKinds(readings, project);
    putAllInPlace(readings, project, intake);
    describeCellTypes(project, rows);
    return listed;
}

/// What is not stated anew stays as the project has it.
Statement restated(const Project& project, const WantedInput& wanted)
{
    Statement stated = wanted.stated;
    const auto input = std::ranges::find(project.inputs, wanted.path, &Input::path);
    if (input == project.inputs.end() || stated.role.value_or(InputRole::Feature) != InputRole::Feature)
        return stated;
    stated.role = InputRole::Feature;
    stated.feature = stated.feature.isEmpty() ? input->feature : stated.feature;
    stated.cellType = stated.cellType.value_or(input->cellType);
    stated.kind = stated.kind.value_or(input->kind);
    stated.columns = {stated.columns.value.isEmpty() ? input->columns.value : stated.columns.value,
                      stated.columns.base ? stated.columns.base : input->columns.base,
                      stated.columns.scale == 1 ? input->columns.scale : stated.columns.scale};
    return stated;
}

}

void Intake::requireComplete() const
{
    constexpr int mostShown = 8;
    QStringList problems = failures;
    std::ranges::transform(questions, std::back_inserter(problems), &Question::withOptions);
    if (problems.size() > mostShown)
        problems = problems.first(mostShown) << QString("And %1 more.").arg(problems.size() - mostShown);
    if (!problems.isEmpty())
        throw Error(problems.join('\n'));
}

Intake addFilesAndFolders(Project& project, const QStringList& paths, const Progress& progress, const Statement& stated)
{
    Intake intake;
    std::vector<WantedInput> files;
    QSet<QString> seen;
    for (const QString& path : paths)
        collectFiles({path, stated}, files, seen);
    const QStringList present = project.paths();
    const auto isPresent = [&](const WantedInput& file) { return present.contains(file.path); };
    const bool hasKnownFiles = std::ranges::any_of(files, isPresent);
    if (stated == Statement())
        std::erase_if(files, isPresent);
    for (WantedInput& file : files)
        file.stated = restated(project, file);
    std::vector<Reading> readings = recogniseAll(files, project, intake, progress);
    if (readings.empty() && intake.failures.isEmpty() && !hasKnownFiles && !paths.isEmpty())
        intake.failures << std::exchange(intake.leftOut, {}) << paths.front() + ": this folder has no files of data";

    // A sheet among the files knows better than their names do.
    QStringList listed;
    for (const Reading& reading : readings) {
        try {
            if (reading.role == InputRole::Sheet)
                listed += takeSheet(project, reading.path, intake);
        } catch (const Error& error) {
            intake.failures << error.message();
        }
    }
    std::erase_if(readings, [&](const Reading& reading) { return listed.contains(reading.path); });

    // The genome and the alignment bear on what the other files are, so those are looked at again.
    for (Reading& reading : readings) {
        if (reading.role == InputRole::Alignment)
            putInPlace(reading, project);
    }
    askBetweenGenomes(readings);
    for (Reading& reading : readings) {
        if (reading.format == FileFormat::Vcf || reading.format == FileFormat::Bcf
            || (reading.format == FileFormat::ChromSizes && project.exactLengths && !project.chromosomes.empty()))
            reading = recognise(reading.path, reading.stated, project);
        if (reading.role == InputRole::Genome && !reading.question)
            putInPlace(reading, project);
    }

    const ArchiveEntries archive = archiveEntriesFor(readings, intake);
    leaveOutOtherAssemblies(readings, project, archive, intake);
    leaveOutUnfitFiles(readings, archive);
    QStringList named;
    std::ranges::transform(paths, std::back_inserter(named), absoluteInputPath);
    intake.leftOut << keepBestExpression(readings, named);
    nameReadings(readings, project, archive);
    keepBestOfEachSegmentation(readings);
    putAllInPlace(readings, project, intake, present);
    return intake;
}

void addSheet(Project& project, const QString& path)
{
    Intake intake;
    Project extended = project;
    takeSheet(extended, path, intake);
    intake.requireComplete();
    project = extended;
}

bool canBeOverlay(const QString& path)
{
    try {
        const Reading reading = recognise(path, {}, {});
        // Only a feature can be asked about.
        if (reading.layout.isBaseOpen || (reading.layout.isValueOpen && reading.kind == InputKind::Signal))
            return false;
        return reading.role == InputRole::Track || reading.role == InputRole::Population
            || (reading.role == InputRole::Feature && reading.kind != InputKind::Expression);
    } catch (const Error&) {
        return false;
    }
}

}
