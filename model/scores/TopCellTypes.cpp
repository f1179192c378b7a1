#include "model/scores/TopCellTypes.h"

#include "model/core/Parallel.h"
#include "model/core/Random.h"

#include <numeric>
#include <set>

namespace fitcanyon {
namespace {

constexpr int sampledStretches = 2000;

/// The nearest power of two. Longer places vary less than the longest stretches, so they err towards "none".
Position comparedLength(const Region& place)
{
    constexpr Position longest = 1 << 13;
    Position length = 1;
    while (length < longest && length * std::numbers::sqrt2 < place.length())
        length *= 2;
    return length;
}

/// One base from each equal share of the regions; at random within it, so that no period of the data is caught.
Regions scatteredBases(const Regions& regions)
{
    const double spacing = totalLength(regions) / sampledStretches;
    Random random(1);
    Regions bases;
    double regionOffset = 0;
    double next = random.uniform() * spacing;
    for (const Region& region : regions) {
        while (bases.size() < sampledStretches && next < regionOffset + region.length()) {
            const Position position = region.start + Position(next - regionOffset);
            bases.push_back({region.chromosome, position, position + 1});
            next = (double(bases.size()) + random.uniform()) * spacing;
        }
        regionOffset += region.length();
    }
    return bases;
}

/// GenoCanyon's cell types differ only outside gaps. If those are most of the genome, as with peaks of a few loci, a
/// sample of whole chromosomes would hold too few scores for any to be rare.
Regions backgroundOf(const Workspace& workspace, ScoreModel model)
{
    Regions whole = workspace.regionsWithData();
    const std::vector<Feature>& features = workspace.data->features;
    const auto peaks = std::ranges::find(features, FeatureKind::Presence, &Feature::kind);
    if (model == ScoreModel::FitCons || workspace.canyonFit().published || peaks == features.end() || !peaks->gaps)
        return whole;
    const Regions assayed = withoutRegions(whole, *peaks->gaps);
    return totalLength(assayed) < totalLength(whole) / 2 ? assayed : whole;
}

}

bool Standing::hasData() const
{
    return std::ranges::any_of(scores, [](float score) { return !std::isnan(score); });
}

TopCellType::TopCellType(const Standing& standing)
    : row(standing.top.empty() ? -1 : standing.top.front()),
      isTied(standing.top.size() > 1),
      hasData(standing.hasData())
{
}

QString TopCellType::verdict(const QStringList& names) const
{
    if (!hasData || names.isEmpty())
        return {};
    if (row < 0)
        return "none";
    return isTied ? "tied" : names[row];
}

CellTypeJudge::OwnScores::OwnScores(std::vector<float> sample)
{
    std::erase_if(sample, [](float score) { return std::isnan(score); });
    std::ranges::sort(sample, std::greater());
    for (size_t i = 0; i < sample.size(); ++i) {
        if (i == 0 || sample[i] != sample[i - 1]) {
            m_distinct.push_back(sample[i]);
            m_higher.push_back(int(i));
        }
    }
    m_higher.push_back(int(sample.size()));
    if (!sample.empty())
        m_mean = float(std::accumulate(sample.begin(), sample.end(), 0.0) / double(sample.size()));
}

CellTypeJudge::OwnScores::Rank CellTypeJudge::OwnScores::rankOf(float score) const
{
    const auto index = size_t(std::ranges::lower_bound(m_distinct, score, std::greater()) - m_distinct.begin());
    const int higher = m_higher[index];
    const int atLeast = index < m_distinct.size() && m_distinct[index] == score ? m_higher[index + 1] : higher;
    // The place itself counts as one of the equal stretches, so the share is never zero.
    return {higher, atLeast, (higher + atLeast + 1) / (2.0 * (m_higher.back() + 1))};
}

CellTypeJudge::CellTypeJudge(const Workspace& workspace, ScoreModel model)
    : CellTypeJudge(workspace.rows(model, workspace.cellTypes(model)),
                    workspace.data->namesOf(workspace.cellTypes(model)), backgroundOf(workspace, model))
{
}

CellTypeJudge::CellTypeJudge(RowSource scores, QStringList names, Regions background)
    : m_scores(std::move(scores)), m_names(std::move(names)), m_background(unionOf(std::move(background)))
{
}

void CellTypeJudge::sampleLengthsOf(std::span<const Region> places, const Progress& progress)
{
    std::set<Position> lengths;
    for (const Region& place : places)
        lengths.insert(comparedLength(place));
    std::erase_if(lengths, [&](Position length) { return m_ownByLength.contains(length); });

    // All lengths start at the same bases, so that one read serves them all.
    const Regions starts = scatteredBases(m_background);
    Regions stretches;
    for (const Position length : lengths) {
        for (const Region& start : starts) {
            const Region& whole =
                *std::prev(std::ranges::upper_bound(m_background, Region{start.chromosome, start.start, INT32_MAX}));
            stretches.push_back(Region{start.chromosome, start.start, start.start + length}.clippedTo(whole));
        }
    }
    std::vector means(m_scores.rows, std::vector<float>(stretches.size()));
    forEachStatistic(m_scores, stretches, progress,
                     [&](size_t stretch, size_t row, const Statistics& own) { means[row][stretch] = own.mean(); });
    ptrdiff_t first = 0;
    for (const Position length : lengths) {
        std::vector<OwnScores>& own = m_ownByLength[length];
        for (const std::vector<float>& ofRow : means)
            own.emplace_back(std::vector(ofRow.begin() + first, ofRow.begin() + first + std::ssize(starts)));
        first += std::ssize(starts);
    }
}

std::vector<int> CellTypeJudge::topRows(std::span<const float> scores, const std::vector<OwnScores>& own)
{
    constexpr double standsOut = 0.05;
    constexpr double contends = 0.25;
    // One cannot stand out from others that were not measured here.
    if (scores.size() > 1 && std::ranges::count_if(scores, [](float score) { return !std::isnan(score); }) < 2)
        return {};
    // Of mostly inactive DNA even a score of 1e-6 can be in the top few percent, but it is below the mean.
    std::vector<std::pair<int, OwnScores::Rank>> contenders;
    for (size_t row = 0; row < scores.size(); ++row) {
        if (!own[row].isAboveMean(scores[row]))
            continue;
        if (const OwnScores::Rank rank = own[row].rankOf(scores[row]); rank.share <= contends)
            contenders.emplace_back(int(row), rank);
    }
    const auto rarest = std::ranges::min_element(contenders, {}, [](const auto& one) { return one.second.share; });
    if (rarest == contenders.end() || rarest->second.share > standsOut)
        return {};

    // To be beaten, a score must be over twice as common however equal scores are ordered, and by more than a few
    // stretches of the sample. So a cell type at its own ceiling is never beaten. Nor is one with much the same score,
    // which features that all share would give.
    constexpr int chanceStretches = 4;
    constexpr float sameScore = 0.05F;
    const auto& [leader, leading] = *rarest;
    std::vector<int> top{leader};
    for (const auto& [row, rank] : contenders) {
        const bool isAsRare = rank.higher <= 2 * leading.atLeast + chanceStretches;
        if (row != leader && (isAsRare || std::abs(scores[row] - scores[leader]) <= sameScore * scores[leader]))
            top.push_back(row);
    }
    return top;
}

void CellTypeJudge::judge(std::span<const Region> places, const Progress& progress, const Visitor& visit)
{
    const size_t rows = m_scores.rows;
    if (rows == 0)
        return;
    sampleLengthsOf(places, progress.part(0, 0.3));
    constexpr size_t scoresInMemory = 1 << 23;
    constexpr size_t placesPerTask = 1024;
    const size_t batchSize = scoresInMemory / rows;
    const Progress judging = progress.part(0.3, 1);
    for (size_t first = 0; first < places.size(); first += batchSize) {
        const auto batch = places.subspan(first, std::min(batchSize, places.size() - first));
        std::vector<float> means(batch.size() * rows, NAN);
        forEachStatistic(
            m_scores, batch,
            judging.part(double(first) / double(places.size()), double(first + batch.size()) / double(places.size())),
            [&](size_t place, size_t row, const Statistics& own) { means[place * rows + row] = own.mean(); });
        parallelFor(batch.size() / placesPerTask + 1, progress.silent(), [&](size_t task) {
            for (size_t i = task * placesPerTask; i < std::min(batch.size(), (task + 1) * placesPerTask); ++i) {
                const auto scores = std::span(means).subspan(i * rows, rows);
                visit(first + i, {scores, topRows(scores, m_ownByLength.at(comparedLength(batch[i])))});
            }
        });
    }
}

double CellTypeJudge::shareHigher(const Region& place, size_t row, float score) const
{
    return std::isnan(score) ? NAN : m_ownByLength.at(comparedLength(place))[row].rankOf(score).share;
}

QString CellTypeJudge::tiedNames(const Standing& standing) const
{
    if (standing.top.size() < 2)
        return {};
    if (std::ssize(standing.top) == m_names.size())
        return "all";
    QStringList names;
    for (const int row : standing.top)
        names << m_names[row];
    return names.join(", ");
}

}
