#pragma once

#include "model/project/Project.h"

namespace fitcanyon {

enum class InputRole {
    Feature,
    Track,
    Genes,
    Sequence,
    Genome,
    Population,
    Alignment,
    Summaries,
    Covdef,
    Sheet,
    Metadata,
    Unused
};

inline QStringList enumNames(InputRole)
{
    return {"feature",   "track",     "genes",  "sequence", "genome",   "population",
            "alignment", "summaries", "covdef", "sheet",    "metadata", "unused"};
}

/// What the user says about a file, by an option, in a sheet or in the window. The rest is recognised.
struct Statement {
    std::optional<InputRole> role;
    QString feature;
    std::optional<QString> cellType; ///< Empty text: shared by all.
    std::optional<InputKind> kind;
    ColumnChoice columns;

    bool operator==(const Statement&) const = default;

    /// `setting` is the name of the option: role, feature, cell-type, kind, value-column, base or scale. Throws if the
    /// value is none of its.
    void set(const QString& setting, const QString& value);
};

/// Two readings of a file would give different results, and nothing decides.
struct Question {
    struct Answer {
        QString value;
        QString meaning;

        bool operator==(const Answer&) const = default;
    };

    QString path;
    Statement stated;
    QString text;
    QString setting;
    std::vector<Answer> answers; ///< None: any text.

    /// For a command's user: the question, and the options that answer it.
    QString withOptions() const;
};

}
