#include "model/inputs/Naming.h"

#include "model/core/Patterns.h"
#include "model/core/Pipes.h"
#include "model/inputs/Kinds.h"
#include "model/inputs/NameClues.h"

#include <QFileInfo>
#include <QSet>

namespace fitcanyon {
namespace {

/// A new file, or one of the project's, whose names stand.
struct NamedFile {
    Reading* reading;
    NameClues clues;
    bool isNew;

    bool hasValues() const { return reading->kind == InputKind::Signal || reading->kind == InputKind::Conservation; }
    /// Peaks pool, however they were called.
    QStringList variants() const { return reading->kind == InputKind::Presence ? QStringList() : clues.variants; }
};

using FileGroup = std::vector<NamedFile*>;

QString featureKey(const QString& feature)
{
    return nameKey(feature) == "methylation" ? "wgbs" : nameKey(feature);
}

/// Without the mark of a replicate or a chromosome.
QString stemWithoutPart(const QString& path)
{
    return stemOf(path)
        .remove(anyCase(R"((^|[._ -])(rep(licate)?[._ -]?\d+|chr(\d+|[XYM]))(?![a-z\d]))"))
        .remove(anyCase("^[._ -]"));
}

QStringList keysOf(const QStringList& words)
{
    QStringList keys;
    std::ranges::transform(words, std::back_inserter(keys), nameKey);
    return keys;
}

template <class Key>
std::vector<FileGroup> groupBy(const FileGroup& files, Key key)
{
    std::map<QStringList, size_t> indices;
    std::vector<FileGroup> groups;
    for (NamedFile* file : files) {
        const size_t index = indices.try_emplace(key(*file), groups.size()).first->second;
        groups.resize(indices.size());
        groups[index].push_back(file);
    }
    return groups;
}

/// The keys of the words that some of a group's files have, but not all.
template <class Words>
QSet<QString> wordsThatDiffer(const FileGroup& group, Words wordsOf)
{
    QHash<QString, size_t> counts;
    for (const NamedFile* file : group) {
        QStringList keys = keysOf(wordsOf(*file));
        keys.removeDuplicates();
        for (const QString& key : keys)
            ++counts[key];
    }
    counts.removeIf([&](const auto& entry) { return entry.value() == group.size(); });
    return {counts.keyBegin(), counts.keyEnd()};
}

QStringList wordsAmong(QStringList words, const QSet<QString>& keys)
{
    words.removeIf([&](const QString& word) { return !keys.contains(nameKey(word)); });
    return words;
}

QStringList assayOf(const NamedFile& file)
{
    return {featureKey(file.clues.feature), toJson(file.reading->kind).toString()};
}

QStringList sampleOf(const NamedFile& file)
{
    return assayOf(file) << nameKey(file.clues.cell.join('_'));
}

class Namer {
public:
    Namer(std::vector<Reading>& readings, const Project& project, const ArchiveEntries& archive)
        : m_projectPath(project.path)
    {
        for (const Input& input : project.inputs)
            m_old.push_back(
                {.path = input.path, .kind = input.kind, .feature = input.feature, .cellType = input.cellType});
        learnFromProject(project);
        for (const Reading& reading : readings) {
            if (!reading.stated.feature.isEmpty())
                learnFeature(reading.stated.feature);
            if (const QString cellType = reading.stated.cellType.value_or(QString()); !cellType.isEmpty())
                learnCellType({cellType});
        }
        // SOX2_ABC1 shows a cell type, and then ABC1_XYZ2 a feature.
        for (int round = 0; round < 2; ++round)
            learnFromNames(readings, archive);
        for (std::vector<Reading>* list : {&m_old, &readings}) {
            for (Reading& reading : *list) {
                if (reading.role == InputRole::Feature && reading.kind != InputKind::Expression)
                    m_files.push_back(
                        {&reading, NameClues(reading, m_vocabulary, archive, m_projectPath), list == &readings});
            }
        }
    }

