#include "model/formats/ExpressionTable.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/LongExpression.h"
#include "model/formats/RowReader.h"
#include "model/formats/TableNumbers.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

#include <cmath>
#include <numeric>

namespace fitcanyon {
namespace {

constexpr std::string_view firstRowOfStar = "N_unmapped";

bool startsGct(const Fields& row)
{
    return row.size() == 1 && (row[0] == "#1.2" || row[0] == "#1.3");
}

/// HTSeq and STAR list the reads that went to no gene.
bool countsLostReads(std::string_view name)
{
    return name.starts_with("__") || name == firstRowOfStar || name == "N_multimapping" || name == "N_noFeature"
        || name == "N_ambiguous";
}

/// A gene whose values are all missing counts too.
bool hasNumbers(const Fields& row)
{
    for (size_t column = 1; column < row.size(); ++column) {
        if (!row[column].empty() && (parseNumber(row[column], true) || parseWhole(row[column])))
            return true;
    }
    return row.size() > 1 && parseNumber(row[0], true) && !row[0].empty();
}

/// Those of the line above a row; none, if that line is too narrow to head it. R writes no heading for row names.
QStringList headingsOver(const Fields& row, char separator, std::string_view lineAbove)
{
    Fields header;
    header.split(lineAbove.substr(lineAbove.starts_with('#')), separator);
    const bool lacksFirst = row.size() == header.size() + 1;
    const bool isTitle = header.size() == 1 && !lineAbove.starts_with('"');
    if (header.size() == 0 || isTitle || row.size() > header.size() + 1)
        return {};
    QStringList headings(lacksFirst ? 1 : 0);
    for (size_t column = 0; column < header.size(); ++column)
        headings << toText(header[column]);
    return headings;
}

/// In "ENSG01|TP53,4,7" the bar is part of a name, as the header shows.
char separatorUnder(std::string_view lineAbove, std::string_view line)
{
    const char own = separatorOf(line);
    if (own != '|' || lineAbove.find('|') != std::string_view::npos)
        return own;
    const char above = separatorOf(lineAbove);
    return above != blankSeparator && line.find(above) != std::string_view::npos ? above : own;
}

bool namesRowsOfLongTable(const QString& heading)
{
    return namesSamples(heading) || namesConditions(heading) || namesReplicates(heading);
}

/// Time points may head the columns, so numbers alone do not make a row of values.
bool holdsValues(const Fields& row, char separator, std::string_view lineAbove)
{
    if (row[0].starts_with('#') || !hasNumbers(row))
        return false;
    const bool isHeaded = !headingsOver(row, separator, lineAbove).isEmpty();
    if (isHeaded && !lineAbove.starts_with('#'))
        return true;
    const bool startsLikeHeader = row[0].empty() || namesGenes(toText(row[0]));
    return !startsLikeHeader && (isHeaded || parseNumber(row[row.size() - 1], true));
}

/// All of one column: its cells as numbers, and as text where they may be needed so.
struct ExpressionColumn {
    /// The first so many cells that are not missing decide whether it holds numbers.
    static constexpr int decidingCells = 20;

    bool isDecided() const { return isName || isDescription || numbers + texts >= decidingCells; }
    bool isNumeric() const { return numbers > 0 && numbers >= texts; }

    QString heading;
    bool isName = false;
    bool isDescription = false;
    bool keepsText = false;
    int numbers = 0;
    int texts = 0;
    std::vector<TableNumbers::Number> values = {};
    QStringList cells = {};
    QString firstText = {};
    qint64 firstTextLine = 0;
};

class ExpressionReader {
public:
    ExpressionReader(const QString& path, const Progress& progress) : m_row(path, progress)
    {
        m_table.report.path = path;
    }

