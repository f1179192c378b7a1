#include "app/commands/Command.h"

#include "model/core/Interrupt.h"
#include "model/core/Parallel.h"
#include "model/core/Pipes.h"
#include "model/core/Text.h"
#include "model/formats/Fields.h"
#include "model/formats/TextWriter.h"
#include "model/inputs/KeptPipes.h"
#include "model/project/ProjectFile.h"
#include "model/project/Transaction.h"

#include <QDir>
#include <QElapsedTimer>

namespace fitcanyon {
namespace {

/// Quick work stays quiet. Longer work gets a line every few seconds.
Progress terminalProgress()
{
    struct Clock {
        std::mutex mutex;
        QElapsedTimer sinceLine;
    };
    const auto clock = std::make_shared<Clock>();
    clock->sinceLine.start();
    return {{}, [clock](double fraction, const QString& stage) {
                const std::lock_guard lock(clock->mutex);
                if (clock->sinceLine.elapsed() > 3000 && !stage.isEmpty()) {
                    std::fprintf(stderr, "%s: %.0f%%\n", qUtf8Printable(stage), 100 * fraction);
                    clock->sinceLine.restart();
                }
            }};
}

QString withDashes(const QString& option)
{
    return (option.size() > 1 ? "--" : "-") + option;
}

void checkArgumentCount(const Command& command, const QStringList& given)
{
    const auto needed =
        std::ranges::count_if(command.arguments, [](const QString& name) { return !name.startsWith('['); });
    if (given.size() < needed)
        throw Error("Expected " + command.arguments[given.size()] + ". See \"fitcanyon " + command.name + " --help\".");
    if (given.size() > command.arguments.size() && !command.arguments.join(' ').contains("..."))
        throw Error("Did not expect " + inQuotes(given[command.arguments.size()]) + ". See \"fitcanyon " + command.name
                    + " --help\".");
}

}

Invocation::Invocation(const QCommandLineParser& parser) : m_parser(parser), m_progress(terminalProgress()) {}

QString Invocation::text(const QString& option) const
{
    QStringList values = texts(option);
    values.removeDuplicates();
    if (values.size() > 1)
        throw Error(withDashes(option) + " takes one value, but was given " + listSome(values) + ".");
    return values.value(0);
}

QString Invocation::required(const QString& option) const
{
    if (text(option).isEmpty())
        throw Error("Expected " + withDashes(option) + ".");
    return text(option);
}

QStringList Invocation::list(const QString& option) const
{
    QStringList values;
    for (const QString& value : m_parser.values(option).join(',').split(',', Qt::SkipEmptyParts))
        values << value.trimmed();
    return values;
}

QString Invocation::path(const QString& option) const
{
    return has(option) ? absoluteInputPath(required(option)) : QString();
}

QStringList Invocation::paths(const QString& option) const
{
    QStringList absolute;
    for (const QString& value : m_parser.values(option))
        absolute << absoluteInputPath(value);
    return absolute;
}

double Invocation::number(const QString& option, double low, double high) const
{
    const double value = parseNumber(text(option).toStdString()).value_or(NAN);
    if (!(value >= low && value <= high))
        throw Error("--" + option + " should be a number from " + formatNumber(low) + " to " + formatNumber(high)
                    + ", not " + inQuotes(text(option)) + ".");
    return value;
}

double Invocation::number(const NumberOption& option) const
{
    const double value = has(option.name) ? number(option.name, option.low, option.high) : option.usual;
    if (option.decimals == 0 && value != std::floor(value))
        throw Error(withDashes(option.name) + " should be a whole number, not " + inQuotes(text(option.name)) + ".");
    return value;
}

void Invocation::refuseOthers(const QList<QCommandLineOption>& options, const QStringList& taken,
                              const QString& what) const
{
    for (const QCommandLineOption& option : options) {
        if (const QString name = option.names().back(); has(name) && !taken.contains(name))
            throw Error(what + " does not take " + withDashes(name) + "."
                        + (taken.isEmpty() ? QString() : " It takes --" + taken.join(", --") + "."));
    }
}

int Invocation::choice(const QString& option, const QStringList& values) const
{
    const auto index = values.indexOf(text(option).toLower());
    if (index < 0)
        throw Error("--" + option + " should be one of: " + values.join(", ") + ".");
    return int(index);
}

Workspace Invocation::open() const
{
    const Project project = loadProject(argument(0));
    return {project, Dataset::load(project, progress())};
}

void Invocation::save(const Project& before, const Project& after) const
{
    Project kept = after;
    KeptPipes pipes(kept);
    const QString conflicts = saveChanges(before, kept).describeConflicts();
    pipes.markSaved();
    if (!conflicts.isEmpty())
        note(conflicts);
}

void Invocation::applyChoice(DataChoice& choice, const Dataset& data) const
{
    const auto apply = [&](const char* option, std::optional<QStringList>& chosen,
                           const std::function<QString(const QString&)>& nameOf) {
        if (list(option) == QStringList{"default"}) {
            chosen.reset();
        } else if (has(option)) {
            chosen.emplace();
            for (const QString& name : list(option))
                *chosen << nameOf(name);
        }
    };
    apply("features", choice.features, [&](const QString& name) { return data.requireFeature(name).name; });
    apply("cell-types", choice.cellTypes,
          [&](const QString& name) { return data.cellTypes[data.cellTypeIndex(name)].name; });
    apply("chromosomes", choice.chromosomes,
          [&](const QString& name) { return data.genome.name(data.genome.indexOf(name)); });
    if (has("train"))
        choice.training = text("train") == "default" ? QString() : path("train");
    if (has("train") || has("window"))
        choice.window = int(number(trainingWindowOption));
    if (choice.training.isEmpty() && choice.window != 0 && has("window"))
        throw Error("--window needs the regions of --train.");
}

QString Invocation::output(const Project& project, const QStringList& otherInputs) const
{
    if (has("o"))
        refuseToOverwriteInput(project, outputPath(), otherInputs);
    return outputPath();
}

void Invocation::warnIfStale(const Workspace& workspace, std::optional<ScoreModel> only) const
{
    for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
        if (only.value_or(model) == model && workspace.isStale(model, progress()))
            note("Warning: the data or settings have changed since " + modelName(model)
                 + " was fitted. The earlier fit is applied to the present data.");
    }
}

