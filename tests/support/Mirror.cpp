#include "tests/support/Mirror.h"

#include "model/core/OutputFile.h"

#include <QSslKey>
#include <QSslServer>
#include <QTcpSocket>

#include <future>

namespace fitcanyon::test {

Mirror::Mirror(const QString& certificate, const QString& key)
{
    m_inbox.moveToThread(&m_thread);
    m_thread.start();
    const auto listening = std::make_shared<std::promise<quint16>>();
    auto answer = listening->get_future();
    m_inbox.post([=, this] { listening->set_value(listen(certificate, key)); });
    const quint16 port = answer.get();
    m_url = QString("%1://127.0.0.1:%2").arg(certificate.isEmpty() ? "http" : "https").arg(port);
    qputenv("FITCANYON_MIRROR", m_url.toUtf8());
    qputenv("FITCANYON_DOWNLOADS", m_scratch.path("downloads").toUtf8());
}

quint16 Mirror::listen(const QString& certificate, const QString& key)
{
    QTcpServer* server = certificate.isEmpty() ? new QTcpServer : new QSslServer;
    if (auto* secure = qobject_cast<QSslServer*>(server)) {
        QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
        configuration.setLocalCertificate(QSslCertificate(readFile(certificate)));
        configuration.setPrivateKey(QSslKey(readFile(key), QSsl::Rsa));
        secure->setSslConfiguration(configuration);
    }
    QObject::connect(server, &QTcpServer::pendingConnectionAvailable, server, [this, server] {
        QTcpSocket* socket = server->nextPendingConnection();
        QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] {
            if (socket->peek(socket->bytesAvailable()).endsWith("\r\n\r\n"))
                answer(*socket, socket->readAll());
        });
    });
    QObject::connect(&m_thread, &QThread::finished, server, &QObject::deleteLater);
    return server->listen(QHostAddress::LocalHost) ? server->serverPort() : 0;
}

Mirror::~Mirror()
{
    qputenv("FITCANYON_MIRROR", noNetwork);
    m_thread.quit();
    m_thread.wait();
}

QString Mirror::fileFor(const QString& address) const
{
    QString path = m_scratch.path("served/" + address.section("://", 1));
    makeFolder(QFileInfo(path).path());
    return path;
}

void Mirror::serve(const QString& address, const QByteArray& bytes) const
{
    writeFile(fileFor(address), bytes);
}

void Mirror::inject(const QString& part, Fault fault, int times)
{
    const std::lock_guard lock(m_mutex);
    m_injected.push_back({part, fault, times});
}

void Mirror::mend()
{
    const std::lock_guard lock(m_mutex);
    m_injected.clear();
}

std::vector<Mirror::Request> Mirror::takeRequests()
{
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_requests, {});
}

void Mirror::answer(QTcpSocket& socket, const QByteArray& head)
{
    const auto header = [&](const QString& name) {
        return QRegularExpression("\r\n" + name + ": ([^\r]*)", QRegularExpression::CaseInsensitiveOption)
            .match(head)
            .captured(1)
            .toLatin1();
    };
    const QString target = head.split(' ').value(1);
    const std::lock_guard lock(m_mutex);
    m_requests.push_back({target, header("Range")});
    const auto injected =
        std::ranges::find_if(m_injected, [&](Injected& one) { return target.contains(one.part) && one.times-- > 0; });
    const auto is = [&](Fault fault) { return injected != m_injected.end() && injected->fault == fault; };
    const auto send = [&](const QByteArray& status, const QByteArray& body, qsizetype sent) {
        socket.write("HTTP/1.1 " + status + "\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n"
                     + body.left(sent));
        m_bytesSent += sent;
    };

    QFile file(m_scratch.path("served" + QUrl(target).path()));
    if (is(Redirect))
        return send("302 Found\r\nLocation: /moved/here", {}, 0);
    if (is(Busy))
        return send("503 Service Unavailable", {}, 0);
    if (const QByteArray page = "<!DOCTYPE html>\n<html><body>Please log in</body></html>";
        is(WebPage) || is(NotFound) || !file.open(QIODevice::ReadOnly))
        return send(is(WebPage) ? "200 OK" : "404 Not Found", page, page.size());

    const QByteArray version = '"' + QByteArray::number(QFileInfo(file).lastModified().toMSecsSinceEpoch()) + '"';
    const bool isPart =
        !header("Range").isEmpty() && !is(NoRanges) && (header("If-Range").isEmpty() || header("If-Range") == version);
    const QByteArrayList range = isPart ? header("Range").mid(6).split('-') : QByteArrayList();
    const qint64 first = range.value(0).toLongLong();
    const qint64 last = range.value(1).isEmpty() ? file.size() - 1 : std::min(range[1].toLongLong(), file.size() - 1);
    file.seek(first);
    const QByteArray body = file.read(last + 1 - first);
    const QString status = isPart
        ? QString("206 Partial Content\r\nContent-Range: bytes %1-%2/%3").arg(first).arg(last).arg(file.size())
        : "200 OK";
    send(status.toLatin1() + "\r\nETag: " + version, body, is(CutOff) || is(Stall) ? body.size() / 2 : body.size());
    if (is(CutOff))
        socket.disconnectFromHost();
}

}