    void run()
    {
        for (NamedFile& file : m_files) {
            if (file.isNew)
                settleRoleAndKind(file);
            if (file.reading->role == InputRole::Feature)
                m_features.push_back(&file);
        }
        askAboutSwappedWords();
        addTellingWords();
        addTellingFolders();
        askAboutNumbers();
        for (const FileGroup& assay : groupBy(m_features, assayOf))
            nameCellTypes(assay);
        // Where peaks and a signal want one name, the peaks get it.
        std::ranges::stable_partition(m_features, [](const NamedFile* file) { return !file->hasValues(); });
        for (const Reading& old : m_old)
            m_kindOfFeature[nameKey(old.feature)] = old.kind;
        for (const FileGroup& assay : groupBy(m_features, assayOf))
            nameFeatures(assay);
    }

private:
    void learnFromProject(const Project& project)
    {
        QSet<QString> seen;
        for (const Reading& old : m_old) {
            if (!seen.contains("feature " + old.feature))
                learnFeature(old.feature);
            if (!seen.contains("cell " + old.cellType) && !old.cellType.isEmpty())
                learnCellType(project.cellType(old.cellType));
            seen << "feature " + old.feature << "cell " + old.cellType;
        }
    }

    void learnFeature(const QString& feature)
    {
        NameWords words = Vocabulary().wordsOf(feature);
        std::erase_if(words, [](const NameWord& word) { return word.sense == NameWord::Filler; });
        if (words.size() == 1 && words.front().isFeature() && !m_spellings.contains(featureKey(words.front().text)))
            m_spellings[featureKey(words.front().text)] = feature;
        else if (!words.empty() && std::ranges::none_of(words, &NameWord::isFeature))
            m_vocabulary.learn(feature, {feature, NameWord::Factor});
    }

    void learnCellType(const CellType& cellType)
    {
        const NameWords words = Vocabulary().wordsOf(cellType.name);
        if (std::ranges::any_of(
                words, [](const NameWord& word) { return word.isCell() || word.sense == NameWord::Unknown; })) {
            const bool isLine = words.front().sense == NameWord::CellLine;
            m_vocabulary.learn(cellType.name, {cellType.name, isLine ? NameWord::CellLine : NameWord::Tissue});
        }
        for (size_t i = 1; i < words.size(); ++i)
            m_telling << nameKey(words[i].text);
        m_cellSpellings[nameKey(cellType.name)] = cellType.name;
    }

    /// The word beside a known assay is a cell type, and the one beside a known cell type is a feature.
    void learnFromNames(const std::vector<Reading>& readings, const ArchiveEntries& archive)
    {
        const Vocabulary before = m_vocabulary;
        for (const Reading& reading : readings) {
            if (reading.role != InputRole::Feature)
                continue;
            const NameClues clues(reading, before, archive, m_projectPath);
            const auto isUnknown = [&](const QString& text) {
                const NameWords words = before.wordsOf(text);
                return words.size() == 1 && words.front().sense == NameWord::Unknown;
            };
            if (clues.isFeatureKnown && !clues.isCellKnown && clues.cell.size() == 1 && isUnknown(clues.cell.front()))
                m_vocabulary.learn(clues.cell.front(), {clues.cell.front(), NameWord::Tissue});
            const bool isInitials = clues.feature.size() == 2 && clues.feature.isUpper();
            if (clues.isCellKnown && !clues.isFeatureKnown && (looksLikeGeneSymbol(clues.feature) || isInitials))
                m_vocabulary.learn(clues.feature, {clues.feature, NameWord::Factor});
        }
    }

