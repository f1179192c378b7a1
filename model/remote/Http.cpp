#include "model/remote/Http.h"

#include "model/core/Inbox.h"

#include <QDeadlineTimer>
#include <QNetworkReply>
#include <QPointer>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QThread>

#include <condition_variable>
#include <mutex>

namespace fitcanyon {
namespace {

/// One for the whole program, on a thread of its own, so that connections outlive the jobs that use them.
class NetworkThread {
public:
    static void post(const std::function<void(QNetworkAccessManager&)>& use)
    {
        static auto* const shared = new NetworkThread;
        static std::once_flag once;
        std::call_once(once, qAddPostRoutine, [] {
            shared->m_thread.quit();
            shared->m_thread.wait();
        });
        shared->m_inbox.post([use] { use(*shared->m_manager); });
    }

private:
    NetworkThread()
    {
        m_inbox.moveToThread(&m_thread);
        m_thread.start();
        m_inbox.post([this] {
            m_manager = new QNetworkAccessManager;
            QObject::connect(&m_thread, &QThread::finished, m_manager, &QObject::deleteLater);
        });
    }

    QThread m_thread;
    Inbox m_inbox;
    QNetworkAccessManager* m_manager = nullptr;
};

/// How long a server may stay silent.
int patienceMs()
{
    const double seconds = qEnvironmentVariable("FITCANYON_TIMEOUT").toDouble();
    return seconds > 0 ? int(1000 * std::min(seconds, 3600.0)) : 30'000;
}

QNetworkRequest networkRequestFor(const HttpRequest& wanted)
{
    const QString mirror = qEnvironmentVariable("FITCANYON_MIRROR");
    QNetworkRequest request(mirror.isEmpty() ? wanted.address : mirror + '/' + wanted.address.section("://", 1));
    request.setTransferTimeout(patienceMs());
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::NoLessSafeRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setHeader(QNetworkRequest::UserAgentHeader, "FitCanyon/" FITCANYON_VERSION);
    // Otherwise Qt unpacks .gz files on the way, and offsets no longer count the file's own bytes.
    request.setRawHeader("Accept-Encoding", "identity");
    if (wanted.from > 0 || wanted.count > 0)
        request.setRawHeader("Range",
                             "bytes=" + QByteArray::number(wanted.from) + '-'
                                 + (wanted.count > 0 ? QByteArray::number(wanted.from + wanted.count - 1) : ""));
    if (!wanted.version.isEmpty())
        request.setRawHeader("If-Range", wanted.version.toLatin1());
    return request;
}

/// What the network thread has received so far.
struct Answer {
    int status = 0;
    QString reason;
    HttpHead head;
    qint64 from = 0;
    qint64 end = -1; ///< Where the bytes should reach; -1 if the server does not say.
    QByteArray bytes;
    bool isFinished = false;
    QNetworkReply::NetworkError error = QNetworkReply::NoError;
    QString errorText;

