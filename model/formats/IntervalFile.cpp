#include "model/formats/IntervalFile.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/BigReader.h"
#include "model/formats/FileFormat.h"
#include "model/formats/GffFile.h"
#include "model/formats/IntervalFormats.h"
#include "model/formats/Recognition.h"

#include <cmath>
#include <set>

namespace fitcanyon {
namespace {

bool isAllZeros(std::string_view code)
{
    return !code.empty() && std::ranges::all_of(code, [](char c) { return c == '0'; });
}

/// Projects of format 1 and 2 state no value column. They took a peak's signal, or else a BED's score.
size_t valueColumnOfEarlierProjects(const TableLayout& layout)
{
    constexpr size_t score = 4;
    constexpr size_t signal = 6;
    const auto holdsNumbers = [&](size_t column) { return std::ranges::count(layout.numberColumns, column) > 0; };
    const auto count = layout.columns.size();
    if (!layout.bedOrder.empty())
        return layout.value;
    if ((count == 9 || count == 10) && holdsNumbers(signal))
        return signal;
    return count > 5 && holdsNumbers(score) ? score : layout.value;
}

/// The column that keeps a row from being used, and what it should hold.
using RowProblem = std::optional<std::pair<size_t, const char*>>;

class IntervalFileReader {
public:
    IntervalFileReader(const Genome& genome, IntervalContent content, ColumnChoice choice, const Progress& progress,
                       const std::function<void(const IntervalRow&)>& visit)
        : m_genome(genome),
          m_givesReads(content == IntervalContent::ValueWithReads),
          m_content(m_givesReads ? IntervalContent::Value : content),
          m_choice(std::move(choice)),
          m_progress(progress),
          m_visit(visit)
    {
        m_layout.scale = m_choice.scale;
    }

    void readTable(std::unique_ptr<InputFile> file)
    {
        BedReader bed(std::move(file), m_genome, report, m_choice);
        useLayout(bed.layout());
        if (m_takesValues && !m_layout.includesEnd)
            bed.skipEmptyRows();
        std::function<bool(const RowReader&)> isPadding;
        if (m_content == IntervalContent::Code)
            isPadding = [](const RowReader& row) { return isAllZeros(row[3]); };
        const bool hasFastLane = m_content != IntervalContent::PerBaseValues && !m_layout.hasBlocks
            && !(m_takesValues && m_layout.valueCountsReads) && !(m_givesReads && !m_layout.readCounts.empty());
        while (bed.nextAsWritten(isPadding)) {
            RowReader& row = bed.row();
            if (m_content == IntervalContent::PerBaseValues)
                giveMotifSite(bed.region(), row);
            else if (const RowProblem problem = giveRow(bed.region(), row.fields(), &row))
                bed.skipAsOdd(row.expectedAt(problem->first, problem->second));
            if (hasFastLane)
                takePlainRows(bed);
        }
    }

    void readWig(RowReader& row)
    {
        report.format = "wig";
        report.base = 1;
        OddRows odd(report);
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
                if (step.chromosome.empty())
                    row.fail("expected fixedStep or variableStep");
                row.fail(step.fixed ? "expected one value" : "expected a position and a value");
            } else {
                const int64_t start =
                    (step.fixed ? std::exchange(step.start, step.start + step.step) : row.whole(0, "a position")) - 1;
                region = placer.place(step.chromosome, start, start + step.span, row.lineNumber());
            }
            const auto value = region ? numberIn(row.fields(), row.size() - 1, &row) : std::nullopt;
            if (region && value)
                giveValue(*region, *value, row.lineNumber());
            else if (region)
                odd.skip(row, row.expectedAt(row.size() - 1, "a number"));
        }
        odd.finish(report.rows);
        placer.finish();
    }

