#include "model/canyon/CanyonModel.h"

#include <numbers>

namespace fitcanyon {

double CanyonAnnotation::logDensity(int component, double value) const
{
    if (!continuous)
        return std::log(value > 0 ? mean[component] : 1 - mean[component]);
    const double z = (value - mean[component]) / deviation[component];
    return -z * z / 2 - std::log(deviation[component] * std::sqrt(2 * std::numbers::pi));
}

Quadratic CanyonAnnotation::logOddsCurve() const
{
    if (!continuous)
        return {logOdds(0), logOdds(1) - logOdds(0), 0};
    const double precision0 = 1 / (deviation[0] * deviation[0]);
    const double precision1 = 1 / (deviation[1] * deviation[1]);
    return {logOdds(0), mean[1] * precision1 - mean[0] * precision0, (precision0 - precision1) / 2};
}

const CanyonFit* CanyonModel::fitFor(const QString& cellType) const
{
    const auto fit = std::ranges::find(cellTypes, cellType, &CanyonFit::cellType);
    return cellType.isEmpty() ? &pooled : fit == cellTypes.end() ? nullptr : &*fit;
}

}
