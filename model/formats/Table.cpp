#include "model/formats/Table.h"

#include "model/core/Text.h"

#include <cmath>

namespace fitcanyon {
namespace {

bool startsLikeFormula(QStringView text)
{
    return !text.isEmpty() && QStringView(u"=+-@").contains(text[0]);
}

QByteArray tsvCell(const QVariant& cell)
{
    if (cell.typeId() == QMetaType::Double || cell.typeId() == QMetaType::Float) {
        const double number = cell.toDouble();
        if (std::isnan(number))
            return "NA";
        return std::abs(number) >= 1e5 ? QByteArray::number(number, 'f', number == std::floor(number) ? 0 : 2)
                                       : QByteArray::number(number, 'g', 6);
    }
    if (cell.typeId() != QMetaType::QString)
        return cell.toString().toUtf8();
    QString text = cell.toString().simplified();
    if (startsLikeFormula(text))
        text.prepend('\'');
    return (text.contains('"') ? '"' + text.replace('"', "\"\"") + '"' : text).toUtf8();
}

}

QByteArray tsvLine(const QVariantList& cells)
{
    QByteArrayList texts;
    for (const QVariant& cell : cells)
        texts << tsvCell(cell);
    return texts.join('\t') + '\n';
}

QByteArray tsvHeading(const QStringList& columns, bool simulated)
{
    return (simulated ? "# " + simulatedNotice.toUtf8() + '\n' : QByteArray()) + tsvLine(QVariant(columns).toList());
}

QByteArray toTsv(const Table& table, bool simulated)
{
    QByteArray text = tsvHeading(table.columns, simulated);
    for (const QVariantList& row : table.rows)
        text += tsvLine(row);
    return text;
}

QString fromSpreadsheetText(const QString& text)
{
    return text.startsWith('\'') && startsLikeFormula(QStringView(text).mid(1)) ? text.mid(1) : text;
}

}
