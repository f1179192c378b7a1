#include "model/core/JsonMerge.h"

#include <QDir>
#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QSet>

#include <algorithm>
#include <array>

namespace fitcanyon {
namespace {

/// Base, ours and theirs. Undefined where a side lacks the value.
using Versions = std::array<QJsonValue, 3>;

QJsonValue mergeVersions(const Versions& versions, const QString& where, QStringList& conflicts);

bool mergesByKey(const QJsonValue& value)
{
    return value.isObject() && !value.toObject().contains("digest");
}

bool mergesByItem(const QJsonValue& value)
{
    const QJsonArray items = value.toArray();
    return value.isArray() && std::all_of(items.begin(), items.end(), [](const QJsonValue& item) {
               return item.isObject() || (item.isString() && QDir::isAbsolutePath(item.toString()));
           });
}

bool tellsItemsApart(const QString& key, const QJsonValue& list)
{
    const QJsonArray items = list.toArray();
    QSet<QString> names;
    for (const auto& item : items) {
        if (item.toObject().value(key).isString())
            names << item.toObject().value(key).toString();
    }
    return names.size() == items.size();
}

/// Empty if there is none; an item is then known by all that it holds.
QString identifyingKey(const Versions& lists)
{
    for (const char* key : {"path", "name", "locus"}) {
        if (std::ranges::all_of(lists, [&](const QJsonValue& list) { return tellsItemsApart(key, list); }))
            return key;
    }
    return {};
}

QJsonArray mergeItems(const Versions& lists, const QString& where, QStringList& conflicts)
{
    const QString key = identifyingKey(lists);
    std::array<QHash<QString, QJsonValue>, 3> items;
    std::array<QStringList, 3> names;
    for (size_t side = 0; side < lists.size(); ++side) {
        const QJsonArray list = lists[side].toArray();
        for (const auto& item : list) {
            names[side] << (key.isEmpty() ? QString(QJsonDocument(QJsonArray{QJsonValue(), item}).toJson())
                                          : item.toObject().value(key).toString());
            items[side][names[side].back()] = item;
        }
    }
    QStringList order = names[2] + names[1];
    order.removeDuplicates();
    QJsonArray merged;
    for (const QString& name : order) {
        Versions versions;
        for (size_t side = 0; side < versions.size(); ++side)
            versions[side] = items[side].value(name, QJsonValue::Undefined);
        if (const QJsonValue item = mergeVersions(versions, where, conflicts); !item.isUndefined())
            merged << item;
    }
    return merged;
}

QJsonObject mergeKeys(const Versions& objects, const QString& prefix, QStringList& conflicts)
{
    QStringList keys = objects[1].toObject().keys() + objects[2].toObject().keys();
    keys.removeDuplicates();
    QJsonObject merged;
    // Inserting Undefined leaves the key out.
    for (const QString& key : keys)
        merged.insert(key, mergeVersions({objects[0][key], objects[1][key], objects[2][key]}, prefix + key, conflicts));
    return merged;
}

QJsonValue mergeVersions(const Versions& versions, const QString& where, QStringList& conflicts)
{
    const auto& [base, ours, theirs] = versions;
    if (ours == base)
        return theirs;
    if (theirs == base || theirs == ours)
        return ours;
    if (mergesByKey(ours) && mergesByKey(theirs))
        return mergeKeys(versions, where + '/', conflicts);
    if (mergesByItem(ours) && mergesByItem(theirs))
        return mergeItems(versions, where, conflicts);
    if (!conflicts.contains(where))
        conflicts << where;
    return ours;
}

}

QJsonObject mergeJson(const QJsonObject& base, const QJsonObject& ours, const QJsonObject& theirs,
                      QStringList& conflicts)
{
    return mergeKeys({base, ours, theirs}, {}, conflicts);
}

}
