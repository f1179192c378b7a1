#pragma once

#include "model/alignments/AlignmentInputs.h"
#include "model/core/Progress.h"
#include "model/formats/ImportReport.h"
#include "model/genome/Genes.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

/// Which sites count as neutral: those that the user names, or else the farthest from exons that there are enough of.
class NeutralSites {
public:
    /// The default choice is made among zones: rings around the exons, farthest first, and then fourfold degenerate
    /// sites. The last zone is the user's own choice.
    static constexpr std::array<Position, 6> ringDistances{1000, 500, 250, 100, 50, 20};
    static constexpr size_t fourfoldZone = ringDistances.size();
    static constexpr size_t usersZone = fourfoldZone + 1;
    static constexpr size_t zoneCount = usersZone + 1;
    template <class Value>
    using ByZone = std::array<Value, zoneCount>;

    NeutralSites(const AlignmentInputs& inputs, const Genome& genome, std::shared_ptr<const Genes> genes,
                 std::vector<ImportReport>& reports, const Progress& progress);

    /// `bases` are the chromosome's, from packBases().
    Regions zoneOn(size_t zone, int chromosome, std::span<const uint8_t> bases) const;
    Regions exonsOn(int chromosome) const { return partsWithin(m_exons, m_genome.whole(chromosome)); }

    /// From the informative sites in each zone, and in all.
    void choose(const ByZone<double>& sites, double allSites);
    /// The same, taking every base for informative.
    void chooseByLength();
    bool isChosen(size_t zone) const { return m_chosen[zone]; }
    Regions on(int chromosome, std::span<const uint8_t> bases) const;
    /// "1 kb or more from exons"
    QString describe() const;

private:
    Regions fartherThan(Position distance, int chromosome) const;
    Regions fourfoldSites(int chromosome, std::span<const uint8_t> bases) const;

    AlignmentInputs m_inputs;
    Genome m_genome;
    std::shared_ptr<const Genes> m_genes;
    Regions m_exons;
    Regions m_excluded;
    Regions m_stated;
    bool m_mayUseFourfold = false;
    ByZone<bool> m_chosen{};
};

}
