#include "model/formats/Sheet.h"

#include "model/core/Error.h"
#include "model/core/OutputFile.h"
#include "model/core/Pipes.h"
#include "model/core/Text.h"
#include "model/formats/RowReader.h"
#include "model/formats/Table.h"

#include <QDir>
#include <QRegularExpression>

namespace fitcanyon {
namespace {

struct SheetHeader {
    char separator = 0;
    QStringList columns;
};

SheetHeader sheetHeaderOf(std::string_view line)
{
    static const QHash<QString, QString> synonyms{{"file", "path"},     {"filename", "path"},
                                                  {"filepath", "path"}, {"cell", "celltype"},
                                                  {"colour", "color"},  {"coordinatebase", "base"}};
    for (const char separator : {'\t', ',', ';', '|', blankSeparator}) {
        Fields fields;
        fields.split(line, separator);
        QStringList columns;
        for (size_t i = 0; i < fields.size(); ++i) {
            const QString name = looseName(toText(fields[i]));
            columns << synonyms.value(name, name);
        }
        if (columns.contains("feature") && columns.contains("path"))
            return {separator, columns};
    }
    return {};
}

SheetHeader findSheetHeader(RowReader& rows)
{
    constexpr int mostTitleLines = 50;
    while (rows.nextOrComment() && rows.lineNumber() <= mostTitleLines) {
        const SheetHeader header = sheetHeaderOf(rows.line());
        if (!header.separator || (rows[0].starts_with('#') && header.separator == blankSeparator))
            continue;
        for (const char* name : {"feature", "celltype", "path", "kind", "role", "valuecolumn", "base", "scale"}) {
            if (header.columns.count(name) > 1)
                rows.fail("the column " + inQuotes(QString(name)) + " appears twice");
        }
        if (header.columns.contains("celltype"))
            return header;
        // Without this, a misspelt heading would pool all cell types in silence.
        if (header.separator != blankSeparator)
            rows.fail("expected a column cell_type (left empty for features that all cell types share)");
    }
    throw Error(rows.path(), 1, "expected a header with the columns feature, cell_type and path");
}

/// A path typed on Windows has backslashes, any letter case, and perhaps a drive that is not here.
QString locateFile(const QDir& folder, QString typed)
{
    if (folder.exists(typed))
        return QDir::cleanPath(folder.absoluteFilePath(typed));
    typed.replace('\\', '/');
    static const QRegularExpression drive("^([A-Za-z]:|/)/");
    const bool fromAnotherMachine = drive.match(typed).hasMatch();
    for (QStringList parts = typed.split('/', Qt::SkipEmptyParts); !parts.isEmpty(); parts.removeFirst()) {
        QString found = typed.startsWith('/') && !fromAnotherMachine ? QDir::rootPath() : folder.absolutePath();
        for (const QString& part : parts) {
            const QStringList same = QDir(found).entryList().filter(
                QRegularExpression(QRegularExpression::anchoredPattern(QRegularExpression::escape(part)),
                                   QRegularExpression::CaseInsensitiveOption));
            found += '/' + (same.size() == 1 ? same.front() : part);
        }
        if (QFileInfo::exists(found))
            return QDir::cleanPath(found);
        if (!fromAnotherMachine)
            break;
    }
    return {};
}

}

bool isSheetHeader(std::string_view line)
{
    return sheetHeaderOf(line).separator != 0;
}

std::vector<SheetRow> readSheet(const QString& path)
{
    RowReader rows(path, {});
    const SheetHeader header = findSheetHeader(rows);
    rows.setSeparator(header.separator);

    std::vector<SheetRow> sheet;
    while (rows.next()) {
        if (isSheetHeader(rows.line()))
            continue;
        if (toText(rows.line()).contains(QChar::ReplacementCharacter))
            rows.fail("this line is not UTF-8 text. Save the sheet as \"CSV UTF-8\"");
        // Blanks cannot show an empty cell, so a row that is one short has no cell type.
        const auto cellColumn = header.columns.indexOf("celltype");
        const bool lacksCellType =
            header.separator == blankSeparator && qsizetype(rows.size()) + 1 == header.columns.size();
        const auto cell = [&](const char* name) {
            const auto column = header.columns.indexOf(name);
            if (column < 0 || (lacksCellType && column == cellColumn))
                return QString();
            return fromSpreadsheetText(toText(rows[column - (lacksCellType && column > cellColumn)]));
        };
        SheetRow row{cell("feature"), cell("celltype"),    cell("path"),  cell("kind"),
                     cell("group"),   cell("label"),       cell("color"), rows.lineNumber(),
                     cell("role"),    cell("valuecolumn"), cell("base"),  cell("scale")};
        if (row.feature.isEmpty() && (row.role.isEmpty() || looseName(row.role) == "feature"))
            rows.failAt(header.columns.indexOf("feature"), "a feature's name");
        if (row.path.isEmpty())
            rows.failAt(header.columns.indexOf("path"), "a file's path");
        for (QString* text : {&row.cellType, &row.valueColumn, &row.base, &row.scale}) {
            if (QStringList{"NA", "N/A", "#N/A", "NULL", "NaN", "-", "."}.contains(*text, Qt::CaseInsensitive))
                text->clear();
        }
        const QString found = locateFile(isPipe(path) ? QDir::current() : QFileInfo(path).dir(), row.path);
        if (found.isEmpty())
            rows.fail("there is no file \"" + row.path + "\" (paths are relative to the sheet)");
        row.path = found;
        sheet.push_back(row);
    }
    if (sheet.empty())
        throw Error(path, "this sheet lists no files");
    return sheet;
}

void writeSheet(const QString& path, const std::vector<SheetRow>& rows, bool simulated)
{
    const QDir folder = QFileInfo(path).absoluteDir();
    Table table{{"feature", "cell_type", "path", "kind", "group", "label", "color"}, {}};
    for (const SheetRow& row : rows)
        table.rows.push_back(
            {row.feature, row.cellType, folder.relativeFilePath(row.path), row.kind, row.group, row.label, row.color});
    for (const auto& [heading, member] : {std::pair("value_column", &SheetRow::valueColumn),
                                          std::pair("base", &SheetRow::base), std::pair("scale", &SheetRow::scale)}) {
        if (std::ranges::all_of(rows, &QString::isEmpty, member))
            continue;
        table.columns << heading;
        for (size_t i = 0; i < rows.size(); ++i)
            table.rows[i] << rows[i].*member;
    }
    writeFile(path, toTsv(table, simulated));
}

}
