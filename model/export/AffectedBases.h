#pragma once

#include "model/formats/VcfReader.h"

namespace fitcanyon {

/// From the first to the last base that any allele of the current record affects.
Region basesAffected(const VcfReader& vcf, const Genome& genome);

}