void Invocation::note(const QString& line) const
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(line));
}

void Invocation::print(const QString& text) const
{
    TextWriter out({});
    out.write(text.toStdString());
    out.commit();
}

void Invocation::printResult(const Project& project, QJsonObject json, const QString& text) const
{
    json["simulated"] = project.simulated;
    print(has("json") ? QString(QJsonDocument(json).toJson())
                      : (project.simulated ? "# " + simulatedNotice + '\n' : QString()) + text);
}

QCommandLineOption commandLineOption(const NumberOption& option)
{
    return {option.name, option.help, "N", QString::number(option.usual)};
}

QString describeOptions(const QStringList& names)
{
    return names.isEmpty() ? QString() : " [--" + names.join(", --") + ']';
}

std::vector<Command> allCommands()
{
    return {newCommand(),       addCommand(),      publicCommand(), downloadCommand(),  treeCommand(),
            summariseCommand(), mergeCommand(),    canyonCommand(), selectionCommand(), scoresCommand(),
            analyseCommand(),   annotateCommand(), figureCommand(), reportCommand(),    exportCommand(),
            applyCommand(),     simulateCommand()};
}

int runCommand(const Command& command, const QStringList& words)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(command.summary);
    parser.addOptions(command.options);
    parser.addOptions({{"threads", "Use this many cores; 0 is all. Results are the same.", "N", "0"},
                       {{"h", "help"}, "Show this help."}});
    const Invocation invocation(parser);
    try {
        if (!parser.parse(QStringList{command.name} + words))
            throw Error(parser.errorText());
        if (invocation.has("help")) {
            invocation.print("Usage: fitcanyon " + command.name + ' ' + command.arguments.join(' ') + " [options]\n"
                             + parser.helpText().section('\n', 1) + '\n' + command.moreHelp);
            return 0;
        }
        checkArgumentCount(command, parser.positionalArguments());
        setThreadCount(int(invocation.number("threads", 0, 4096)));
        catchInterrupts();
        command.run(invocation);
        endIfInterrupted();
        return 0;
    } catch (const std::exception& failure) {
        endIfInterrupted();
        invocation.note("fitcanyon: " + describeFailure(failure));
        return 1;
    }
}

}
