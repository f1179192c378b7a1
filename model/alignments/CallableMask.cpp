#include "model/alignments/CallableMask.h"

#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/FileFormat.h"
#include "model/formats/IntervalFile.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

enum class Verdict { Unknown, Callable, NotCallable };

struct Label {
    Verdict verdict = Verdict::Unknown;
    double depth = NAN;
};

/// The labels of GATK's CallableLoci and of the 1000 Genomes masks, mosdepth's named or numbered bins, and depths.
Label labelOf(const QString& text)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression bad(
        R"(^([NLHZQ]|false|no|masked|excluded?)$|^(no|not|non|un|in|low|poor|high|excess(ive)?)[-_ ]?)"
        R"((call|cov|depth|dp|map|mq|qual|access)|^(ref_n|fail))",
        anyCase);
    static const QRegularExpression good("^(callable|called|covered|accessible|pass(ed)?|P|ok|true|yes)$", anyCase);
    static const QRegularExpression bin(R"(^(\d+):(\d+|inf)$)");
    bool isNumber = false;
    double depth = text.toDouble(&isNumber);
    if (const auto match = bin.match(text); match.hasMatch()) {
        const double low = match.captured(1).toDouble();
        depth = match.captured(2) == "inf" ? 2 * low : std::sqrt(low * match.captured(2).toDouble());
        isNumber = true;
    }
    if (isNumber)
        return {depth > 0 ? Verdict::Callable : Verdict::NotCallable, depth};
    if (bad.match(text).hasMatch())
        return {Verdict::NotCallable};
    return {good.match(text).hasMatch() ? Verdict::Callable : Verdict::Unknown};
}

struct MaskRow {
    Region region;
    Label label;
    qint64 line;
};

/// Far too few reads miss variants, and far too many come from collapsed repeats.
void judgeDepths(std::vector<MaskRow>& rows)
{
    std::map<double, double> basesByDepth;
    double left = 0;
    for (const MaskRow& row : rows) {
        if (row.label.depth > 0) {
            basesByDepth[row.label.depth] += row.region.length();
            left += row.region.length() / 2.0;
        }
    }
    double median = 0;
    for (auto entry = basesByDepth.begin(); entry != basesByDepth.end() && left > 0; ++entry) {
        median = entry->first;
        left -= entry->second;
    }
    for (MaskRow& row : rows) {
        if (row.label.depth < median / 3 || row.label.depth > 4 * median)
            row.label.verdict = Verdict::NotCallable;
    }
}

}

Regions readCallableMask(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress)
{
    if (const FileFormat format = formatOf(path); format == FileFormat::BigWig || format == FileFormat::BigBed)
        return readRegions(path, genome, progress, &report);

    std::vector<MaskRow> rows;
    QHash<QString, Label> labels;
    QStringList unknown;
    double changesOfLabel = 0;
    QString previous;
    for (BedReader bed(path, genome, report, progress); bed.next();) {
        // With named regions, mosdepth writes the mean depth after the name, and always with decimals.
        const bool hasMean =
            bed.row()[5].empty() && bed.row()[4].find('.') != std::string_view::npos && parseNumber(bed.row()[4]);
        const QString text = toText(bed.row()[hasMean ? 4 : 3]);
        if (!labels.contains(text)) {
            labels[text] = labelOf(text);
            if (labels[text].verdict == Verdict::Unknown)
                unknown << text;
        }
        changesOfLabel += !rows.empty() && bed.region().start == rows.back().region.end && text != previous;
        previous = text;
        rows.push_back({bed.region(), labels[text], bed.row().lineNumber()});
    }
    // Names, numbers and scores of regions, such as an exome's targets, are harmless. Labels that take turns with no
    // gap, or that include a depth of 0, describe the calls.
    const auto isBad = [](const MaskRow& row) { return row.label.verdict == Verdict::NotCallable; };
    const bool describesCalls = changesOfLabel > 0.5 * double(rows.size()) - 1 && changesOfLabel > 0;
    const bool listsOtherBases = std::ranges::any_of(rows, isBad);
    constexpr qsizetype mostClasses = 12;
    if (!unknown.isEmpty() && labels.size() <= mostClasses && (describesCalls || listsOtherBases))
        throw Error(path,
                    "its rows are labelled, and it is not clear whether " + listSome(unknown)
                        + " means callable. Keep only the callable rows, and only their first three columns");
    if (describesCalls || listsOtherBases)
        judgeDepths(rows);

    Regions callable;
    Regions others;
    for (const MaskRow& row : rows) {
        (isBad(row) ? others : callable).push_back(row.region);
        if (isBad(row))
            report.note("rows left out, as not callable by their label or depth", row.line);
    }
    callable = withoutRegions(unionOf(std::move(callable)), unionOf(std::move(others)));
    if (callable.empty())
        throw Error(path, "this mask has no callable row");
    return callable;
}

}
