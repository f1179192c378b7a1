#pragma once

#include "model/simulate/Simulation.h"

#include <QCommandLineParser>
#include <QDir>

/// Benchmarks. Each prints its figures, and its ratios to any baseline that was measured in the same run.
namespace fitcanyon::bench {

struct Cost {
    double seconds = 0;
    double cpuSeconds = 0;
    double megabytes = 0;

    QString text() const;
};

/// Runs a program to its end, with its output in `folder`/last.log. Throws if it fails.
Cost run(const QDir& folder, const QString& program, const QStringList& arguments);
Cost runOurs(const QDir& folder, const QStringList& arguments);
double secondsOf(const std::function<void()>& work);
void print(const QString& name, const QString& figures);
QString times(double ratio);

struct Setting {
    const QCommandLineParser& options;
    QDir folder; ///< Scratch space, removed afterwards.

    /// The size that the options ask for.
    SimulationOptions size() const;
    /// Returns the project's path.
    QString simulate(const QString& name, const SimulationOptions& wanted) const;
};

/// About `count` invented variants, spread over the genome.
void writeVariants(const QString& path, const Genome& genome, int count);

using Benchmark = void(const Setting&);
Benchmark benchPeers, benchGenome, benchWide, benchImport, benchEm, benchCommands, benchLocus, benchIgv;

}