    ExpressionTable read(bool headerOnly)
    {
        readHeader();
        const bool mayBeLong = prepareForLongTable();
        while (m_row.next()) {
            if (m_row.line() != m_headerLine && !countsLostReads(m_row[0]))
                addRow();
            if (headerOnly && !mayBeLong && std::ranges::all_of(m_columns, &ExpressionColumn::isDecided))
                break;
        }
        takeNames(mayBeLong);
        if (mayBeLong && repeatsGenes(m_table)) {
            for (ExpressionColumn& column : m_columns)
                column.isDescription |= namesRowsOfLongTable(column.heading);
        }
        const std::vector<size_t> measures = m_isStar ? std::vector{starColumn()} : measureColumns();
        for (size_t i = 0; !headerOnly && i < measures.size(); ++i)
            takeValues(measures[i]);
        if (const QStringList samples = mayBeLong ? samplesOfLongTable(measures) : QStringList(); !samples.isEmpty())
            widen(m_table, samples);
        else
            finishWideTable(measures);
        QStringList cellTypes = m_table.cellTypes;
        cellTypes.removeDuplicates();
        m_table.report.valueColumn = nameOfUnit(m_table.unit) + " of " + listSome(cellTypes);
        return std::move(m_table);
    }

private:
    void readHeader()
    {
        size_t gctDescriptions = 0;
        char separator = '\t';
        while (true) {
            if (!m_row.nextOrComment())
                throw Error(m_row.path(), "expected a header of cell types, then a gene and its values in each row");
            separator = separatorUnder(m_headerLine, m_row.line());
            if (separator != m_row.separator())
                m_row.fields().split(m_row.line(), separator);
            if (startsGct(m_row.fields()))
                gctDescriptions = skipGctHeader();
            else if (holdsValues(m_row.fields(), separator, m_headerLine))
                break;
            else
                m_headerLine = m_row.line();
        }
        m_row.setSeparator(separator);
        m_row.repeat();
        m_isStar = m_row[0] == firstRowOfStar && m_row.size() == 4;
        QStringList headings = headingsOver(m_row.fields(), separator, m_headerLine);
        const bool hasHeader = !headings.isEmpty() && !m_isStar;
        if (!hasHeader)
            headings = standInHeadings();
        if (headings.contains("sample_1") && headings.contains("value_1"))
            throw Error(
                m_row.path(),
                "this holds Cuffdiff's tests between pairs of samples. For their expression, give genes.fpkm_tracking");
        m_table.isoformsShareReads = areHomerHeadings(headings);
        if (m_table.isoformsShareReads)
            headings = plainHomerHeadings(headings);
        for (const QString& heading : headings) {
            const size_t index = m_columns.size();
            // GCT's descriptions are usually the genes' symbols.
            const bool isName =
                namesGenes(heading) || (gctDescriptions > 0 && index == 1 && looseName(heading) == "description");
            const bool isDescription = describesGenes(heading, headings) || (index > 0 && index <= gctDescriptions);
            const bool keepsText = index == 0 || isName || namesRowsOfLongTable(heading) || heading.endsWith("status");
            m_columns.push_back({heading, isName, isDescription, keepsText});
        }
    }

    /// Returns whether the header and the first row allow for a long table. Only all rows can tell its samples.
    bool prepareForLongTable()
    {
        constexpr size_t widestLongTable = 24;
        const bool isNarrow = m_columns.size() <= widestLongTable;
        const bool hasNames = std::ranges::any_of(m_columns, &ExpressionColumn::isName);
        bool mayBeLong = false;
        for (size_t index = hasNames ? 0 : 1; isNarrow && index < m_columns.size(); ++index) {
            const ExpressionColumn& column = m_columns[index];
            const bool isText = !parseNumber(m_row[index], true) && !parseWhole(m_row[index]) && m_row[index] != "OK";
            mayBeLong |= isText && !column.isName && !column.isDescription;
        }
        mayBeLong |= std::ranges::any_of(m_columns, namesRowsOfLongTable, &ExpressionColumn::heading);
        for (ExpressionColumn& column : m_columns)
            column.keepsText |= mayBeLong && isNarrow && !column.isDescription;
        return mayBeLong;
    }

