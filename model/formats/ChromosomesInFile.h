#pragma once

#include <QHash>
#include <QString>

namespace fitcanyon {

/// The rows of each chromosome, in the column that has `knownName`; one each in a bigWig or bigBed. It may take a pass
/// over the file. Empty for formats that have no such column.
QHash<QString, qint64> rowsOfEachChromosome(const QString& path, std::string_view knownName);

}
