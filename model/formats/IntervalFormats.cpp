#include "model/formats/IntervalFormats.h"

#include "model/core/Text.h"
#include "model/formats/Columns.h"
#include "model/formats/GffFile.h"

#include <QRegularExpression>

#include <cmath>

namespace fitcanyon {
namespace {

double numberAt(const Fields& row, size_t column)
{
    return parseNumber(row[column], true).value_or(NAN);
}

bool isHomers(const Sample& sample)
{
    return sample.headings[0].contains("PeakID") || sample.headings[0].contains("(cmd");
}

bool isFromGRanges(const Sample& sample)
{
    const auto column = sample.headings.indexOf("seqnames");
    return column >= 0
        && std::ranges::none_of(sample.rows, [&](const Fields* row) { return (*row)[column + 1] == "0"; });
}

bool isFromBioMart(const Sample& sample)
{
    return sample.headings.join(' ').contains("start (bp)", Qt::CaseInsensitive);
}

bool isPicards(const Sample& sample)
{
    return sample.hasSamHeader || sample.nameSays(R"(\.interval_?list)");
}

/// "chr1 100 200 1000 +" is no row of a name, a chromosome, a start and an end.
bool startsWithName(const Sample& sample)
{
    return sample.mostRows([](const Fields& row) {
        return !parseWhole(row[1])
            || (row[1].size() <= 2 && !looksLikeChromosome(row[0]) && cellFits("strand", row[4]));
    });
}

template <int whole>
bool valueIsShareOfReads(const Sample& sample)
{
    return sample.mostRows([](const Fields& row) {
        const double reads = numberAt(row, 4) + numberAt(row, 5);
        // MethylDackel drops the decimals.
        return reads == 0 || std::isnan(numberAt(row, 3))
            || std::abs(numberAt(row, 3) / whole - numberAt(row, 4) / reads) <= 0.0101;
    });
}

bool isBedMethyl(const Sample& sample)
{
    return sample.mostRows([](const Fields& row) {
        constexpr int longestContext = 3;
        return row.size() != 12 && numberAt(row, 2) - numberAt(row, 1) <= longestContext;
    });
}

bool countsAddUp(const Sample& sample)
{
    return sample.mostRows([](const Fields& row) { return numberAt(row, 4) == numberAt(row, 5) + numberAt(row, 6); });
}

bool isBisSnps(const Sample& sample)
{
    return sample.mostRows([](const Fields& row) {
        return numberAt(row, 2) - numberAt(row, 1) <= 2 && std::abs(numberAt(row, 4) / 10 - numberAt(row, 6)) <= 1;
    });
}

bool isBiscuits(const Sample& sample)
{
    return sample.mostRows([](const Fields& row) { return row[5].starts_with("C:"); });
}

/// The name is '3/4' for three reads of four, or that of a probe on one of Illumina's arrays.
bool scoreIsPerMille(const Sample& sample)
{
    const auto isNamed = [&](const QString& pattern) {
        return sample.mostRows([&](const Fields& row) { return mentions(toText(row[3]), pattern); });
    };
    const auto isAbovePercent = [](const Fields* row) { return numberAt(*row, 4) > 100 && numberAt(*row, 4) < 1000; };
    return isNamed(R"(^'\d+/\d+'$)")
        || (isNamed(R"(^(cg\d+|\d+/\d+)$)") && std::ranges::any_of(sample.rows, isAbovePercent)
            && sample.mostRows([](const Fields& row) { return numberAt(row, 4) <= 1000; }));
}

void scaleToPercent(const Sample&, TableLayout& layout)
{
    layout.scale = 0.1;
    layout.ignores = [](const Fields& row) { return row[3].ends_with("/0'") || (row[4] == "0" && row[8] == "0,0,0"); };
    layout.ignoredRows = "rows skipped, without a measurement";
}

bool isPacBios(const Sample& sample)
{
    return sample.mostRows([](const Fields& row) { return row[4] == "Total" || row[4] == "hap1" || row[4] == "hap2"; });
}

bool isExpandedChromHmm(const Sample& sample)
{
    return sample.mostRows([](const Fields& row) { return row[1] == "0" && row[5] == "."; })
        && (sample.trackLineSays("expanded") || sample.nameSays("expanded|chromhmm") || sample.rows.size() > 1);
}

/// Assemblers give transcripts of one exon no strand. Where no row has one, the blocks are not genes.
bool hasAnyStrand(const Sample& sample)
{
    return std::ranges::any_of(sample.rows, [](const Fields* row) { return cellFits("sense", (*row)[5]); });
}

/// Columns 7 and 8 of a BED are the ends of its thick part, whatever stands for the colour.
bool hasSignalColumn(const Sample& sample)
{
    return sample.nameSays("(narrow|broad|region)peak") || !sample.mostRows([](const Fields& row) {
        const auto first = parseWhole(row[6]);
        const auto last = parseWhole(row[7]);
        const bool isWithin = first >= parseWhole(row[1]) && first <= last && last <= parseWhole(row[2]);
        return first && last && (isWithin || (first == last && row.size() == 9)) && numberAt(row, 8) >= 0;
    });
}

bool isDeclaredBedGraph(const Sample& sample)
{
    return sample.trackLineSays(R"(type="*bedgraph)")
        || sample.nameSays(R"(\.(bedgraph|bedg|bdg|bg)(\.(b?gz|bz2|xz|zst|starch))?$)");
}

/// With both strands merged, Bismark gives the two bases of a CpG counted from 1, unless told otherwise. Only
/// there does it write six decimals, and no two CpGs start at neighbouring bases.
void adjustToMergedStrands(const Sample& sample, TableLayout& layout)
{
    const bool isNamed = sample.nameSays(R"(merged_CpG(_evidence|.*\.cov))") && !sample.nameSays(R"(zero\.cov)");
    const bool hasSixDecimals = sample.trackLine.isEmpty()
        && sample.mostRows([](const Fields& row) { return row[3].size() > 7 && row[3][row[3].size() - 7] == '.'; });
    const auto areNeighbours = [](const Fields* left, const Fields* right) { return (*left)[2] == (*right)[1]; };
    if ((isNamed || hasSixDecimals) && std::ranges::adjacent_find(sample.rows, areNeighbours) == sample.rows.end()
        && sample.mostRows([](const Fields& row) { return numberAt(row, 2) - numberAt(row, 1) == 1; })) {
        layout.base = 1;
        layout.includesEnd = true;
    }
}

/// modkit writes a row for each modification of a base. Methylation is the one that counts, or else the first.
void keepOneModification(const Sample& sample, TableLayout& layout)
{
    const auto codeOf = [](const Fields& row) { return row[3].substr(0, row[3].find(',')); };
    const auto hasCode = [&](const Fields& row) {
        return codeOf(row).size() == 1 ? codeOf(row) != "."
                                       : codeOf(row).starts_with('5') && codeOf(row).ends_with("mC");
    };
    if (!std::ranges::any_of(sample.rows, [&](const Fields* row) { return hasCode(*row); }))
        return;
    const auto methyl = std::ranges::find_if(
        sample.rows, [&](const Fields* row) { return codeOf(*row) == "m" || codeOf(*row) == "5mC"; });
    if (methyl == sample.rows.end() && sample.rows.front()->size() < 18)
        return;
    const std::string kept(codeOf(methyl == sample.rows.end() ? *sample.rows.front() : **methyl));
    layout.ignores = [=](const Fields& row) { return codeOf(row) != kept; };
    layout.ignoredRows = "rows skipped, of another modification";
}

void ignoreWholeSequences(const Sample& sample, TableLayout& layout)
{
    const auto isWholeSequence = [](const Fields& row) {
        const std::array types{"region", "chromosome", "contig", "scaffold", "supercontig"};
        return row[3] == "1" && std::ranges::count(types, row[2]) > 0;
    };
    if (std::ranges::all_of(sample.rows, [&](const Fields* row) { return isWholeSequence(*row); }))
        return;
    layout.ignores = isWholeSequence;
    layout.ignoredRows = "rows skipped, that describe a whole chromosome";
}

void divideByN(const Sample&, TableLayout& layout)
{
    layout.valueCountsReads = true;
    layout.readCounts = {size_t(std::ranges::find(layout.columns, "n", looseName) - layout.columns.begin())};
}

/// nanopolish counts from 0 even so.
void includeEnd(const Sample&, TableLayout& layout)
{
    layout.base = 0;
    layout.includesEnd = true;
}

void useBlocks(const Sample&, TableLayout& layout)
{
    layout.hasBlocks = true;
}

}

bool holdsGeneModels(const QString& gffPath)
{
    for (RowReader row(gffPath, {}); row.next() && !row[0].starts_with('>');) {
        if (isGeneType(row[2]))
            return true;
    }
    return false;
}

const std::vector<IntervalFormat>& intervalFormats()
{
    using enum Holds;
    using enum IntervalFormat::KnownBy;
    static const std::vector<IntervalFormat> formats{
        {"MACS table", Header, "chrom start end length foldenrichment", 1, Peaks, "foldenrichment"},
        {"HOMER table", Header, "chrom start end strand", 1, Peaks, "normalizedtagcount peakscore stat", isHomers},
        {"SAF", Header, "geneid chrom start end strand", 1, Peaks},
        {"BSMAP table", Header, "chrom pos context fraction", 1, MethylatedFraction, "fraction"},
        {"methylKit table", Header, "chrom pos freqc", 1, MethylatedPercent, "freqc"},
        {"methylKit counts", Header, "chrom start end coverage methylated", 1, MethylatedPercent, "methylated"},
        {"DSS counts", Header, "chrom pos n x", 1, MethylatedPercent, "x", nullptr, divideByN},
        {"nanopolish table", Header, "chrom start end methylatedfrequency", 0, MethylatedFraction,
         "methylatedfrequency", nullptr, includeEnd},
        {"GRanges table", Header, "chrom start end", 1, Anything, "", isFromGRanges},
        {"BioMart table", Header, "chrom start end", 1, Anything, "", isFromBioMart},

        {"GFF", Cells, "chrom source type start end score strand frame ...", 1, Peaks, "score", nullptr,
         ignoreWholeSequences},
        {"interval list", Cells, "chrom start end ...", 1, Peaks, "", isPicards},
        {"Bismark or MethylDackel counts", Cells, "chrom start end percent methylated unmethylated", 0,
         MethylatedPercent, "percent", valueIsShareOfReads<100>, adjustToMergedStrands},
        {"methylation counts", Cells, "chrom start end fraction methylated unmethylated", 0, MethylatedFraction,
         "fraction", valueIsShareOfReads<1>},
        {"Bismark cytosine report", Cells, "chrom pos strand methylated unmethylated context ...", 1, MethylatedPercent,
         "methylated"},
        {"ALLC", Cells, "chrom pos strand context methylated coverage count", 1, MethylatedPercent, "methylated"},
        {"MethPipe counts", Cells, "chrom pos strand context fraction coverage", 0, MethylatedFraction, "fraction"},
        {"BSMAP table", Cells, "chrom pos strand context fraction signal ...", 1, MethylatedFraction, "fraction"},
        {"CGmap", Cells, "chrom base pos context dinucleotide fraction methylated coverage", 1, MethylatedFraction,
         "fraction"},
        {"bedMethyl", Cells, "chrom start end name score strand thickStart thickEnd color coverage percent ...", 0,
         MethylatedPercent, "percent", isBedMethyl, keepOneModification},
        {"pb-CpG-tools table", Cells, "chrom start end percent haplotype coverage ...", 0, MethylatedPercent, "percent",
         isPacBios},
        {"methylKit counts", Cells, "chrom start end strand coverage methylated unmethylated", 0, MethylatedPercent,
         "methylated", countsAddUp},
        {"Bis-SNP table", Cells, "chrom start end name score strand percent coverage", 0, MethylatedPercent, "percent",
         isBisSnps},
        {"BISCUIT table", Cells, "chrom start end fraction coverage strands", 0, MethylatedFraction, "fraction",
         isBiscuits},
        {"methylation per mille", Cells, "chrom start end name score strand ...", 0, MethylatedPercent, "score",
         scoreIsPerMille, scaleToPercent},
        {"SEACR peaks", Cells, "chrom start end signal score locus", 0, Peaks, "signal"},
        {"gappedPeak", Cells,
         "chrom start end name score strand thickStart thickEnd color count sizes starts signal pValue qValue", 0,
         Peaks, "signal"},
        {"expanded ChromHMM", Cells, "chrom start end name score strand thickStart thickEnd color count sizes starts",
         0, States, "score", isExpandedChromHmm, useBlocks},
        {"BED12", Cells, "chrom start end name score strand thickStart thickEnd color count sizes starts", 0, Genes,
         "score", hasAnyStrand},
        {"narrowPeak", Cells, "chrom start end name score strand signal pValue qValue summit ...", 0, Peaks, "signal",
         hasSignalColumn},
        {"broadPeak", Cells, "chrom start end name score strand signal pValue qValue", 0, Peaks, "signal",
         hasSignalColumn},
        {"chromosome bands", Cells, "chrom start end name stain", 0, Bands},

        {"table", Header, "chrom start end", 0},
        {"table of positions", Header, "chrom pos", 1},
        {"SAF", Cells, "name chrom start end sense ...", 1, Peaks, "", startsWithName},
        {"UCSC table", Cells, "bin contig start end ...", 0},
        {"SAF", Cells, "name chrom start end strand", 1, Peaks, "", startsWithName},
        {"BED", Cells, "chrom start end name score strand ...", 0, Anything, "score"},
        {"bedGraph", Cells, "chrom start end value ...", 0, Values, "value", isDeclaredBedGraph},
        {"BED", Cells, "chrom start end ...", 0},
        {"list of loci", Cells, "locus ...", 1},
        {"list of loci", Cells, "name locus ...", 1},
        {"table", Cells, "name contig start end ...", std::nullopt}};
    return formats;
}

}
