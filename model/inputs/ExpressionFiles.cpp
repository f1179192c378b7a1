#include "model/inputs/ExpressionFiles.h"

#include "model/core/Error.h"
#include "model/formats/ExpressionTable.h"

#include <QFileInfo>

#include <map>

namespace fitcanyon {

QStringList keepBestExpression(std::vector<Reading>& readings, const QStringList& named)
{
    std::map<QString, ExpressionTable> tables;
    std::map<QString, QString> leftOut;
    for (const Reading& reading : readings) {
        if (reading.role != InputRole::Feature || reading.kind != InputKind::Expression || named.contains(reading.path))
            continue;
        try {
            ExpressionTable header = readExpressionTable(reading.path, {}, true);
            header.rows = {};
            tables.emplace(reading.path, std::move(header));
        } catch (const Error& error) {
            leftOut[reading.path] = error.message();
        }
    }
    // With no table to use instead, a refusal stands.
    if (tables.empty())
        return {};
    // For each cell type, the file that has it in the best unit.
    std::map<QString, QString> best;
    for (const auto& [path, table] : tables) {
        for (const QString& cellType : table.cellTypes) {
            if (!best.contains(cellType) || table.unit < tables.at(best[cellType]).unit)
                best[cellType] = path;
        }
    }
    for (const auto& [path, table] : tables) {
        const ExpressionUnit unit = table.unit;
        const auto hasBetter = [&](const QString& cellType) { return tables.at(best[cellType]).unit < unit; };
        if (table.cellTypes.isEmpty() || !std::ranges::all_of(table.cellTypes, hasBetter))
            continue;
        const QString& better = best[table.cellTypes.front()];
        leftOut[path] =
            path + ": " + QFileInfo(better).fileName() + " has its samples as " + nameOfUnit(tables.at(better).unit);
    }
    std::erase_if(readings, [&](const Reading& reading) { return leftOut.contains(reading.path); });
    QStringList reasons;
    for (const auto& [path, reason] : leftOut)
        reasons << reason;
    return reasons;
}

}
