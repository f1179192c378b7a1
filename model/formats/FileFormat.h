#pragma once

#include <QString>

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
    Covdef,
    Expression,
    ChromSizes
};

/// By content, never by name. BED stands for every text file of chromosome, start and end, and for any text that
/// is nothing else, so that its reader can say what is wrong. Throws for files that are no data at all.
FileFormat formatOf(const QString& path);

}
