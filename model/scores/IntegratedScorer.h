#pragma once

#include "model/scores/FitConsScorer.h"

namespace fitcanyon {

/// One FitCons2 score across cell types. A base is described by its weighted mean score and by the weighted share of
/// cell types in which it reaches each of a few bands, and a second tree is grown on that and on the first
/// tree's shared features.
class IntegratedScorer {
public:
    struct Model {
        std::vector<double> weights; ///< For each cell type; those that resemble many others weigh less.
        std::vector<double> bands;
        /// Without nodes where the project has no alignment summaries; the score is then the weighted mean.
        Tree tree;

        void fields(auto&& field)
        {
            field("weights", weights);
            field("bands", bands);
            tree.fields(field);
        }
    };

    /// Takes a pass over the genome, unless the cache has the answer.
    IntegratedScorer(std::shared_ptr<const FitConsScorer> scorer, std::shared_ptr<const Dataset> data,
                     const Project& project, const Progress& progress);

    const Model& model() const { return m_model; }
    const std::vector<int>& cellTypes() const { return m_cellTypes; }
    ValueRuns scores(const Region& region) const;

private:
    /// Calls `visit(end, weighted sums, total weight)` for each run of bases on which all cell types keep their scores.
    template <class Visit>
    void describe(const Region& region, Visit visit) const;
    /// The shared features come first, and then the description.
    void read(const Region& region, FingerprintRuns& runs) const;
    void useSharedFeatures();
    void chooseFeatures();

    std::shared_ptr<const FitConsScorer> m_scorer;
    std::vector<int> m_cellTypes;
    Model m_model;
    std::unique_ptr<FingerprintReader> m_sharedReader;
};

}
