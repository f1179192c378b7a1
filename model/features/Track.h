#pragma once

#include "model/core/CacheFile.h"
#include "model/core/Spill.h"
#include "model/features/BigWigSignal.h"
#include "model/formats/ImportReport.h"
#include "model/genome/Flatten.h"

#include <cmath>

namespace fitcanyon {

/// A row that says NA. It differs from a gap, which a setting can turn into zero.
constexpr float statedMissing = -INFINITY;

/// How many bases have about each value. Steps are 1/128 of a doubling, so histograms of different files add.
struct HistogramBar {
    float value = 0; ///< The lowest of the step.
    double bases = 0;
};

/// Values along the genome, as runs in the cache or else in a bigWig. A track of states holds their indices.
class Track {
public:
    struct Header {
        QStringList states;
        std::vector<ImportReport> reports;
        std::vector<int> chromosomes; ///< Those that it mentions.

        void fields(auto&& field)
        {
            field("states", states);
            field("reports", reports);
            field("chromosomes", chromosomes);
        }
    };

    class Writer;
    using Builder = std::function<void(Writer&, const Progress&)>;

    Track(const QString& cachePath, const QString& stamp, const Builder& builder, const Progress& progress);

    /// For a file that is remote, or too large to be worth a copy.
    Track(const QString& bigWigPath, const Genome& genome);

    /// Null for a track in the cache.
    const std::shared_ptr<const BigWigSignal>& inPlace() const { return m_inPlace; }

    /// Runs that cover exactly the region, with NaN in the gaps.
    ValueRuns read(const Query& region) const;
    /// Of a track that is read in place, it is that of a sample; of a remote one, it is empty.
    std::vector<HistogramBar> histogram() const;
    const QStringList& states() const { return m_header.states; }
    const std::vector<ImportReport>& reports() const { return m_header.reports; }
    const std::vector<int>& chromosomes() const { return m_header.chromosomes; }
    const QString& digest() const { return m_digest; }

private:
    std::unique_ptr<const CacheFile> m_cache;
    std::shared_ptr<const BigWigSignal> m_inPlace;
    Regions m_sample;
    Header m_header;
    QString m_digest;
};

/// Takes rows in any order. Where they overlap, the highest value counts.
class Track::Writer {
public:
    Writer(CacheWriter& cache, const QString& scratchFolder) : m_cache(cache), m_rows(scratchFolder) {}

    /// In place of rows: whatever `read` gives on these chromosomes, computed on all cores. Any `states` must be set.
    void addComputed(const Regions& chromosomes, const std::function<ValueRuns(const Region&)>& read,
                     const Progress& progress);

    void add(const Region& region, float value)
    {
        m_rows.add(region.chromosome) = {region.start, region.end, std::isnan(value) ? statedMissing : value};
    }

    /// Stores the rows so far, of a track of values. No later row may lie on their chromosomes.
    void closeChromosomes(const Progress& progress);

    /// With states, values are indices into them, and an overlap goes to the one that comes first in `precedence`.
    QStringList states;
    std::vector<int> precedence;
    std::vector<ImportReport> reports;

private:
    friend class Track;

    void store(int chromosome, std::span<const ValueRuns> pieces);
    void finish(const Progress& progress);

    CacheWriter& m_cache;
    std::vector<int> m_chromosomes;
    std::vector<float> m_rankOfState;
    int64_t m_overlaps = 0;
    int m_unsorted = 0;
    std::vector<double> m_basesInStep;
    Spill<Interval> m_rows;
};

}
