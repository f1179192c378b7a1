#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fitcanyon {

/// Stands for any run of spaces and tabs.
constexpr char blankSeparator = ' ';

std::string_view trimmed(std::string_view text);

/// A tab if the line has one between fields; otherwise whichever of comma, semicolon or blank ends the first field.
char separatorOf(std::string_view line);

/// One line's fields, trimmed and unquoted, without empty ones at the end. They point into the line or into this
/// object.
class Fields {
public:
    /// False if a quoted field is still open at the line's end.
    bool split(std::string_view line, char separator);
    /// Keeps the given columns, in that order.
    void reorder(const std::vector<size_t>& columns);

    size_t size() const { return m_fields.size(); }
    /// Empty past the last.
    std::string_view operator[](size_t index) const { return index < size() ? m_fields[index] : std::string_view(); }

private:
    bool splitWithQuotes(std::string_view line, char separator);

    std::vector<std::string_view> m_fields;
    std::string m_unquoted;
};

/// 12345, and as R and spreadsheets write whole numbers: 1e+05, 100000.0, 1,234,567.
std::optional<int64_t> parseWhole(std::string_view text);
/// NaN for NA and its other spellings. With `decimalComma`, a comma is read as the decimal point.
std::optional<double> parseNumber(std::string_view text, bool decimalComma = false);

}
