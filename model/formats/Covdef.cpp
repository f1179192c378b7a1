#include "model/formats/Covdef.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/RowReader.h"

#include <QDir>

namespace fitcanyon {
namespace {

Covdef::Feature readCovdefFeature(RowReader& rows)
{
    if (!rows.next())
        rows.fail("expected a feature after \"covariate\"");
    const QString scope = toText(rows[2]).toLower();
    const QString order = toText(rows[3]).toLower();
    if (scope != "cts" && scope != "annotation")
        rows.failAt(2, "cts or annotation");
    if (order != "mono" && order != "poly")
        rows.failAt(3, "mono or poly");
    Covdef::Feature feature{
        toText(rows[0]), scope == "cts", order == "mono", 0, int(rows.numberBetween(4, 1, 3, "a width")), {}};
    while (rows.next()) {
        const auto number = parseWhole(rows[0]);
        if (!number) {
            rows.repeat();
            break;
        }
        if (*number < 1 || *number > 999 || rows[1].empty())
            rows.fail("expected a level's number, from 1, and its name");
        feature.levels.push_back({int(*number), toText(rows[1]), toText(rows[2])});
    }
    if (feature.levels.empty())
        rows.fail("expected the levels of " + inQuotes(feature.name));
    return feature;
}

/// The published file names folders on its authors' cluster; an unpacked download has them beside the file.
QDir covdefFolder(const QString& covdefPath, const QString& named)
{
    const QDir beside = QFileInfo(covdefPath).absoluteDir();
    for (const QString& candidate : {named, QFileInfo(named).fileName()}) {
        if (beside.exists(candidate))
            return QDir::cleanPath(beside.absoluteFilePath(candidate));
    }
    throw Error(covdefPath, "there is no folder \"" + named + "\"");
}

}

QString plainOrPacked(const QString& path)
{
    for (const char* ending : {"", ".gz", ".bz2", ".starch"}) {
        if (QFileInfo::exists(path + ending))
            return path + ending;
    }
    throw Error(path, "this file is missing, also with .gz, .bz2 or .starch added");
}

Covdef readCovdef(const QString& path)
{
    RowReader rows(path, {});
    rows.setSeparator(blankSeparator);
    Covdef covdef;
    QStringList folders;
    std::array<int, 2> widths{};
    while (rows.next() && rows[0] != "end") {
        if (rows[0] == "covset" && rows.next()) {
            if (rows.size() < 3)
                rows.fail("expected a name, the annotations' folder and the cell types' folder");
            folders = {toText(rows[1]), toText(rows[2])};
        } else if (rows[0] == "covariate") {
            Covdef::Feature& feature = covdef.features.emplace_back(readCovdefFeature(rows));
            feature.offset = widths[feature.perCellType];
            widths[feature.perCellType] += feature.width;
        } else {
            rows.failAt(0, "covset, covariate or end");
        }
    }
    if (folders.isEmpty() || covdef.features.empty())
        throw Error(path, "expected a covset and at least one covariate");

    if (widths[0] > 0)
        covdef.annotationPath = plainOrPacked(covdefFolder(path, folders[0]).filePath("E999/covs.bedg"));
    if (widths[1] > 0) {
        const QDir cells = covdefFolder(path, folders[1]);
        for (const QString& cell : cells.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
            covdef.cellFiles.push_back({cell, plainOrPacked(cells.filePath(cell + "/covs.bedg"))});
        if (covdef.cellFiles.empty())
            throw Error(cells.path(), "expected a folder for each cell type");
    }
    return covdef;
}

}
