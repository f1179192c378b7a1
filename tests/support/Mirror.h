#pragma once

#include "tests/support/Testing.h"

#include "model/core/Inbox.h"

#include <QThread>

#include <mutex>

class QTcpSocket;

namespace fitcanyon::test {

/// A web server on loopback that stands in for every address while it exists, with an empty downloads folder.
class Mirror {
public:
    enum Fault { NotFound, Busy, WebPage, CutOff, Stall, NoRanges, Redirect };

    struct Request {
        QString target;
        QByteArray range;
    };

    /// With a certificate and its key, as PEM files, it speaks TLS.
    explicit Mirror(const QString& certificate = {}, const QString& key = {});
    ~Mirror();
    Q_DISABLE_COPY_MOVE(Mirror)

    QString url() const { return m_url; }
    /// Where to put what an address is to give. Its folder exists.
    QString fileFor(const QString& address) const;
    void serve(const QString& address, const QByteArray& bytes) const;
    /// Applies to the next requests for addresses that contain `part`.
    void inject(const QString& part, Fault fault, int times = INT_MAX);
    void mend();

    /// Since the last call.
    std::vector<Request> takeRequests();
    qint64 bytesSent() const { return m_bytesSent; }

private:
    struct Injected {
        QString part;
        Fault fault;
        int times;
    };

    quint16 listen(const QString& certificate, const QString& key);
    void answer(QTcpSocket& socket, const QByteArray& head);

    Scratch m_scratch;
    QThread m_thread;
    Inbox m_inbox;
    QString m_url;
    std::mutex m_mutex;
    std::vector<Injected> m_injected;
    std::vector<Request> m_requests;
    std::atomic<qint64> m_bytesSent = 0;
};

/// Lays ../shared/data out as the catalogue's servers have it. The bigWigs, which it lacks, are invented: every base
/// of ZRS and of the HBB locus control region is high, and other bases near those and in the GWAS windows are noise.
void mirrorPublicData(const Mirror& mirror);

}
