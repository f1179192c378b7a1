#pragma once

#include "model/features/Fingerprints.h"

namespace fitcanyon {

/// The bases that GenoCanyon is fitted on. Equal presence patterns collapse, so only continuous values cost per base.
struct TrainingSet {
    /// A pattern's level for an annotation. A continuous one is `Missing` or `Absent`; its value is in the rows.
    enum Mark : Level { Missing, Absent, Present };

    /// Runs of equal values. Only a set with continuous annotations has any.
    struct Rows {
        std::vector<uint32_t> patternIds; ///< Those that occur here.
        std::vector<uint16_t> pattern; ///< Indices into patternIds.
        std::vector<uint16_t> weight;
        std::vector<std::vector<float>>
            values; ///< For each continuous annotation. 0 where the pattern says that it is missing.
    };

    /// Bases at which every annotation is missing are left out.
    TrainingSet(const std::vector<const Feature*>& features, std::span<const int> cellTypes, const Regions& regions,
                const Progress& progress);

    double sites() const;
    /// About so many bases of the sample, as a set without a sample of its own.
    TrainingSet thinned(size_t bases) const;
    /// The same patterns, in which each continuous annotation reads as a peak that is never there.
    TrainingSet withoutValues() const;

    QStringList names;
    std::vector<size_t> continuous; ///< Indices into names.
    FingerprintSet patterns;
    std::vector<double> patternWeights;
    std::vector<Rows> chunks;
    /// For each annotation, its values at evenly spaced bases in the order of the genome. NaN is missing.
    std::vector<std::vector<float>> sample;
    std::vector<int64_t> samplePlaces; ///< With the sequences laid end to end.

private:
    explicit TrainingSet(size_t annotations) : patterns(annotations) {}
};

}
