#include "model/formats/ChromosomesInFile.h"

#include "model/core/Text.h"
#include "model/formats/BigReader.h"
#include "model/formats/FileFormat.h"
#include "model/formats/RowReader.h"

namespace fitcanyon {
namespace {

std::optional<size_t> columnWithName(const QString& path, std::string_view name, FileFormat format)
{
    if (format == FileFormat::Gff || format == FileFormat::Vcf)
        return 0;
    // Tables may start with a name or a number. A number such as 23 may also turn up as a position, further right.
    size_t columns = 3;
    std::optional<size_t> leftmost;
    for (RowReader row(path, {}); columns > 0 && row.next();) {
        for (size_t column = 0; column < columns; ++column) {
            if (row[column] == name) {
                leftmost = column;
                columns = column;
            }
        }
    }
    return leftmost;
}

}

QHash<QString, qint64> rowsOfEachChromosome(const QString& path, std::string_view knownName)
{
    QHash<QString, qint64> rows;
    const FileFormat format = formatOf(path);
    if (format == FileFormat::BigWig || format == FileFormat::BigBed) {
        const BigReader file(path);
        for (const BigReader::Chromosome& chromosome : file.chromosomes())
            rows[toText(chromosome.name)] = 1;
    } else if (format == FileFormat::Bed || format == FileFormat::Gff || format == FileFormat::GenePred
               || format == FileFormat::Vcf) {
        const auto column = columnWithName(path, knownName, format);
        for (RowReader row(path, {}); column && row.next() && !row[0].starts_with('>');)
            ++rows[toText(row[*column])];
    }
    return rows;
}

}
