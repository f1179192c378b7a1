#include "model/inputs/Reading.h"

#include "model/core/Limits.h"
#include "model/formats/ChromosomeList.h"
#include "model/formats/Columns.h"
#include "model/formats/IntervalFormats.h"
#include "model/formats/Recognition.h"
#include "model/formats/VcfLines.h"
#include "model/inputs/Kinds.h"

#include <QFileInfo>

namespace fitcanyon {
namespace {

/// In the first records: the people who were sequenced, and whether frequencies are given.
std::pair<int64_t, bool> peopleInVcf(const QString& path)
{
    constexpr int recordsLookedAt = 200;
    constexpr int fixedColumns = 9;
    int64_t alleles = 0;
    bool hasFrequencies = false;
    VcfLines lines(path, {});
    Fields fields;
    std::string_view line;
    for (int records = 0; records < recordsLookedAt && lines.next(line);) {
        if (line.starts_with("##"))
            continue;
        fields.split(line, separatorOf(line));
        if (fields[0] == "#CHROM" && fields.size() > fixedColumns)
            return {fields.size() - fixedColumns, false};
        const QString info = toText(fields[7]);
        alleles = std::max<int64_t>(alleles, anyCase(R"((?:^|;)AN=(\d+))").match(info).captured(1).toLongLong());
        hasFrequencies |= mentions(info, "(^|;)A[CF]=");
        ++records;
    }
    return {hasFrequencies ? (alleles + 1) / 2 : 0, hasFrequencies};
}

/// A patient, a tumour with its normal or a family is no sample of a population.
void findRoleOfVcf(Reading& reading, const Project& project)
{
    constexpr int largestFamily = 5;
    const auto [people, hasFrequencies] = peopleInVcf(reading.path);
    const bool lacksPopulation = !project.alignments.mafs.isEmpty() && project.alignments.vcfs.isEmpty();
    const bool hasOnlyFrequencies = people == 0 && hasFrequencies;
    reading.role =
        people > largestFamily || (hasOnlyFrequencies && lacksPopulation) ? InputRole::Population : InputRole::Track;
    if (reading.role == InputRole::Track && (hasOnlyFrequencies || (people > 1 && lacksPopulation)))
        reading.ask("This could be a population's polymorphisms, or a list of variants to look at.", "role",
                    {{"population", "to measure selection with"}, {"track", "only to show"}});
}

/// Two columns could as well be counts of anything.
void findRoleOfTwoColumns(Reading& reading, const Project& project)
{
    if (!project.chromosomes.empty() && project.exactLengths) {
        reading.role = InputRole::Unused;
        reading.whyUnused = "its two columns could be chromosomes and their lengths, but the project has its genome";
        return;
    }
    reading.role = InputRole::Genome;
    const std::vector<Chromosome> listed = readChromosomeList(reading.path, {});
    const bool isPlausible = std::ranges::any_of(listed, [](const Chromosome& chromosome) {
        return chromosome.length >= 1'000'000 && looksLikeChromosome(chromosome.name.toStdString());
    });
    const QString name = QFileInfo(reading.path).fileName();
    const bool saysSizes = mentions(name, R"(size|length|chrominfo|genome|\.(fai|len)\b)");
    if (!saysSizes && (!isPlausible || mentions(name, "count|reads|peaks|stat")))
        reading.ask("Its two columns could be chromosomes and their lengths, or counts of something.", "role",
                    {{"genome", "the chromosomes' lengths"}, {"unused", "leave it out"}});
}

void findRole(Reading& reading, const Project& project)
{
    static const std::map<FileFormat, InputRole> fixedRoles{
        {FileFormat::GenePred, InputRole::Genes},  {FileFormat::Fasta, InputRole::Sequence},
        {FileFormat::TwoBit, InputRole::Sequence}, {FileFormat::Maf, InputRole::Alignment},
        {FileFormat::Ins, InputRole::Summaries},   {FileFormat::Sheet, InputRole::Sheet},
        {FileFormat::Covdef, InputRole::Covdef},   {FileFormat::Metadata, InputRole::Metadata}};
    if (fixedRoles.contains(reading.format))
        reading.role = fixedRoles.at(reading.format);
    else if (reading.format == FileFormat::Vcf || reading.format == FileFormat::Bcf)
        findRoleOfVcf(reading, project);
    else if (reading.format == FileFormat::ChromSizes)
        findRoleOfTwoColumns(reading, project);
    else if ((reading.format == FileFormat::Gff && holdsGeneModels(reading.path))
             || (reading.format == FileFormat::Bed && reading.layout.holds == Holds::Genes))
        reading.role = InputRole::Genes;
    else if (reading.layout.holds == Holds::Bands)
        reading.role = InputRole::Track;
}

bool canServeAs(FileFormat format, InputRole role)
{
    using enum FileFormat;
    static const std::map<InputRole, QList<FileFormat>> formats{
        {InputRole::Feature, {Bed, Wig, BigWig, BigBed, Gff, Expression, ChromSizes}},
        {InputRole::Track, {Bed, Wig, BigWig, BigBed, Gff, Vcf, Bcf}},
        {InputRole::Genes, {Bed, Gff, GenePred}},
        {InputRole::Sequence, {Fasta, TwoBit}},
        {InputRole::Genome, {ChromSizes, Bed, BigWig, BigBed, Fasta, TwoBit}},
        {InputRole::Population, {Vcf, Bcf}},
        {InputRole::Alignment, {Maf}},
        {InputRole::Summaries, {Ins}},
        {InputRole::Covdef, {Covdef}},
        {InputRole::Sheet, {Sheet}},
        {InputRole::Metadata, {Metadata}}};
    return role == InputRole::Unused || formats.at(role).contains(format);
}

/// A plain gene file may be given beside tables of expression, but a quantifier's was meant as one of them.
void refuseExpressionInGff(InputFile& file)
{
    constexpr size_t rowsLookedAt = 50;
    for (size_t index = 0; index < rowsLookedAt && file.peek(index); ++index) {
        if (mentions(toText(file.peek(index)->fields[8]), R"(\b(TPM|FPKM)[ =])"))
            throw Error(file.path(),
                        "expression is not read from a GTF. Give StringTie's table of gene abundances (-A) or "
                        "t_data.ctab, or Cufflinks' genes.fpkm_tracking");
    }
}

/// Returns whether the file has anything in it.
bool readContent(Reading& reading)
{
    InputFile file(reading.path);
    reading.format = formatOf(file);
    const QString names = reading.stated.feature + ' ' + QFileInfo(reading.path).fileName();
    if (reading.format == FileFormat::Gff && reading.stated.kind == InputKind::Expression
        && reading.stated.role != InputRole::Genes)
        refuseExpressionInGff(file);
    if (reading.format == FileFormat::Expression)
        reading.kind = InputKind::Expression;
    if (reading.format == FileFormat::Wig || reading.format == FileFormat::BigWig)
        reading.kind = kindOfValues(names);
    if (reading.format != FileFormat::Bed && reading.format != FileFormat::BigBed)
        return true;
    const RecognisedTable table = recogniseTable(file, reading.stated.columns);
    reading.layout = table.layout;
    reading.trackName = table.sample.trackName();
    std::tie(reading.kind, reading.kindCertainty) = kindOfTable(table, names, !reading.stated.columns.value.isEmpty());
    // Callers put coverage, counts or the level in a BED's score.
    if (namesMethylation(names) && table.layout.holds == Holds::Anything && table.sample.headings.isEmpty())
        reading.layout.isValueOpen = table.layout.numberColumns.size() > 1 && reading.stated.columns.value.isEmpty();
    return !table.sample.rows.empty();
}

}

bool Reading::isMethylation() const
{
    return layout.holds == Holds::MethylatedPercent || layout.holds == Holds::MethylatedFraction;
}

void Reading::ask(const QString& text, const QString& setting, const std::vector<Question::Answer>& answers)
{
    if (!question)
        question = Question{path, stated, text, setting, answers};
}

Reading recognise(const QString& path, const Statement& stated, const Project& project)
{
    Reading reading{path, stated};
    if (stated.role == InputRole::Unused) {
        reading.role = InputRole::Unused;
        reading.whyUnused = "its role is \"unused\"";
        return reading;
    }
    if (QFileInfo(path).isDir())
        reading.format = FileFormat::Ins;
    else if (!readContent(reading))
        throw Error(path, "this file has no rows");
    if (stated.role && !canServeAs(reading.format, *stated.role))
        throw Error(path, "a file of its format cannot have the role " + inQuotes(toJson(*stated.role).toString()));
    if (stated.role)
        reading.role = *stated.role;
    else
        findRole(reading, project);
    if (stated.kind) {
        reading.kind = *stated.kind;
        reading.kindCertainty = Reading::Sure;
    }
    if (reading.role == InputRole::Track && stated.columns != ColumnChoice())
        throw Error(path, "a value column, base or scale can be set for a feature, but not for a track");
    return reading;
}

void askWhatIsOpen(Reading& reading)
{
    const TableLayout& layout = reading.layout;
    if (reading.kindCertainty == Reading::Open)
        reading.ask("The numbers in " + layout.describeColumn(layout.value)
                        + " could be a signal, or the scores of peaks.",
                    "kind", {{"signal", "unknown between the rows"}, {"presence", "peaks, absent between the rows"}});
    if (layout.isValueOpen && (reading.kind == InputKind::Signal || reading.kind == InputKind::Conservation)) {
        std::vector<Question::Answer> answers;
        for (const size_t column : layout.numberColumns)
            answers.push_back({QString::number(column + 1), layout.describeColumn(column)});
        reading.ask("Several columns could hold its values.", "value-column", answers);
    }
    if (layout.isBaseOpen)
        reading.ask("Nothing shows whether its starts count from 0 or from 1.", "base",
                    {{"0", "as in BED"}, {"1", "as in GFF, with the end included"}});
}

InputKind proposeKind(const QString& path, const QString& feature)
{
    Reading reading{path, {.feature = feature}};
    readContent(reading);
    return reading.kind;
}

}
