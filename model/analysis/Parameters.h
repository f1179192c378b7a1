#pragma once

#include "model/analysis/Analysis.h"
#include "model/core/NumberOption.h"

namespace fitcanyon {

constexpr NumberOption cutOffOption{"cut-off", "The score above which a base counts.", 0, 1, 0, 2};
constexpr NumberOption hitWindowOption{"window", "Bases around each hit.", 1, 1e7, 1000};
constexpr NumberOption repeatsOption{"repeats", "Trees to regrow.", 1, 1000, 10};

/// How one of the analyses' parameters is named, on the command line and in the window.
struct AnalysisParameter {
    Analysis::Parameter id;
    QString option;
    QString valueName; ///< Empty for a switch.
    QString help;
    QString caption;
};

const std::vector<AnalysisParameter>& analysisParameters();
QString captionOf(Analysis::Parameter id);
/// The options that the analysis takes. Any other is refused.
QStringList optionNamesOf(const Analysis& analysis);

}
