#pragma once

#include "model/formats/Fields.h"

#include <QStringList>

#include <functional>

namespace fitcanyon {

/// What the user has said about a file's columns. It overrules what is recognised.
struct ColumnChoice {
    QString value; ///< A heading, or a number from 1. For states it is the column of their names.
    std::optional<int> base; ///< 0: starts count from 0, as in BED. 1: from 1, and the end is included.
    double scale = 1; ///< Multiplies the values.

    bool operator==(const ColumnChoice&) const = default;

    void fields(auto&& field)
    {
        field("value_column", value);
        field("base", base);
        field("scale", scale);
    }
};

/// What a format says that its rows are.
enum class Holds { Anything, Peaks, States, Values, MethylatedPercent, MethylatedFraction, Genes, Bands };

/// A row's place, counted from 0 and without its end, but not yet checked.
struct RowSpan {
    std::string_view chromosome;
    int64_t start = 0;
    int64_t end = 0;
};

/// How one table of intervals is read. Columns count from 0.
struct TableLayout {
    QString format;
    Holds holds = Holds::Anything;
    QStringList columns; ///< Their names, where the header or the format gives any.

    size_t chromosome = 0; ///< All three are one column in chr1:100-200, and start and end are in a table of positions.
    size_t start = 1;
    size_t end = 2;
    int base = 0;
    bool includesEnd = false;
    bool isBaseOpen = false; ///< Nothing says whether it is 0 or 1.
    bool hasPoints = false; ///< Most rows are single bases, so one with start = end is that base, counted from 1.
    bool hasBlocks = false; ///< Only the blocks of a BED12 row count.

    size_t name = 3;
    size_t value = 3;
    std::vector<size_t> numberColumns; ///< Those that could be the value.
    bool isValueOpen = false; ///< Nothing says which of them is.
    bool valueCountsReads = false; ///< It becomes a percentage of all reads.
    std::vector<size_t> readCounts; ///< They add up to all reads. A base without reads has no value.
    double scale = 1;

    /// The columns as a BED would have them; empty if they are so already.
    std::vector<size_t> bedOrder;
    qint64 firstLine = 1;
    /// Rows that are about something else, and what the import report calls them.
    std::function<bool(const Fields&)> ignores;
    const char* ignoredRows = "";

    std::optional<RowSpan> spanOf(const Fields& row) const;
    /// "column 7 (signalValue)"
    QString describeColumn(size_t column) const;
    /// Throws if the file has no such column.
    void apply(const ColumnChoice& choice, const QString& path);
};

/// chr1:1,001-2,000 or chr1:1001 at the start of `text`, with its numbers as written.
std::optional<RowSpan> parseLocus(std::string_view text);

}