    void update(QNetworkReply& reply)
    {
        static const QRegularExpression range(R"(bytes (\d+)-(\d+)/(\d+))");
        status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        reason = reply.attribute(QNetworkRequest::HttpReasonPhraseAttribute).toString();
        const auto part = range.match(QString::fromLatin1(reply.rawHeader("Content-Range")));
        const QByteArray size = status == 206 ? part.captured(3).toLatin1() : reply.rawHeader("Content-Length");
        // The machines behind one name often differ in their tags, but not in a file's date.
        head = {size.isEmpty() ? -1 : size.toLongLong(),
                reply.rawHeader(reply.hasRawHeader("Last-Modified") ? "Last-Modified" : "ETag"), status == 206};
        from = part.captured(1).toLongLong();
        end = head.isPart && part.hasMatch() ? part.captured(2).toLongLong() + 1 : head.size;
        if (reply.isOpen())
            bytes += reply.readAll();
        error = reply.error();
        errorText = error == QNetworkReply::OperationCanceledError ? "it has stopped answering" : reply.errorString();
    }
};

/// One request in flight, shared between the network thread and the thread that waits for it.
struct Exchange {
    std::mutex mutex;
    std::condition_variable changed;
    Answer answer;
    QPointer<QNetworkReply> reply; ///< For the network thread alone.
};

std::shared_ptr<Exchange> startExchange(const QNetworkRequest& request)
{
    auto exchange = std::make_shared<Exchange>();
    NetworkThread::post([=](QNetworkAccessManager& manager) {
        QNetworkReply* reply = exchange->reply = manager.get(request);
        const auto report = [exchange, reply](bool isFinished) {
            const std::lock_guard lock(exchange->mutex);
            exchange->answer.update(*reply);
            exchange->answer.isFinished = isFinished;
            exchange->changed.notify_one();
        };
        QObject::connect(reply, &QNetworkReply::readyRead, reply, [report] { report(false); });
        QObject::connect(reply, &QNetworkReply::finished, reply, [report] { report(true); });
        QObject::connect(reply, &QNetworkReply::finished, reply, &QObject::deleteLater);
    });
    return exchange;
}

bool isWebPage(const QByteArray& start)
{
    const QByteArray text = start.left(200).trimmed().toLower();
    return text.startsWith("<!doctype") || text.startsWith("<html") || text.startsWith("<?xml");
}

struct Attempt {
    QString problem; ///< Empty on success. Failures that will not pass are thrown instead.
    bool wasAnswered = false;
    qint64 reached = 0;
};

Attempt judge(const Answer& answer, const QString& address, qint64 reached)
{
    const QString status = QString("the server answers \"%1 %2\"").arg(answer.status).arg(answer.reason);
    if (answer.status == 408 || answer.status == 429 || answer.status >= 500)
        return {status, true};
    if (answer.status >= 400)
        throw Error(address, status + ". The file may have moved");
    if (answer.error == QNetworkReply::SslHandshakeFailedError)
        throw Unreachable(address, "the server cannot prove who it is (" + answer.errorText + ")");
    if (answer.error == QNetworkReply::InsecureRedirectError || answer.error == QNetworkReply::TooManyRedirectsError
        || answer.error == QNetworkReply::ProtocolUnknownError)
        throw Error(address, "it does not lead safely to a file (" + answer.errorText + ")");
    if (answer.status == 0)
        return {"the server cannot be reached (" + answer.errorText + ")"};
    if (answer.status != 200 && answer.status != 206)
        throw Error(address, status + ", and sends no file");
    if (answer.error != QNetworkReply::NoError)
        return {"the transfer broke off (" + answer.errorText + ")", true, reached};
    // Qt now and then takes a closed connection for the end.
    return {answer.end < 0 || reached == answer.end ? "" : "the transfer broke off", true, reached};
}

Attempt attempt(const HttpTransfer& transfer, const HttpRequest& request, const Progress& progress)
{
    constexpr qsizetype bytesToRecognise = 200;
    const auto exchange = startExchange(networkRequestFor(request));
    const auto stop = qScopeGuard([&] {
        NetworkThread::post(
            [exchange](QNetworkAccessManager&) { exchange->reply ? exchange->reply->abort() : void(); });
    });
    for (qint64 reached = -1;;) {
        progress.check();
        std::unique_lock lock(exchange->mutex);
        const auto hasNews = [&] {
            return exchange->answer.isFinished || exchange->answer.bytes.size() >= bytesToRecognise;
        };
        if (!exchange->changed.wait_for(lock, std::chrono::milliseconds(50), hasNews))
            continue;
        const Answer answer = exchange->answer;
        exchange->answer.bytes.clear();
        lock.unlock();

        if (answer.status == 200 || answer.status == 206) {
            if (reached < 0 && answer.from == 0 && isWebPage(answer.bytes))
                throw Error(request.address,
                            "the server sends a web page in place of the data. The file may have moved, or the network "
                            "may want you to log in");
            if (reached < 0 && answer.head.isPart && answer.from != request.from)
                throw Error(request.address, "the server sends another part of the file than was asked for");
            if (reached < 0 && !transfer.begin(answer.head))
                return {};
            transfer.take(answer.bytes);
            reached = std::max(reached, answer.from) + answer.bytes.size();
        }
        if (answer.isFinished)
            return judge(answer, request.address, reached);
    }
}

}

void httpGet(const HttpTransfer& transfer, const Progress& progress)
{
    constexpr int mostFruitlessAttempts = 5;
    qint64 furthest = 0;
    for (int fruitless = 1;; ++fruitless) {
        const HttpRequest request = transfer.request();
        const Attempt outcome = attempt(transfer, request, progress);
        if (outcome.problem.isEmpty())
            return;
        if (outcome.reached > furthest) {
            furthest = outcome.reached;
            fruitless = 1;
        }
        if (fruitless == mostFruitlessAttempts && !outcome.wasAnswered)
            throw Unreachable(request.address, outcome.problem);
        if (fruitless == mostFruitlessAttempts)
            throw Error(request.address, outcome.problem);
        for (const QDeadlineTimer pause((qint64(patienceMs()) << fruitless) / 120); !pause.hasExpired();
             QThread::msleep(10))
            progress.check();
    }
}

qint64 sizeAt(const QString& address, const Progress& progress)
{
    qint64 size = -1;
    const auto note = [&](const HttpHead& head) {
        size = head.size;
        return false;
    };
    httpGet({[&] { return HttpRequest{address, 0, 256}; }, note}, progress);
    return size;
}

}
