#pragma once

#include "model/alignments/AlignmentData.h"
#include "model/core/CacheFile.h"
#include "model/formats/ImportReport.h"
#include "model/genome/Genome.h"
#include "model/insight/Insight.h"

namespace fitcanyon {

/// A project's source of alignment summaries: ready-made ones, or a VCF and a MAF to derive them from.
struct AlignmentInputs {
    QString summaries; ///< A folder in the published format, or an .ins file.
    QStringList vcfs;
    QStringList mafs;
    QString reference;
    QStringList outgroups; ///< Nearest first.
    QStringList samples; ///< Empty: all.
    QString callableMask;
    QString excluded; ///< Regions that are not neutral, such as conserved elements.
    bool dropCpG = true;

    bool isEmpty() const { return summaries.isEmpty() && vcfs.isEmpty() && mafs.isEmpty(); }

    void fields(auto&& field)
    {
        field("summaries", summaries);
        field("vcfs", vcfs);
        field("mafs", mafs);
        field("reference", reference);
        field("outgroups", outgroups);
        field("samples", samples);
        field("callable_mask", callableMask);
        field("excluded", excluded);
        field("drop_cpg", dropCpG);
    }
};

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

    std::vector<Count> kept;
    std::vector<Count> dropped;
    std::vector<double> spectrum; ///< Polymorphisms by minor allele frequency, in equal steps up to one half.
    QStringList remarks;
    std::vector<ImportReport> reports;

    void fields(auto&& field)
    {
        field("kept", kept);
        field("dropped", dropped);
        field("spectrum", spectrum);
        field("remarks", remarks);
        field("reports", reports);
    }
};

/// One chromosome of the database, in memory for as long as this is held.
struct AlignedChromosome {
    std::span<const Block> blocks;
    std::span<const Polymorphism> polymorphisms;
    std::span<const uint8_t> tags;
    std::array<std::shared_ptr<const CacheSection>, 2> sections;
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
        }
    };

    /// Sites near `exons` are not neutral; only a VCF and MAF need them.
    Alignments(const AlignmentInputs& inputs, const Genome& genome, const Regions& exons, const QString& cachePath,
               const Progress& progress);

    const TagTable& tags() const { return m_tags; }
    const Background& background() const { return m_header.background; }
    /// The maximum-likelihood fit of all autosomal sites.
    const InsightFit& genomeFit() const { return m_header.genomeFit; }
    const Regions& extents() const { return m_header.extents; }
    const AlignmentQuality& quality() const { return m_header.quality; }
    const QString& digest() const { return m_digest; }

    AlignedChromosome chromosome(int index) const;
    /// The same without its tags, which are most of it.
    AlignedChromosome sitesOf(int index) const;
    BinnedSite binned(const Polymorphism& site, const Block& block) const;

private:
    CacheFile m_cache;
    Header m_header;
    TagTable m_tags{};
    QString m_digest;
};

}
