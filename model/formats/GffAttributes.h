#pragma once

#include <QString>

#include <string_view>
#include <vector>

namespace fitcanyon {

/// Column 9: `key "value"; ...` in GTF and GFF2, `key=value;...` in GFF3, or a lone name as in GFF1 and AUGUSTUS.
/// It points into the text that it was given.
class GffAttributes {
public:
    void parse(std::string_view text);

    /// The value of the first of these keys that has one, as it is written.
    std::string_view raw(std::initializer_list<std::string_view> keys) const;
    /// The same, without GFF3's percent signs.
    QString text(std::initializer_list<std::string_view> keys) const { return decoded(raw(keys)); }
    /// The items of a value that GFF3 separates by commas.
    std::vector<std::string_view> list(std::string_view key) const;
    /// Empty if there are keys.
    std::string_view loneName() const { return m_items.empty() ? m_loneName : std::string_view(); }

    static QString decoded(std::string_view value);

private:
    std::vector<std::pair<std::string_view, std::string_view>> m_items;
    std::string_view m_loneName;
};

}