    /// For each row; none if the table is not long after all.
    QStringList samplesOfLongTable(const std::vector<size_t>& measures) const
    {
        std::vector<RowFactor> factors;
        for (size_t index = 0; index < m_columns.size(); ++index) {
            const ExpressionColumn& column = m_columns[index];
            const bool isMeasure = std::ranges::count(measures, index) > 0
                || (column.isNumeric() && measureOf(column.heading).unit != ExpressionUnit::Unstated);
            const bool mayName = !column.isDescription || namesRowsOfLongTable(column.heading);
            if (column.keepsText && !column.isName && !isMeasure && mayName && column.numbers + column.texts > 0)
                factors.push_back({column.heading, column.cells, column.isNumeric()});
        }
        if (measures.size() > 1 && !repeatsGenes(m_table))
            return {};
        QStringList samples = samplesOfRows(m_table, factors, m_columns[measures.back()].cells);
        if (measures.size() > 1 && !samples.isEmpty())
            throw Error(m_row.path(),
                        "it has a row for each gene and sample, but both " + inQuotes(m_columns[measures[0]].heading)
                            + " and " + inQuotes(m_columns[measures[1]].heading)
                            + " could hold the values. Keep one such column, or head it with its unit, such as TPM");
        return samples;
    }

    /// Returns how many columns describe the genes. Version 1.3 also has rows that describe the samples.
    size_t skipGctHeader()
    {
        m_row.next();
        const int64_t describingColumns = parseWhole(m_row[2]).value_or(1);
        const int64_t describingRows = parseWhole(m_row[3]).value_or(0);
        m_row.next();
        m_headerLine = m_row.line();
        for (int64_t skipped = 0; skipped < describingRows && m_row.next();)
            ++skipped;
        return size_t(std::max<int64_t>(describingColumns, 0));
    }

    /// HTSeq and STAR write no header.
    QStringList standInHeadings() const
    {
        if (m_isStar)
            return {"gene", "count", "count", "count"};
        for (size_t column = 1; column + 1 < m_row.size(); ++column) {
            if (!m_row[column].empty() && parseNumber(m_row[column], true))
                m_row.fail("expected the names of cell types in the line above");
        }
        return QStringList(qsizetype(m_row.size()) - 1, "gene") << "value";
    }

    void addRow()
    {
        if (m_row.size() > m_columns.size())
            m_row.fail(
                QString("expected %1 columns, as in the header, but found %2").arg(m_columns.size()).arg(m_row.size()));
        m_table.rows.push_back({{}, {}, m_row.lineNumber()});
        for (size_t index = 0; index < m_columns.size(); ++index) {
            ExpressionColumn& column = m_columns[index];
            const std::string_view text = m_row[index];
            if (column.keepsText)
                column.cells << toText(text);
            // Only measurements may say how the table writes its numbers.
            const bool mayMeasure = !column.isName && !column.isDescription;
            const auto number = (mayMeasure ? m_numbers : m_otherNumbers).read(text, m_row.lineNumber());
            if (mayMeasure)
                column.values.push_back(number.value_or(TableNumbers::Number{NAN}));
            if (column.numbers + column.texts < ExpressionColumn::decidingCells) {
                column.numbers += number && !std::isnan(number->value);
                column.texts += !number;
            }
            if (!number && column.firstText.isEmpty()) {
                column.firstText = toText(text);
                column.firstTextLine = m_row.lineNumber();
            }
        }
    }

    /// Numbers name genes, as Entrez does, only where no text does: beside text they may be row numbers.
    void takeNames(bool mayBeLong)
    {
        ExpressionColumn& first = m_columns.front();
        const auto repeats = [&](const ExpressionColumn& column) {
            return 2 * QSet<QString>(column.cells.begin(), column.cells.end()).size() <= column.cells.size();
        };
        const auto named = std::ranges::find_if(m_columns, &ExpressionColumn::isName);
        const bool startsWithSamples =
            namesSamples(first.heading) || (mayBeLong && named != m_columns.end() && repeats(first) && repeats(*named));
        first.isName |= first.texts > 0 && !first.isNumeric() && !startsWithSamples;
        first.isName |= std::ranges::none_of(m_columns, &ExpressionColumn::isName);
        const bool hasText =
            std::ranges::any_of(m_columns, [](const ExpressionColumn& one) { return one.isName && !one.isNumeric(); });
        bool isFirst = true;
        for (const ExpressionColumn& column : m_columns) {
            if (!column.isName
                || (hasText && column.isNumeric() && !column.heading.contains("entrez", Qt::CaseInsensitive)))
                continue;
            if (std::exchange(isFirst, false))
                m_table.listsTranscripts = namesTranscripts(column.heading);
            for (size_t row = 0; row < m_table.rows.size(); ++row)
                m_table.rows[row].names << column.cells[qsizetype(row)];
        }
    }

