#pragma once

#include "model/analysis/Analysis.h"
#include "model/project/SettingOptions.h"

#include <QCommandLineParser>

namespace fitcanyon {

/// One command's parsed words, and its way of talking to the terminal.
class Invocation {
public:
    explicit Invocation(const QCommandLineParser& parser);

    /// A positional argument, counted from 0 after the command's name.
    QString argument(int index) const { return m_parser.positionalArguments().value(index); }
    QStringList argumentsFrom(int index) const { return m_parser.positionalArguments().mid(index); }
    bool has(const QString& option) const { return m_parser.isSet(option); }
    /// Throws if the option was given several values.
    QString text(const QString& option) const;
    QStringList texts(const QString& option) const { return m_parser.values(option); }
    /// Throws if the option is absent.
    QString required(const QString& option) const;
    /// An option that may be repeated or hold several values separated by commas.
    QStringList list(const QString& option) const;
    /// Absolute, and empty if the option is absent.
    QString path(const QString& option) const;
    QStringList paths(const QString& option) const;
    double number(const QString& option, double low, double high) const;
    double number(const NumberOption& option) const;
    /// The index of the option's value among `values`.
    int choice(const QString& option, const QStringList& values) const;
    ScoreModel model() const { return ScoreModel(choice("model", {"fitcons", "canyon"})); }

    /// Throws if one of `options` was given that is not among those that `what` takes.
    void refuseOthers(const QList<QCommandLineOption>& options, const QStringList& taken, const QString& what) const;

    const Progress& progress() const { return m_progress; }
    /// Loads the project named by the first argument, and its data.
    Workspace open() const;
    /// Stores what has changed since `before`, beside what other programs have stored meanwhile.
    void save(const Project& before, const Project& after) const;
    /// Applies --features, --cell-types and --chromosomes, after checking that the project has them.
    void applyChoice(DataChoice& choice, const Dataset& data) const;
    /// The path given by -o: absolute, "-" for standard output, or empty.
    QString outputPath() const { return text("o") == "-" ? "-" : path("o"); }
    /// The same. Throws if it is one of the project's files.
    QString output(const Project& project, const QStringList& otherInputs = {}) const;
    /// Of one model, or of both.
    void warnIfStale(const Workspace& workspace, std::optional<ScoreModel> only = {}) const;

    /// To standard error.
    void note(const QString& line) const;
    void print(const QString& text) const;
    /// As JSON with --json, and otherwise as `text`. Both say if the data are simulated.
    void printResult(const Project& project, QJsonObject json, const QString& text) const;

private:
    const QCommandLineParser& m_parser;
    Progress m_progress;
};

struct Command {
    QString name;
    QString summary;
    /// As the usage shows them. One in brackets is optional, and one that ends in ... may be repeated.
    QStringList arguments;
    QList<QCommandLineOption> options;
    std::function<void(const Invocation&)> run;
    QString moreHelp = {};
    bool draws = false;
};

QCommandLineOption commandLineOption(const NumberOption& option);
/// For help: " [--model, --locus]", or nothing.
QString describeOptions(const QStringList& names);

inline const QCommandLineOption jsonOption{"json", "Print the result as JSON."};
inline const QCommandLineOption priorOption = commandLineOption(priorSitesOption);
inline const QList<QCommandLineOption> choiceOptions{
    {"features", "Use these features, or \"default\". The project remembers it.", "A,B"},
    {"cell-types", "Use these cell types, or \"default\". The project remembers it.", "A,B"},
    {"chromosomes", "Fit on these chromosomes, or \"default\". The project remembers it.", "A,B"},
    {"train", "Fit within the regions of a BED or VCF, or \"default\". The project remembers it.", "FILE"},
    commandLineOption(trainingWindowOption)};

QList<QCommandLineOption> analysisOptionList();
AnalysisOptions analysisOptionsOf(const Invocation& call);

Command newCommand();
Command addCommand();
Command publicCommand();
Command downloadCommand();
Command treeCommand();
Command summariseCommand();
Command mergeCommand();
Command canyonCommand();
Command selectionCommand();
Command scoresCommand();
Command simulateCommand();
Command analyseCommand();
Command annotateCommand();
Command figureCommand();
Command reportCommand();
Command exportCommand();
Command applyCommand();

std::vector<Command> allCommands();
/// `words` follow the command's name. Returns the exit status.
int runCommand(const Command& command, const QStringList& words);

}
