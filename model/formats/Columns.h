#pragma once

#include <QString>

#include <string_view>

/// The names of columns that the descriptions of formats are written in.
namespace fitcanyon {

/// Whether a cell could belong to a column of this name. One without a rule, such as `name`, takes anything.
bool cellFits(std::string_view column, std::string_view cell);

/// "chrom" for "#Chromosome", "seqnames" and so on. A heading without a synonym gives its looseName.
QString columnOfHeading(const QString& heading);

bool looksLikeChromosome(std::string_view cell);

}