    void settleRoleAndKind(NamedFile& file)
    {
        Reading& reading = *file.reading;
        NameClues& clues = file.clues;
        if (!reading.stated.feature.isEmpty()) {
            // The word that was taken for the feature may then be the cell type.
            if (!clues.isFeatureKnown && !clues.feature.isEmpty() && !clues.isShared)
                clues.spare << clues.feature;
            clues.feature = reading.stated.feature;
        } else if (!reading.stated.role
                   && (clues.isControl || clues.isBlacklist || (clues.namesControl && file.hasValues()))) {
            reading.role = InputRole::Track;
        } else if (!reading.stated.role && clues.namesControl) {
            reading.ask("Its name has both " + clues.feature + " and a control.", "role",
                        {{"feature", "peaks of " + clues.feature}, {"track", "the control, only to show"}});
        }
        if (reading.role == InputRole::Feature && reading.stated.feature.isEmpty() && !clues.otherFeature.isEmpty())
            reading.ask("Either word of its name could be the feature.", "feature",
                        {{clues.feature, "in " + clues.otherFeature}, {clues.otherFeature, "in " + clues.feature}});
        // Only its format says that it is methylation, so nothing says that it is the same sample as another.
        if (reading.isMethylation() && clues.cell.isEmpty() && !stemWithoutPart(reading.path).isEmpty()
            && !isPipe(reading.path))
            clues.spare << stemWithoutPart(reading.path);
        if (clues.feature.isEmpty())
            clues.feature = fallbackFeature(file);
        if (reading.kind == InputKind::Signal && !reading.stated.kind)
            reading.kind = kindOfValues(clues.feature);
        const auto known = std::ranges::find(m_old, nameKey(spelling(clues.feature)),
                                             [](const Reading& old) { return nameKey(old.feature); });
        if (reading.kindCertainty == Reading::Open && known != m_old.end() && known->kind != InputKind::Expression) {
            reading.kind = known->kind;
            reading.kindCertainty = Reading::Likely;
        }
    }

    /// For a name that has nothing but a cell type, an accession or a tool in it.
    static QString fallbackFeature(NamedFile& file)
    {
        QString own = file.clues.cell.isEmpty() ? stemWithoutPart(file.reading->path) : QString();
        if (isPipe(file.reading->path) && file.reading->role == InputRole::Feature)
            file.reading->ask("A pipe has no name to take its feature from.", "feature");
        if (!own.isEmpty())
            return own;
        if (file.reading->kind == InputKind::States)
            return "States";
        return file.hasValues() ? "Signal" : "Peaks";
    }

    QString spelling(const QString& feature) const { return m_spellings.value(featureKey(feature), feature); }

    /// One word cannot be the feature of one file and the cell type of the next.
    void askAboutSwappedWords()
    {
        QSet<QString> features;
        for (const NamedFile* file : m_features)
            features << nameKey(file->clues.feature);
        for (NamedFile* file : m_features) {
            const NameClues& clues = file->clues;
            const QString word = clues.cell.value(0);
            const bool isGuess = !clues.isFeatureKnown && !clues.isCellKnown && file->reading->stated.feature.isEmpty()
                && !file->reading->stated.cellType;
            if (file->isNew && isGuess && nameKey(word) != nameKey(clues.feature) && features.contains(nameKey(word)))
                file->reading->ask(word + " seems to be its cell type, but the feature of another file.", "feature",
                                   {{word, "as in the other file"}, {clues.feature, "in " + word}});
        }
    }

    /// liver_1 and liver_2 could be one liver or two.
    void askAboutNumbers()
    {
        for (const FileGroup& sample : groupBy(m_features, sampleOf)) {
            if (wordsThatDiffer(sample, [](const NamedFile& file) { return file.clues.numbers; }).isEmpty())
                continue;
            for (NamedFile* file : sample) {
                const NameClues& clues = file->clues;
                if (!file->isNew || !clues.isNumberOpen || clues.numbers.isEmpty() || file->reading->stated.cellType)
                    continue;
                std::vector<Question::Answer> answers;
                if (!clues.cell.isEmpty())
                    answers = {{clues.cell.join('_'), "a replicate, pooled with the others"},
                               {(clues.cell + clues.numbers).join('_'), "a sample of its own"}};
                file->reading->ask("The number in its name could be a replicate's or another sample's.", "cell-type",
                                   answers);
            }
        }
    }

