#include "model/alignments/InsFile.h"

#include "model/alignments/AlignmentsBuilder.h"
#include "model/core/Error.h"
#include "model/core/Limits.h"
#include "model/core/Text.h"
#include "model/formats/Placer.h"
#include "model/formats/RowReader.h"

namespace fitcanyon {
namespace {

struct InsPlace {
    std::string_view chromosome;
    int64_t start = 0;
    int64_t end = 0;
};

InsPlace insPlaceOf(const RowReader& row, bool isRange)
{
    const std::string_view chromosome = row[1].substr(0, row[1].rfind(':'));
    const std::string_view numbers = row[1].substr(std::min(chromosome.size() + 1, row[1].size()));
    const size_t dash = numbers.find('-');
    const auto start = parseWhole(numbers.substr(0, dash));
    const auto end = dash == std::string_view::npos ? std::nullopt : parseWhole(numbers.substr(dash + 1));
    if (!start || end.has_value() != isRange)
        row.failAt(1, isRange ? "chromosome:start-end" : "chromosome:position");
    return {chromosome, *start, end.value_or(*start + 1)};
}

/// Gives each of a file's probabilities a tag of its own, which is exact. Past 255 of them, the standard tags serve.
class InsTags {
public:
    explicit InsTags(const QString& path, const Progress& progress)
    {
        RowReader row(path, progress);
        row.setSeparator(blankSeparator);
        while (m_exact.size() <= 255 && row.next()) {
            for (size_t column = 3; row[0] == "site" && column < (row[2] == "M" ? 4 : 5); ++column)
                m_exact.try_emplace(row.numberBetween(column, 0, 1, "a probability"), uint8_t(m_exact.size() + 1));
        }
    }

    uint8_t tagOf(double probability) const
    {
        return m_exact.size() > 255 ? standardTagOf(probability) : m_exact.at(probability);
    }

    TagTable table() const
    {
        TagTable tags = standardTags();
        for (auto entry = m_exact.begin(); m_exact.size() <= 255 && entry != m_exact.end(); ++entry)
            tags[entry->second] = entry->first;
        return tags;
    }

private:
    std::map<double, uint8_t> m_exact;
};

void addInsSite(RowReader& row, Position position, const InsTags& tags, AlignmentData& data)
{
    const auto tagAt = [&](size_t column) { return tags.tagOf(row.numberBetween(column, 0, 1, "a probability")); };
    if (row[2] == "M") {
        data.tags.resize(std::max<size_t>(data.tags.size(), position + 1));
        data.tags[position] = tagAt(3);
        return;
    }
    if (row[2] != "L" && row[2] != "H" && row[2] != "P")
        row.failAt(2, "M, L, H or P");
    Polymorphism site{position, tagAt(3), tagAt(4), row[2] == "H", false};
    if (row[2] == "P") {
        const double major = row.numberBetween(5, 1, 1e9, "the major allele's count");
        const double minor = row.numberBetween(6, 1, major, "the minor allele's count");
        site.isCommon = minor / (major + minor) >= commonAlleleFrequency;
    }
    data.polymorphisms.push_back(site);
}

}

void readInsFile(const QString& path, const Genome& genome, AlignmentsBuilder& builder, const Progress& progress)
{
    const InsTags tags(path, progress.part(0, 0.4));
    builder.tags = tags.table();
    ImportReport& report = builder.quality.reports.emplace_back();
    report.path = path;
    Placer placer(genome, report);
    std::map<int, AlignmentData> data;
    int samples = publishedSampleSize;

    RowReader row(path, progress.part(0.4, 1));
    row.setSeparator(blankSeparator);
    while (row.next()) {
        if (row[0] == "samples") {
            samples = int(row.numberBetween(1, 2, 1e7, "the number of chromosomes sampled"));
        } else if (row[0] == "beta") {
            builder.statedBeta = {row.numberBetween(1, 1e-9, 1, "β1"), row.numberBetween(2, 0, 1, "β2"),
                                  row.numberBetween(3, 0, 1, "β3")};
        } else if (row[0] == "block" || row[0] == "site") {
            const InsPlace place = insPlaceOf(row, row[0] == "block");
            const auto region = placer.place(place.chromosome, place.start, place.end, row.lineNumber());
            if (region && row[0] == "site")
                addInsSite(row, region->start, tags, data[region->chromosome]);
            else if (row[2] != "theta" && row[0] == "block")
                row.failAt(2, "theta, its value, lambda and its value");
            else if (region)
                data[region->chromosome].blocks.push_back(
                    {{region->start, region->end},
                     {row.numberBetween(5, 0, 0.75, "λ"), row.numberBetween(3, 0, 0.19, "θ")}});
        } else {
            row.failAt(0, "samples, block, site or beta");
        }
    }
    placer.finish();

    if (!builder.statedBeta)
        builder.quality.remarks << "The file has no beta line, so β comes from all of its polymorphisms.";
    builder.quality.sampleSize = samples;
    const double harmonic = harmonicNumber(samples);
    for (auto& [chromosome, read] : data) {
        for (Block& block : read.blocks)
            block.rates.t = std::min(block.rates.t * harmonic, 0.999);
        for (Polymorphism& site : read.polymorphisms)
            site.isNeutral = !builder.statedBeta;
        builder.add(chromosome, std::move(read), progress);
    }
}

std::vector<Chromosome> chromosomesInInsFile(const QString& path, const Progress& progress)
{
    std::vector<Chromosome> reach;
    RowReader row(path, progress);
    row.setSeparator(blankSeparator);
    while (row.next()) {
        if (row[0] == "block") {
            const InsPlace place = insPlaceOf(row, true);
            reach.push_back(
                {toText(place.chromosome), Position(std::clamp<int64_t>(place.end, 1, limits::chromosomeLength))});
        }
    }
    return reach;
}

}
