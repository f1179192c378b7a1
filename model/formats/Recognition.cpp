#include "model/formats/Recognition.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/Columns.h"
#include "model/formats/IntervalFormats.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <cmath>

namespace fitcanyon {
namespace {

constexpr const char* noIntervals = "expected a chromosome, a start and an end, but found no such row";

QStringList namesIn(const char* list)
{
    return QString(list).split(' ', Qt::SkipEmptyParts);
}

QStringList columnsOfHeader(const QStringList& headings)
{
    QStringList names;
    std::ranges::transform(headings, std::back_inserter(names), columnOfHeading);
    return names;
}

bool namesPlaces(const QStringList& columns)
{
    return columns.contains("chrom")
        && (columns.contains("pos") || (columns.contains("start") && columns.contains("end")));
}

QStringList splitHeader(std::string_view line, char separator)
{
    Fields fields;
    fields.split(line, separator);
    if (fields.size() < 2)
        fields.split(line, separatorOf(line));
    QStringList headings;
    for (size_t column = 0; column < fields.size(); ++column)
        headings << toText(fields[column]);
    return headings;
}

/// The headings over a row, or none if the line is only a title.
QStringList headingsOver(const InputFile::Row& row, const std::string& line)
{
    QStringList headings = splitHeader(line, row.separator);
    const QStringList columns = columnsOfHeader(headings);
    if (!namesPlaces(columns))
        return size_t(headings.size()) == row.fields.size() && !line.starts_with("# ") ? headings : QStringList();
    const bool hasEnd = columns.contains("start") && columns.contains("end");
    const auto hasSpanAt = [&](size_t offset) {
        return parseWhole(row.fields[columns.indexOf(hasEnd ? "start" : "pos") + offset]).value_or(INT64_MAX)
            <= parseWhole(row.fields[columns.indexOf(hasEnd ? "end" : "pos") + offset]).value_or(-1);
    };
    // R writes row names without a heading for them.
    const bool looksLikeRowName = row.fields[0] == "1" || row.text.starts_with('"');
    if (row.fields.size() == size_t(headings.size()) + 1 && hasSpanAt(1) && (looksLikeRowName || !hasSpanAt(0)))
        headings.prepend({});
    return headings;
}

/// The names of the sample's columns if it is of this format, and otherwise none.
QStringList columnsAs(const IntervalFormat& format, const Sample& sample, const QStringList& header)
{
    QStringList columns = namesIn(format.columns);
    const bool allowsMore = columns.removeOne("...");
    std::vector<std::pair<size_t, std::string>> tested;
    if (format.knownBy == IntervalFormat::Header) {
        if (!std::ranges::all_of(columns, [&](const QString& name) { return header.contains(name); }))
            return {};
        for (const char* place : {"start", "end", "pos"}) {
            if (columns.contains(place))
                tested.emplace_back(header.indexOf(place), place);
        }
        columns = header;
    } else {
        const QStringList bed{"chrom", "start", "end"};
        if (namesPlaces(header) && (header.mid(0, 3) != bed || columns.mid(0, 3) != bed))
            return {};
        for (const QString& name : columns)
            tested.emplace_back(tested.size(), name.toStdString());
    }
    const bool fits = sample.mostRows([&](const Fields& row) {
        return (format.knownBy == IntervalFormat::Header || allowsMore || row.size() == tested.size())
            && std::ranges::all_of(tested, [&](const auto& one) { return cellFits(one.second, row[one.first]); });
    });
    return fits && (!format.confirms || format.confirms(sample)) ? columns : QStringList();
}

struct FormatMatch {
    const IntervalFormat* format = nullptr;
    QStringList columns;
};

FormatMatch firstFormatOf(const Sample& sample)
{
    const QStringList header = columnsOfHeader(sample.headings);
    for (const IntervalFormat& format : intervalFormats()) {
        if (const QStringList columns = columnsAs(format, sample, header); !columns.isEmpty())
            return {&format, columns};
    }
    return {};
}

/// Two formats split otherwise than their lines suggest: loci with thousands separators, and the bedMethyl of earlier
/// modkits, which changes from tabs to spaces.
bool splitsAtBlanks(const InputFile::Row& row)
{
    static const QRegularExpression locus(R"(^[^\s:,"]+:(\d+-)?\d{1,3}(,\d{3})+(-|\.\.|–|\s|$))");
    if (row.separator == ',')
        return locus.match(toText(row.text)).hasMatch();
    return row.fields.size() == 10 && std::ranges::count(row.fields[9], ' ') >= 8 && parseWhole(row.fields[1])
        && row.fields[9].find_first_not_of("0123456789. ") == std::string_view::npos;
}

/// A damaged first row is an odd row like any other, not a title.
bool isDamagedRow(const InputFile::Row& row)
{
    return looksLikeChromosome(row.fields[0]) && !namesPlaces(columnsOfHeader(splitHeader(row.text, row.separator)))
        && (parseWhole(row.fields[1]) || parseWhole(row.fields[2]) || row.separator == '\t');
}

/// Fills in all of the sample but its rows, and returns the index of the first of them.
size_t skipPreamble(InputFile& file, Sample& sample)
{
    constexpr int mostTitleLines = 20;
    int titles = 0;
    qint64 firstTitle = 0;
    size_t index = 0;
    for (; file.peek(index) && titles <= mostTitleLines; ++index) {
        if (splitsAtBlanks(*file.peek(index)))
            file.splitAtBlanks();
        const InputFile::Row& row = *file.peek(index);
        if (isTrackLine(row.fields)) {
            sample.trackLine += toText(row.text) + ' ';
            continue;
        }
        if (row.fields[0].starts_with('@')) {
            sample.hasSamHeader = true;
            continue;
        }
        if (!row.isComment()) {
            Sample trial = sample;
            trial.headings = headingsOver(row, sample.headerLine);
            trial.rows = {&row.fields};
            if (firstFormatOf(trial).format || isDamagedRow(row)) {
                sample.headings = trial.headings;
                return index;
            }
            firstTitle = titles++ == 0 ? row.line : firstTitle;
        }
        const auto isHeader = [](const std::string& line) {
            return namesPlaces(columnsOfHeader(splitHeader(line, separatorOf(line))));
        };
        if (!isHeader(sample.headerLine) || isHeader(row.text))
            sample.headerLine = row.text;
    }
    if (titles > 0)
        throw Error(file.path(), firstTitle, noIntervals);
    return index;
}

void findPlaces(const QStringList& columns, const QStringList& wanted, TableLayout& layout)
{
    const auto first = [&](std::initializer_list<const char*> names) {
        const auto* name = std::ranges::find_if(names, [&](const char* one) { return wanted.contains(one); });
        return size_t(columns.indexOf(*name));
    };
    layout.chromosome = first({"chrom", "contig", "locus"});
    layout.start = first({"start", "pos", "locus"});
    layout.end = first({"end", "pos", "locus"});
}

/// The rows can overrule the format: by a column of their lengths, or by making sense only when counted from 1.
void findBase(const Sample& sample, const QStringList& columns, std::optional<int> stated, TableLayout& layout)
{
    std::vector<RowSpan> spans;
    for (const Fields* row : sample.rows) {
        if (const auto span = layout.spanOf(*row))
            spans.push_back(*span);
    }
    const auto count = [&](auto test) { return size_t(std::ranges::count_if(spans, test)); };
    const auto length = columns.indexOf("length");
    const auto lengthsExceedBy = [&](int extra) {
        return length >= 0 && sample.mostRows([&](const Fields& row) {
            const auto span = layout.spanOf(row);
            return span && parseWhole(row[length]) == span->end - span->start + extra;
        });
    };
    // 1-200, 201-400
    const bool areBinsFromOne = spans.size() > 2
        && count([&](const RowSpan& span) {
               return &span != spans.data() && span.start == (&span - 1)->end + 1 && span.start % 10 == 1
                   && span.end > span.start + 1;
           }) * 10
            >= (spans.size() - 1) * 9;
    const bool arePositions = layout.start == layout.end && layout.chromosome != layout.start;
    const size_t equalEnds = count([](const RowSpan& span) { return span.start == span.end; });

    std::optional<int> base = stated;
    if (!arePositions && (lengthsExceedBy(1) || areBinsFromOne || (equalEnds > 0 && equalEnds == spans.size())))
        base = 1;
    else if ((!arePositions && lengthsExceedBy(0))
             || (!base && count([](const RowSpan& span) { return span.start == 0; }) > 0))
        base = 0;
    layout.hasPoints = count([](const RowSpan& span) { return span.end - span.start <= 1; }) * 2 >= spans.size();
    layout.isBaseOpen = !base;
    layout.base = base.value_or(0);
    layout.includesEnd = layout.base == 1 || arePositions;
}

/// The columns that say something about a row other than where it is.
std::vector<size_t> otherColumns(const QStringList& columns, const TableLayout& layout)
{
    const bool isRanges = columns.contains("length");
    std::vector<size_t> others;
    for (size_t column = 0; column < size_t(layout.columns.size()); ++column) {
        const QString name = columns.value(qsizetype(column));
        const bool isRowName = column == 0 && QStringList{"", "bin", "x", "index", "unnamed0"}.contains(name);
        const bool isPlace = column == layout.chromosome || column == layout.start || column == layout.end;
        if (!isPlace && !isRowName && !(isRanges && (name == "length" || name == "strand")))
            others.push_back(column);
    }
    return others;
}

bool holdsNumbers(const Sample& sample, size_t column)
{
    size_t numbers = 0;
    size_t texts = 0;
    bool numbersRows = sample.rows.size() > 3;
    for (size_t i = 0; i < std::min<size_t>(sample.rows.size(), 100); ++i) {
        const auto number = parseNumber((*sample.rows[i])[column], true);
        numbers += number && !std::isnan(*number);
        texts += !number;
        numbersRows &= number == double(i + 1);
    }
    // Peaks numbered 1, 2, 3 have no values.
    return numbers > texts && !numbersRows;
}

/// CG or CpG, or the bases themselves: from the cytosine on, or with one or two before it.
bool isCpgContext(std::string_view context)
{
    if (context.size() == 5)
        return context.substr(1, 3).find("CG") != std::string_view::npos;
    return context.starts_with("CG") || context.starts_with("CpG")
        || (context.size() == 4 && context.substr(1, 2) == "CG");
}

/// Other cytosines are far more and far less methylated, so they would drown the CpGs.
void keepCpgs(const Sample& sample, const QStringList& columns, TableLayout& layout)
{
    const auto context = columns.indexOf("context");
    if (context < 0 || sample.nameSays("(?<![a-z])(CH[GH]|m?CH|CpH|non[._-]?Cp?G|GCH)(?![a-z])"))
        return;
    layout.ignores = [=](const Fields& row) { return !isCpgContext(row[context]); };
    layout.ignoredRows = "rows skipped, outside CpG (a file with CHG or CHH in its name keeps them)";
}

void findValue(const Sample& sample, const QStringList& columns, const IntervalFormat& format, TableLayout& layout)
{
    std::vector<size_t> others = otherColumns(columns, layout);
    const auto named = std::max(columns.indexOf("name"), columns.indexOf("type"));
    const size_t pastLast = layout.columns.size();
    layout.name = others.empty() ? pastLast : others.front();
    if (named >= 0)
        layout.name = named;
    const bool isBed = layout.chromosome == 0 && layout.start == 1 && layout.end == 2 && !columns.contains("length");
    if (!isBed) {
        std::ranges::stable_partition(others, [&](size_t column) { return column == layout.name; });
        layout.bedOrder = {layout.chromosome, layout.start, layout.end};
        layout.bedOrder.insert(layout.bedOrder.end(), others.begin(), others.end());
    }
    std::ranges::copy_if(others, std::back_inserter(layout.numberColumns),
                         [&](size_t column) { return holdsNumbers(sample, column); });

    const QStringList usual = namesIn("signalvalue value signal beta methylation fraction percent score");
    const QStringList wanted = namesIn(format.value) + usual;
    const auto found = std::ranges::find_if(wanted, [&](const QString& name) { return columns.contains(name); });
    if (found != wanted.end()) {
        layout.value = columns.indexOf(*found);
    } else {
        layout.value = layout.numberColumns.empty() ? layout.name : layout.numberColumns.front();
        layout.isValueOpen = layout.numberColumns.size() > 1;
    }
    if (format.holds != Holds::MethylatedPercent && format.holds != Holds::MethylatedFraction)
        return;
    keepCpgs(sample, columns, layout);
    layout.valueCountsReads = columns.value(qsizetype(layout.value)) == "methylated";
    if (columns.contains("coverage"))
        layout.readCounts = {size_t(columns.indexOf("coverage"))};
    else if (columns.contains("unmethylated"))
        layout.readCounts = {size_t(columns.indexOf("methylated")), size_t(columns.indexOf("unmethylated"))};
}

TableLayout layoutAs(const FormatMatch& match, const Sample& sample)
{
    const IntervalFormat& format = *match.format;
    TableLayout layout{format.name, format.holds};
    QStringList columns = match.columns;
    const QStringList header = columnsOfHeader(sample.headings);
    columns += header.mid(columns.size());
    layout.columns = sample.headings.isEmpty() ? columns : sample.headings;
    for (const Fields* row : sample.rows)
        layout.columns.resize(std::max(layout.columns.size(), qsizetype(row->size())));
    findPlaces(columns, namesIn(format.columns), layout);
    findBase(sample, columns, format.base, layout);
    findValue(sample, columns, format, layout);
    if (format.adjusts)
        format.adjusts(sample, layout);
    return layout;
}

}

