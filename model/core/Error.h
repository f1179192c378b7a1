#pragma once

#include <QString>

#include <stdexcept>

namespace fitcanyon {

/// A failure whose message is meant for the user. Caught at the job or command boundary.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    Error(const QString& path, const QString& problem) : Error(path + ": " + problem) {}
    /// `line` is 0 in a binary or an empty file.
    Error(const QString& path, qint64 line, const QString& problem)
        : Error(line > 0 ? path + ", line " + QString::number(line) : path, problem)
    {
    }

    QString message() const { return QString::fromUtf8(what()); }
};

inline QString describeFailure(const std::exception& failure)
{
    return dynamic_cast<const std::bad_alloc*>(&failure) ? "There is not enough memory for this."
                                                         : QString::fromUtf8(failure.what());
}

/// Unwinds a computation that the user has stopped.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Cancelled"; }
};

}
