#include "model/alignments/AlleleCounts.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/VcfReader.h"

#include <QFileInfo>

#include <climits>
#include <cmath>
#include <numeric>

namespace fitcanyon {
namespace {

std::vector<bool> chosenSamples(const VcfReader& vcf, const QStringList& wanted, const QString& path)
{
    std::vector<bool> chosen(wanted.isEmpty() ? 0 : vcf.samples().size());
    for (const QString& sample : wanted) {
        const auto index = vcf.samples().indexOf(sample);
        if (index < 0)
            throw Error(path, "it has no sample " + inQuotes(sample));
        chosen[index] = true;
    }
    return chosen;
}

/// Some VCFs carry a token genotype or two beside the counts of a whole panel.
bool hasOnlyAFewOfItsSamples(const VcfReader& vcf)
{
    const double counted = double(parseWhole(vcf.info("AN")).value_or(0)) / 2;
    const auto genotyped = double(vcf.samples().size());
    return !vcf.info("AC").empty() && (genotyped * 10 < counted || (genotyped < 20 && genotyped * 2 < counted));
}

/// No ALT, or only a gVCF's stand-in for any other allele.
bool isInvariant(const VcfReader& vcf)
{
    const std::string_view alternatives = vcf.alternatives();
    return alternatives == "." || alternatives == "<NON_REF>" || alternatives == "<*>" || alternatives == "<X>";
}

enum class CountSource { Info, Genotypes, GenotypesWithoutReference };

/// Calls of single samples list only where each differs from the reference. Merged, they have ./. for 0/0, and every
/// allele looks common. Joint calls, however poor, have more 0/0 than that.
CountSource countSourceOf(const QString& path, const Genome& genome, const QStringList& samples,
                          const Progress& progress)
{
    constexpr int enoughVariants = 2000;
    ImportReport ignored;
    VcfReader vcf(path, genome, ignored, progress);
    const std::vector<bool> chosen = chosenSamples(vcf, samples, path);
    if (!vcf.next())
        throw Error(path, "this VCF has no records");
    if (!vcf.hasGenotypes() && !samples.isEmpty())
        throw Error(path, "it has no genotypes (GT), so samples cannot be chosen");
    if (!vcf.hasGenotypes() || (samples.isEmpty() && hasOnlyAFewOfItsSamples(vcf)))
        return CountSource::Info;
    double withAlternative = 0;
    double withReferenceAlone = 0;
    double missing = 0;
    int variants = 0;
    Fields alternatives;
    do {
        if (isInvariant(vcf))
            continue;
        alternatives.split(vcf.alternatives(), ',');
        const GenotypeCounts counts = vcf.countGenotypes(chosen, alternatives.size());
        if (counts.called == 0)
            continue;
        ++variants;
        withAlternative += counts.called - counts.withReferenceAlone;
        withReferenceAlone += counts.withReferenceAlone;
        missing += counts.missing;
    } while (variants < enoughVariants && vcf.next());
    const bool isMerged = missing > 0.1 * withAlternative && withReferenceAlone < 0.1 * missing;
    return isMerged ? CountSource::GenotypesWithoutReference : CountSource::Genotypes;
}

struct Frequencies {
    int called = CallRecord::unknown;
    std::vector<double> ofAlternatives = {}; ///< Empty if nothing was called.
};

Frequencies frequenciesFromInfo(const VcfReader& vcf, size_t alternatives)
{
    const double called = parseNumber(vcf.info("AN")).value_or(NAN);
    Frequencies result{called >= 0 && called < INT_MAX ? int(called) : CallRecord::unknown};
    if (alternatives == 0)
        return result;
    const bool hasCounts = !vcf.info("AC").empty() && !vcf.info("AN").empty();
    if (!hasCounts && vcf.info("AF").empty()) {
        if (vcf.isFiltered())
            return result;
        vcf.fail("expected genotypes, or AC and AN, or AF");
    }
    Fields values;
    values.split(vcf.info(hasCounts ? "AC" : "AF"), ',');
    const double total = hasCounts ? parseNumber(vcf.info("AN")).value_or(-1) : 1;
    for (size_t i = 0; i < alternatives; ++i) {
        const double count = parseNumber(values[i]).value_or(-1);
        if (total == 0 || std::isnan(count + total))
            return {0};
        if (count < 0 || count > total)
            vcf.fail("expected one AC up to AN, or one AF up to 1, for each ALT");
        result.ofAlternatives.push_back(count / total);
    }
    return result;
}

double calledAlleles(const GenotypeCounts& counts)
{
    return std::accumulate(counts.ofAllele.begin(), counts.ofAllele.end(), 0.0);
}

/// `ploidyOfMissing` is 0 unless missing calls stand for the reference.
Frequencies frequenciesFromGenotypes(const GenotypeCounts& counts, double ploidyOfMissing)
{
    const double total = calledAlleles(counts) + std::round(counts.missing * ploidyOfMissing);
    Frequencies result{int(total)};
    for (size_t i = 1; i < counts.ofAllele.size() && total > 0; ++i)
        result.ofAlternatives.push_back(counts.ofAllele[i] / total);
    return result;
}

void visitAlleles(const VcfReader& vcf, const Fields& alternatives, const std::vector<double>& frequencies,
                  const CallVisitor& visit)
{
    const Region& region = vcf.region();
    const std::string_view reference = vcf.reference();
    for (size_t allele = 0; allele < frequencies.size(); ++allele) {
        const std::string_view bases = alternatives[allele];
        const bool isIndel = bases.size() != reference.size()
            || std::ranges::any_of(bases, [](char c) { return baseCode(c) == noBase; });
        for (Position i = 0; i < region.length(); ++i) {
            if (isIndel && frequencies[allele] > 0)
                visit.allele(region.chromosome, {region.start + i, true});
            else if (!isIndel && baseCode(reference[i]) != baseCode(bases[i]))
                visit.allele(
                    region.chromosome,
                    {region.start + i, false, baseCode(reference[i]), baseCode(bases[i]), float(frequencies[allele])});
        }
    }
}

/// Joins neighbouring invariant records that were called alike, so that a record for every base costs little memory.
class RecordJoiner {
public:
    explicit RecordJoiner(const CallVisitor& visit) : m_visit(visit) {}

