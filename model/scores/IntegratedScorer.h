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

    Q_DISABLE_COPY_MOVE(IntegratedScorer)
    ~IntegratedScorer() = default;

    const Model& model() const { return m_model; }
    const std::vector<int>& cellTypes() const { return m_cellTypes; }
    ValueRuns scores(const Query& region) const;

private:
    /// A number that stands for all of the description's levels; without a second tree, the weighted mean itself.
    ValueRuns describe(const Region& region) const;
    void storeDescription(const QString& path, const QString& stamp, const Progress& progress);
    /// The shared features come first, and then the description.
    void read(const Query& region, FingerprintRuns& runs) const;
    void useSharedFeatures();
    void chooseFeatures();

    std::shared_ptr<const FitConsScorer> m_scorer;
    std::vector<int> m_cellTypes;
    Model m_model;
    std::unique_ptr<FingerprintReader> m_sharedReader;
    size_t m_sharedFeatures = 0;
    /// Stored, so that a score costs the same however many cell types there are.
    std::unique_ptr<Track> m_description;
};

}
