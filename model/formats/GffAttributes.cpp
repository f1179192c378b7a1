#include "model/formats/GffAttributes.h"

#include "model/core/Text.h"
#include "model/formats/Fields.h"

#include <QUrl>

namespace fitcanyon {

void GffAttributes::parse(std::string_view text)
{
    constexpr size_t none = std::string_view::npos;
    m_items.clear();
    m_loneName = {};
    for (text = trimmed(text); !text.empty() && !text.starts_with('#');) {
        const auto keyEnd =
            size_t(std::ranges::find_if(text, [](char c) { return c == ' ' || c == '\t' || c == '=' || c == ';'; })
                   - text.begin());
        const std::string_view key = text.substr(0, keyEnd);
        text = trimmed(text.substr(keyEnd));
        if (text.starts_with('='))
            text = trimmed(text.substr(1));
        else if ((text.empty() || text.starts_with(';')) && key != "." && !key.empty())
            m_loneName = key;
        // A quote that does not open the value, as in 5" end, is only a character.
        const size_t closingQuote = text.starts_with('"') ? text.find('"', 1) : none;
        const size_t end = text.find(';', closingQuote == none ? 0 : closingQuote);
        const std::string_view value =
            closingQuote == none ? trimmed(text.substr(0, end)) : text.substr(1, closingQuote - 1);
        if (!value.empty())
            m_items.emplace_back(key, value);
        text = end == none ? std::string_view() : trimmed(text.substr(end + 1));
    }
}

std::string_view GffAttributes::raw(std::initializer_list<std::string_view> keys) const
{
    for (const std::string_view wanted : keys) {
        for (const auto& [key, value] : m_items) {
            if (key == wanted)
                return value;
        }
    }
    return {};
}

std::vector<std::string_view> GffAttributes::list(std::string_view key) const
{
    std::vector<std::string_view> items;
    for (const auto& [ownKey, value] : m_items) {
        for (std::string_view rest = ownKey == key ? value : std::string_view(); !rest.empty();) {
            const std::string_view item = rest.substr(0, rest.find(','));
            rest.remove_prefix(std::min(item.size() + 1, rest.size()));
            if (!trimmed(item).empty())
                items.push_back(trimmed(item));
        }
    }
    return items;
}

QString GffAttributes::decoded(std::string_view value)
{
    if (value.find('%') == std::string_view::npos)
        return toText(value);
    return QUrl::fromPercentEncoding(QByteArray(value.data(), qsizetype(value.size())));
}

}
