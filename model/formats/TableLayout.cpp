#include "model/formats/TableLayout.h"

#include "model/core/Error.h"
#include "model/core/Text.h"

namespace fitcanyon {
namespace {

std::optional<int64_t> takeLocusNumber(std::string_view& text)
{
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789,"));
    text.remove_prefix(digits.size());
    return parseWhole(digits);
}

}

std::optional<RowSpan> parseLocus(std::string_view text)
{
    const size_t colon = text.find(':');
    if (colon == 0 || colon == std::string_view::npos || text.find(' ') < colon)
        return {};
    const std::string_view chromosome = text.substr(0, colon);
    text.remove_prefix(colon + 1);
    const auto start = takeLocusNumber(text);
    auto end = start;
    for (const std::string_view dash : {"-", "..", "–"}) {
        if (text.starts_with(dash)) {
            text.remove_prefix(dash.size());
            end = takeLocusNumber(text);
            break;
        }
    }
    // A strand or alleles may follow.
    if (!start || !end || !(text.empty() || std::string_view(":(_/+-").find(text[0]) != std::string_view::npos))
        return {};
    return RowSpan{chromosome, *start, *end};
}

std::optional<RowSpan> TableLayout::spanOf(const Fields& row) const
{
    std::optional<RowSpan> span;
    if (chromosome == start) {
        span = parseLocus(row[chromosome]);
    } else {
        const auto first = parseWhole(row[start]);
        const auto last = parseWhole(row[end]);
        if (first && last && !row[chromosome].empty())
            span = RowSpan{row[chromosome], *first, *last};
    }
    if (span) {
        span->start -= base;
        span->end += includesEnd ? 1 - base : 0;
    }
    return span;
}

QString TableLayout::describeColumn(size_t column) const
{
    const QString heading = columns.value(qsizetype(column));
    return "column " + QString::number(column + 1) + (heading.isEmpty() ? QString() : " (" + heading + ")");
}

void TableLayout::apply(const ColumnChoice& choice, const QString& path)
{
    scale *= choice.scale;
    if (choice.base) {
        base = *choice.base;
        includesEnd = base == 1 || (start == end && chromosome != start);
        isBaseOpen = false;
    }
    if (choice.value.isEmpty())
        return;
    const auto headed = std::ranges::find(columns, looseName(choice.value), looseName);
    const int64_t column = parseWhole(choice.value.toStdString()).value_or(headed - columns.begin() + 1) - 1;
    if (column < 0 || column >= columns.size())
        throw Error(path,
                    "it has no column " + inQuotes(choice.value) + " among its " + QString::number(columns.size()));
    if (size_t(column) == chromosome || size_t(column) == start || size_t(column) == end)
        throw Error(path, describeColumn(column) + " holds the rows' places, not their values");
    if (size_t(column) != value) {
        valueCountsReads = false;
        readCounts.clear();
        scale = choice.scale;
        holds = holds == Holds::MethylatedPercent || holds == Holds::MethylatedFraction ? Holds::Values : holds;
    }
    name = value = column;
    isValueOpen = false;
}

}
