#pragma once

#include "model/core/Progress.h"
#include "model/formats/BigFormat.h"
#include "model/remote/RemoteFile.h"

#include <mutex>
#include <string>
#include <vector>

struct hFILE;

namespace fitcanyon {

/// Reads bigWig and bigBed, on disk or remote. Every offset and count in the file is checked before use. Safe to share
/// between threads.
class BigReader {
public:
    struct Chromosome {
        std::string name;
        uint32_t id = 0;
        uint32_t length = 0;
    };

    /// A bigWig row has a value; a bigBed row has the rest of its BED line.
    struct Row {
        uint32_t start;
        uint32_t end;
        float value;
        std::string_view rest;
    };

    explicit BigReader(QString path);

    bool isBed() const { return m_isBed; }
    bool isRemote() const { return m_remote != nullptr; }
    /// The same for a remote file and for its copy.
    QString digest() const;
    const std::vector<Chromosome>& chromosomes() const { return m_chromosomes; }
    /// Brings a stretch of a remote file, so that forEachRow() can read it.
    void fetchRows(uint32_t chromosome, uint32_t start, uint32_t end, const Progress& progress) const;
    /// Never uses the network.
    void forEachRow(uint32_t chromosome, uint32_t start, uint32_t end, const Progress& progress,
                    const std::function<void(const Row&)>& visit) const;
    /// Uses the coarsest zoom level whose records span at most `resolution` bases. False if there is none.
    /// It fetches what it needs.
    bool forEachZoomRecord(uint32_t chromosome, uint32_t start, uint32_t end, uint32_t resolution,
                           const Progress& progress, const std::function<void(const big::ZoomRecord&)>& visit) const;

private:
    class Bytes;
    struct Query;
    struct ZoomLevel {
        uint32_t reduction;
        uint64_t indexOffset;
    };

    Bytes read(uint64_t offset, uint64_t size) const;
    /// The same, but fetched first if the file is remote.
    Bytes readHeader(uint64_t offset, uint64_t size) const;
    Bytes unpack(RemoteFile::Range block) const;
    void locateBlocks(uint64_t indexOffset, Query& query) const;
    void readChromosomeNode(uint64_t offset, uint32_t keyBytes, int depth, uint64_t& budget);
    void findBlocks(uint64_t nodeOffset, Query& query, int depth) const;
    void forEachBlock(uint64_t indexOffset, Query query, const Progress& progress,
                      const std::function<void(Bytes&)>& visit) const;

    QString m_path;
    std::unique_ptr<hFILE, void (*)(hFILE*)> m_file;
    std::unique_ptr<RemoteFile> m_remote;
    mutable std::mutex m_mutex;
    uint64_t m_size = 0;
    bool m_isBed = false;
    bool m_bigEndian = false;
    uint64_t m_indexOffset = 0;
    uint32_t m_unpackedBytes = 0;
    std::vector<ZoomLevel> m_zoomLevels;
    std::vector<Chromosome> m_chromosomes;
};

}
