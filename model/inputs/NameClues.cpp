#include "model/inputs/NameClues.h"

#include "model/core/Pipes.h"
#include "model/inputs/Kinds.h"

#include <QFileInfo>

namespace fitcanyon {
namespace {

bool hasSense(const NameWords& words, NameWord::Sense sense)
{
    return std::ranges::count(words, sense, &NameWord::sense) > 0;
}

bool isSharedFeature(const QString& feature)
{
    return kindOfValues(feature) == InputKind::Conservation || feature == "CpG island";
}

/// Those of the nearest folders, as far as the first whose name says something that is not understood.
std::vector<NameWords> wordsOfNearFolders(const QString& path, const Vocabulary& vocabulary)
{
    constexpr int nearest = 3;
    std::vector<NameWords> folders;
    for (const QString& folder : foldersOf(path).mid(0, nearest)) {
        const NameWords& words = folders.emplace_back(vocabulary.wordsOf(folder));
        if (hasSense(words, NameWord::Unknown))
            break;
    }
    return folders;
}

/// How many of a file's folders, from the nearest, do not also hold the project.
qsizetype foldersApartFromProject(const QString& path, const QString& projectPath)
{
    const QStringList own = foldersOf(path);
    const QStringList project = projectPath.isEmpty() ? QStringList() : foldersOf(projectPath);
    return own.rend() - std::mismatch(own.rbegin(), own.rend(), project.rbegin(), project.rend()).first;
}

QString featureOfFormat(const Reading& reading)
{
    if (reading.isMethylation())
        return "Methylation";
    if (reading.kind == InputKind::Signal && mentions(stemOf(reading.path), "bismark|_(CpG|CHG|CHH)$"))
        return "Methylation";
    const bool isChromHmm = reading.layout.holds == Holds::States
        || mentions(QFileInfo(reading.path).fileName(), R"(mnemonics|[._](segments|dense|expanded|stateno)\b)");
    return reading.kind == InputKind::States && isChromHmm ? "ChromHMM" : QString();
}

}

QStringList foldersOf(const QString& path)
{
    QStringList folders = isPipe(path) ? QStringList() : QFileInfo(path).absolutePath().split('/', Qt::SkipEmptyParts);
    std::ranges::reverse(folders);
    return folders;
}

QStringList cellWordsOfFolder(const QString& folder, const Vocabulary& vocabulary)
{
    QStringList texts;
    for (const NameWord& word : vocabulary.wordsOf(folder)) {
        const bool isSeries = word.sense == NameWord::Number && !texts.isEmpty();
        if (word.isCell() || word.sense == NameWord::Unknown || word.sense == NameWord::Condition || isSeries)
            texts << word.text;
    }
    return texts;
}

NameClues::NameClues(const Reading& reading, const Vocabulary& vocabulary, const ArchiveEntries& archive,
                     const QString& projectPath)
{
    QString name = isPipe(reading.path) && !QFileInfo(reading.path).fileName().contains('.') ? reading.trackName
                                                                                             : stemOf(reading.path);
    NameWords words = vocabulary.wordsOf(name);
    const auto id = std::ranges::find(words, NameWord::Accession, &NameWord::sense);
    accession = id == words.end() ? QString() : id->text.toUpper();
    const ArchiveEntry entry = archive.value(accession);
    if (std::ranges::none_of(words, &NameWord::isFeature) && !entry.title.isEmpty())
        words = vocabulary.wordsOf(name = entry.title + ' ' + name);

    takeControls(words, name);
    // Neither is measured against a control, so there the word names a condition.
    isControl &= !reading.isMethylation() && reading.kind != InputKind::States;
    takeFeature(words, reading, vocabulary);
    isShared = isSharedFeature(feature) || reading.kind == InputKind::Conservation;
    takeCell(words, reading, vocabulary, projectPath);
    if (archive.contains(accession))
        takeArchiveEntry(entry, reading.kind, vocabulary);
}

void NameClues::takeControls(NameWords& words, const QString& name)
{
    const bool hasFeature = std::ranges::any_of(words, &NameWord::isFeature);
    const auto versus = std::ranges::find(words, NameWord::Versus, &NameWord::sense);
    const auto isControlWord = [](const NameWord& word) {
        return word.sense == NameWord::Control || mentions(word.text, "^(control|ctrl|ctl|mock)$");
    };
    const bool isCompared =
        std::any_of(versus, words.end(), isControlWord)
        || mentions(
            name,
            "(minus|sub(tract(ed)?)?|norm\\w*)[._-]?(input|igg)|(input|igg)[._-]?(sub|norm|corrected)|log2|ratio");
    if (std::any_of(versus, words.end(), isControlWord))
        words.erase(
            std::remove_if(versus, words.end(), [](const NameWord& word) { return word.sense != NameWord::Variant; }),
            words.end());
    for (NameWord& word : words)
        word.sense = word.sense == NameWord::Versus ? NameWord::Unknown : word.sense;
    const bool couldNameFeature = hasFeature || std::ranges::any_of(words, [](const NameWord& word) {
                                      return word.sense == NameWord::Unknown && looksLikeGeneSymbol(word.text);
                                  });
    const bool hasControl = !isCompared && hasSense(words, NameWord::Control);
    namesControl = hasControl && hasFeature;
    isControl = mentions(name, "control_lambda") || (hasControl && !hasFeature)
        || (!isCompared && !couldNameFeature && std::ranges::any_of(words, isControlWord)
            && std::ranges::count(words, NameWord::Unknown, &NameWord::sense)
                    + std::ranges::any_of(words, &NameWord::isCell)
                < 2);
    const QString blacklist =
        "(black|block|deny|grey|gray|exclude|exclusion)[._ -]?list(ed)?|excludable|excluderegions";
    isBlacklist = !hasFeature && mentions(name, blacklist)
        && !mentions(name, "(no|minus|without|rm)[._-]?(" + blacklist + ")|(" + blacklist + ")[._-]?(filt|remov|free)");
    std::erase_if(words,
                  [&](const NameWord& word) { return mentions(word.text, "^(no)?(" + blacklist + "|removed)"); });
}

void NameClues::takeFeature(NameWords& words, const Reading& reading, const Vocabulary& vocabulary)
{
    // In GATA1_KO_H3K27ac, the factor is part of the condition.
    for (size_t i = 0; i + 1 < words.size(); ++i) {
        if (words[i].sense == NameWord::Factor && mentions(words[i + 1].text, "^(ko|kd|oe|knock|mut|aid|degron)")
            && std::ranges::count_if(words, &NameWord::isFeature) > 1)
            words[i].sense = NameWord::Condition;
    }
    QStringList named;
    for (const NameWord& word : words) {
        if (word.isFeature())
            named << word.text;
    }
    if (named.size() > 1)
        named.removeAll("Methylation");
    if (named.isEmpty() && !featureOfFormat(reading).isEmpty())
        named << featureOfFormat(reading);
    const auto unknown = std::ranges::count(words, NameWord::Unknown, &NameWord::sense);
    const bool hasCell = std::ranges::any_of(words, &NameWord::isCell);
    const bool leavesFeature = unknown > (hasCell ? 0 : 1);
    for (const NameWords& folder : wordsOfNearFolders(reading.path, vocabulary)) {
        const auto word = std::ranges::find_if(folder, &NameWord::isFeature);
        if (named.isEmpty() && word != folder.end() && (!leavesFeature || isSharedFeature(word->text)))
            named << word->text;
    }
    named.removeDuplicates();
    feature = named.join(' ');
    isFeatureKnown = !feature.isEmpty();
    if (isFeatureKnown || unknown == 0)
        return;

    // Of the words left, a gene's symbol is the feature. Otherwise they all are, but for a first that is the cell type.
    const auto isSymbol = [](const NameWord& word) {
        return word.sense == NameWord::Unknown && looksLikeGeneSymbol(word.text);
    };
    const auto symbol = std::find_if(words.rbegin(), words.rend(), isSymbol);
    if (symbol != words.rend()) {
        feature = symbol->text;
        symbol->sense = NameWord::Factor;
        // CELL.FEATURE is the order that the manual gives; with other separators both orders are usual.
        const auto other = std::ranges::find_if(words, isSymbol);
        if (other != words.end() && !hasCell && unknown == 2
            && !stemOf(reading.path).contains(other->text + '.' + feature))
            otherFeature = other->text;
        return;
    }
    const bool isAnnotation = reading.kind == InputKind::Conservation
        || (std::ranges::any_of(words,
                                [](const NameWord& word) {
                                    return mentions(word.text,
                                                    "^(enhancers|promoters|elements|regions|repeats|islands)$");
                                })
            && !stemOf(reading.path).contains('.'));
    bool firstIsCell = !hasCell && unknown > 1 && !isAnnotation;
    for (NameWord& word : words) {
        if (word.sense == NameWord::Unknown && !std::exchange(firstIsCell, false)) {
            named << word.text;
            word.sense = NameWord::Factor;
        }
    }
    feature = named.join(' ');
}

void NameClues::takeCell(const NameWords& words, const Reading& reading, const Vocabulary& vocabulary,
                         const QString& projectPath)
{
    isCellKnown = std::ranges::any_of(words, &NameWord::isCell);
    // A sample is described before its assay, and a pipeline adds its words after both. Before a cell line stand labs
    // and projects.
    const auto line = std::ranges::find(words, NameWord::CellLine, &NameWord::sense);
    const auto first = line == words.end() ? words.begin() : line;
    auto last = std::find_if(words.rbegin(), words.rend(), [](const NameWord& word) {
                    return word.isFeature() || word.isCell();
                }).base();
    if (!isCellKnown
        && std::none_of(words.begin(), last, [](const NameWord& word) { return word.sense == NameWord::Unknown; }))
        last = words.end();
    QStringList conditions;
    bool mayCountReplicates = false;
    for (auto word = words.begin(); word != words.end(); ++word) {
        const bool isNumber = word->sense == NameWord::Number;
        const bool describesSample =
            word->sense == NameWord::Unknown || word->sense == NameWord::Condition || word->isCell() || isNumber;
        if (word->sense == NameWord::Variant || (isNumber && reading.kind == InputKind::States)
            || (isShared && describesSample))
            variants << word->text;
        else if (word->isCell() || (word->sense == NameWord::Unknown && word >= first && word < last))
            cell << word->text;
        else if (word->sense == NameWord::Condition
                 || (isNumber && (word->text.toInt() == 0 || word->text.toInt() > 9)))
            conditions << word->text;
        else if (isNumber)
            numbers << word->text;
        else if (word->sense == NameWord::Unknown)
            spare << word->text;
        isNumberOpen |= isNumber && !mayCountReplicates;
        if (word->sense != NameWord::Filler && !isNumber)
            mayCountReplicates = word->isFeature() || word->sense == NameWord::CellLine;
    }
    if (isShared)
        return;
    qsizetype foldersLeft = foldersApartFromProject(reading.path, projectPath);
    for (const NameWords& folder : wordsOfNearFolders(reading.path, vocabulary)) {
        const bool holdsProject = foldersLeft-- <= 0;
        const bool isCondition = !holdsProject && !hasSense(folder, NameWord::Unknown);
        const bool namesCell = std::ranges::any_of(folder, &NameWord::isCell);
        const bool givesCell = namesCell && cell.isEmpty();
        for (const NameWord& word : folder) {
            if (givesCell && (word.isCell() || word.sense == NameWord::Unknown))
                cell << word.text;
            else if (word.sense == NameWord::Condition && (givesCell || isCondition))
                conditions << word.text;
        }
        isCellKnown |= givesCell;
    }
    (cell += conditions).removeDuplicates();
    isNumberOpen |= cell.isEmpty();
}

void NameClues::takeArchiveEntry(const ArchiveEntry& entry, InputKind kind, const Vocabulary& vocabulary)
{
    const NameWords target = vocabulary.wordsOf(entry.target);
    const auto known = std::ranges::find_if(target, &NameWord::isFeature);
    isBlacklist |= mentions(entry.output, "(exclusion |black)list");
    if (mentions(entry.target, R"(\b(control|input|igg)\b)")) {
        isControl = true;
    } else if (known != target.end() || (!isFeatureKnown && !mentions(entry.target, "^(|other|.*chip-?seq)$"))) {
        feature = known == target.end() ? entry.target : known->text;
        isFeatureKnown = true;
    }
    // A protein on RNA is not the protein on DNA, and footprints are not peaks.
    if (!entry.assayOfTarget.isEmpty() && !mentions(entry.assayOfTarget, "chip|cut.{0,3}(run|tag)"))
        feature = (feature + ' ' + entry.assayOfTarget).trimmed();
    if (kind == InputKind::Presence && !mentions(entry.output, "peaks|^$"))
        feature = (feature + ' ' + entry.output).trimmed();
    // A name that its authors gave may say more than the table's fields do.
    if (!entry.cellType.isEmpty() && (cell.isEmpty() || !isCellKnown || accession.startsWith("ENC"))) {
        cell = {entry.cellType};
        isCellKnown = true;
    }
    if (!entry.output.isEmpty())
        variants << QString(entry.output).remove(anyCase("^signal (of )?| over control$| signal$"));
}

}
