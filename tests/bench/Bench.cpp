#include "tests/bench/Bench.h"

#include "model/core/OutputFile.h"
#include "views/common/Job.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>

namespace fitcanyon::bench {

QString Cost::text() const
{
    return QString("%1 s, %2 s of CPU, %3 MB")
        .arg(formatNumber(seconds), formatNumber(cpuSeconds), formatCount(megabytes));
}

Cost run(const QDir& folder, const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardOutputFile(folder.filePath("last.log"));
    const double seconds = secondsOf([&] {
        process.start("time", QStringList{"-f", "%U %S %M", "-o", "last.time", program} + arguments);
        process.waitForFinished(-1);
    });
    if (process.error() == QProcess::FailedToStart || process.exitCode() != 0)
        throw Error(program + ' ' + arguments.join(' ') + " failed (GNU time must be installed):\n"
                    + readFile(folder.filePath("last.log")).right(1500));
    const QByteArrayList figures = readFile(folder.filePath("last.time")).simplified().split(' ');
    return {seconds, figures.value(0).toDouble() + figures.value(1).toDouble(), figures.value(2).toDouble() / 1024};
}

Cost runOurs(const QDir& folder, const QStringList& arguments)
{
    return run(folder, QCoreApplication::applicationDirPath() + "/fitcanyon", arguments);
}

double secondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e9;
}

void print(const QString& name, const QString& figures)
{
    std::printf("%-46s %s\n", qUtf8Printable(name), qUtf8Printable(figures));
    std::fflush(stdout);
}

QString times(double ratio)
{
    return formatNumber(ratio) + "x";
}

SimulationOptions Setting::size() const
{
    return {options.value("seed").toULongLong(), options.value("chromosomes").toInt(),
            Position(options.value("length").toDouble()), options.value("cell-types").toInt(), true};
}

QString Setting::simulate(const QString& name, const SimulationOptions& wanted) const
{
    print("Simulating",
          formatBases(double(wanted.chromosomes) * wanted.chromosomeLength) + " x "
              + countOf(wanted.cellTypes, "cell type"));
    return simulateProject(folder.filePath(name), wanted, {}).path;
}

}

int main(int argc, char** argv)
{
    using namespace fitcanyon;
    using namespace fitcanyon::bench;
    const std::map<QString, Benchmark*> benchmarks{
        {"peers", benchPeers}, {"genome", benchGenome},     {"wide", benchWide},   {"import", benchImport},
        {"em", benchEm},       {"commands", benchCommands}, {"locus", benchLocus}, {"igv", benchIgv}};
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QCommandLineParser options;
    options.addHelpOption();
    options.addPositionalArgument("benchmark", "peers, genome, wide, import, em, commands, locus or igv.");
    options.addOptions({{"chromosomes", "To simulate.", "N", "1"},
                        {"length", "Of each.", "N", "50e6"},
                        {"cell-types", "To simulate.", "N", "115"},
                        {"seed", "Of the simulation.", "N", "7"},
                        {"covtree", "The published program, for peers.", "PATH"},
                        {"insight2", "The published program, for peers.", "PATH"},
                        {"igv", "IGV's launcher.", "PATH", "igv"},
                        {"keep", "Keep the scratch folder."}});
    options.process(application);
    if (!benchmarks.contains(options.positionalArguments().value(0)))
        options.showHelp(1);
    QTemporaryDir scratch;
    scratch.setAutoRemove(!options.isSet("keep"));
    try {
        benchmarks.at(options.positionalArguments().front())({options, scratch.path()});
    } catch (const std::exception& failure) {
        print("Failed", failure.what());
        return 1;
    }
    Job::waitForAll();
    return 0;
}
