#pragma once

#include "model/formats/InputFile.h"

namespace fitcanyon {

enum class FileFormat {
    Bed,
    Wig,
    BigWig,
    BigBed,
    Gff,
    GenePred,
    Fasta,
    TwoBit,
    Vcf,
    Bcf,
    Maf,
    Ins,
    Sheet,
    Metadata,
    Covdef,
    Expression,
    ChromSizes
};

/// By content, never by name. BED stands for every table of intervals (see IntervalFormats.cpp), and for any text that
/// is nothing else, so that its reader can say what is wrong. Throws for files that are no data at all.
FileFormat formatOf(InputFile& file);
FileFormat formatOf(const QString& path);

}
