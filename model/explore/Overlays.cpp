#include "model/explore/Overlays.h"

#include "model/core/Limits.h"
#include "model/core/Parallel.h"
#include "model/core/Patterns.h"
#include "model/core/Text.h"
#include "model/features/TrackBuilders.h"
#include "model/formats/BedReader.h"
#include "model/formats/Columns.h"
#include "model/formats/FileFormat.h"
#include "model/formats/VcfReader.h"
#include "model/inputs/Reading.h"
#include "model/remote/DownloadCache.h"

#include <numeric>

namespace fitcanyon {
namespace {

int compareAnyCase(std::string_view left, std::string_view right)
{
    return QLatin1String(left.data(), qsizetype(left.size()))
        .compare(QLatin1String(right.data(), qsizetype(right.size())), Qt::CaseInsensitive);
}

/// ClinVar's ID is its own number, and its rs numbers are in INFO.
std::string namesOfVariant(const VcfReader& vcf)
{
    std::string names(vcf.id() == "." ? "" : vcf.id());
    for (std::string_view rest = names.starts_with("rs") ? "" : vcf.info("RS"); !rest.empty();) {
        const std::string_view number = rest.substr(0, rest.find_first_of("|,"));
        rest.remove_prefix(std::min(number.size() + 1, rest.size()));
        if (parseWhole(number))
            (names += names.empty() ? "rs" : ";rs") += number;
    }
    return names;
}

void useBigWig(OverlayData& overlay, const Genome& genome)
{
    const auto file = overlay.bigWig = std::make_shared<BigWigSignal>(overlay.path, genome);
    overlay.signal = [file](const Region& region) { return file->read(region); };
    overlay.bins = [file, genome](const Region& region, Position width, const Progress& progress) {
        return binsOfBigWig(*file, region, width, genome.length(region.chromosome), progress);
    };
}

void useCachedSignal(OverlayData& overlay, const Dataset& data, const Progress& progress)
{
    const auto build = [path = overlay.path, genome = data.genome](Track::Writer& writer, const Progress& own) {
        addFiles(writer, {path}, genome, IntervalContent::Value, own);
    };
    const auto track =
        std::make_shared<Track>(data.cacheFolder + "/tracks/overlay-" + digestOf(overlay.path),
                                digestOf(data.genome.digest(), stampOfFiles({overlay.path})), build, progress);
    overlay.signal = [track](const Region& region) {
        ValueRuns runs = track->read(region);
        for (Run<float>& run : runs)
            run.value = run.value == statedMissing ? NAN : run.value;
        return runs;
    };
    overlay.bins = [binner = std::make_shared<Binner>(RowSource::of({overlay.signal})),
                    genome = data.genome](const Region& region, Position width, const Progress& own) {
        return binner->load(region, width, genome.length(region.chromosome), own);
    };
}

}

Significance significanceOf(std::string_view text)
{
    if (text.empty())
        return Significance::None;
    static const QHash<QString, QString> numbers{
        {"0", "uncertain"}, {"2", "benign"}, {"3", "benign"}, {"4", "pathogenic"}, {"5", "pathogenic"}};
    QString words;
    for (const QString& word : toText(text).toLower().replace(',', '|').split('|'))
        words += numbers.value(word, word) + ' ';
    const bool pathogenic = words.contains("pathogenic");
    const bool benign = words.contains("benign");
    if (words.contains("conflict") || words.contains("uncertain") || (pathogenic && benign))
        return Significance::Uncertain;
    return pathogenic ? Significance::Pathogenic : benign ? Significance::Benign : Significance::Other;
}

void Items::add(const Region& region, std::string_view name, std::string_view detail, Significance kind)
{
    regions.push_back(region);
    significance.push_back(kind);
    for (const std::string_view text : {name == "." ? "" : name, detail}) {
        m_texts.emplace_back(m_text.size(), text.size());
        m_text += text;
    }
    m_longest = std::max(m_longest, region.length());
}

void Items::finish()
{
    std::vector<uint32_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](uint32_t index) { return regions[index]; });
    const Items unsorted = *this;
    for (size_t i = 0; i < size(); ++i) {
        regions[i] = unsorted.regions[order[i]];
        significance[i] = unsorted.significance[order[i]];
        m_texts[2 * i] = unsorted.m_texts[size_t(2) * order[i]];
        m_texts[2 * i + 1] = unsorted.m_texts[size_t(2) * order[i] + 1];
    }
    for (uint32_t item = 0; item < size(); ++item) {
        for (NameEntry entry{item, 0}; entry.offset < bytesAt(size_t(2) * item).size();
             entry.offset += bytesOf(entry).size() + 1)
            m_byName.push_back(entry);
    }
    std::ranges::stable_sort(
        m_byName, [&](const NameEntry& a, const NameEntry& b) { return compareAnyCase(bytesOf(a), bytesOf(b)) < 0; });
}

