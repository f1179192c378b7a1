#include "model/formats/BigReader.h"

#include "model/core/Error.h"
#include "model/core/Json.h"
#include "model/core/Limits.h"
#include "model/core/Parallel.h"
#include "model/core/Pipes.h"
#include "model/formats/ByteReader.h"

#include <QFileInfo>
#include <QtEndian>

#include <htslib/hfile.h>
#include <libdeflate.h>

namespace fitcanyon {
namespace {

constexpr int deepestBigTree = 32;
constexpr uint64_t largestBigBlock = 256 << 20;

[[noreturn]] void failDamaged(const QString& path)
{
    throw Error(path, "this bigWig or bigBed file is truncated or damaged. Download or copy it again");
}

}

/// A piece of the file, consumed from its front.
class BigReader::Bytes {
public:
    Bytes(const BigReader& reader, std::string data) : m_reader(&reader), m_data(std::move(data)) {}

    std::string_view rest() const { return std::string_view(m_data).substr(m_cursor); }

    std::string_view take(size_t size)
    {
        if (size > m_data.size() - m_cursor)
            failDamaged(m_reader->m_path);
        m_cursor += size;
        return {m_data.data() + m_cursor - size, size};
    }

    template <class T>
    T take()
    {
        const char* data = take(sizeof(T)).data();
        return m_reader->m_bigEndian ? qFromBigEndian<T>(data) : qFromLittleEndian<T>(data);
    }

private:
    const BigReader* m_reader;
    std::string m_data;
    size_t m_cursor = 0;
};

struct BigReader::Query {
    uint32_t chromosome;
    uint32_t start;
    uint32_t end;
    /// Set if a remote file may be fetched from.
    const Progress* fetching = nullptr;
    /// Bytes of index and data still believable. It stops a damaged index whose nodes form a loop.
    uint64_t budget = 0;
    std::vector<RemoteFile::Range> blocks = {};
};

BigReader::BigReader(QString path)
    : m_path(std::move(path)),
      m_file(hopen(localFileForHtslib(m_path), "r"), hclose_abruptly),
      m_size(QFileInfo(rereadablePath(m_path)).size())
{
    if (!m_file)
        throw Error(m_path, "cannot be read (" + qt_error_string() + ")");
    if (RemoteFile::isConnected(m_path)) {
        m_remote = std::make_unique<RemoteFile>(m_path);
        m_size = m_remote->size();
    }
    const auto firstWord = readHeader(0, 4).take<uint32_t>();
    m_bigEndian = firstWord != big::wigMagic && firstWord != big::bedMagic;
    Bytes header = readHeader(0, big::headerBytes);
    const auto magic = header.take<uint32_t>();
    if (magic != big::wigMagic && magic != big::bedMagic)
        throw Error(m_path, "expected a bigWig or bigBed file");
    m_isBed = magic == big::bedMagic;
    header.take<uint16_t>(); // version
    const auto zoomCount = header.take<uint16_t>();
    const auto chromosomeTree = header.take<uint64_t>();
    header.take<uint64_t>(); // start of the data
    m_indexOffset = header.take<uint64_t>();
    header.take(20); // field counts, autoSql, total summary
    m_unpackedBytes = header.take<uint32_t>();
    if (m_unpackedBytes > largestBigBlock)
        failDamaged(m_path);

    Bytes zooms = readHeader(big::headerBytes, uint64_t(zoomCount) * big::zoomHeaderBytes);
    uint64_t lastIndex = m_indexOffset;
    for (int level = 0; level < zoomCount; ++level) {
        const auto reduction = zooms.take<uint32_t>();
        zooms.take(12);
        m_zoomLevels.push_back({reduction, zooms.take<uint64_t>()});
        lastIndex = std::max(lastIndex, m_zoomLevels.back().indexOffset);
    }

    Bytes tree = readHeader(chromosomeTree, big::chromosomeTreeHeaderBytes);
    if (tree.take<uint32_t>() != big::chromosomeTreeMagic)
        failDamaged(m_path);
    tree.take<uint32_t>(); // block size
    uint64_t budget = m_size;
    readChromosomeNode(chromosomeTree + big::chromosomeTreeHeaderBytes, tree.take<uint32_t>(), 0, budget);

    // A cut-off file has lost the index that comes last.
    if (lastIndex != 0 && !m_remote) {
        Query nothing{UINT32_MAX, 0, 0, nullptr, m_size};
        findBlocks(lastIndex + big::indexHeaderBytes, nothing, 0);
    }
}

BigReader::Bytes BigReader::read(uint64_t offset, uint64_t size) const
{
    if (offset > m_size || size > m_size - offset || size > largestBigBlock)
        failDamaged(m_path);
    if (m_remote)
        return {*this, m_remote->read({offset, size})};
    std::string data(size, '\0');
    const std::lock_guard lock(m_mutex);
    if (hseek(m_file.get(), off_t(offset), SEEK_SET) < 0 || hread(m_file.get(), data.data(), size) != ssize_t(size))
        failDamaged(m_path);
    return {*this, std::move(data)};
}

BigReader::Bytes BigReader::readHeader(uint64_t offset, uint64_t size) const
{
    if (m_remote && offset <= m_size && size <= largestBigBlock)
        m_remote->fetch(std::array{RemoteFile::Range{offset, size}}, {});
    return read(offset, size);
}

QString BigReader::digest() const
{
    // The start holds the offsets of every part, and the sums of all values.
    const Bytes start = readHeader(0, std::min<uint64_t>(m_size, 4096));
    return digestOf(m_size, digestOfBytes(std::as_bytes(std::span(start.rest()))));
}

void BigReader::readChromosomeNode(uint64_t offset, uint32_t keyBytes, int depth, uint64_t& budget)
{
    Bytes header = readHeader(offset, big::nodeHeaderBytes);
    const bool isLeaf = header.take(2)[0] != 0;
    const auto count = header.take<uint16_t>();
    const uint64_t size = count * (uint64_t(keyBytes) + 8);
    if (depth > deepestBigTree || size >= budget || m_chromosomes.size() > limits::chromosomes)
        failDamaged(m_path);
    budget -= size + 1;
    Bytes items = readHeader(offset + big::nodeHeaderBytes, size);
    for (int i = 0; i < count; ++i) {
        const std::string_view key = items.take(keyBytes);
        if (isLeaf)
            m_chromosomes.push_back(
                {std::string(key.substr(0, key.find('\0'))), items.take<uint32_t>(), items.take<uint32_t>()});
        else
            readChromosomeNode(items.take<uint64_t>(), keyBytes, depth + 1, budget);
    }
}

void BigReader::findBlocks(uint64_t nodeOffset, Query& query, int depth) const
{
    const auto spend = [&](uint64_t size) {
        if (depth > deepestBigTree || size > query.budget)
            failDamaged(m_path);
        query.budget -= size;
        return size;
    };
    const auto fetchNode = [&](uint64_t items) {
        if (m_remote && query.fetching && nodeOffset < m_size)
            m_remote->fetch(
                std::array{RemoteFile::Range{nodeOffset, big::nodeHeaderBytes + items * big::indexLeafBytes}},
                *query.fetching);
    };
    // Nodes usually have this many items, which spares a second request.
    constexpr uint64_t usualItems = 256;
    fetchNode(usualItems);
    Bytes header = read(nodeOffset, spend(big::nodeHeaderBytes));
    const bool isLeaf = header.take(2)[0] != 0;
    const uint64_t count = header.take<uint16_t>();
    if (count > usualItems)
        fetchNode(count);
    Bytes items =
        read(nodeOffset + big::nodeHeaderBytes, spend(count * (isLeaf ? big::indexLeafBytes : big::indexBranchBytes)));
    for (uint64_t i = 0; i < count; ++i) {
        const std::pair first{items.take<uint32_t>(), items.take<uint32_t>()};
        const std::pair last{items.take<uint32_t>(), items.take<uint32_t>()};
        const auto offset = items.take<uint64_t>();
        const uint64_t size = isLeaf ? items.take<uint64_t>() : 0;
        if (!(first < std::pair(query.chromosome, query.end) && std::pair(query.chromosome, query.start) < last))
            continue;
        if (isLeaf)
            query.blocks.push_back({std::min(offset, m_size), spend(size)});
        else
            findBlocks(offset, query, depth + 1);
    }
}

void BigReader::locateBlocks(uint64_t indexOffset, Query& query) const
{
    if (indexOffset == 0)
        return;
    if (!m_remote && read(indexOffset, big::indexHeaderBytes).take<uint32_t>() != big::indexMagic)
        failDamaged(m_path);
    query.budget = m_size;
    findBlocks(indexOffset + big::indexHeaderBytes, query, 0);
    if (!m_remote || !query.fetching)
        return;
    std::vector<RemoteFile::Range> ascending = query.blocks;
    std::ranges::sort(ascending, {}, &RemoteFile::Range::offset);
    m_remote->fetch(ascending, *query.fetching);
}

BigReader::Bytes BigReader::unpack(RemoteFile::Range block) const
{
    Bytes stored = read(block.offset, block.size);
    if (m_unpackedBytes == 0)
        return stored;
    thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    const auto buffer = std::make_unique_for_overwrite<char[]>(m_unpackedBytes);
    size_t size = 0;
    if (libdeflate_zlib_decompress(inflater.get(), stored.rest().data(), stored.rest().size(), buffer.get(),
                                   m_unpackedBytes, &size)
        != LIBDEFLATE_SUCCESS)
        failDamaged(m_path);
    return {*this, std::string(buffer.get(), size)};
}

void BigReader::forEachBlock(uint64_t indexOffset, Query query, const Progress& progress,
                             const std::function<void(Bytes&)>& visit) const
{
    locateBlocks(indexOffset, query);
    // In a long read, one core visits a batch of blocks while the others unpack the next.
    const size_t batch = query.blocks.size() < 64 ? 1 : std::clamp<size_t>((4 << 20) / (m_unpackedBytes + 1), 1, 256);
    std::vector<Bytes> ready;
    for (size_t first = 0; first < query.blocks.size() || !ready.empty(); first += batch) {
        progress.report(double(first) / double(query.blocks.size()));
        std::vector<Bytes> next(std::min(batch, query.blocks.size() - std::min(first, query.blocks.size())),
                                {*this, {}});
        const auto work = [&](size_t task) {
            if (task > 0)
                next[task - 1] = unpack(query.blocks[first + task - 1]);
            for (size_t i = 0; task == 0 && i < ready.size(); ++i)
                visit(ready[i]);
        };
        if (batch > 1)
            parallelFor(next.size() + 1, {}, work);
        for (size_t task = 0; batch == 1 && task <= next.size(); ++task)
            work(task);
        ready = std::move(next);
    }
}

void BigReader::fetchRows(uint32_t chromosome, uint32_t start, uint32_t end, const Progress& progress) const
{
    Query query{chromosome, start, end, &progress};
    if (m_remote)
        locateBlocks(m_indexOffset, query);
}

void BigReader::forEachRow(uint32_t chromosome, uint32_t start, uint32_t end, const Progress& progress,
                           const std::function<void(const Row&)>& visit) const
{
    const auto offer = [&](uint32_t rowChromosome, const Row& row) {
        if (row.end < row.start)
            failDamaged(m_path);
        if (rowChromosome == chromosome && row.start < end && row.end > start)
            visit(row);
    };
    const auto readBedBlock = [&](Bytes& block) {
        while (!block.rest().empty()) {
            const auto rowChromosome = block.take<uint32_t>();
            const Row row{block.take<uint32_t>(), block.take<uint32_t>(), 1, block.take(block.rest().find('\0'))};
            block.take(1);
            offer(rowChromosome, row);
        }
    };
    const auto readWigBlock = [&](Bytes& block) {
        const auto rowChromosome = block.take<uint32_t>();
        const auto first = block.take<uint32_t>();
        block.take<uint32_t>(); // end of the section
        const auto step = block.take<uint32_t>();
        const auto span = block.take<uint32_t>();
        const auto type = uint8_t(block.take(2)[0]);
        const auto count = block.take<uint16_t>();
        if (type < big::BedGraphSection || type > big::FixedStepSection)
            failDamaged(m_path);
        for (uint32_t i = 0; i < count; ++i) {
            const uint32_t rowStart = type == big::FixedStepSection ? first + i * step : block.take<uint32_t>();
            const uint32_t rowEnd = type == big::BedGraphSection ? block.take<uint32_t>() : rowStart + span;
            offer(rowChromosome, {rowStart, rowEnd, block.take<float>(), {}});
        }
    };
    forEachBlock(m_indexOffset, {chromosome, start, end}, progress,
                 [&](Bytes& block) { m_isBed ? readBedBlock(block) : readWigBlock(block); });
}

bool BigReader::forEachZoomRecord(uint32_t chromosome, uint32_t start, uint32_t end, uint32_t resolution,
                                  const Progress& progress,
                                  const std::function<void(const big::ZoomRecord&)>& visit) const
{
    const ZoomLevel* best = nullptr;
    for (const ZoomLevel& level : m_zoomLevels) {
        if (level.reduction <= resolution && level.indexOffset != 0 && (!best || level.reduction > best->reduction))
            best = &level;
    }
    if (!best)
        return false;
    forEachBlock(best->indexOffset, {chromosome, start, end, &progress}, progress, [&](Bytes& block) {
        while (!block.rest().empty()) {
            const big::ZoomRecord record{block.take<uint32_t>(), block.take<uint32_t>(), block.take<uint32_t>(),
                                         block.take<uint32_t>(), block.take<float>(),    block.take<float>(),
                                         block.take<float>(),    block.take<float>()};
            if (record.chromosome == chromosome && record.start < end && record.end > std::max(start, record.start))
                visit(record);
        }
    });
    return true;
}

}
