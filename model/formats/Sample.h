#pragma once

#include "model/core/Patterns.h"
#include "model/formats/InputFile.h"

#include <QStringList>

namespace fitcanyon {

/// The start of a table of intervals: all that its reading is decided on. It points into its InputFile.
struct Sample {
    QString fileName;
    QString trackLine;
    bool hasSamHeader = false;
    std::string headerLine;
    QStringList headings; ///< One for each column, or none.
    std::vector<const Fields*> rows;

    /// Three quarters, so that a few odd rows change nothing.
    bool mostRows(const std::function<bool(const Fields&)>& test) const
    {
        const auto looked = std::min<ptrdiff_t>(std::ssize(rows), 200);
        const auto passing =
            std::count_if(rows.begin(), rows.begin() + looked, [&](const Fields* row) { return test(*row); });
        return looked > 0 && passing * 4 >= looked * 3;
    }
    bool nameSays(const QString& pattern) const { return mentions(fileName, pattern); }
    bool trackLineSays(const QString& pattern) const { return mentions(trackLine, pattern); }
    QString trackName() const;
};

}