std::string_view Items::bytesOf(const NameEntry& entry) const
{
    const std::string_view rest = bytesAt(size_t(2) * entry.item).substr(entry.offset);
    return rest.substr(0, rest.find(';'));
}

namespace {

/// In a table of positions, such as a GWAS's, the first other column is as likely an allele or a statistic as a name.
bool mayNamePosition(const QString& heading, std::string_view cell)
{
    return columnOfHeading(heading) == "name"
        || (!parseNumber(cell, true) && !mentions(looseName(heading), "allele|^(a[012]|ref|alt|n?ea|oa)$"));
}

}

Items Items::read(const QString& path, const Genome& genome, const Progress& progress)
{
    Items items;
    const FileFormat format = formatOf(path);
    items.areVariants = format == FileFormat::Vcf || format == FileFormat::Bcf;
    if (items.areVariants) {
        for (VcfReader vcf(path, genome, items.report, progress); vcf.next();) {
            const std::string_view stated =
                vcf.info("CLNSIG").empty() ? vcf.info("CLINICAL_SIGNIFICANCE") : vcf.info("CLNSIG");
            items.add(vcf.region(), namesOfVariant(vcf),
                      std::string(vcf.reference()) + '>' + std::string(vcf.alternatives()), significanceOf(stated));
        }
    } else if (format == FileFormat::Bed) {
        for (BedReader bed(path, genome, items.report, progress); bed.next();) {
            const RowReader& row = bed.row();
            items.areBands |= row[4] == "gneg";
            // Past the name, the first text describes the row: a band's stain, or a GWAS hit's trait.
            size_t column = 4;
            while (column < row.size()
                   && (row[column].size() < 2 || parseNumber(row[column], true) || row[column].ends_with(',')))
                ++column;
            const TableLayout& layout = bed.layout();
            const bool hasName =
                layout.start != layout.end || mayNamePosition(layout.columns.value(qsizetype(layout.name)), row[3]);
            items.add(bed.region(), hasName ? row[3] : std::string_view(), row[column], Significance::None);
        }
    } else {
        items.report = readIntervals(path, genome, IntervalContent::Presence, progress, [&](const IntervalRow& row) {
            items.add(row.region, row.name, {}, Significance::None);
        });
    }
    if (items.report.hasOnlyOtherMitochondrion())
        items.report.requireRows();
    if (items.size() == 0)
        throw Error(path, (QStringList{"this file has no rows to use"} + items.report.describeNotes()).join("; "));
    items.finish();
    return items;
}

Items Items::cached(const QString& path, const Dataset& data, const Progress& progress)
{
    const auto build = [&](CacheWriter& writer, const Progress& building) {
        const Items items = read(path, data.genome, building);
        writer.addSection(0, items.regions, items.significance, items.m_text, items.m_texts, items.m_byName);
        writer.header = {{"variants", items.areVariants},
                         {"bands", items.areBands},
                         {"longest", items.m_longest},
                         {"report", toJson(items.report)}};
    };
    const CacheFile cache(data.cacheFolder + "/items-" + digestOf(path),
                          digestOf(data.genome.digest(), stampOfFiles({path})), build, progress);
    const auto section = cache.section(0);
    const auto copy = [&]<class List>(List& list, int index) {
        const auto stored = section->array<typename List::value_type>(index);
        list.assign(stored.begin(), stored.end());
    };
    Items items;
    copy(items.regions, 0);
    copy(items.significance, 1);
    copy(items.m_text, 2);
    copy(items.m_texts, 3);
    copy(items.m_byName, 4);
    items.areVariants = cache.header()["variants"].toBool();
    items.areBands = cache.header()["bands"].toBool();
    items.m_longest = cache.header()["longest"].toInt();
    fromJson(cache.header()["report"], items.report);
    return items;
}