    void readBig(InputFile& start)
    {
        const BigReader file(report.path);
        if (file.isBed())
            useLayout(recogniseTable(start, m_choice).layout);
        report.format = file.isBed() ? "bigBed of " + report.format : "bigWig";
        Placer placer(m_genome, report);
        for (const auto& chromosome : file.chromosomes())
            placer.checkLength(chromosome.name, chromosome.length);
        const auto share = 1.0 / double(file.chromosomes().size());
        double done = 0;
        for (const auto& chromosome : file.chromosomes()) {
            if (!placer.chromosome(chromosome.name)) {
                placer.place(chromosome.name, 0, 0, 0);
                continue;
            }
            file.forEachRow(chromosome.id, 0, UINT32_MAX, m_progress.part(done, done + share),
                            [&](const BigReader::Row& row) {
                                const auto region = placer.place(chromosome.name, row.start, row.end, 0);
                                if (region && file.isBed())
                                    giveBigBedRow(*region, row.rest);
                                else if (region)
                                    giveValue(*region, row.value, 0);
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

    void useLayout(const TableLayout& layout)
    {
        m_layout = layout;
        if (layout.isValueOpen)
            m_layout.value = valueColumnOfEarlierProjects(layout);
        const bool isSignal = layout.holds == Holds::Values || layout.holds == Holds::MethylatedPercent
            || layout.holds == Holds::MethylatedFraction || !m_choice.value.isEmpty();
        m_takesValues = m_content == IntervalContent::Value || (m_content == IntervalContent::Presence && isSignal);
        report.format = layout.format;
        report.base = layout.base;
        if (m_takesValues || m_content == IntervalContent::Name)
            report.valueColumn = layout.describeColumn(m_takesValues ? m_layout.value : layout.name);
        if (m_takesValues && layout.valueCountsReads)
            report.valueColumn += " as % of reads";
        if (m_takesValues && layout.scale != 1)
            report.valueColumn += " × " + QString::number(layout.scale);
    }

    void takePlainRows(BedReader& bed)
    {
        if (m_takesValues) {
            return bed.takePlainRows(m_layout.value, [&](const Region& region, std::string_view field, qint64 line) {
                const auto value = parseNumber(field);
                // Only the counts can tell a base without reads from one without methylation.
                if (!value || (!m_layout.readCounts.empty() && !(*value > 0)))
                    return false;
                giveValue(region, *value, line);
                return true;
            });
        }
        bed.takePlainRows(m_content == IntervalContent::Presence ? 0 : m_layout.name,
                          [&](const Region& region, std::string_view name, qint64 line) {
                              if (m_content == IntervalContent::Code && isAllZeros(name))
                                  return false;
                              give({region, 1, name, line});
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

    /// `text` is null in a bigBed. Otherwise it decides what a comma in a number means.
    static std::optional<double> numberIn(const Fields& fields, size_t column, RowReader* text)
    {
        if (const auto value = parseNumber(fields[column]))
            return value;
        if (text && parseNumber(fields[column], true))
            return text->number(column, "a number");
        return {};
    }

    RowProblem giveRow(const Region& region, const Fields& fields, RowReader* text)
    {
        const qint64 line = text ? text->lineNumber() : 0;
        if (!m_takesValues) {
            if (fields[m_layout.name].empty() && m_content != IntervalContent::Presence)
                return std::pair(m_layout.name, "a state's name");
            if (m_layout.hasBlocks)
                return giveBlocks(region, fields, line);
            give({region, 1, fields[m_layout.name], line});
            return {};
        }
        const auto value = numberIn(fields, m_layout.value, text);
        if (!value)
            return std::pair(m_layout.value, "a number");
        double reads = m_layout.readCounts.empty() ? 1 : 0;
        for (const size_t column : m_layout.readCounts)
            reads += parseNumber(fields[column]).value_or(NAN);
        if (reads > 0)
            giveValue(region, m_layout.valueCountsReads ? 100 * *value / reads : *value, line,
                      m_layout.readCounts.empty() ? 0 : float(reads));
        else
            report.note("rows skipped, without reads", line);
        return {};
    }

    /// ChromHMM stretches each state's row over the whole chromosome, by a block of at most one base at either end.
    RowProblem giveBlocks(const Region& row, const Fields& fields, qint64 line)
    {
        Fields sizes;
        Fields starts;
        sizes.split(fields[10], ',');
        starts.split(fields[11], ',');
        for (size_t block = 0; block < sizes.size(); ++block) {
            const int64_t size = parseWhole(sizes[block]).value_or(-1);
            const int64_t start = parseWhole(starts[block]).value_or(-1);
            if (size < 0 || start < 0)
                return std::pair(size_t(11), "a start for each block");
            const bool isPadding = size <= 1 && (block == 0 || block + 1 == sizes.size());
            if (!isPadding && size > 0 && start < row.length()) {
                const auto end = Position(std::min<int64_t>(row.start + start + size, row.end));
                give({{row.chromosome, Position(row.start + start), end}, 1, fields[m_layout.name], line});
            }
        }
        return {};
    }

    void give(const IntervalRow& row)
    {
        if (m_rowsToShow > 0 && !std::isnan(row.value)) [[unlikely]]
            show(row);
        m_visit(row);
    }

    void show(const IntervalRow& row)
    {
        QString text = m_genome.describe(row.region);
        if (m_content == IntervalContent::Name || m_content == IntervalContent::Code)
            text += " = " + toText(row.name.substr(0, 60));
        else if (m_content != IntervalContent::Presence)
            text += " = " + QString::number(row.value);
        else if (row.value == 0)
            text += " absent";
        report.firstRows << text;
        --m_rowsToShow;
    }

    void giveValue(const Region& region, double number, qint64 line, float reads = 0)
    {
        number *= m_layout.scale;
        const float value = std::abs(number) <= std::numeric_limits<float>::max() ? float(number) + 0.0F : NAN;
        if (std::isnan(value))
            report.note("values missing (NA, NaN or infinite)", line);
        if (m_content == IntervalContent::Name) {
            const std::string name = std::isnan(value) ? "NA" : QByteArray::number(value).toStdString();
            give({region, value, name, line});
        } else if (m_content == IntervalContent::Presence) {
            give({region, std::isnan(value) ? value : float(value > 0), {}, line});
        } else {
            give({region, value, {}, line, reads});
        }
    }

    void giveBigBedRow(const Region& region, std::string_view rest)
    {
        (m_bigBedLine = "\t\t\t") += rest;
        m_bigBedFields.split(m_bigBedLine, '\t');
        if (m_layout.ignores && m_layout.ignores(m_bigBedFields))
            return report.note(m_layout.ignoredRows, 0);
        if (const RowProblem problem = giveRow(region, m_bigBedFields, nullptr))
            throw Error(report.path, QString("expected %1 in each row of this bigBed").arg(problem->second));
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
    bool m_givesReads;
    IntervalContent m_content;
    ColumnChoice m_choice;
    const Progress& m_progress;
    const std::function<void(const IntervalRow&)>& m_visit;
    TableLayout m_layout;
    bool m_takesValues = false;
    int m_rowsToShow = 3;
    std::string m_bigBedLine;
    Fields m_bigBedFields;
};

/// As regions, whole gene models could mean the genes, their exons or their coding parts.
void refuseGeneModels(InputFile& file)
{
    std::set<std::string_view> types;
    for (const Fields* row : recogniseTable(file).sample.rows) {
        if (isGeneType((*row)[2]))
            types.insert((*row)[2]);
    }
    if (types.size() > 1)
        throw Error(file.path(),
                    "expected regions, but this holds genes, with rows of " + inQuotes(*types.begin()) + " and of "
                        + inQuotes(*types.rbegin()) + ". Keep the rows of one type");
}

}

ImportReport readIntervals(const QString& path, const Genome& genome, IntervalContent content, const Progress& progress,
                           const std::function<void(const IntervalRow&)>& visit, const ColumnChoice& choice)
{
    IntervalFileReader reader(genome, content, choice, progress, visit);
    reader.report.path = path;
    auto file = std::make_unique<InputFile>(path, progress);
    const FileFormat format = formatOf(*file);
    const bool hasNoColumns = format == FileFormat::Wig || format == FileFormat::BigWig;
    if ((hasNoColumns && !choice.value.isEmpty()) || ((hasNoColumns || format == FileFormat::BigBed) && choice.base))
        throw Error(path, "its format fixes how it is read, so no value column or base can be set");
    switch (format) {
    case FileFormat::Wig:
        reader.readWig(file->fromStart());
        break;
    case FileFormat::BigWig:
    case FileFormat::BigBed:
        reader.readBig(*file);
        break;
    case FileFormat::GenePred:
    case FileFormat::Vcf:
    case FileFormat::Bcf:
        throw Error(path, "expected BED, bedGraph, wig, bigWig or bigBed, but this holds genes or variants");
    case FileFormat::Gff:
        refuseGeneModels(*file);
        [[fallthrough]];
    default:
        reader.readTable(std::move(file));
    }
    return reader.report;
}

bool holdsMethylation(const QString& path, const ColumnChoice& choice)
{
    InputFile file(path);
    const FileFormat format = formatOf(file);
    if (format != FileFormat::Bed && format != FileFormat::BigBed)
        return false;
    const Holds holds = recogniseTable(file, choice).layout.holds;
    return holds == Holds::MethylatedPercent || holds == Holds::MethylatedFraction;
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

Regions requireRegions(const QString& path, const Genome& genome, const Progress& progress)
{
    ImportReport report;
    Regions regions = readRegions(path, genome, progress, &report);
    report.requireRows();
    return regions;
}

}