    /// Where headings state units, only the columns in the best of them.
    std::vector<size_t> measureColumns()
    {
        std::vector<size_t> measures;
        for (size_t index = 0; index < m_columns.size(); ++index) {
            const ExpressionColumn& column = m_columns[index];
            if (column.isName || column.isDescription)
                continue;
            if (column.isNumeric())
                measures.push_back(index);
        }
        if (measures.empty())
            throw Error(m_row.path(),
                        "expected a column of expression values; its numbers only describe the genes, or a test");
        const auto measureAt = [&](size_t index) { return measureOf(m_columns[index].heading); };
        // A column that is only a unit makes this one sample's file; "FPKM_conf_lo" beside it is no second sample.
        const auto merit = [&](size_t index) {
            return std::pair(!measureAt(index).sample.isEmpty(), measureAt(index).unit);
        };
        const auto best = merit(std::ranges::min(measures, {}, merit));
        std::erase_if(measures, [&](size_t index) { return merit(index) != best; });
        if (!best.first)
            measures.resize(1);
        const QString fileName = QFileInfo(m_row.path()).fileName();
        if (best.second == ExpressionUnit::Unstated && isFileOfLengths(fileName))
            throw Error(m_row.path(),
                        "by its name this holds lengths, which are no expression. Give the file of TPM or of counts");
        m_table.unit = best.second == ExpressionUnit::Unstated ? unitOfFileName(fileName) : best.second;
        const bool isWhole =
            std::ranges::none_of(m_columns[measures.front()].values,
                                 [](const TableNumbers::Number& one) { return one.value > std::floor(one.value); });
        if (m_table.unit == ExpressionUnit::Unstated && m_headerLine.empty() && isWhole)
            m_table.unit = ExpressionUnit::Count;
        return measures;
    }

    /// STAR counts without strands, on the same and on the opposite strand. A stranded library has nearly all its reads
    /// in one of the last two.
    size_t starColumn()
    {
        const auto total = [&](size_t index) {
            const auto& values = m_columns[index].values;
            return std::accumulate(values.begin(), values.end(), 0.0,
                                   [](double sum, const auto& one) { return sum + one.value; });
        };
        constexpr double stranded = 4;
        m_table.unit = ExpressionUnit::Count;
        if (total(2) > stranded * total(3)) {
            m_table.report.note("column 3 read, as the library has the genes' strand", 0);
            return 2;
        }
        if (total(3) > stranded * total(2)) {
            m_table.report.note("column 4 read, as the library has the opposite strand", 0);
            return 3;
        }
        return 1;
    }

    void takeValues(size_t index)
    {
        const ExpressionColumn& column = m_columns[index];
        if (!column.firstText.isEmpty())
            throw Error(m_row.path(), column.firstTextLine,
                        QString("expected a number in column %1, but found ").arg(index + 1)
                            + inQuotes(column.firstText));
        // Cufflinks writes 0 where it gave up.
        const QString sample = measureOf(column.heading).sample;
        const auto status = std::ranges::find(m_columns, (sample.isEmpty() ? column.heading : sample) + "_status",
                                              &ExpressionColumn::heading);
        for (size_t row = 0; row < m_table.rows.size(); ++row) {
            auto [value, mark] = column.values[row];
            if (mark && m_numbers.marksThousands(mark, m_row.separator(), m_row.path()))
                value = std::round(value * 1000);
            const QString state = status == m_columns.end() ? QString() : status->cells[qsizetype(row)];
            m_table.rows[row].values.push_back(state == u"FAIL" || state == u"HIDATA" ? NAN : value);
        }
    }

    /// In a long table, columns of text are not skipped: they name the samples.
    void finishWideTable(const std::vector<size_t>& measures)
    {
        const auto isSkipped = [](const ExpressionColumn& one) {
            return !one.isName && !one.isDescription && !one.isNumeric();
        };
        m_table.report.note("columns skipped, without numbers", 0, std::ranges::count_if(m_columns, isSkipped));
        nameSamples(measures);
    }

