#include "model/features/Gaps.h"

#include "model/core/Json.h"
#include "model/core/OutputFile.h"

#include <numeric>

namespace fitcanyon {
namespace {

/// A sequence of this length that no peak file mentions was not assayed, however sparse the peaks.
constexpr double longestUnmentioned = 1e6;

struct BuiltInGap {
    QString assembly;
    QStringList chromosomes;
    Position start = 0;
    Position end = 0;

    void fields(auto&& field)
    {
        field("assembly", assembly);
        field("chromosomes", chromosomes);
        field("start", start);
        field("end", end);
    }
};

double basesShared(const Regions& regions, const Regions& others)
{
    return totalLength(regions) - totalLength(withoutRegions(regions, others));
}

/// The union of the peaks of all features and cell types.
Regions allPeaks(const std::vector<Feature>& features, const Genome& genome, const Progress& progress)
{
    Regions all;
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
        Regions peaks;
        for (const Feature& feature : features) {
            progress.check();
            if (!feature.hasData[chromosome])
                continue;
            std::vector<int> cellTypes(feature.sources.size());
            std::iota(cellTypes.begin(), cellTypes.end(), 0);
            const auto before = ptrdiff_t(peaks.size());
            Position start = 0;
            for (const auto& [end, value] : feature.readPooled(cellTypes, genome.whole(chromosome))) {
                if (value > 0)
                    peaks.push_back({chromosome, start, end});
                start = end;
            }
            std::ranges::inplace_merge(peaks, peaks.begin() + before);
        }
        std::ranges::copy(unionOf(std::move(peaks)), std::back_inserter(all));
    }
    return all;
}

/// Without any that has peaks all over it: the files are then from another sequence of the same lengths.
Regions builtInGaps(const Genome& genome, const Regions& peaks)
{
    constexpr size_t mostStrayPeaks = 10;
    Regions gaps;
    const QJsonArray listed = QJsonDocument::fromJson(readFile(":/assembly-gaps.json")).array();
    for (const BuiltInGap& gap : fromJson<std::vector<BuiltInGap>>(listed)) {
        for (const QString& name : gap.chromosomes) {
            const auto chromosome = genome.find(name);
            if (gap.assembly != genome.assembly() || !chromosome)
                continue;
            const Region region{*chromosome, gap.start, gap.end};
            if (partsWithin(peaks, region).size() <= mostStrayPeaks)
                gaps.push_back(region);
        }
    }
    return gaps;
}

Regions gapsInSequence(const Sequence& sequence, const Genome& genome, const Regions& peaks, const Progress& progress)
{
    // Shorter runs are bases that could not be called.
    constexpr Position shortestGap = 10;
    constexpr Position longestRepeat = 10'000;
    Regions runs;
    double genomeBases = 0;
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
        for (const Region& piece : cutIntoPieces({genome.whole(chromosome)}, 1 << 20)) {
            progress.check();
            const std::string bases = sequence.read(piece);
            genomeBases += double(bases.size());
            for (size_t start = bases.find('N'); start != std::string::npos;) {
                const size_t end = std::min(bases.find_first_not_of('N', start), bases.size());
                runs.push_back({chromosome, piece.start + Position(start), piece.start + Position(end)});
                start = bases.find('N', end);
            }
        }
    }
    runs = unionOf(std::move(runs));
    std::erase_if(runs, [](const Region& run) { return run.length() < shortestGap; });

    // A hard-masked sequence has N for its repeats too. Peaks fall on those, and not on gaps.
    Regions shorter = runs;
    std::erase_if(shorter, [](const Region& run) { return run.length() > longestRepeat; });
    const double share = totalLength(shorter) / genomeBases;
    const bool isHardMasked = share > 0.02 && basesShared(shorter, peaks) > 0.25 * share * totalLength(peaks);
    return isHardMasked ? withoutRegions(runs, shorter) : runs;
}

/// Bases without a peak, running on from the end of one sequence into the next.
struct Desert {
    Regions parts;
    double length = 0;
    bool holdsUnassayed = false;
};

std::vector<Desert> desertsOf(const Regions& empty, const Genome& genome, const std::vector<bool>& mentioned)
{
    std::vector<Desert> deserts;
    Region before{-2, 0, 0};
    for (const Region& part : empty) {
        const bool runsOn = part.start == 0 && part.chromosome == before.chromosome + 1
            && before.end == genome.length(before.chromosome);
        Desert& desert = runsOn ? deserts.back() : deserts.emplace_back();
        desert.parts.push_back(part);
        desert.length += part.length();
        desert.holdsUnassayed |= !mentioned[part.chromosome] && genome.length(part.chromosome) >= longestUnmentioned;
        before = part;
    }
    return deserts;
}

/// How long a desert can be by chance, or 0 if there are too few to tell.
double longestOrdinaryDesert(const std::vector<Desert>& deserts)
{
    std::vector<double> lengths;
    for (const Desert& desert : deserts) {
        if (!desert.holdsUnassayed)
            lengths.push_back(desert.length);
    }
    if (lengths.size() < 200)
        return 0;
    std::ranges::sort(lengths);
    const auto quantile = [&](double share) { return lengths[size_t(share * double(lengths.size() - 1))]; };
    // Peaks cluster, so the lengths have a long tail. Each tenfold rarer length is taken to be as much longer again as
    // the last was; the limit is twice the length of one desert in 10,000. Randomly placed peaks give 37 mean spacings.
    const double growth = std::max(quantile(0.99) / quantile(0.9), 2.0);
    const double extrapolated = std::max(2 * quantile(0.99) * growth * growth, 4 * quantile(0.999));
    // Human gene deserts leave up to 7 Mb without a peak of three sparse marks.
    return std::min(extrapolated, std::max(1e7, 10 * quantile(0.99)));
}

