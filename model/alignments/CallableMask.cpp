#include "model/alignments/CallableMask.h"

#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/FileFormat.h"
#include "model/formats/IntervalFile.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

enum class Verdict { Unknown, Callable, NotCallable };

/// The labels of GATK's CallableLoci, of mosdepth's named or numbered bins, of the 1000 Genomes masks, and depths.
Verdict verdictOf(const QString& label)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression bad(
        R"(^(0(\.0*)?|0:\d+|[NLHZQ]|false|no|masked|excluded?)$|^(no|not|non|un|in|low|poor|high|excess(ive)?)[-_ ]?)"
        R"((call|cov|depth|dp|map|mq|qual|access)|^(ref_n|fail))",
        anyCase);
    static const QRegularExpression good(
        R"(^(callable|called|covered|accessible|pass(ed)?|P|ok|true|yes|\d+(\.\d*)?|\d+:(\d+|inf))$)", anyCase);
    if (bad.match(label).hasMatch())
        return Verdict::NotCallable;
    return good.match(label).hasMatch() ? Verdict::Callable : Verdict::Unknown;
}

}

Regions readCallableMask(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress)
{
    if (const FileFormat format = formatOf(path); format == FileFormat::BigWig || format == FileFormat::BigBed)
        return readRegions(path, genome, progress, &report);

    Regions callable;
    Regions unknown;
    QStringList unknownLabels;
    QHash<QString, Verdict> verdicts;
    double changesOfLabel = 0;
    bool listsOtherBases = false;
    std::pair<Region, QString> previous;
    for (BedReader bed(path, genome, report, progress); bed.next();) {
        const QString label = toText(bed.row()[3]);
        const Verdict verdict = verdicts.contains(label) ? verdicts[label] : verdicts[label] = verdictOf(label);
        if (verdict == Verdict::NotCallable) {
            report.note("rows left out, labelled as not callable", bed.row().lineNumber());
            listsOtherBases = true;
        } else if (verdict == Verdict::Callable) {
            callable.push_back(bed.region());
        } else {
            unknown.push_back(bed.region());
            if (unknownLabels.size() < 6 && !unknownLabels.contains(label))
                unknownLabels << label;
        }
        changesOfLabel += bed.region().start == previous.first.end && label != previous.second;
        previous = {bed.region(), label};
    }
    // Names of regions, such as an exome's targets, are harmless. A few labels that take turns with no gap are classes.
    constexpr qsizetype mostClasses = 12;
    const bool isPartition = verdicts.size() <= mostClasses && changesOfLabel > 0.5 * double(report.rows - 1);
    if (!unknown.empty() && (isPartition || (listsOtherBases && verdicts.size() <= mostClasses)))
        throw Error(path,
                    "its rows are labelled, and it is not clear whether " + listSome(unknownLabels)
                        + " means callable. Keep only the callable rows, and only their first three columns");
    callable.insert(callable.end(), unknown.begin(), unknown.end());
    if (callable.empty())
        throw Error(path, "this mask has no callable row");
    return unionOf(std::move(callable));
}

}
