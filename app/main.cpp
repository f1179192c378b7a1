#include "app/commands/Command.h"
#include <QCoreApplication>
int main(int argc, char** argv)
{
    QCoreApplication application(argc, argv);
    for (const auto& command : fitcanyon::allCommands())
        if (command.name == argv[1])
            return fitcanyon::runCommand(command, application.arguments().mid(2));
}