    /// A word that tells two files of one sample apart is a condition, and then it is one in every name.
    void addTellingWords()
    {
        QSet<QString> series;
        const auto firstWord = [](const NamedFile& file) { return nameKey(file.clues.cell.value(0)); };
        const auto cellOf = [&](const NamedFile& file) { return assayOf(file) << firstWord(file); };
        for (const FileGroup& group : groupBy(m_features, cellOf))
            m_telling += wordsThatDiffer(group, [](const NamedFile& file) { return file.clues.spare; });
        for (const NamedFile* file : m_features) {
            if (file->clues.cell.size() > 1 && mentions(file->clues.cell.back(), R"(^\d+$)"))
                series << firstWord(*file);
        }
        for (NamedFile* file : m_features) {
            file->clues.cell += wordsAmong(file->clues.spare, m_telling);
            if (series.contains(firstWord(*file)))
                file->clues.cell += file->clues.numbers;
        }
    }

    /// So is a folder that tells apart files of one name, or files whose names have no cell type.
    void addTellingFolders()
    {
        constexpr int nearest = 3;
        const auto place = [](const NamedFile& file) {
            return sampleOf(file) << (file.clues.cell.isEmpty() ? QString() : stemOf(file.reading->path));
        };
        QSet<QString> telling;
        for (const FileGroup& group : groupBy(m_features, place)) {
            if (!group.front()->clues.isShared)
                telling += wordsThatDiffer(group, [](const NamedFile& file) { return foldersOf(file.reading->path); });
        }
        for (NamedFile* file : m_features) {
            if (file->clues.isShared)
                continue;
            QStringList words;
            for (const QString& folder : wordsAmong(foldersOf(file->reading->path).mid(0, nearest), telling))
                words = cellWordsOfFolder(folder, m_vocabulary) + words;
            const bool isOnlyCondition = !file->clues.cell.isEmpty() && !file->clues.isCellKnown
                && m_vocabulary.wordsOf(file->clues.cell.front()).front().sense == NameWord::Condition;
            file->clues.cell = isOnlyCondition ? words + file->clues.cell : file->clues.cell + words;
            file->clues.cell.removeDuplicates();
        }
    }

    void nameCellTypes(const FileGroup& assay)
    {
        const auto hasCellType = [](const NamedFile* file) {
            return file->isNew ? !file->reading->stated.cellType.value_or(file->clues.cell.join('_')).isEmpty()
                               : !file->reading->cellType.isEmpty();
        };
        const bool isPerCellType = std::ranges::any_of(assay, hasCellType);
        const bool hasSeveralAccessions =
            !wordsThatDiffer(assay, [](const NamedFile& file) { return QStringList{file.clues.accession}; }).isEmpty();
        for (NamedFile* file : assay) {
            if (!file->isNew)
                continue;
            Reading& reading = *file->reading;
            QString name = file->clues.cell.join('_');
            // Nothing says that two accessions are replicates.
            if (name.isEmpty() && hasSeveralAccessions && !file->clues.isShared)
                name = file->clues.accession;
            reading.cellType = reading.stated.cellType.value_or(m_cellSpellings.value(nameKey(name), name));
            if (!m_cellSpellings.contains(nameKey(reading.cellType)))
                m_cellSpellings[nameKey(reading.cellType)] = reading.cellType;
            const bool lacksCellType = reading.cellType.isEmpty() && isPerCellType && !reading.stated.cellType;
            // Pipelines join all samples' peaks into one such file.
            if (lacksCellType && reading.stated == Statement() && mentions(stemOf(reading.path), "consensus"))
                reading.role = InputRole::Track;
            else if (lacksCellType)
                reading.ask("Its name shows no cell type, though the other files of " + file->clues.feature
                                + " have one.",
                            "cell-type");
        }
    }

    /// Conservation tracks are one only if they are the same but for the chromosome.
    static QStringList trackOf(const NamedFile& file)
    {
        QStringList key = keysOf(file.variants());
        if (file.reading->kind == InputKind::Conservation)
            key << QString(file.reading->path)
                       .remove(anyCase(R"((?<![a-z\d])chr(\d+|[XYM]|Un)(_\w+?_(random|alt|hap\d))?[a-z\d]*)"));
        return key;
    }