QString Items::textAt(size_t slot) const
{
    return toText(bytesAt(slot));
}

std::pair<size_t, size_t> Items::near(const Region& region) const
{
    const auto firstFrom = [&](Position start) {
        return size_t(std::ranges::lower_bound(regions, Region{region.chromosome, start, 0}) - regions.begin());
    };
    return {firstFrom(region.start - m_longest), firstFrom(region.end)};
}

std::vector<size_t> Items::startingWith(const QString& prefix, size_t most) const
{
    const std::string wanted = prefix.section(';', 0, 0).toStdString();
    auto entry = std::ranges::partition_point(
        m_byName, [&](const NameEntry& one) { return compareAnyCase(bytesOf(one), wanted) < 0; });
    std::vector<size_t> found;
    for (; entry != m_byName.end() && found.size() < most
         && compareAnyCase(bytesOf(*entry).substr(0, wanted.size()), wanted) == 0;
         ++entry)
        found.push_back(entry->item);
    return found;
}

std::shared_ptr<const OverlayData> OverlayData::load(const Overlay& overlay, const Dataset& data,
                                                     const Progress& progress)
{
    auto loaded = std::make_shared<OverlayData>();
    loaded->name = overlay.name;
    loaded->path = overlay.path;
    loaded->cellType = overlay.cellType;
    loaded->isScore = overlay.name.contains("fitcons", Qt::CaseInsensitive);
    try {
        if (!QFileInfo::exists(overlay.path) && !addressOfPath(overlay.path).isEmpty())
            throw Error("Not downloaded. Press Download on the Data tab.");
        const InputKind kind = proposeKind(overlay.path, overlay.name);
        if (formatOf(overlay.path) == FileFormat::BigWig)
            useBigWig(*loaded, data.genome);
        else if (kind == InputKind::Signal || kind == InputKind::Conservation)
            useCachedSignal(*loaded, data, progress);
        else
            loaded->items = Items::cached(overlay.path, data, progress);
    } catch (const Error& error) {
        // One bad overlay must not keep the project from opening; its track shows the reason.
        loaded->problem = error.message();
    }
    return loaded;
}

Overlays loadOverlays(const Project& project, const Dataset& data, const Progress& progress,
                      const Overlays& alreadyLoaded)
{
    Overlays overlays(project.overlays.size());
    parallelFor(overlays.size(), progress, [&](size_t i) {
        const Overlay& wanted = project.overlays[i];
        const auto known = std::ranges::find_if(alreadyLoaded, [&](const auto& one) {
            return one->path == wanted.path && one->name == wanted.name && one->problem.isEmpty();
        });
        overlays[i] = known != alreadyLoaded.end() ? *known : OverlayData::load(wanted, data, progress.silent());
    });
    return overlays;
}

CellTypeFiles::CellTypeFiles(const Overlays& overlays, const Region& locus, const Progress& progress)
{
    std::vector<ScoreFunction> functions;
    std::vector<const BigWigSignal*> remote;
    for (const auto& overlay : overlays) {
        if (!overlay->signal || overlay->cellType.isEmpty())
            continue;
        cellTypes << overlay->cellType;
        functions.push_back(overlay->signal);
        if (overlay->bigWig && overlay->bigWig->isRemote())
            remote.push_back(overlay->bigWig.get());
    }
    if (!remote.empty() && locus.length() > limits::remoteLocus)
        throw Error("The published scores are read remotely. Select a range of at most "
                    + formatBases(limits::remoteLocus) + ".");
    parallelWaits(remote.size(), progress, [&](size_t i) { remote[i]->fetch(locus, progress.silent()); });
    rows = RowSource::of(functions);
}

Region findLocus(const QString& text, const Dataset& data, const Overlays& overlays)
{
    try {
        return data.findLocus(text);
    } catch (const Error&) {
        for (const auto& overlay : overlays) {
            for (const size_t index : overlay->items.startingWith(text.trimmed(), 1)) {
                if (!overlay->items.areBands
                    && overlay->items.name(index).split(';').contains(text.trimmed().section(';', 0, 0),
                                                                      Qt::CaseInsensitive))
                    return overlay->items.regions[index];
            }
        }
        throw;
    }
}

}
