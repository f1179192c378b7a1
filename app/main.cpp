#include "app/MainWindow.h"
#include "app/commands/Command.h"

#include <QApplication>
#include <QFileInfo>
#include <QFileOpenEvent>

using namespace fitcanyon;

namespace {

QString usage()
{
    QString text = "Usage: fitcanyon [PROJECT] [--locus LOCUS]   opens the window\n       fitcanyon COMMAND --help     "
                   "         describes a command\n\nCommands:\n";
    for (const Command& command : allCommands())
        text += "  " + command.name.leftJustified(11) + command.summary + '\n';
    return text;
}

int fail(const QString& message)
{
    std::fprintf(stderr, "fitcanyon: %s\n", qUtf8Printable(message));
    return 1;
}

bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return !(qgetenv("DISPLAY") + qgetenv("WAYLAND_DISPLAY") + qgetenv("QT_QPA_PLATFORM")).isEmpty();
#else
    return true;
#endif
}

/// macOS hands over a double-clicked project as an event, not as an argument.
class FileOpener : public QObject {
public:
    explicit FileOpener(MainWindow& window) : m_window(window) { qApp->installEventFilter(this); }

    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::FileOpen)
            m_window.openProject(static_cast<QFileOpenEvent*>(event)->file());
        return false;
    }

private:
    MainWindow& m_window;
};

int runWindow(int argc, char** argv)
{
    QStringList words;
    for (int i = 0; i < argc; ++i)
        words << QString::fromLocal8Bit(argv[i]);
    QCommandLineParser parser;
    parser.addOptions(
        {{"locus", {}, "LOCUS"}, QCommandLineOption(QStringList{"h", "help"}), QCommandLineOption("version")});
    if (!parser.parse(words))
        return fail(parser.errorText() + " See \"fitcanyon --help\".");
    if (parser.isSet("help") || parser.isSet("version"))
        return std::fputs(parser.isSet("help") ? qUtf8Printable(usage()) : "FitCanyon " FITCANYON_VERSION "\n", stdout)
            < 0;
    const QString project = parser.positionalArguments().value(0);
    if (parser.positionalArguments().size() > 1 || (!project.isEmpty() && !QFileInfo::exists(project)))
        return fail(inQuotes(project) + " is neither a command nor a project file. See \"fitcanyon --help\".");
    if (project.isEmpty() && parser.isSet("locus"))
        return fail("--locus needs a project.");
    if (!hasDisplay())
        return fail("There is no display to open the window on. The commands need none: see \"fitcanyon --help\".");

    const QApplication application(argc, argv);
    setUpApplication();
    int status = 0;
    {
        MainWindow window;
        FileOpener opener(window);
        window.show();
        if (project.isEmpty())
            window.offerRecovery();
        else
            window.openProject(project, parser.value("locus"));
        status = QApplication::exec();
    }
    Job::waitForAll();
    return status;
}

}

int main(int argc, char** argv)
{
    QCoreApplication::setOrganizationName("FitCanyon");
    QCoreApplication::setApplicationName("FitCanyon");
    const std::vector<Command> commands = allCommands();
    const auto command = std::ranges::find(commands, QString(argc > 1 ? argv[1] : ""), &Command::name);
    if (command == commands.end())
        return runWindow(argc, argv);

#ifdef Q_OS_LINUX
    // Figures need fonts and widgets, but no screen.
    if (command->draws)
        qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    const auto application =
        command->draws ? std::make_unique<QApplication>(argc, argv) : std::make_unique<QCoreApplication>(argc, argv);
    return runCommand(*command, QCoreApplication::arguments().mid(2));
}
