#include "model/formats/BigWigWriter.h"

#include "model/core/Error.h"
#include "model/core/Parallel.h"
#include "model/formats/BigFormat.h"

#include <QTemporaryFile>
#include <QtEndian>

#include <libdeflate.h>

#include <cmath>
#include <map>

namespace fitcanyon {
namespace {

constexpr int itemsPerBigBlock = 1024;
constexpr size_t childrenPerBigNode = 256;
constexpr int bigZoomLevels = 8;
constexpr uint32_t firstBigReduction = 400;

template <class... T>
void appendLittleEndian(std::string& bytes, T... values)
{
    const auto append = [&](auto value) {
        bytes.resize(bytes.size() + sizeof value);
        qToLittleEndian(value, bytes.data() + bytes.size() - sizeof value);
    };
    (append(values), ...);
}

/// An entry of the R-tree: a block, or a node below.
struct BigEntry {
    Region first;
    Region last;
    uint64_t offset = 0;
    uint64_t size = 0;
};

/// Collects items into blocks, compresses those on all cores and remembers where they went.
class BigBlocks {
public:
    /// `path` is for messages.
    BigBlocks(QIODevice& device, const QString& path, bool isData) : m_device(device), m_path(path), m_isData(isData) {}

    template <class... T>
    void add(const Region& region, T... values)
    {
        if (m_pending.empty() || m_pending.back().items == itemsPerBigBlock
            || m_pending.back().region.chromosome != region.chromosome) {
            if (m_pending.size() == 128)
                flush();
            m_pending.push_back({region});
        }
        Pending& block = m_pending.back();
        block.region.end = region.end;
        ++block.items;
        ++items;
        appendLittleEndian(block.bytes, values...);
    }

    void flush()
    {
        parallelFor(m_pending.size(), {}, [&](size_t i) { compress(m_pending[i]); });
        for (const Pending& block : std::exchange(m_pending, {})) {
            entries.push_back({block.region, block.region, uint64_t(m_device.pos()), block.bytes.size()});
            if (m_device.write(block.bytes.data(), qint64(block.bytes.size())) != qint64(block.bytes.size()))
                throw writeFailure(m_path, m_device.errorString());
        }
    }

    std::vector<BigEntry> entries;
    uint32_t items = 0;

private:
    struct Pending {
        Region region;
        int items = 0;
        std::string bytes = {};
    };

    void compress(Pending& block) const
    {
        std::string plain;
        if (m_isData)
            appendLittleEndian(plain, block.region.chromosome, block.region.start, block.region.end, 0U, 0U,
                               uint16_t(big::BedGraphSection), uint16_t(block.items));
        plain += block.bytes;
        thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
            libdeflate_alloc_compressor(2), libdeflate_free_compressor);
        block.bytes.resize(libdeflate_zlib_compress_bound(deflater.get(), plain.size()));
        block.bytes.resize(libdeflate_zlib_compress(deflater.get(), plain.data(), plain.size(), block.bytes.data(),
                                                    block.bytes.size()));
    }

    QIODevice& m_device;
    QString m_path;
    bool m_isData;
    std::vector<Pending> m_pending;
};

struct BigStatistics {
    Region region;
    double bases = 0;
    double minimum = INFINITY;
    double maximum = -INFINITY;
    double sum = 0;
    double sumOfSquares = 0;

