#pragma once

#include "model/core/Error.h"
#include "model/core/Progress.h"

namespace fitcanyon {

/// The server did not answer at all, so its other files are not worth trying.
class Unreachable : public Error {
public:
    using Error::Error;
};

struct HttpRequest {
    QString address;
    qint64 from = 0;
    qint64 count = -1; ///< -1: to the end.
    /// If the file is no longer this version, the server sends all of it.
    QString version = {};
};

/// What a server says of a file before it sends it.
struct HttpHead {
    qint64 size = -1; ///< Of the whole file; -1 if it does not say.
    QString version;
    bool isPart = false; ///< Otherwise the bytes start at 0, whatever was asked for.

    void fields(auto&& field)
    {
        field("size", size);
        field("version", version);
    }
};

struct HttpTransfer {
    /// Asked before each attempt, so that a download can go on from where it got to.
    std::function<HttpRequest()> request;
    /// Returns whether the bytes are wanted.
    std::function<bool(const HttpHead&)> begin;
    std::function<void(const QByteArray&)> take = {};
};

/// All use of the network goes through here. It blocks, so call it off the GUI thread. It follows redirects, verifies
/// TLS, uses the system's proxy, and tries again with growing pauses after a failure that may pass.
void httpGet(const HttpTransfer& transfer, const Progress& progress);

/// -1 if the server does not say.
qint64 sizeAt(const QString& address, const Progress& progress);

}