    void add(int chromosome, const CallRecord& record)
    {
        if (chromosome == m_chromosome && record.span.start == m_held.span.end && record.kind != CallRecord::Variant
            && std::tie(record.kind, record.called, record.isFiltered)
                == std::tie(m_held.kind, m_held.called, m_held.isFiltered)) {
            m_held.span.end = record.span.end;
            return;
        }
        flush();
        m_chromosome = chromosome;
        m_held = record;
    }

    void flush()
    {
        if (m_chromosome >= 0)
            m_visit.record(std::exchange(m_chromosome, -1), m_held);
    }

private:
    const CallVisitor& m_visit;
    int m_chromosome = -1;
    CallRecord m_held;
};

}

QString readAlleleCounts(const QString& path, const Genome& genome, const QStringList& samples, ImportReport& report,
                         const Progress& progress, const CallVisitor& visit)
{
    const CountSource source = countSourceOf(path, genome, samples, progress.silent());
    VcfReader vcf(path, genome, report, progress);
    const std::vector<bool> chosen = chosenSamples(vcf, samples, path);
    RecordJoiner records(visit);
    Fields alternatives;
    double ploidyOfMissing = 0;
    double variants = 0;
    double mostlyAlternative = 0;
    while (vcf.next()) {
        const Region& region = vcf.region();
        CallRecord record{{region.start, region.end}, 0, CallRecord::Variant, vcf.isFiltered()};
        alternatives.split(vcf.alternatives(), ',');
        if (isInvariant(vcf)) {
            const auto end = parseWhole(vcf.info("END"));
            record.kind = end ? CallRecord::Block : CallRecord::Invariant;
            record.span.end =
                Position(std::clamp<int64_t>(end.value_or(0), region.end, genome.length(region.chromosome)));
            // gVCFs of some callers mark their reference blocks in FILTER.
            record.isFiltered &= vcf.filter() != "RefCall";
        }
        const size_t alleles = record.kind == CallRecord::Variant ? alternatives.size() : 0;
        Frequencies frequencies;
        if (source == CountSource::Info) {
            frequencies = frequenciesFromInfo(vcf, alleles);
        } else {
            const GenotypeCounts counts = vcf.countGenotypes(chosen, alternatives.size());
            if (source == CountSource::GenotypesWithoutReference && counts.called > 0)
                ploidyOfMissing = calledAlleles(counts) / counts.called;
            frequencies = frequenciesFromGenotypes(counts, ploidyOfMissing);
        }
        record.called = frequencies.called;
        records.add(region.chromosome, record);
        if (record.isFiltered || alleles == 0 || frequencies.ofAlternatives.empty())
            continue;
        visitAlleles(vcf, alternatives, frequencies.ofAlternatives, visit);
        ++variants;
        mostlyAlternative += frequencies.ofAlternatives[0] >= 0.5;
    }
    records.flush();

    const QString name = QFileInfo(path).fileName();
    if (source == CountSource::Info && variants >= 100 && mostlyAlternative > 0.95 * variants)
        throw Error(path,
                    "nearly every ALT has a frequency of one half or more, as when calls of single samples are merged "
                    "and only the carriers counted. Call the samples jointly, or merge them with \"bcftools merge "
                    "--missing-to-ref\" and count again");
    if (source == CountSource::Info)
        return name + ": allele counts come from INFO.";
    const auto genotyped = double(samples.isEmpty() ? vcf.samples().size() : samples.size());
    QString sentence = name + ": allele counts come from the genotypes of " + countOf(genotyped, "sample") + ".";
    if (source == CountSource::Genotypes)
        return sentence;
    return sentence
        + " Many calls are missing and few are 0/0, as when single samples are merged, so ./. is read as 0/0.";
}

void countAllelesInRows(const MafBlock& block, std::span<const size_t> rows, const CallVisitor& visit)
{
    RecordJoiner records(visit);
    for (Position i = 0; i < block.region.length(); ++i) {
        std::array<int, noBase + 1> counts{};
        for (const size_t row : rows)
            ++counts[block.bases[row][i]];
        const uint8_t reference = block.bases[0][i];
        const int called = int(rows.size()) - counts[noBase];
        const Position position = block.region.start + i;
        const bool varies = reference != noBase && counts[reference] < called;
        records.add(block.region.chromosome,
                    {{position, position + 1}, called, varies ? CallRecord::Variant : CallRecord::Invariant});
        for (uint8_t base = 0; varies && base < noBase; ++base) {
            if (base != reference && counts[base] > 0)
                visit.allele(block.region.chromosome,
                             {position, false, reference, base, float(counts[base]) / float(called)});
        }
    }
    records.flush();
}

}
