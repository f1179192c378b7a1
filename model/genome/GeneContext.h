#pragma once

#include "model/genome/Genes.h"

namespace fitcanyon {

/// What the gene model alone says of a base, from the least likely to matter to the most.
enum class GenePart : uint8_t {
    Intergenic,
    Intron,
    Promoter,
    NonCodingExon, ///< UTRs too.
    SpliceDistal, ///< 7 to 20 bases into an intron.
    CodonPosition3,
    SpliceProximal, ///< 3 to 6 bases into it.
    CodonPosition1,
    CodonPosition2,
    StartCodon,
    SpliceCore ///< Its first and last two bases.
};

struct GeneContext {
    /// The highest over the region's bases and the isoforms. A base that any isoform translates counts as coding.
    GenePart part = GenePart::Intergenic;
    /// The transcript that says so; between genes, the nearest within 200 kb, or null.
    const Transcript* transcript = nullptr;

    bool isCoding() const;
    bool isSplice() const;
};

GeneContext geneContextOf(const Genes& genes, const Region& region);

}