/// `peakFeatures` are as their files have them.
void writeGaps(CacheWriter& cache, const std::vector<Feature>& peakFeatures, const Genome& genome,
               const Sequence* sequence, const Progress& progress)
{
    const Regions peaks = allPeaks(peakFeatures, genome, progress);
    Regions ofAssembly = builtInGaps(genome, peaks);
    if (sequence)
        std::ranges::copy(gapsInSequence(*sequence, genome, peaks, progress), std::back_inserter(ofAssembly));
    ofAssembly = unionOf(std::move(ofAssembly));

    Regions wholeGenome;
    std::vector<bool> mentioned;
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
        wholeGenome.push_back(genome.whole(chromosome));
        mentioned.push_back(
            std::ranges::any_of(peakFeatures, [&](const Feature& feature) { return feature.hasData[chromosome]; }));
    }
    const std::vector<Desert> deserts =
        desertsOf(withoutRegions(withoutRegions(wholeGenome, peaks), ofAssembly), genome, mentioned);
    const double ordinary = longestOrdinaryDesert(deserts);

    constexpr double shortestInferredGap = 200'000;
    Regions ofPeaks = ofAssembly;
    for (const Desert& desert : deserts) {
        for (const Region& part : desert.parts) {
            // Pipelines drop the mitochondrion's reads, so its lack of peaks says nothing.
            const bool isGap = mentioned[part.chromosome]
                ? ordinary > 0 && part.length() > std::max(ordinary, shortestInferredGap)
                : desert.holdsUnassayed || desert.length > ordinary
                    || chromosomeKey(genome.name(part.chromosome)) == "m";
            if (isGap)
                ofPeaks.push_back(part);
        }
    }
    cache.addSection(0, ofAssembly, unionOf(std::move(ofPeaks)));
    cache.header["ordinary_desert"] = ordinary;
}

/// On which chromosomes a source's lack of a peak means that there is none.
std::vector<bool> chromosomesCovered(const Feature& feature, const Track& track, const Genome& genome,
                                     const std::vector<bool>& assayed, double ordinaryDesert)
{
    std::vector<bool> covered(genome.size());
    double bases = 0;
    for (const int chromosome : track.chromosomes()) {
        covered[chromosome] = true;
        bases += genome.length(chromosome);
    }
    double peaks = 0;
    for (const ImportReport& report : track.reports())
        peaks += double(report.rows);
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
        // Where other cell types have this mark, it takes more to conclude that this one's file stops short.
        const double mostExpected = feature.hasData[chromosome] ? 100 : 10;
        const double length = genome.length(chromosome);
        const bool isShort =
            length < std::min(ordinaryDesert, longestUnmentioned) || peaks * length <= mostExpected * bases;
        if (assayed[chromosome] && isShort)
            covered[chromosome] = true;
    }
    return covered;
}

}

void markGaps(std::vector<Feature>& features, const Genome& genome, const std::shared_ptr<const Sequence>& sequence,
              const QString& cachePath, const Progress& progress)
{
    std::vector<Feature> peakFeatures;
    QStringList digests{genome.digest(), sequence ? sequence->digest() : QString()};
    for (const Feature& feature : features) {
        if (feature.kind != FeatureKind::Presence)
            continue;
        peakFeatures.push_back(feature);
        for (const Feature::Source& source : feature.sources)
            digests << (source.track ? source.track->digest() : QString());
    }
    const CacheFile cache(
        cachePath, digestOf(digests),
        [&](CacheWriter& writer, const Progress& building) {
            writeGaps(writer, peakFeatures, genome, sequence.get(), building);
        },
        progress);
    const auto section = cache.section(0);
    const auto regionsOf = [&](int index) {
        const auto stored = section->array<Region>(index);
        return std::make_shared<const Regions>(stored.begin(), stored.end());
    };
    const auto ofAssembly = regionsOf(0);
    const auto ofPeaks = regionsOf(1);
    const double ordinaryDesert = cache.header()["ordinary_desert"].toDouble();

    std::vector<bool> assayed(genome.size(), true);
    for (const Region& gap : *ofPeaks)
        assayed[gap.chromosome] = gap != genome.whole(gap.chromosome);
    for (Feature& feature : features) {
        if (feature.kind == FeatureKind::Conservation)
            feature.gaps = ofAssembly;
        if (feature.kind != FeatureKind::Presence)
            continue;
        feature.gaps = ofPeaks;
        if (ordinaryDesert == 0)
            continue;
        std::vector<bool>& byAny = feature.pooled.covers = std::vector<bool>(genome.size());
        for (Feature::Source& source : feature.sources) {
            if (!source.track)
                continue;
            source.covers = chromosomesCovered(feature, *source.track, genome, assayed, ordinaryDesert);
            std::transform(byAny.begin(), byAny.end(), source.covers.begin(), byAny.begin(), std::logical_or());
        }
    }
}

}
