#include "model/inputs/Statement.h"

namespace fitcanyon {
namespace {

template <class Enum>
Enum valueNamed(const QString& setting, const QString& text, const QHash<QString, QString>& synonyms)
{
    const QString name = looseName(text);
    const auto index = enumNames(Enum()).indexOf(synonyms.value(name, name));
    if (index < 0)
        throw Error("expected a " + setting + " (" + enumNames(Enum()).join(", ") + "), but found " + inQuotes(text));
    return Enum(index);
}

}

void Statement::set(const QString& setting, const QString& value)
{
    if (setting == "role") {
        role = valueNamed<InputRole>(setting, value, {{"variants", "track"}, {"sizes", "genome"}});
    } else if (setting == "feature") {
        feature = value.simplified();
    } else if (setting == "cell-type") {
        cellType = value.simplified();
    } else if (setting == "kind") {
        kind = valueNamed<InputKind>(setting, value,
                                     {{"peak", "presence"},
                                      {"peaks", "presence"},
                                      {"state", "states"},
                                      {"conservationscore", "conservation"},
                                      {"score", "conservation"},
                                      {"motifs", "motif"}});
    } else if (setting == "value-column") {
        columns.value = value.trimmed();
    } else if (setting == "base") {
        const int64_t base = parseWhole(looseName(value).remove("based").toStdString()).value_or(-1);
        if ((base != 0 && base != 1) || value.startsWith('-'))
            throw Error("expected a base of 0 or 1, but found " + inQuotes(value));
        columns.base = int(base);
    } else {
        columns.scale = parseNumber(value.toStdString(), true).value_or(NAN);
        if (!std::isfinite(columns.scale) || columns.scale == 0)
            throw Error("expected a scale that is a number other than 0, but found " + inQuotes(value));
    }
}

QString Question::withOptions() const
{
    QStringList options;
    for (const Answer& answer : answers)
        options << "--" + setting + ' ' + answer.value + " (" + answer.meaning + ")";
    return path + ": " + text + " Say so with " + (options.isEmpty() ? "--" + setting + " NAME" : options.join(" or "))
        + ", or in a sheet's column " + QString(setting).replace('-', '_') + '.';
}

}
