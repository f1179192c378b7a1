#pragma once

#include "model/inputs/Metadata.h"
#include "model/inputs/Reading.h"
#include "model/inputs/Vocabulary.h"

namespace fitcanyon {

/// What one file's name, its folders and its archive's table say, before it is compared with the others.
struct NameClues {
    NameClues(const Reading& reading, const Vocabulary& vocabulary, const ArchiveEntries& archive,
              const QString& projectPath);

    QString feature; ///< Empty if the name gives none.
    QString otherFeature; ///< The word taken for the cell type, if it could as well be the feature.
    bool isFeatureKnown = false; ///< Rather than a word that was left over.
    bool isCellKnown = false;
    bool isShared = false; ///< Conservation and the like belong to no cell type.
    QStringList cell; ///< The cell type's words, with its conditions.
    QStringList spare; ///< Words that count only if they tell two files apart.
    QStringList numbers; ///< Replicates', unless other files show them to be a series.
    bool isNumberOpen = false; ///< It follows neither a cell line nor the feature, so it could as well be a sample's.
    QStringList variants;
    QString accession;
    bool isControl = false;
    bool namesControl = false; ///< Beside a feature, as one that it may have been compared with.
    bool isBlacklist = false;

private:
    void takeControls(NameWords& words, const QString& name);
    void takeFeature(NameWords& words, const Reading& reading, const Vocabulary& vocabulary);
    void takeCell(const NameWords& words, const Reading& reading, const Vocabulary& vocabulary,
                  const QString& projectPath);
    void takeArchiveEntry(const ArchiveEntry& entry, InputKind kind, const Vocabulary& vocabulary);
};

/// Nearest first.
QStringList foldersOf(const QString& path);
/// The words of a folder's name that could belong to a cell type's.
QStringList cellWordsOfFolder(const QString& folder, const Vocabulary& vocabulary);

}
