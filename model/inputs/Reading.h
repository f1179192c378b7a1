#pragma once

#include "model/formats/FileFormat.h"
#include "model/inputs/Statement.h"

namespace fitcanyon {

/// How one file is understood.
struct Reading {
    enum Certainty { Open, Likely, Sure };

    QString path;
    Statement stated;
    FileFormat format = FileFormat::Bed;
    TableLayout layout; ///< Of a table of intervals.
    QString trackName;

    InputRole role = InputRole::Feature;
    InputKind kind = InputKind::Presence;
    Certainty kindCertainty = Sure;
    QString feature;
    QString cellType;
    QString whyUnused;
    std::optional<Question> question;

    bool isMethylation() const;
    /// The first question stands.
    void ask(const QString& text, const QString& setting, const std::vector<Question::Answer>& answers = {});
};

/// All that a file says by itself; the names come later, from all files together. Throws if it cannot be read.
Reading recognise(const QString& path, const Statement& stated, const Project& project);

/// Once its kind is settled: asks about whatever else would change the result.
void askWhatIsOpen(Reading& reading);

/// What a file of intervals most likely holds, from its first rows and, where those leave it open, its name and
/// `feature`.
InputKind proposeKind(const QString& path, const QString& feature);

}
