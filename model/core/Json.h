#pragma once

#include "model/core/Error.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>
#include <limits>
#include <memory>
#include <optional>
#include <span>

/// JSON for plain structs. A struct lists its members once, for reading and writing alike:
///
///     void fields(auto&& field) { field("rho", rho); field("eta", eta); }
///
/// An enum needs a function `enumNames(Enum)` that lists its values' names in order.
namespace fitcanyon {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

template <class T>
concept OptionalValue = std::is_same_v<T, std::optional<typename T::value_type>>;

template <class T>
concept SharedValue = std::is_same_v<T, std::shared_ptr<typename T::element_type>>;

template <class T>
QJsonValue toJson(const T& value)
{
    if constexpr (std::is_enum_v<T>) {
        return enumNames(value).at(int(value));
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, QString> || std::is_same_v<T, QJsonObject>) {
        return value;
    } else if constexpr (std::is_arithmetic_v<T>) {
        return std::isfinite(double(value)) ? QJsonValue(double(value)) : QJsonValue();
    } else if constexpr (OptionalValue<T> || SharedValue<T>) {
        return value ? toJson(*value) : QJsonValue();
    } else if constexpr (requires { value.begin(); }) {
        QJsonArray array;
        for (const typename T::value_type& item : value)
            array.append(toJson(item));
        return array;
    } else {
        QJsonObject object;
        // fields() is not const because reading shares it; writing changes nothing.
        const_cast<T&>(value).fields([&](const char* key, const auto& member) { object[key] = toJson(member); });
        return object;
    }
}

/// Absent keys keep their defaults. A value of the wrong type throws.
template <class T>
void fromJson(const QJsonValue& json, T& value, const char* key = "")
{
    const auto expect = [&](bool holds, const QString& what) {
        if (!holds)
            throw Error(QString("\"%1\" should be %2").arg(key, what));
    };
    if (json.isUndefined())
        return;
    if constexpr (std::is_enum_v<T>) {
        const auto index = enumNames(value).indexOf(json.toString());
        expect(index >= 0, "one of " + enumNames(value).join(", "));
        value = T(index);
    } else if constexpr (std::is_same_v<T, bool>) {
        expect(json.isBool(), "true or false");
        value = json.toBool();
    } else if constexpr (std::is_same_v<T, QString>) {
        expect(json.isString(), "text");
        value = json.toString();
    } else if constexpr (std::is_same_v<T, QJsonObject>) {
        expect(json.isObject(), "an object");
        value = json.toObject();
    } else if constexpr (std::is_floating_point_v<T>) {
        expect(json.isDouble() || json.isNull(), "a number");
        value = T(json.toDouble(notANumber));
    } else if constexpr (std::is_integral_v<T>) {
        expect(double(T(json.toInteger())) == json.toDouble(notANumber), "a whole number");
        value = T(json.toInteger());
    } else if constexpr (OptionalValue<T>) {
        value.reset();
        if (!json.isNull())
            fromJson(json, value.emplace(), key);
    } else if constexpr (SharedValue<T>) {
        auto read = std::make_shared<std::remove_const_t<typename T::element_type>>();
        if (!json.isNull())
            fromJson(json, *read, key);
        value = json.isNull() ? nullptr : read;
    } else if constexpr (requires { value.begin(); }) {
        expect(json.isArray(), "a list");
        value.clear();
        for (const auto& element : json.toArray()) {
            typename T::value_type item{};
            fromJson(element, item, key);
            value.push_back(std::move(item));
        }
    } else {
        expect(json.isObject(), "an object");
        value.fields(
            [object = json.toObject()](const char* name, auto& member) { fromJson(object[name], member, name); });
    }
}

template <class T>
T fromJson(const QJsonValue& json)
{
    T value{};
    fromJson(json, value);
    return value;
}

inline QString digestOfBytes(std::span<const std::byte> bytes)
{
    return QCryptographicHash::hash(QByteArrayView(bytes.data(), qsizetype(bytes.size())), QCryptographicHash::Sha1)
        .toHex()
        .left(20);
}

/// A short hash of any values that toJson takes: it tells whether what a result came from has changed.
template <class... T>
QString digestOf(const T&... values)
{
    const QByteArray text = QJsonDocument(QJsonArray{QJsonValue(), toJson(values)...}).toJson(QJsonDocument::Compact);
    return digestOfBytes(std::as_bytes(std::span(text.data(), text.size())));
}

}
