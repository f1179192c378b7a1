#include "model/alignments/AlleleCounts.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/MafReader.h"
#include "model/formats/VcfReader.h"

#include <QFileInfo>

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

/// The frequency of each ALT; empty if nothing was called.
std::vector<double> frequenciesFromInfo(const VcfReader& vcf, size_t alternatives)
{
    const bool hasCounts = !vcf.info("AC").empty() && !vcf.info("AN").empty();
    if (!hasCounts && vcf.info("AF").empty())
        vcf.fail("expected genotypes, or AC and AN, or AF");
    Fields values;
    values.split(vcf.info(hasCounts ? "AC" : "AF"), ',');
    const double total = hasCounts ? parseNumber(vcf.info("AN")).value_or(-1) : 1;
    std::vector<double> frequencies;
    for (size_t i = 0; i < alternatives; ++i) {
        const double count = parseNumber(values[i]).value_or(-1);
        if (total == 0 || std::isnan(count + total))
            return {};
        if (count < 0 || count > total)
            vcf.fail("expected one AC up to AN, or one AF up to 1, for each ALT");
        frequencies.push_back(count / total);
    }
    return frequencies;
}

std::vector<double> frequenciesFromGenotypes(const VcfReader& vcf, size_t alternatives, const std::vector<bool>& chosen)
{
    std::vector<int> counts(alternatives + 1);
    vcf.countGenotypes(chosen, counts);
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    std::vector<double> frequencies;
    for (size_t i = 1; i < counts.size() && total > 0; ++i)
        frequencies.push_back(counts[i] / total);
    return frequencies;
}

}

QString readAlleleCounts(const QString& path, const Genome& genome, const QStringList& samples, ImportReport& report,
                         const Progress& progress, const std::function<void(int, const AlleleObservation&)>& visit)
{
    VcfReader vcf(path, genome, report, progress);
    const std::vector<bool> chosen = chosenSamples(vcf, samples, path);
    std::optional<bool> usesInfo;
    Fields alternatives;
    while (vcf.next()) {
        if (!usesInfo)
            usesInfo = vcf.samples().isEmpty() || (samples.isEmpty() && hasOnlyAFewOfItsSamples(vcf));
        const Region& region = vcf.region();
        const auto mark = [&](AlleleObservation::Kind kind) {
            for (Position position = region.start; position < region.end; ++position)
                visit(region.chromosome, {position, kind});
        };
        if (vcf.isFiltered()) {
            mark(AlleleObservation::Filtered);
            continue;
        }
        visit(region.chromosome, {region.start, AlleleObservation::Substitution, baseCode(vcf.reference()[0])});
        if (vcf.alternatives() == ".")
            continue;
        alternatives.split(vcf.alternatives(), ',');
        const auto frequencies = *usesInfo ? frequenciesFromInfo(vcf, alternatives.size())
                                           : frequenciesFromGenotypes(vcf, alternatives.size(), chosen);
        if (frequencies.empty())
            mark(AlleleObservation::Uncalled);
        for (size_t allele = 0; allele < frequencies.size(); ++allele) {
            const std::string_view bases = alternatives[allele];
            if (frequencies[allele] == 0)
                continue;
            if (bases.size() != vcf.reference().size()
                || std::ranges::any_of(bases, [](char c) { return baseCode(c) == noBase; })) {
                mark(AlleleObservation::Indel);
                continue;
            }
            for (Position i = 0; i < region.length(); ++i) {
                if (const uint8_t reference = baseCode(vcf.reference()[i]); reference != baseCode(bases[i]))
                    visit(region.chromosome,
                          {region.start + i, AlleleObservation::Substitution, reference, baseCode(bases[i]),
                           float(frequencies[allele])});
            }
        }
    }
    if (!usesInfo)
        throw Error(path, "this VCF has no records");
    const auto genotyped = double(samples.isEmpty() ? vcf.samples().size() : samples.size());
    return QFileInfo(path).fileName() + ": allele counts come from "
        + (*usesInfo ? "INFO." : "the genotypes of " + countOf(genotyped, "sample") + ".");
}

}
