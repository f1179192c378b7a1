#include "model/formats/TableNumbers.h"

#include "model/core/Error.h"
#include "model/core/Text.h"
#include "model/formats/Fields.h"

#include <cmath>

namespace fitcanyon {

std::optional<TableNumbers::Number> TableNumbers::read(std::string_view text, qint64 line)
{
    const size_t last = text.find_last_of(".,");
    const auto value = parseNumber(text, true);
    if (!value) {
        // As in 1.234.567, which also shows that the other mark is the decimal one.
        const auto whole = parseWhole(text);
        if (whole && last != std::string_view::npos)
            usesOf(text[last] == '.' ? ',' : '.').isDecimal = true;
        return whole ? std::optional(Number{float(*whole)}) : std::nullopt;
    }
    if (!(std::abs(*value) < 1e30))
        return Number{NAN};
    if (last == std::string_view::npos) {
        m_hasWholeNumbers |= *value != 0;
        return Number{float(*value)};
    }
    Uses& uses = usesOf(text[last]);
    const bool isDoubtful = last + 4 == text.size() && std::abs(*value) >= 1 && std::abs(*value) < 1000
        && text.find_first_of("eE") == std::string_view::npos;
    uses.isDecimal |= !isDoubtful;
    if (isDoubtful && uses.firstDoubtful.isEmpty()) {
        uses.firstDoubtful = toText(text);
        uses.firstDoubtfulLine = line;
    }
    return Number{float(*value), isDoubtful ? text[last] : '\0'};
}

bool TableNumbers::marksThousands(char mark, char columnSeparator, const QString& path) const
{
    const Uses& own = mark == '.' ? m_points : m_commas;
    const Uses& other = mark == '.' ? m_commas : m_points;
    if (own.isDecimal != other.isDecimal)
        return other.isDecimal;
    if (!own.isDecimal) {
        // Spreadsheets put semicolons between columns where the comma is the decimal mark.
        const bool hasSemicolons = columnSeparator == ';';
        if (hasSemicolons && !m_commas.firstDoubtful.isEmpty())
            return mark == '.';
        if (mark == '.' && !(hasSemicolons && m_hasWholeNumbers))
            return false;
    }
    throw Error(path, own.firstDoubtfulLine,
                inQuotes(own.firstDoubtful) + " could have a decimal " + (mark == '.' ? "point" : "comma")
                    + " or a thousands separator. Save the file with decimal points and no thousands separators");
}

}
