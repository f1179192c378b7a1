#include "model/formats/Fields.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace fitcanyon {
namespace {

constexpr std::string_view noBreakSpace = "\xc2\xa0";
constexpr std::string_view minusSign = "\xe2\x88\x92";

bool isBlank(char c)
{
    return c == ' ' || c == '\t';
}

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

std::optional<double> parsePlainNumber(std::string_view text)
{
    double value = 0;
    const auto result = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return result.ec == std::errc() && result.ptr == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// The text without its thousands separators, if it has them in the right places.
std::optional<std::string> withoutThousands(std::string_view text, std::string_view separator)
{
    std::string digits;
    size_t cut = text.find(separator);
    if (cut == 0 || cut > 3 || text[0] == '0')
        return {};
    for (; cut != std::string_view::npos; cut = text.find(separator)) {
        digits += text.substr(0, cut);
        text.remove_prefix(cut + separator.size());
        if (std::ranges::find_if_not(text, isDigit) - text.begin() != 3)
            return {};
    }
    return digits += text;
}

}

std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(noBreakSpace)))
        text.remove_prefix(isBlank(text.front()) ? 1 : 2);
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(noBreakSpace)))
        text.remove_suffix(isBlank(text.back()) ? 1 : 2);
    return text;
}

char separatorOf(std::string_view line)
{
    line = trimmed(line);
    if (line.find('\t') != std::string_view::npos)
        return '\t';
    const size_t afterQuote = line.starts_with('"') ? line.find('"', 1) : 0;
    const size_t gap = line.find_first_of(" ,;|", afterQuote);
    const size_t mark = line.find_first_not_of(' ', gap);
    return mark != std::string_view::npos && (line[mark] == ',' || line[mark] == ';' || line[mark] == '|')
        ? line[mark]
        : blankSeparator;
}

bool Fields::split(std::string_view line, char separator)
{
    m_fields.clear();
    bool closed = true;
    if (separator == blankSeparator || line.find('"') != std::string_view::npos) {
        closed = splitWithQuotes(line, separator);
    } else {
        const char* start = line.data();
        for (const char& c : line) {
            if (c == separator) {
                m_fields.push_back(trimmed({start, &c}));
                start = &c + 1;
            }
        }
        m_fields.push_back(trimmed({start, line.data() + line.size()}));
    }
    while (!m_fields.empty() && m_fields.back().empty())
        m_fields.pop_back();
    return closed;
}

bool Fields::splitWithQuotes(std::string_view line, char separator)
{
    m_unquoted.clear();
    m_unquoted.reserve(line.size());
    const auto separates = [&](char c) { return separator == blankSeparator ? isBlank(c) : c == separator; };
    for (size_t i = 0; i < line.size(); ++i) {
        while (i < line.size() && (line[i] == ' ' || (line[i] == '\t' && separator != '\t')))
            ++i;
        const size_t start = m_unquoted.size();
        bool inQuotes = i < line.size() && line[i] == '"';
        for (i += inQuotes; i < line.size() && (inQuotes || !separates(line[i])); ++i) {
            if (inQuotes && line[i] == '"' && (i + 1 == line.size() || line[i + 1] != '"')) {
                inQuotes = false;
                continue;
            }
            i += inQuotes && line[i] == '"';
            m_unquoted += line[i];
        }
        m_fields.push_back(trimmed(std::string_view(m_unquoted).substr(start)));
        if (inQuotes)
            return false;
    }
    return true;
}

void Fields::reorder(const std::vector<size_t>& columns)
{
    const size_t count = size();
    for (const size_t column : columns)
        m_fields.push_back(column < count ? m_fields[column] : std::string_view());
    m_fields.erase(m_fields.begin(), m_fields.begin() + ptrdiff_t(count));
    while (!m_fields.empty() && m_fields.back().empty())
        m_fields.pop_back();
}

std::optional<int64_t> parseWhole(std::string_view text)
{
    if (text.empty())
        return {};
    int64_t value = 0;
    size_t digits = 0;
    for (; digits < text.size() && digits < 18 && isDigit(text[digits]); ++digits)
        value = value * 10 + (text[digits] - '0');
    if (digits == text.size())
        return value;

    for (const std::string_view separator : {",", " ", "'", "\xc2\xa0", "\xe2\x80\xaf"}) {
        if (const auto plain = withoutThousands(text, separator))
            return parseWhole(*plain);
    }
    // 1.234.567 has thousands, but 1.000 could be one or a thousand.
    if (const auto plain = withoutThousands(text, "."); plain && std::ranges::all_of(*plain, isDigit))
        return plain->size() + 1 < text.size() ? parseWhole(*plain) : std::nullopt;
    const auto number = parseNumber(text, true);
    if (number && std::abs(*number) < 1e18 && *number == std::floor(*number))
        return int64_t(*number);
    return {};
}

std::optional<double> parseNumber(std::string_view text, bool decimalComma)
{
    if (const auto value = parsePlainNumber(text))
        return value;

    std::string plain(text.substr(text.starts_with('+')));
    if (plain.starts_with(minusSign))
        plain.replace(0, minusSign.size(), "-");
    std::ranges::transform(plain, plain.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c + 'a' - 'A') : c; });
    for (const std::string_view missing : {"", "na", "n/a", "#n/a", "<na>", "null", "none", ".", "-"}) {
        if (plain == missing)
            return std::numeric_limits<double>::quiet_NaN();
    }
    // With both marks, as in 1,234.5 and 1.234,5, the last one is the decimal point.
    const size_t comma = plain.rfind(',');
    const size_t point = plain.rfind('.');
    if (comma != std::string::npos && point != std::string::npos) {
        plain = withoutThousands(plain, comma < point ? "," : ".").value_or("?");
        decimalComma = true;
    }
    if (decimalComma)
        std::ranges::replace(plain, ',', '.');
    return parsePlainNumber(plain);
}

}
