#pragma once

#include <QStringList>

#include <optional>

namespace fitcanyon {

/// A project's source of alignment summaries: ready-made ones, or a VCF and a MAF to derive them from.
struct AlignmentInputs {
    QString summaries; ///< A folder in the published format, or an .ins file.
    QStringList vcfs;
    QStringList mafs;
    QString reference;
    QStringList outgroups; ///< Nearest first.
    QStringList samples; ///< Of the VCF, where empty is all; without a VCF, the MAF's rows that are the population.
    QString callableMask;
    QString excluded; ///< Regions that are not neutral, such as conserved elements.
    bool dropCpG = true;

    /// At most one of these three says which sites are neutral. Without any, that adapts to the genome.
    std::optional<int> neutralDistance = {}; ///< From exons.
    bool neutralFourfold = false;
    QString neutralRegions = {};
    /// The minor allele frequency from which an allele is common. By default it adapts to the sample.
    std::optional<double> commonFrequency = {};
    /// INSIGHT as published: no correction for sequence, nor for few or distant outgroups.
    bool published = false;

    bool isEmpty() const { return summaries.isEmpty() && vcfs.isEmpty() && mafs.isEmpty(); }
    /// Whether there are an alignment and a population to derive summaries from.
    bool canDerive() const { return summaries.isEmpty() && !mafs.isEmpty() && !(vcfs.isEmpty() && samples.isEmpty()); }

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
        field("neutral_distance", neutralDistance);
        field("neutral_fourfold", neutralFourfold);
        field("neutral_regions", neutralRegions);
        field("common_frequency", commonFrequency);
        field("published", published);
    }
};

}
