#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace fitcanyon {

/// Reads the numbers of a table in which 12.000 or 1,234 may be a decimal or a thousand: the other cells decide.
class TableNumbers {
public:
    struct Number {
        float value; ///< With its mark read as the decimal one. NaN is missing.
        char doubtfulMark = 0;
    };

    /// Empty if the text is no number.
    std::optional<Number> read(std::string_view text, qint64 line);
    /// After the last cell: whether a doubtful mark separates thousands. Throws if nothing decides.
    bool marksThousands(char mark, char columnSeparator, const QString& path) const;

private:
    struct Uses {
        bool isDecimal = false;
        QString firstDoubtful;
        qint64 firstDoubtfulLine = 0;
    };

    Uses& usesOf(char mark) { return mark == '.' ? m_points : m_commas; }

    Uses m_points;
    Uses m_commas;
    bool m_hasWholeNumbers = false;
};

}