    void nameSamples(const std::vector<size_t>& measures)
    {
        for (const size_t index : measures) {
            const QString& heading = m_columns[index].heading;
            if (m_table.headings.contains(heading))
                throw Error(m_row.path(), "the header names " + inQuotes(heading) + " twice");
            const QString sample = measureOf(heading).sample;
            const bool isUnnamed = measures.size() == 1 && (sample.isEmpty() || heading.endsWith(".bam"));
            m_table.headings << (isUnnamed ? QString() : heading);
            m_table.cellTypes << (sample.isEmpty()
                                      ? cellTypeOfQuantifierFile(QFileInfo(m_row.path()).absoluteFilePath())
                                      : cellTypeOfSample(sample));
        }
    }

    RowReader m_row;
    std::string m_headerLine;
    bool m_isStar = false;
    std::vector<ExpressionColumn> m_columns;
    TableNumbers m_numbers;
    TableNumbers m_otherNumbers;
    ExpressionTable m_table;
};

/// A table with places is one of regions or variants, unless a quantifier wrote it.
bool areExpressionHeadings(const QStringList& headings)
{
    QStringList names;
    std::ranges::transform(headings, std::back_inserter(names), looseName);
    if (names.mid(0, 6) == QStringList{"geneid", "chr", "start", "end", "strand", "length"}
        || areHomerHeadings(headings))
        return true;
    static const QRegularExpression place(".*start|pos|position|bp");
    const bool namesAnyGene = std::ranges::any_of(headings, namesGenes);
    if (names.indexOf(place) < 0) {
        const bool isListOfLengths = names.size() == 2 && describesGenes(headings.back(), headings);
        return (namesAnyGene || headings.front().isEmpty()) && !isListOfLengths;
    }
    const bool hasUnit =
        std::ranges::any_of(headings, [](const QString& one) { return measureOf(one).unit <= ExpressionUnit::Fpkm; });
    return hasUnit && (namesGenes(headings.front()) || names.front() == "tid");
}

/// HTSeq's two columns look like a list of chromosomes, but no chromosome is empty, nor named like a gene.
bool areCountsWithoutHeader(std::span<const std::string> lines)
{
    static const QRegularExpression geneId(
        R"(^(ENS[A-Z]*[GT]\d{6}|FBgn\d|WBGene\d|AT[1-5]G\d{5}|[NX][MR]_\d|gene[-:]))");
    bool isTelling = false;
    Fields row;
    for (const std::string& line : lines) {
        row.split(line, separatorOf(line));
        if (row.size() == 0 || row[0].starts_with('#'))
            continue;
        const auto value = parseNumber(row[row.size() - 1]);
        const bool hasSecondName = row.size() == 3 && (row[1].empty() || !parseNumber(row[1], true));
        if (!value || (row.size() != 2 && !hasSecondName))
            return false;
        const bool isNoLength = (*value == 0 || *value > std::floor(*value)) && !parseWhole(row[0])
            && !row[0].starts_with("chr") && row[0].find(':') == std::string_view::npos;
        isTelling |= isNoLength || countsLostReads(row[0]) || toText(row[0]).contains(geneId);
    }
    return isTelling;
}

}

ExpressionTable readExpressionTable(const QString& path, const Progress& progress, bool headerOnly)
{
    return ExpressionReader(path, progress).read(headerOnly);
}

bool isExpressionTable(std::span<const std::string> firstLines)
{
    std::string_view lineAbove;
    Fields row;
    for (size_t i = 0; i < firstLines.size(); ++i) {
        const char separator = separatorUnder(lineAbove, firstLines[i]);
        row.split(firstLines[i], separator);
        if (startsGct(row) || row[0] == firstRowOfStar)
            return true;
        if (holdsValues(row, separator, lineAbove)) {
            const QStringList headings = headingsOver(row, separator, lineAbove);
            if (!headings.isEmpty() && !lineAbove.starts_with("# ") && !lineAbove.starts_with("track "))
                return areExpressionHeadings(headings);
            return areCountsWithoutHeader(firstLines.subspan(i));
        }
        if (row.size() > 0)
            lineAbove = firstLines[i];
    }
    return false;
}

}
