#pragma once

#include "model/alignments/AlignmentData.h"
#include "model/alignments/AlignmentInputs.h"
#include "model/core/CacheFile.h"
#include "model/features/Sequence.h"
#include "model/formats/ImportReport.h"
#include "model/genome/Genes.h"
#include "model/genome/Genome.h"
#include "model/insight/Correction.h"
#include "model/insight/Insight.h"

namespace fitcanyon {

/// How the summaries came about, for the quality page.
struct AlignmentQuality {
    struct Count {
        QString what;
        double sites = 0;

        void fields(auto&& field)
        {
            field("what", what);
            field("sites", sites);
        }
    };

    struct Branch {
        QString name;
        double length = 0; ///< Substitutions per neutral site.

        void fields(auto&& field)
        {
            field("name", name);
            field("length", length);
        }
    };

    std::vector<Count> kept;
    std::vector<Count> dropped;
    std::vector<double> spectrum; ///< Polymorphisms by minor allele frequency, in equal steps up to one half.
    std::vector<Branch> branches;
    int sampleSize = 0; ///< Chromosomes sampled; 0 if not known.
    double commonFrequency = commonAlleleFrequency;
    QString neutralSites; ///< In words. Empty for ready-made summaries.
    QStringList outgroupsUsed;
    QStringList remarks;
    std::vector<ImportReport> reports;

    void fields(auto&& field)
    {
        field("kept", kept);
        field("dropped", dropped);
        field("spectrum", spectrum);
        field("branches", branches);
        field("sample_size", sampleSize);
        field("common_frequency", commonFrequency);
        field("neutral_sites", neutralSites);
        field("outgroups_used", outgroupsUsed);
        field("remarks", remarks);
        field("reports", reports);
    }
};

/// What is known of the genome beside the alignments.
struct GenomeAnnotation {
    std::shared_ptr<const Genes> genes; ///< Sites near exons are not neutral.
    QString genesDigest;
    std::shared_ptr<const Sequence> sequence; ///< May be null. Only ready-made summaries need it.
};

/// The alignment database: what every base says about selection. It lives in the cache.
class Alignments {
public:
    /// What the database as a whole holds; AlignmentsBuilder writes it.
    struct Header {
        std::vector<double> tags;
        InsightFit genomeFit;
        Background background;
        Regions extents; ///< For each chromosome with informative sites, from the first to the last.
        AlignmentQuality quality;
        Correction correction = Correction::NoSequence;
        double neutralPolymorphisms = 0;
        /// The variance of neutral rates among seven-letter words that the correction cannot see whole.
        Variation sequenceRemainder;
        double lostPerPolymorphism = 0; ///< See Loss.

        void fields(auto&& field)
        {
            field("tags", tags);
            field("genome_fit", genomeFit);
            field("beta1", background.beta[0]);
            field("beta2", background.beta[1]);
            field("beta3", background.beta[2]);
            field("lambda", background.meanRates.lambda);
            field("t", background.meanRates.t);
            field("extents", extents);
            field("quality", quality);
            field("correction", correction);
            field("neutral_polymorphisms", neutralPolymorphisms);
            field("sequence_remainder", sequenceRemainder);
            field("lost_per_polymorphism", lostPerPolymorphism);
        }
    };

    Alignments(const AlignmentInputs& inputs, const Genome& genome, const GenomeAnnotation& annotation,
               const QString& cacheFolder, const Progress& progress);

    const SiteTables& tables() const { return m_tables; }
    const TagTable& tags() const { return m_tables.tags; }
    const Header& header() const { return m_header; }
    Correction correction() const { return m_correction; }
    const Background& background() const { return m_header.background; }
    /// The maximum-likelihood fit of all autosomal sites.
    const InsightFit& genomeFit() const { return m_header.genomeFit; }
    const Regions& extents() const { return m_header.extents; }
    const AlignmentQuality& quality() const { return m_header.quality; }
    const QString& digest() const { return m_digest; }

    AlignedChromosome chromosome(int index) const;
    /// The same without its tags, which are most of it.
    AlignedChromosome sitesOf(int index) const;
    /// Empty for ready-made summaries.
    ChromosomeCalls callsOn(int index) const;

private:
    CacheFile m_cache;
    Header m_header;
    SiteTables m_tables;
    Correction m_correction;
    QString m_digest;
};

}
