#pragma once

#include "model/scores/Workspace.h"

#include <map>

namespace fitcanyon {

/// How the cell types stand at one place. The lists are by row, which is the index into the judge's cell types.
struct Standing {
    std::span<const float> scores; ///< Means over the place; NaN is no data.
    /// Empty if no cell type stands out, and several in a tie. The first is the one whose score is rarest.
    std::vector<int> top;

    bool hasData() const;
};

/// The one rule for naming a top cell type. Raw scores favour whichever has the broadest peaks or the fewest assays,
/// so each is judged by how rare its score is among its own scores of equally long stretches all over the genome.
class CellTypeJudge {
public:
    using Visitor = std::function<void(size_t place, const Standing&)>;

    CellTypeJudge(const Workspace& workspace, ScoreModel model);
    /// `background` is where the rows' own distributions are sampled.
    CellTypeJudge(RowSource scores, QStringList names, Regions background);

    const QStringList& names() const { return m_names; }

    /// Calls come from several threads, one for each place. A verdict never depends on the other places.
    void judge(std::span<const Region> places, const Progress& progress, const Visitor& visit);
    /// The share of the row's own stretches that score higher, with equal ones counted half; NaN without data.
    /// `place` must have been judged.
    double shareHigher(const Region& place, size_t row, float score) const;

    /// The names of all that are tied, or nothing if there is no tie.
    QString tiedNames(const Standing& standing) const;

private:
    /// One cell type's scores of stretches of one length.
    class OwnScores {
    public:
        struct Rank {
            int higher; ///< Stretches that score higher.
            int atLeast; ///< The same with those that score equally.
            double share;
        };

        explicit OwnScores(std::vector<float> sample);
        Rank rankOf(float score) const;
        /// False for NaN.
        bool isAboveMean(float score) const { return score > m_mean; }

    private:
        std::vector<float> m_distinct; ///< From the highest down.
        std::vector<int> m_higher; ///< For each of them, and then the size of the sample.
        float m_mean = NAN;
    };

    void sampleLengthsOf(std::span<const Region> places, const Progress& progress);
    static std::vector<int> topRows(std::span<const float> scores, const std::vector<OwnScores>& own);

    RowSource m_scores;
    QStringList m_names;
    Regions m_background;
    std::map<Position, std::vector<OwnScores>> m_ownByLength;
};

/// A standing in a few bytes, for tables of millions of rows.
struct TopCellType {
    TopCellType() = default;
    explicit TopCellType(const Standing& standing);

    /// A cell type's name, "tied" or "none"; nothing where there is no data.
    QString verdict(const QStringList& names) const;

    int row = -1; ///< The first of those on top, or -1.
    bool isTied = false;
    bool hasData = false;
};

}
