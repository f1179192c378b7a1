#pragma once

#include "model/project/Dataset.h"

namespace fitcanyon {

/// A model's choice of data, with the defaults filled in. It points into the dataset.
struct Design {
    std::vector<const Feature*> features;
    std::vector<int> cellTypes; ///< Just {0} in a project without any.
    QStringList leftOut; ///< Cell types that lack a feature.
    std::vector<int> chromosomes;
    QString need; ///< What the model still lacks, in plain words. Empty if it can be fitted.

    /// Features that mirror base composition, which uncorrected neutral rates would take for selection.
    QStringList tiedToSequence = {};

    QStringList featureNames() const;
    /// A sentence on `tiedToSequence`, or nothing.
    QString describeTied() const;
    /// What the model will be fitted on, or else `need`.
    QString describe(const QString& model, const Dataset& data) const;
    /// Throws `need`, if there is one.
    const Design& ready() const;
};

/// By default: all but conservation scores and, without a sequence, G+C and its like; in the largest group of cell
/// types that share their features, on autosomes.
/// A tree without the held-out check is the paper's, which has those too.
Design treeDesign(const Dataset& data, const DataChoice& choice, bool heldOut = true);
/// By default: presence and conservation features, in every cell type that has one, on every chromosome with data.
Design canyonDesign(const Dataset& data, const DataChoice& choice);

/// The choice's training regions on the design's chromosomes, as a union; whole chromosomes if it names none.
Regions trainingRegions(const Dataset& data, const DataChoice& choice, const Design& design, const Progress& progress);

/// Names the data of a design and its regions, whatever files they came from.
QString digestOfData(const Dataset& data, const Design& design, const Regions& regions);

}
