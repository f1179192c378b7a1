#pragma once

#include <QStringList>

#include <vector>

namespace fitcanyon {

/// One row of a sheet: a file, and what it holds.
struct SheetRow {
    QString feature;
    QString cellType; ///< Empty: shared by all.
    QString path; ///< Absolute.
    QString kind;
    QString group;
    QString label;
    QString color;
    qint64 line = 0;
    QString role; ///< Empty: a feature.
    QString valueColumn;
    QString base;
    QString scale;
};

bool isSheetHeader(std::string_view line);
std::vector<SheetRow> readSheet(const QString& path);
void writeSheet(const QString& path, const std::vector<SheetRow>& rows, bool simulated);

}
