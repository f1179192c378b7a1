#pragma once

#include "model/core/IdMap.h"
#include "model/features/Feature.h"

namespace fitcanyon {

/// Numbers the distinct fingerprints: a level for each feature.
///
/// A fingerprint is known by a 64-bit sum over its levels, to which level 0 adds nothing. So changing one level is a
/// subtraction and an addition, and the sum of two parts is that of the whole.
class FingerprintSet {
public:
    explicit FingerprintSet(size_t features = 0) : m_width(features) {}

    static uint64_t hashOf(size_t feature, Level level)
    {
        return level == missingLevel ? 0 : mixBits(feature << 8 | level);
    }

    /// `fill` is called for a new fingerprint only, with its levels at 0.
    template <class Fill>
    uint32_t add(uint64_t hash, Fill fill)
    {
        const auto [id, isNew] = m_ids.add(hash);
        if (isNew) {
            m_hashes.push_back(hash);
            m_levels.resize(m_levels.size() + m_width);
            fill(std::span(m_levels).last(m_width));
        }
        return id;
    }
    uint32_t add(std::span<const Level> levels);

    size_t size() const { return m_hashes.size(); }
    size_t width() const { return m_width; }
    std::span<const Level> operator[](size_t id) const { return std::span(m_levels).subspan(id * m_width, m_width); }
    uint64_t hash(size_t id) const { return m_hashes[id]; }
    const std::vector<Level>& allLevels() const { return m_levels; }

private:
    size_t m_width;
    IdMap m_ids;
    std::vector<uint64_t> m_hashes;
    std::vector<Level> m_levels;
};

using IdRuns = std::vector<Run<uint32_t>>;

/// A region's fingerprints in two parts, since the shared features change far more often than any cell type's own.
/// Each part has 0 for the other's features.
struct FingerprintRuns {
    explicit FingerprintRuns(size_t features) : shared(features), own(features) {}

    /// Writes the whole fingerprint.
    void combine(uint32_t sharedId, uint32_t ownId, std::span<Level> levels) const;

    FingerprintSet shared;
    FingerprintSet own;
    IdRuns sharedRuns;
    std::vector<IdRuns> ownRuns; ///< One for each cell type read.
};

/// The level that stands for a feature's level and for all that need not be told from it.
using LevelMerger = std::function<Level(size_t feature, Level level)>;

/// Reads fingerprints from features' tracks, under a model's levels. Safe to share between threads.
class FingerprintReader {
public:
    /// `features` matches `levels`, with null for any that the project lacks. They must outlive the reader.
    FingerprintReader(const std::vector<const Feature*>& features, std::vector<FeatureLevels> levels,
                      const std::vector<int>& cellTypes, const LevelMerger& merged = {});

    IdRuns readShared(const Query& region, FingerprintSet& set) const { return read(m_shared, region, set); }
    /// `index` is into the cell types that the reader was given.
    IdRuns readOwn(size_t index, const Query& region, FingerprintSet& set) const
    {
        return read(m_own[index], region, set);
    }
    /// Replaces the runs and adds to the sets.
    void read(const Query& region, FingerprintRuns& into) const;

private:
    /// One track, and the features that come from it. A symbol is one of its states or levels, or a kind of gap.
    struct Column {
        const Feature* feature = nullptr;
        const Track* track = nullptr;
        size_t firstFeature = 0;
        std::vector<std::pair<size_t, std::vector<Level>>> levelOfSymbol;
        std::vector<uint64_t> hashOfSymbol;
    };

    void addFeature(std::vector<Column>& columns, const Feature* feature, size_t index, int cellType,
                    const LevelMerger& merged) const;
    IdRuns symbols(const Column& column, const Query& region) const;
    IdRuns read(const std::vector<Column>& columns, const Query& region, FingerprintSet& set) const;

    std::vector<FeatureLevels> m_levels;
    std::vector<Column> m_shared;
    std::vector<std::vector<Column>> m_own;
};

}
