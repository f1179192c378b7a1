#pragma once

#include "model/alignments/Alignments.h"
#include "model/core/Spill.h"

namespace fitcanyon {

/// Takes chromosomes from any reader, one at a time, and completes the database: β, neutral counts, the correction for
/// sequence and the genome's fit.
class AlignmentsBuilder {
public:
    AlignmentsBuilder(CacheWriter& writer, const Genome& genome, const QString& scratchFolder)
        : m_writer(writer), m_genome(genome), m_waiting(scratchFolder)
    {
    }

    static int sitesSection(int chromosome) { return 2 * chromosome; }
    static int tagsSection(int chromosome) { return 2 * chromosome + 1; }
    /// Those below 0 describe the sites or follow from them, and so are no part of the digest.
    static constexpr int factorsSection = -1;
    static int callsSection(int chromosome) { return -2 - chromosome; }

    /// Set `tags` first. Sites outside blocks are dropped.
    void add(int chromosome, AlignmentData data, const Progress& progress);
    void finish(const Progress& progress);

    TagTable tags = standardTags();
    /// Set where the input states β in place of listing neutral polymorphisms.
    std::optional<Beta> statedBeta;
    /// If set, it gives each chromosome its bases and neutral regions.
    std::function<void(int chromosome, AlignmentData&)> addSequence;
    AlignmentQuality quality;

private:
    /// A chromosome without its tags and bases, which are written already or wait in scratch.
    struct Pending {
        AlignmentData data;
        Summary summary;
        bool hasSequence = false;
    };

    bool isTypical(int chromosome) const { return !m_hasAutosome || m_genome.isAutosome(chromosome); }
    void writeTags(int chromosome, const AlignmentData& data, std::span<const NeutralRates> ratesBeforeFactors);
    Beta estimateBeta() const;
    void addPolymorphisms(Pending& chromosome) const;
    void forEachWithSequence(const Progress& progress, const std::function<void(int chromosome, Pending&)>& visit);
    /// Returns the variance that the correction leaves.
    Variation correctForSequence(const Progress& progress);
    void describeSites(Alignments::Header& header);

    CacheWriter& m_writer;
    const Genome& m_genome;
    SiteTables m_tables;
    std::map<int, Pending> m_pending;
    Spill<uint8_t> m_waiting;
    std::array<ContextCounts, 2> m_firstCounts; ///< Of other chromosomes, and of autosomes.
    bool m_hasAutosome = false;
    double m_lostPolymorphisms = 0;
    Regions m_extents;
};

}
