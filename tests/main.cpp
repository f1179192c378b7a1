#include "app/MainWindow.h"
#include "tests/support/Testing.h"

#include <QApplication>

/// fitcanyon_tests SUITE [Qt Test's options]
int main(int argc, char** argv)
{
    using namespace fitcanyon;
    // Settings, the example and downloads stay out of the user's own folders.
    const QTemporaryDir home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toLocal8Bit());
    qputenv("HOME", home.path().toLocal8Bit());
    qunsetenv("FITCANYON_DOWNLOADS");
    qputenv("FITCANYON_MIRROR", test::noNetwork);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // That platform warns of every window that it cannot raise.
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    QApplication::setOrganizationName("FitCanyon");
    QApplication::setApplicationName("FitCanyon");
    const QApplication application(argc, argv);
    setUpApplication();

    const auto suite = test::suites().find(QApplication::arguments().value(1));
    if (suite == test::suites().end()) {
        for (const auto& entry : test::suites())
            std::puts(qPrintable(entry.first));
        return 1;
    }
    const int failures = QTest::qExec(suite->second().get(), QApplication::arguments().mid(1));
    Job::waitForAll();
    return failures > 0;
}
