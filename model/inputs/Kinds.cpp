#include "model/inputs/Kinds.h"

#include "model/core/Limits.h"
#include "model/inputs/Vocabulary.h"

#include <QSet>

namespace fitcanyon {
namespace {

/// How a sample's rows lie, and what they carry.
struct RowPattern {
    explicit RowPattern(const RecognisedTable& table);

    size_t rows = 0;
    size_t touching = 0;
    size_t listingEveryBase = 0;
    size_t singleSites = 0;
    QSet<QString> labels;
    std::vector<double> values; ///< Sorted.

    /// A segmentation tiles the chromosome with a few labels, each used often; peaks lie apart, or each has its own
    /// name.
    bool isSegmentation() const
    {
        const auto count = size_t(labels.size());
        const bool repeatsLabels = count > 1 && count <= limits::levels && (count * 2 <= rows || rows < 50);
        const bool isClassified = count * 8 <= rows
            && std::ranges::all_of(labels, [](const QString& label) { return chromatinState(label).has_value(); });
        const bool namesEachRow =
            count == rows && !std::ranges::all_of(labels, [&](const QString& label) {
                return chromatinState(label) || (!valuesVary() && !mentions(label, R"(^(?!state)\D{2,}.*\d$)"));
            });
        return repeatsLabels && !namesEachRow && (touching * 2 >= rows || isClassified);
    }
    bool valuesVary() const { return !values.empty() && values.front() != values.back(); }
    bool areSites() const { return singleSites * 2 > rows; }
    bool isContinuous() const { return touching * 4 >= rows || areSites(); }
    bool hasOnlyCounts() const
    {
        return !values.empty()
            && std::ranges::all_of(values, [](double value) { return value >= 1 && value == std::floor(value); });
    }
};

RowPattern::RowPattern(const RecognisedTable& table)
{
    QSet<int64_t> ends;
    std::vector<int64_t> starts;
    for (const Fields* cells : table.sample.rows) {
        const Fields& row = *cells;
        const auto span = table.layout.spanOf(row);
        if (!span)
            continue;
        ++rows;
        starts.push_back(span->start);
        if (span->end > span->start)
            ends << span->end;
        labels << toText(row[table.layout.name]);
        const int64_t length = span->end - span->start;
        const std::string_view last = row[row.size() - 1];
        singleSites += length <= 2;
        listingEveryBase +=
            row.size() < 9 && length > 2 && std::ranges::count(last, ',') - last.ends_with(',') + 1 == length;
        if (const double value = parseNumber(row[table.layout.value], true).value_or(NAN); !std::isnan(value))
            values.push_back(value);
    }
    touching = std::ranges::count_if(starts, [&](int64_t start) { return ends.contains(start); });
    std::ranges::sort(values);
}

bool namesRegions(const QString& names)
{
    return mentions(names, "peak|summit|island|hotspot|regions|sites|enhancer|promoter|element|[^a-z][dh]mr");
}

std::pair<InputKind, Reading::Certainty> kindOfNumbers(const RowPattern& pattern, const TableLayout& layout,
                                                       const QString& names)
{
    const InputKind values = kindOfValues(names);
    const QString heading = layout.columns.value(qsizetype(layout.value));
    const bool saysValues =
        values == InputKind::Conservation
        || mentions(
            names, "signal|coverage|pileup|(?<!hypo|hyper)meth|wgbs|rrbs|rpkm|tpm|sm(all)?[-_]?rna|rna[-_]?seq|express")
        || mentions(heading, "^(value|signal|beta|meth|ratio|fraction|percent)");
    const bool hasOnlyNumbers = layout.numberColumns.size() + 3 >= size_t(layout.columns.size());
    const bool isAloneAfterPlace = layout.numberColumns.size() == 1 && hasOnlyNumbers;
    if (namesRegions(names) && pattern.touching * 2 < pattern.rows)
        return {InputKind::Presence, Reading::Likely};
    if (saysValues || (hasOnlyNumbers && pattern.isContinuous()))
        return {values, Reading::Likely};
    if (!isAloneAfterPlace)
        return {InputKind::Presence, Reading::Likely};
    if (!pattern.values.empty() && pattern.values.front() < 0)
        return {values, Reading::Likely};
    // As bedtools merge counts the peaks that it has joined.
    constexpr double usualCount = 5;
    if (pattern.hasOnlyCounts()
        && (namesPeakAssay(names)
            || (pattern.values.front() == 1 && pattern.values[pattern.values.size() / 2] <= usualCount)))
        return {InputKind::Presence, Reading::Likely};
    return {values, Reading::Open};
}

}

InputKind kindOfValues(const QString& names)
{
    return mentions(names, "phylop|gerp|phastcons|conservation|siphy|hg19_RS") ? InputKind::Conservation
                                                                               : InputKind::Signal;
}

bool namesMethylation(const QString& names)
{
    return mentions(names,
                    "(?<!hypo|hyper)meth(yl|(?![a-z]))|wgbs|rrbs|bisulfite|bs-?seq|5h?mc|(?<![a-z])cpgs?(?![a-z])");
}

bool namesSegmentation(const QString& names)
{
    return mentions(names, R"(chromhmm|mnemonics|segment|dense|state(s|no)?\b|segway|broadhmm|_expanded\b)");
}

std::pair<InputKind, Reading::Certainty> kindOfTable(const RecognisedTable& table, const QString& names,
                                                     bool hasStatedValue)
{
    const TableLayout& layout = table.layout;
    const RowPattern pattern(table);
    const bool hasNumbers = std::ranges::count(layout.numberColumns, layout.value) > 0;
    const bool hasFewLabels =
        pattern.labels.size() <= limits::levels && !QSet<QString>{"", ".", "+", "-", "*"}.contains(pattern.labels);
    const bool isUnnamedFormat = layout.holds == Holds::Anything;
    if (layout.holds == Holds::States
        || ((isUnnamedFormat || layout.holds == Holds::Values) && hasFewLabels && namesSegmentation(names)))
        return {InputKind::States, Reading::Sure};
    if (hasStatedValue)
        return {hasNumbers || !hasFewLabels ? kindOfValues(names) : InputKind::States, Reading::Likely};
    if (layout.holds == Holds::Values || layout.holds == Holds::MethylatedPercent
        || layout.holds == Holds::MethylatedFraction)
        return {kindOfValues(names), Reading::Sure};
    if (!isUnnamedFormat || mentions(names, R"(\.(narrow|broad|gapped)peak)"))
        return {InputKind::Presence, Reading::Sure};
    if (pattern.rows > 0 && pattern.listingEveryBase == pattern.rows)
        return {InputKind::Motif, Reading::Sure};
    const bool labelsAreValues = hasNumbers && layout.name == layout.value;
    const bool hasValues = hasNumbers && pattern.valuesVary();
    if (hasValues && pattern.areSites() && namesMethylation(names))
        return {InputKind::Signal, Reading::Likely};
    if (hasFewLabels && !labelsAreValues && !(hasValues && pattern.areSites()) && pattern.isSegmentation())
        return {InputKind::States, Reading::Likely};
    if (hasNumbers
        && (labelsAreValues || !table.sample.headings.isEmpty() || kindOfValues(names) == InputKind::Conservation)) {
        if (const auto found = kindOfNumbers(pattern, layout, names);
            found.first != InputKind::Presence || labelsAreValues)
            return found;
    }
    // Peaks and variants have names of their own. Bases or bins that have only numbers to tell them apart may be a
    // score.
    constexpr int mostAllelesOrStrands = 5;
    const bool areNameless =
        pattern.labels.size() <= mostAllelesOrStrands && size_t(pattern.labels.size()) < pattern.rows;
    const bool areAdjacentSites = pattern.areSites() && pattern.touching * 4 >= pattern.rows;
    const bool couldBeValues = hasValues && !namesRegions(names)
        && (namesMethylation(names) || areAdjacentSites || (areNameless && pattern.isContinuous()));
    return {InputKind::Presence, couldBeValues ? Reading::Open : Reading::Likely};
}

}