    static bool mixesTracks(const FileGroup& assay)
    {
        const auto differ = [](const FileGroup& group) { return groupBy(group, trackOf).size() > 1; };
        FileGroup withVariants = assay;
        std::erase_if(withVariants,
                      [](const NamedFile* file) { return !file->hasValues() || file->variants().isEmpty(); });
        const auto cellOf = [](const NamedFile& file) { return QStringList{file.reading->cellType}; };
        return differ(withVariants) || std::ranges::any_of(groupBy(assay, cellOf), differ);
    }

    void nameFeatures(const FileGroup& assay)
    {
        const bool isSplit = mixesTracks(assay);
        const QSet<QString> telling = wordsThatDiffer(assay, [](const NamedFile& file) { return file.variants(); });
        const QSet<QString> tellingFolders =
            wordsThatDiffer(assay, [](const NamedFile& file) { return foldersOf(file.reading->path).mid(0, 1); });
        for (const FileGroup& track : isSplit ? groupBy(assay, trackOf) : std::vector<FileGroup>{assay}) {
            const NamedFile& first = *track.front();
            QStringList oldNames;
            for (const NamedFile* file : track)
                oldNames << (file->isNew ? QString() : file->reading->feature);
            oldNames.removeAll(QString());
            oldNames.removeDuplicates();
            QStringList suffix = isSplit ? wordsAmong(first.variants(), telling) : QStringList();
            if (isSplit && telling.isEmpty())
                suffix = wordsAmong(foldersOf(first.reading->path).mid(0, 1), tellingFolders);
            const bool isWanted = std::ranges::any_of(
                track, [](const NamedFile* file) { return file->isNew && file->reading->stated.feature.isEmpty(); });
            const bool continuesOld = oldNames.size() == 1;
            QString name = oldNames.value(0);
            if (isWanted && !continuesOld)
                name = freeName((QStringList{spelling(first.clues.feature)} + suffix).join(' '), first.reading->kind,
                                isSplit);
            for (NamedFile* file : track) {
                if (file->isNew)
                    file->reading->feature =
                        file->reading->stated.feature.isEmpty() ? name : file->reading->stated.feature;
            }
        }
    }

    /// A feature of the same name and kind is joined, unless the file `standsAlone`.
    QString freeName(QString wanted, InputKind kind, bool standsAlone)
    {
        if (m_kindOfFeature.value(nameKey(wanted), kind) != kind)
            wanted += ' ' + (kind == InputKind::Presence ? "peaks" : toJson(kind).toString());
        const auto isTaken = [&](const QString& name) {
            const bool isJoinable =
                !standsAlone && kind != InputKind::Conservation && m_kindOfFeature.value(nameKey(name)) == kind;
            return m_kindOfFeature.contains(nameKey(name)) && !isJoinable;
        };
        QString name = wanted;
        for (int copy = 2; isTaken(name); ++copy)
            name = wanted + ' ' + QString::number(copy);
        m_kindOfFeature[nameKey(name)] = kind;
        return name;
    }

    QString m_projectPath;
    Vocabulary m_vocabulary;
    std::vector<Reading> m_old;
    std::vector<NamedFile> m_files;
    FileGroup m_features;
    QSet<QString> m_telling;
    QHash<QString, QString> m_spellings;
    QHash<QString, QString> m_cellSpellings;
    QHash<QString, InputKind> m_kindOfFeature;
};

}

void nameReadings(std::vector<Reading>& readings, const Project& project, const ArchiveEntries& archive)
{
    if (std::ranges::count(readings, InputRole::Feature, &Reading::role) == 0)
        return;
    Namer(readings, project, archive).run();
    const auto table = std::ranges::find(project.inputs, InputKind::Expression, &Input::kind);
    const QString expression = table == project.inputs.end() ? "Expression" : table->feature;
    for (Reading& reading : readings) {
        if (reading.kind == InputKind::Expression) {
            reading.feature = reading.stated.feature.isEmpty() ? expression : reading.stated.feature;
            reading.cellType = reading.stated.cellType.value_or(QString());
        }
    }
}

}
