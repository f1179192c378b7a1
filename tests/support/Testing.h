#pragma once

#include "model/core/Error.h"
#include "model/scores/Workspace.h"

#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

namespace fitcanyon::test {

/// Each test class registers itself by name, and CTest runs one at a time.
std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites();

template <class Suite>
bool registerSuite()
{
    return suites()
        .emplace(QString(Suite::staticMetaObject.className()).section(':', -1), std::make_unique<Suite>)
        .second;
}

#define FITCANYON_SUITE(Suite) [[maybe_unused]] const bool registered##Suite = registerSuite<Suite>();

#define COMPARE_WITHIN(actual, expected, tolerance)                                                                    \
    QVERIFY2(std::abs(double(actual) - double(expected)) <= (tolerance),                                               \
             qPrintable(QString("%1 is not within %2 of %3")                                                           \
                            .arg(double(actual), 0, 'g', 12)                                                           \
                            .arg(tolerance)                                                                            \
                            .arg(double(expected), 0, 'g', 12)))

/// Passes if `statement` throws an Error whose message has `words` in it.
#define VERIFY_FAILS(statement, words)                                                                                 \
    do {                                                                                                               \
        const QString failure = failureOf([&] { statement; });                                                         \
        QVERIFY2(failure.contains(words), qPrintable(failure));                                                        \
    } while (false)

#define REQUIRE_SHARED_DATA()                                                                                          \
    if (!QFileInfo::exists(sharedData({})))                                                                            \
    QSKIP("../shared/data is absent")

#define REQUIRE_PROGRAM(name)                                                                                          \
    if (QStandardPaths::findExecutable(name).isEmpty())                                                                \
    QSKIP(name " is not installed")

/// As FITCANYON_MIRROR, it makes every request fail before any socket is opened.
constexpr const char* noNetwork = "none:";

QString failureOf(const std::function<void()>& action);
QString sharedData(const QString& relative);

class Scratch {
public:
    QString path(const QString& name = {}) const { return m_folder.filePath(name); }
    /// Returns the path. A name that ends in .gz is compressed.
    QString write(const QString& name, const QByteArray& bytes) const;

private:
    QTemporaryDir m_folder;
};

struct Ran {
    int status;
    QByteArray output;
    QString errors;

    QJsonObject json() const { return QJsonDocument::fromJson(output).object(); }
};

Ran runProgram(const QString& program, const QStringList& arguments);
/// The built program, with no display.
Ran runFitcanyon(const QStringList& arguments);

/// Two chromosomes of 100 kb and 50 kb, chr1 and chr2, and chrM.
Project smallProject(const Scratch& scratch);
Workspace opened(const Project& project);
/// A simulated project of 8 Mb and 8 cell types with both models fitted and saved. Made once for each run.
const Workspace& fittedSimulation();
/// The two projects of docs/commands.md in one, fitted. Needs the shared data.
const Workspace& fittedHuman();

/// "0-10:nan 10-20:1"
QString describeRuns(const Region& region, const ValueRuns& runs);
/// A feature of one small project's file, over all of chr1, with states by name.
QString readBack(const Scratch& scratch, const QStringList& paths, std::optional<InputKind> kind = {});

}
