#pragma once

#include "model/alignments/Alignments.h"

namespace fitcanyon {

/// Takes chromosomes from any reader, one at a time, and completes the database: β, neutral counts and the genome's
/// fit.
class AlignmentsBuilder {
public:
    AlignmentsBuilder(CacheWriter& writer, const Genome& genome) : m_writer(writer), m_genome(genome) {}

    static int sitesSection(int chromosome) { return 2 * chromosome; }
    static int tagsSection(int chromosome) { return 2 * chromosome + 1; }

    /// Set `tags` first. Sites outside blocks are dropped.
    void add(int chromosome, AlignmentData data, const Progress& progress);
    void finish(const Progress& progress);

    TagTable tags = standardTags();
    /// Set where the input states β in place of listing neutral polymorphisms.
    std::optional<Beta> statedBeta;
    AlignmentQuality quality;

private:
    struct Pending {
        AlignmentData data;
        Summary summary;
    };

    void countMonomorphicSites(Block& block, std::span<const uint8_t> bases, Summary& summary) const;
    Beta estimateBeta(const std::vector<const Pending*>& chromosomes) const;
    void addPolymorphisms(Pending& chromosome, const Beta& beta) const;

    CacheWriter& m_writer;
    const Genome& m_genome;
    std::map<int, Pending> m_pending;
    Regions m_extents;
};

}
