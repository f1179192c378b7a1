#pragma once

#include "model/features/Track.h"
#include "model/formats/ExpressionTable.h"
#include "model/genome/Genes.h"

#include <map>

namespace fitcanyon {

/// A table's values on the genome. Transcripts are added up, and lie over the whole of their gene.
struct PlacedExpression {
    /// Rows are matched by whichever column of names the gene files know best. Throws if they know none.
    PlacedExpression(const ExpressionTable& table, const Genes& genes);

    std::map<Region, std::vector<float>> values; ///< For each sample.
    ImportReport report;
};

struct ExpressionSample {
    const PlacedExpression* table;
    size_t column;
};

/// The mean of the replicates that have a value.
void addExpression(Track::Writer& writer, const std::vector<ExpressionSample>& replicates);

}
