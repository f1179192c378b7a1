#pragma once

#include "model/formats/Sample.h"
#include "model/formats/TableLayout.h"

namespace fitcanyon {

struct RecognisedTable {
    Sample sample;
    TableLayout layout;
};

/// Finds where the rows of a table of intervals start, and the first of intervalFormats() that they fit. Throws for a
/// text without such rows.
RecognisedTable recogniseTable(InputFile& file, const ColumnChoice& choice = {});

bool isTrackLine(const Fields& row);

}
