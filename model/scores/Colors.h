#pragma once

#include "model/project/Dataset.h"

/// One colour for each feature, class and cell type, shared by the views and the exported tracks. As 0xRRGGBB.
namespace fitcanyon {

using Rgb = uint32_t;

/// Colours that stay apart with colour blindness (Okabe and Ito, then Tol), repeating after a dozen.
Rgb paletteColor(size_t index);
/// The paper's nine features always have the same colours; others follow their place in the list.
Rgb featureColor(const QStringList& allFeatures, const QString& feature);
/// From dark, for class 1 with the highest ρ, to light.
Rgb classColor(size_t rank, size_t classes);
/// Its own, or else its group's.
Rgb cellTypeColor(const std::vector<CellType>& all, size_t index);

Rgb mixColors(Rgb from, Rgb to, double share);
Rgb alongRamp(std::span<const Rgb> stops, double share);
QString hexColor(Rgb color);
/// "255,0,0", as BED and IGV write it.
QString decimalColor(Rgb color);
std::optional<Rgb> parseHexColor(const QString& text);

}
