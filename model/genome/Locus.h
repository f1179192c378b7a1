#pragma once

#include "model/genome/Genes.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

struct NamedRegion {
    QString name;
    Region region;
};

/// The well-known loci that gene tables lack, for the genome's assembly.
std::vector<NamedRegion> namedLoci(const Genome& genome);

/// Reads a chromosome, or 1-based inclusive coordinates: chr11:5,246,696-5,248,301, 11:5246696..5248301,
/// chr7 156583796 156584569, chr11:5.2Mb-5.3Mb or one position. Empty if the text is no such thing;
/// throws if it is one but lies outside the genome.
std::optional<Region> parseCoordinates(const QString& text, const Genome& genome);

}