QString Sample::trackName() const
{
    const auto match = anyCase(R"re(\bname=(?:"+([^"]*)"|([^\s,;]+)))re").match(trackLine);
    return match.captured(match.lastCapturedIndex());
}

bool isTrackLine(const Fields& row)
{
    const std::string_view first = row[0].substr(0, row[0].find(' '));
    return first == "track" || first == "browser";
}

RecognisedTable recogniseTable(InputFile& file, const ColumnChoice& choice)
{
    constexpr size_t sampledRows = 500;
    Sample sample{QFileInfo(file.path()).fileName()};
    const size_t first = skipPreamble(file, sample);
    for (size_t index = first; sample.rows.size() < sampledRows && file.peek(index); ++index) {
        if (splitsAtBlanks(*file.peek(index)))
            file.splitAtBlanks();
        const InputFile::Row& row = *file.peek(index);
        if (row.text.starts_with("##FASTA"))
            break;
        if (!row.isComment() && !isTrackLine(row.fields) && row.text != sample.headerLine)
            sample.rows.push_back(&row.fields);
    }
    FormatMatch match = firstFormatOf(sample);
    // With too many odd rows for any format, reading on as the first row suggests will say what is wrong.
    if (Sample start = sample; !match.format && !sample.rows.empty()) {
        start.rows.resize(1);
        match = firstFormatOf(start);
    }
    TableLayout layout = match.format ? layoutAs(match, sample) : TableLayout{"BED"};
    layout.firstLine = file.peek(first) ? file.peek(first)->line : 1;
    const auto hasPlace = [&](const Fields* row) { return layout.spanOf(*row).has_value(); };
    if (!match.format && !sample.rows.empty() && std::ranges::none_of(sample.rows, hasPlace))
        throw Error(file.path(), layout.firstLine, noIntervals);
    if (!sample.rows.empty())
        layout.apply(choice, file.path());
    return {sample, layout};
}

}
