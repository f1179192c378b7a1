#include "model/formats/IntervalFile.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/BigReader.h"
#include "model/formats/FileFormat.h"

#include <QRegularExpression>

#include <cmath>

namespace fitcanyon {
namespace {

bool isAllZeros(std::string_view code)
{
    return !code.empty() && std::ranges::all_of(code, [](char c) { return c == '0'; });
}

class IntervalFileReader {
public:
    IntervalFileReader(const Genome& genome, IntervalContent content, const Progress& progress,
                       const std::function<void(const IntervalRow&)>& visit)
        : m_genome(genome), m_content(content), m_progress(progress), m_visit(visit)
    {
    }

    void readBed()
    {
        BedReader bed(report.path, m_genome, report, m_progress);
        std::function<bool(const RowReader&)> isPadding;
        if (m_content == IntervalContent::Code)
            isPadding = [](const RowReader& row) { return isAllZeros(row[3]); };
        std::optional<size_t> valueColumn;
        for (bool first = true; bed.next(isPadding); first = false) {
            RowReader& row = bed.row();
            if (first)
                valueColumn = valueColumnOf(row);
            if (m_content == IntervalContent::PerBaseValues)
                giveMotifSite(bed.region(), row);
            else if (valueColumn)
                giveValue(bed.region(), row.number(*valueColumn, "a number"), row.lineNumber());
            else if (row[3].empty() && m_content != IntervalContent::Presence)
                row.failAt(3, "a state's name");
            else
                m_visit({bed.region(), 1, row[3], row.lineNumber()});
            if (m_content != IntervalContent::PerBaseValues)
                takePlainRows(bed, valueColumn);
        }
    }

    void readWig()
    {
        RowReader row(report.path, m_progress);
        row.setSeparator(blankSeparator);
        Placer placer(m_genome, report);
        WigStep step;
        while (row.next()) {
            if (row[0] == "track" || row[0] == "browser")
                continue;
            if (row[0] == "fixedStep" || row[0] == "variableStep") {
                step = wigStepOf(row);
                continue;
            }
            std::optional<Region> region;
            if (row.size() == 4) {
                const int64_t start = row.whole(1, "a start");
                region = placer.place(row[0], start, row.whole(2, "an end"), row.lineNumber());
            } else if (step.chromosome.empty() || row.size() != (step.fixed ? 1 : 2)) {
                row.fail(step.chromosome.empty() ? "expected fixedStep or variableStep"
                             : step.fixed        ? "expected one value"
                                                 : "expected a position and a value");
            } else {
                const int64_t start =
                    (step.fixed ? std::exchange(step.start, step.start + step.step) : row.whole(0, "a position")) - 1;
                region = placer.place(step.chromosome, start, start + step.span, row.lineNumber());
            }
            if (region)
                giveValue(*region, row.number(row.size() - 1, "a number"), row.lineNumber());
        }
        placer.finish();
    }

    void readBig()
    {
        const BigReader file(report.path);
        Placer placer(m_genome, report);
        for (const auto& chromosome : file.chromosomes())
            placer.checkLength(chromosome.name, chromosome.length);
        const auto share = 1.0 / double(file.chromosomes().size());
        double done = 0;
        Fields rest;
        for (const auto& chromosome : file.chromosomes()) {
            if (!placer.chromosome(chromosome.name)) {
                placer.place(chromosome.name, 0, 0, 0);
                continue;
            }
            file.forEachRow(chromosome.id, 0, UINT32_MAX, m_progress.part(done, done + share),
                            [&](const BigReader::Row& row) {
                                const auto region = placer.place(chromosome.name, row.start, row.end, 0);
                                if (region && file.isBed()) {
                                    rest.split(row.rest, '\t');
                                    giveBigBedRow(*region, rest);
                                } else if (region) {
                                    giveValue(*region, row.value, 0);
                                }
                            });
            done += share;
        }
        placer.finish();
    }

    ImportReport report;

private:
    struct WigStep {
        std::string chromosome;
        bool fixed = false;
        int64_t start = 0;
        int64_t step = 1;
        int64_t span = 1;
    };

    void takePlainRows(BedReader& bed, std::optional<size_t> valueColumn)
    {
        if (valueColumn) {
            return bed.takePlainRows(*valueColumn, [&](const Region& region, std::string_view field, qint64 line) {
                const auto value = parseNumber(field);
                if (value)
                    giveValue(region, *value, line);
                return value.has_value();
            });
        }
        bed.takePlainRows(m_content == IntervalContent::Presence ? 0 : 3,
                          [&](const Region& region, std::string_view name, qint64 line) {
                              if (m_content == IntervalContent::Code && isAllZeros(name))
                                  return false;
                              m_visit({region, 1, name, line});
                              return true;
                          });
    }

