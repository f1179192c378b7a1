#include "tests/support/Mirror.h"

#include "model/core/OutputFile.h"
#include "model/core/Random.h"
#include "model/features/BigWigSignal.h"
#include "model/formats/BigWigWriter.h"
#include "model/project/Fetching.h"
#include "model/project/ProjectFile.h"
#include "model/remote/Archive.h"
#include "model/remote/Download.h"
#include "model/remote/DownloadCache.h"

namespace fitcanyon::test {

class DownloadTest : public QObject {
    Q_OBJECT

    const QString m_address = "https://data.example/files/peaks.bed";
    const QString m_signalAddress = "https://data.example/files/phyloP.bw";
    const Genome m_genome{{{"chr1", 3'000'000}}};
    std::unique_ptr<Mirror> m_mirror;
    QByteArray m_content;

    QString path() const { return pathOfAddress(m_address); }
    QString signalPath() const { return pathOfAddress(m_signalAddress); }
    void get(const Progress& progress = {}) const
    {
        download(path(), [](qint64, qint64) {}, progress);
    }

    void serveSignal(uint64_t seed) const
    {
        BigWigWriter file(m_mirror->fileFor(m_signalAddress), m_genome);
        Random random(seed);
        ValueRuns runs;
        for (Position base = 0; base < m_genome.length(0); base += 3)
            runs.push_back({base + 3, float(random.below(1000))});
        file.add(m_genome.whole(0), runs);
        file.commit();
    }

private slots:
    void init()
    {
        qputenv("FITCANYON_TIMEOUT", "1.5");
        m_mirror.reset();
        m_mirror = std::make_unique<Mirror>();
        m_content.clear();
        for (int start = 0; start < 90'000; start += 3)
            m_content += "chr1\t" + QByteArray::number(start) + '\t' + QByteArray::number(start + 1) + '\n';
        m_mirror->serve(m_address, m_content);
    }

    void aDownloadIsSharedListedAndRemoved()
    {
        get();
        get();
        QCOMPARE(readFile(path()), m_content);
        QCOMPARE(m_mirror->takeRequests().size(), 1U);
        QCOMPARE(cachedDownloads().size(), 1U);
        QCOMPARE(addressOfPath(cachedDownloads()[0].path), m_address);
        QCOMPARE(cachedDownloads()[0].bytes, double(m_content.size()));
        removeDownload(path());
        QVERIFY(cachedDownloads().empty());
    }

    void resumesAfterACutOffOrAStall()
    {
        m_mirror->inject("peaks", Mirror::CutOff, 3);
        m_mirror->inject("peaks", Mirror::Stall, 1);
        get();
        QCOMPARE(readFile(path()), m_content);
        const auto requests = m_mirror->takeRequests();
        QCOMPARE(requests.size(), 5U);
        // Bytes in flight when a connection closes may be lost, but those before a stall never are.
        QVERIFY(requests.back().range.mid(6).chopped(1).toLongLong() >= m_content.size() / 2 - 1);
    }

    void startsAfreshWithoutRangesOrAfterAChange()
    {
        const auto cancelHalfway = [&] {
            m_mirror->inject("peaks", Mirror::Stall, 1);
            std::atomic<bool> hasArrived = false;
            QVERIFY_THROWS_EXCEPTION(
                Cancelled,
                download(path(), [&](qint64, qint64) { hasArrived = true; }, {[&] { return hasArrived.load(); }, {}}));
            QVERIFY(!QFileInfo::exists(path()));
            QCOMPARE(cachedDownloads().at(0).state, CachedDownload::Unfinished);
        };
        cancelHalfway();
        m_mirror->inject("peaks", Mirror::NoRanges, 1);
        get();
        QCOMPARE(readFile(path()), m_content);
        QVERIFY(!m_mirror->takeRequests().back().range.isEmpty());

        removeDownload(path());
        cancelHalfway();
        QTest::qWait(20);
        m_mirror->serve(m_address, m_content.replace("chr1", "chr2"));
        get();
        QCOMPARE(readFile(path()), m_content);
    }

    void triesAgainAndFollowsRedirects()
    {
        m_mirror->serve("http://moved/here", m_content);
        m_mirror->serve(m_address, "not this");
        m_mirror->inject("peaks", Mirror::Busy, 3);
        m_mirror->inject("peaks", Mirror::Redirect);
        get();
        QCOMPARE(readFile(path()), m_content);
    }

    void saysWhyAnAddressIsDeadAndKeepsNothing()
    {
        for (const auto& [fault, words, requests] : {std::tuple(Mirror::NotFound, "404 Not Found", 1U),
                                                     std::tuple(Mirror::WebPage, "a web page in place of the data", 1U),
                                                     std::tuple(Mirror::Busy, "503", 5U)}) {
            m_mirror->mend();
            m_mirror->inject("peaks", fault);
            const QString failure = failureOf([&] { get(); });
            QVERIFY2(failure.startsWith(m_address) && failure.contains(words), qPrintable(failure));
            QCOMPARE(m_mirror->takeRequests().size(), requests);
            QVERIFY(cachedDownloads().empty());
        }
    }

    void refusesACertificateThatNobodyVouchesFor()
    {
        REQUIRE_PROGRAM("openssl");
        const Scratch scratch;
        QCOMPARE(runProgram("openssl",
                            {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1", "-addext",
                             "subjectAltName=IP:127.0.0.1", "-keyout", scratch.path("key"), "-out",
                             scratch.path("certificate")})
                     .status,
                 0);
        Mirror secure(scratch.path("certificate"), scratch.path("key"));
        secure.serve(m_address, m_content);
        VERIFY_FAILS(get(), "cannot prove who it is");
        QVERIFY(secure.takeRequests().empty());
    }

    void usesTheSystemsProxy()
    {
        const Scratch scratch;
        Project project = smallProject(scratch);
        project.inputs = {{"Peaks", {}, path()}};
        saveProject(project);
        const Ran ran = runProgram("env",
                                   {"-u", "no_proxy", "-u", "NO_PROXY", "http_proxy=" + m_mirror->url(),
                                    "FITCANYON_MIRROR=http://mirror.invalid",
                                    QCoreApplication::applicationDirPath() + "/fitcanyon", "download", project.path});
        QVERIFY2(ran.status == 0, qPrintable(ran.errors));
        QCOMPARE(m_mirror->takeRequests().at(0).target, "http://mirror.invalid/data.example/files/peaks.bed");
    }

    void aProjectFromElsewhereReachesNothingUnasked()
    {
        serveSignal(1);
        const Scratch scratch;
        Project project = smallProject(scratch);
        project.chromosomes = m_genome.chromosomes();
        project.inputs = {{"Peaks", {}, path()}};
        project.overlays = {{"Signal", signalPath()}};
        saveProject(project);
        QVERIFY(readFile(project.path).contains(m_address.toUtf8()));
        QVERIFY(runFitcanyon({"add", project.path}).errors.contains("needs 2 files from data.example"));
        QVERIFY(m_mirror->takeRequests().empty());
        QCOMPARE(runFitcanyon({"download", project.path}).status, 0);
        m_mirror->takeRequests();
        QCOMPARE(runFitcanyon({"add", project.path}).status, 0);
        QVERIFY(m_mirror->takeRequests().empty());
        VERIFY_FAILS(pathOfAddress("https://data.example/../../elsewhere"), "not the address of a file");
    }

    void aRemoteBigWigGivesItsValuesForAFewBytes()
    {
        serveSignal(1);
        QVERIFY(fetchFiles({{signalPath(), true}}, {}).empty());
        const BigWigSignal local(m_mirror->fileFor(m_signalAddress), m_genome);
        const BigWigSignal remote(signalPath(), m_genome);
        const Region locus{0, 2'000'000, 2'010'000};
        VERIFY_FAILS(remote.read(locus), "is read remotely");
        m_mirror->inject("phyloP", Mirror::CutOff, 2);
        remote.fetch(locus, {});
        QCOMPARE(remote.read(locus), local.read(locus));
        QCOMPARE(remote.digest(), local.digest());
        QVERIFY(m_mirror->bytesSent() < QFileInfo(m_mirror->fileFor(m_signalAddress)).size() / 20);

        m_mirror->takeRequests();
        BigWigSignal(signalPath(), m_genome).fetch(locus, {});
        QVERIFY(m_mirror->takeRequests().empty());

        serveSignal(2);
        VERIFY_FAILS(remote.fetch({0, 1'000'000, 1'001'000}, {}), "has changed on its server");
        QVERIFY(cachedDownloads().empty());
    }

    void aServerWithoutRangesCannotBeReadRemotely()
    {
        serveSignal(1);
        m_mirror->inject("phyloP", Mirror::NoRanges);
        const std::vector<FailedDownload> failures = fetchFiles({{signalPath(), true}, {path()}}, {});
        QCOMPARE(failures.size(), 1U);
        QVERIFY(failures[0].wouldComeWhole && failures[0].problem.contains("cannot send parts"));
        QVERIFY(fetchFiles({{signalPath()}}, {}).empty());
        QVERIFY(!BigWigSignal(signalPath(), m_genome).isRemote());
    }

    void anArchiveStaysWithinItsFolder()
    {
        const Scratch scratch;
        scratch.write("in/a.txt", m_content);
        QVERIFY(QFile::link(scratch.path(), scratch.path("in/link")));
        const auto unpack = [&](const QString& name, const QStringList& options) {
            runProgram("tar", QStringList{"-cPf", scratch.path(name + ".tar"), "-C", scratch.path("in")} + options);
            unpackArchive(scratch.path(name + ".tar"), name, scratch.path("out/" + name), {});
        };
        unpack("plain", {"."});
        QCOMPARE(QDir(scratch.path("out/plain")).entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot),
                 QStringList{"a.txt"});
        QCOMPARE(readFile(scratch.path("out/plain/a.txt")), m_content);
        VERIFY_FAILS(unpack("upward", {"../in/a.txt"}), "outside its folder");
        VERIFY_FAILS(unpack("absolute", {scratch.path("in/a.txt")}), "outside its folder");
        VERIFY_FAILS(unpackArchive(scratch.write("cut.tar", readFile(scratch.path("plain.tar")).left(9000)), "cut",
                                   scratch.path("out/cut"), {}),
                     "truncated");
        VERIFY_FAILS(unpackArchive(scratch.path("in/a.txt"), "text", scratch.path("out/text"), {}),
                     "not a whole tar archive");
        QCOMPARE(QDir(scratch.path("out")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"plain"});
    }
};

FITCANYON_SUITE(DownloadTest)

}

#include "DownloadTest.moc"