    void add(const BigStatistics& part)
    {
        region = bases == 0 ? part.region : Region{region.chromosome, region.start, part.region.end};
        bases += part.bases;
        minimum = std::min(minimum, part.minimum);
        maximum = std::max(maximum, part.maximum);
        sum += part.sum;
        sumOfSquares += part.sumOfSquares;
    }
};

/// Both of the format's trees, root first. `describe` writes one item of a node, given the leaves below it.
std::string bigTreeNodes(uint64_t offset, size_t leaves, size_t leafBytes, size_t branchBytes,
                         const std::function<void(std::string&, size_t first, size_t last, bool isLeaf)>& describe)
{
    size_t reach = 1;
    while (reach * childrenPerBigNode < leaves)
        reach *= childrenPerBigNode;
    const auto roundedUp = [](size_t count, size_t size) { return (count + size - 1) / size; };
    std::string bytes;
    for (; reach >= 1; reach /= childrenPerBigNode) {
        const size_t items = roundedUp(leaves, reach);
        const size_t nodes = std::max<size_t>(roundedUp(items, childrenPerBigNode), 1);
        const uint64_t nextLevel = offset + bytes.size() + nodes * big::nodeHeaderBytes + items * branchBytes;
        const size_t childBytes =
            big::nodeHeaderBytes + childrenPerBigNode * (reach == childrenPerBigNode ? leafBytes : branchBytes);
        for (size_t node = 0; node < nodes; ++node) {
            const size_t end = std::min(items, (node + 1) * childrenPerBigNode);
            appendLittleEndian(bytes, uint16_t(reach == 1), uint16_t(end - node * childrenPerBigNode));
            for (size_t item = node * childrenPerBigNode; item < end; ++item) {
                describe(bytes, item * reach, std::min(leaves, (item + 1) * reach) - 1, reach == 1);
                if (reach > 1)
                    appendLittleEndian(bytes, uint64_t(nextLevel + item * childBytes));
            }
        }
    }
    return bytes;
}

std::string bigIndex(uint64_t offset, const std::vector<BigEntry>& blocks, uint64_t shift)
{
    const Region first = blocks.empty() ? Region() : blocks.front().first;
    const Region last = blocks.empty() ? Region() : blocks.back().last;
    std::string bytes;
    appendLittleEndian(bytes, big::indexMagic, uint32_t(childrenPerBigNode), uint64_t(blocks.size()), first.chromosome,
                       first.start, last.chromosome, last.end, offset, itemsPerBigBlock, 0U);
    return bytes
        + bigTreeNodes(offset + big::indexHeaderBytes, blocks.size(), big::indexLeafBytes, big::indexBranchBytes,
                       [&](std::string& node, size_t from, size_t to, bool isLeaf) {
                           appendLittleEndian(node, blocks[from].first.chromosome, blocks[from].first.start,
                                              blocks[to].last.chromosome, blocks[to].last.end);
                           if (isLeaf)
                               appendLittleEndian(node, blocks[from].offset + shift, blocks[from].size);
                       });
}

std::string bigChromosomeTree(uint64_t offset, const Genome& genome)
{
    std::vector<std::pair<std::string, int>> sorted;
    size_t keyBytes = 1;
    for (int i = 0; i < genome.size(); ++i)
        keyBytes = std::max(keyBytes, sorted.emplace_back(genome.name(i).toStdString(), i).first.size());
    std::ranges::sort(sorted);
    std::string bytes;
    appendLittleEndian(bytes, big::chromosomeTreeMagic, uint32_t(std::min(childrenPerBigNode, sorted.size())),
                       uint32_t(keyBytes), 8U, uint64_t(sorted.size()), uint64_t(0));
    return bytes
        + bigTreeNodes(offset + big::chromosomeTreeHeaderBytes, sorted.size(), keyBytes + 8, keyBytes + 8,
                       [&](std::string& node, size_t from, size_t, bool isLeaf) {
                           node += sorted[from].first + std::string(keyBytes - sorted[from].first.size(), '\0');
                           if (isLeaf)
                               appendLittleEndian(node, sorted[from].second, genome.length(sorted[from].second));
                       });
}

}

struct BigWigWriter::State {
    struct Zoom {
        QTemporaryFile spill;
        BigBlocks blocks{spill, "The bigWig's zoom levels", false};
        BigStatistics open;
    };

    explicit State(const QString& path) : file(path, OutputFile::Seek), data(file.device(), path, true), path(path) {}

    uint64_t position() { return file.device().pos(); }
    static uint32_t reduction(int level) { return firstBigReduction << (2 * level); }

    /// `part` must lie within one record of the level.
    void addToZoom(int level, const BigStatistics& part)
    {
        const Region& open = zooms[level].open.region;
        if (open.chromosome != part.region.chromosome
            || open.start / reduction(level) != part.region.start / reduction(level))
            closeRecord(level);
        zooms[level].open.add(part);
    }