    static WigStep wigStepOf(const RowReader& row)
    {
        WigStep step{{}, row[0] == "fixedStep"};
        for (size_t column = 1; column < row.size(); ++column) {
            const std::string_view key = row[column].substr(0, row[column].find('='));
            const std::string_view value = row[column].substr(std::min(key.size() + 1, row[column].size()));
            const int64_t number = parseWhole(value).value_or(0);
            if (key == "chrom")
                step.chromosome = value;
            else if (number < 1 || number > INT32_MAX || (key != "start" && key != "step" && key != "span"))
                row.failAt(column, "chrom=, or start=, step= or span= with a number from 1");
            else
                (key == "start" ? step.start : key == "step" ? step.step : step.span) = number;
        }
        if (step.chromosome.empty() || (step.fixed && step.start == 0))
            row.fail("expected chrom= and, after fixedStep, start=");
        return step;
    }

    /// Counted from the name, which is column 4 of a BED.
    static size_t valueColumnAfterName(const Fields& fields, size_t name)
    {
        const size_t count = fields.size() - std::min(name, fields.size());
        const bool isPeak = (count == 6 || count == 7) && fields[name + 5].find(',') == std::string_view::npos
            && parseNumber(fields[name + 3], true);
        return name + (isPeak ? 3 : count >= 3 || (count == 2 && !parseNumber(fields[name], true)) ? 1 : 0);
    }

    std::optional<size_t> valueColumnOf(const RowReader& row) const
    {
        static const QRegularExpression bedGraphName(R"(\.(bedgraph|bedg|bdg|bg)(\.(b?gz|bz2|xz|zst|starch))?$)",
                                                     QRegularExpression::CaseInsensitiveOption);
        if (m_content == IntervalContent::Value)
            return valueColumnAfterName(row.fields(), 3);
        const bool hasValues = row.size() == 4 && bedGraphName.match(report.path).hasMatch();
        return m_content == IntervalContent::Presence && hasValues ? std::optional<size_t>(3) : std::nullopt;
    }

    void giveValue(const Region& region, double number, qint64 line)
    {
        const float value = std::abs(number) <= std::numeric_limits<float>::max() ? float(number) + 0.0F : NAN;
        if (std::isnan(value))
            report.note("values missing (NA, NaN or infinite)", line);
        if (m_content == IntervalContent::Name) {
            const std::string name = std::isnan(value) ? "NA" : QByteArray::number(value).toStdString();
            m_visit({region, value, name, line});
        } else if (m_content == IntervalContent::Presence) {
            m_visit({region, std::isnan(value) ? value : float(value > 0), {}, line});
        } else {
            m_visit({region, value, {}, line});
        }
    }

    void giveBigBedRow(const Region& region, const Fields& rest)
    {
        if (m_content == IntervalContent::Presence || m_content == IntervalContent::Name)
            return m_visit({region, 1, rest[0], 0});
        const auto value = rest.size() > 0 ? parseNumber(rest[valueColumnAfterName(rest, 0)]) : std::nullopt;
        if (!value)
            throw Error(report.path, "expected a number in each row of this bigBed");
        giveValue(region, *value, 0);
    }

    void giveMotifSite(const Region& site, RowReader& row)
    {
        Fields values;
        values.split(row[row.size() - 1], ',');
        if (row.size() < 4 || int64_t(values.size()) != row.whole(2, "an end") - row.whole(1, "a start"))
            row.failAt(std::max<size_t>(row.size(), 4) - 1,
                       "one value for each base of the site, separated by commas,");
        for (Position offset = 0; offset < site.length(); ++offset) {
            const auto value = parseNumber(values[row[5] == "-" ? values.size() - 1 - offset : offset]);
            if (!value)
                row.failAt(row.size() - 1, "numbers separated by commas");
            giveValue({site.chromosome, site.start + offset, site.start + offset + 1}, *value, row.lineNumber());
        }
    }

    const Genome& m_genome;
    IntervalContent m_content;
    const Progress& m_progress;
    const std::function<void(const IntervalRow&)>& m_visit;
};

}

ImportReport readIntervals(const QString& path, const Genome& genome, IntervalContent content, const Progress& progress,
                           const std::function<void(const IntervalRow&)>& visit)
{
    IntervalFileReader reader(genome, content, progress, visit);
    reader.report.path = path;
    switch (formatOf(path)) {
    case FileFormat::Wig:
        reader.readWig();
        break;
    case FileFormat::BigWig:
    case FileFormat::BigBed:
        reader.readBig();
        break;
    case FileFormat::Gff:
    case FileFormat::GenePred:
    case FileFormat::Vcf:
    case FileFormat::Bcf:
        throw Error(path, "expected BED, bedGraph, wig, bigWig or bigBed, but this holds genes or variants");
    default:
        reader.readBed();
    }
    return reader.report;
}

Regions readRegions(const QString& path, const Genome& genome, const Progress& progress, ImportReport* report)
{
    Regions regions;
    const ImportReport read =
        readIntervals(path, genome, IntervalContent::Presence, progress, [&](const IntervalRow& row) {
            if (row.value > 0)
                regions.push_back(row.region);
        });
    if (report)
        *report = read;
    return unionOf(std::move(regions));
}

}
