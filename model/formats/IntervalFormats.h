#pragma once

#include "model/formats/Sample.h"
#include "model/formats/TableLayout.h"

namespace fitcanyon {

/// One tool's table of intervals.
struct IntervalFormat {
    enum KnownBy { Header, Cells };

    const char* name;
    KnownBy knownBy;
    /// Known by its header, these are the headings that it must have, in any order. Known by its cells, they are all
    /// its columns in order, and "..." lets more follow. Columns.h says what each name means.
    const char* columns;
    /// What the first base of a chromosome is called. Empty where the format has no rule.
    std::optional<int> base;
    Holds holds = Holds::Anything;
    /// The first of these columns that the file has.
    const char* value = "";
    /// Where the columns alone do not tell.
    bool (*confirms)(const Sample&) = nullptr;
    /// For the format's quirks.
    void (*adjusts)(const Sample&, TableLayout&) = nullptr;
};

/// The more particular ones first.
const std::vector<IntervalFormat>& intervalFormats();

/// Otherwise a GFF lists regions, such as enhancers or repeats.
bool holdsGeneModels(const QString& gffPath);

}