    void closeRecord(int level)
    {
        const BigStatistics record = std::exchange(zooms[level].open, {});
        if (record.bases == 0)
            return;
        zooms[level].blocks.add(record.region, record.region.chromosome, record.region.start, record.region.end,
                                uint32_t(record.bases), float(record.minimum), float(record.maximum), float(record.sum),
                                float(record.sumOfSquares));
        if (level + 1 < bigZoomLevels)
            addToZoom(level + 1, record);
        else
            total.add(record);
    }

    OutputFile file;
    BigBlocks data;
    QString path;
    std::array<Zoom, bigZoomLevels> zooms;
    BigStatistics total;
    uint64_t dataOffset = 0;
};

constexpr uint64_t bigSummaryOffset = big::headerBytes + bigZoomLevels * big::zoomHeaderBytes;
constexpr uint64_t bigChromosomesOffset = bigSummaryOffset + big::summaryBytes;

BigWigWriter::BigWigWriter(const QString& path, const Genome& genome) : m_state(std::make_unique<State>(path))
{
    for (State::Zoom& zoom : m_state->zooms) {
        zoom.spill.setFileTemplate(path + ".XXXXXX");
        if (!zoom.spill.open())
            throw writeFailure(path, zoom.spill.errorString());
    }
    m_state->file.write(std::string(bigChromosomesOffset, '\0') + bigChromosomeTree(bigChromosomesOffset, genome));
    m_state->dataOffset = m_state->position();
    m_state->file.write(std::string(sizeof(uint64_t), '\0'));
}

BigWigWriter::~BigWigWriter() = default;

void BigWigWriter::add(const Region& region, const ValueRuns& runs)
{
    Position start = region.start;
    for (const auto& [end, value] : runs) {
        if (!std::isnan(value)) {
            m_state->data.add({region.chromosome, start, end}, start, end, value);
            while (start < end) {
                const Position cut = std::min(end, Position((start / firstBigReduction + 1) * firstBigReduction));
                const double bases = cut - start;
                m_state->addToZoom(
                    0, {{region.chromosome, start, cut}, bases, value, value, bases * value, bases * value * value});
                start = cut;
            }
        }
        start = end;
    }
}

void BigWigWriter::commit()
{
    State& state = *m_state;
    state.data.flush();
    const uint64_t indexOffset = state.position();
    state.file.write(bigIndex(indexOffset, state.data.entries, 0));

    std::string header;
    appendLittleEndian(header, big::wigMagic, uint16_t(4), uint16_t(bigZoomLevels), bigChromosomesOffset,
                       state.dataOffset, indexOffset, 0U, uint64_t(0), bigSummaryOffset,
                       uint32_t(itemsPerBigBlock * sizeof(big::ZoomRecord)), uint64_t(0));
    for (int level = 0; level < bigZoomLevels; ++level) {
        State::Zoom& zoom = state.zooms[level];
        state.closeRecord(level);
        zoom.blocks.flush();
        if (!zoom.spill.flush() || !zoom.spill.seek(0))
            throw writeFailure(state.path, zoom.spill.errorString());
        const uint64_t zoomOffset = state.position();
        std::string count;
        appendLittleEndian(count, zoom.blocks.items);
        state.file.write(count);
        while (!zoom.spill.atEnd())
            state.file.write(zoom.spill.read(1 << 20));
        appendLittleEndian(header, State::reduction(level), 0U, zoomOffset, state.position());
        state.file.write(bigIndex(state.position(), zoom.blocks.entries, zoomOffset + count.size()));
    }
    const BigStatistics& total = state.total;
    appendLittleEndian(header, uint64_t(total.bases), total.bases > 0 ? total.minimum : 0,
                       total.bases > 0 ? total.maximum : 0, total.sum, total.sumOfSquares);

    std::string blockCount;
    appendLittleEndian(blockCount, uint64_t(state.data.entries.size()));
    state.file.write(std::string_view(header).substr(0, 4));
    for (const auto& [offset, bytes] : {std::pair(uint64_t(0), header), std::pair(state.dataOffset, blockCount)}) {
        if (!state.file.device().seek(qint64(offset)))
            throw writeFailure(state.path, state.file.device().errorString());
        state.file.write(bytes);
    }
    state.file.commit();
}

}
