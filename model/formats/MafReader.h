#pragma once

#include "model/formats/LineReader.h"
#include "model/formats/Placer.h"

namespace fitcanyon {

/// One block of an alignment, reduced to the reference's own bases on its forward strand.
struct MafBlock {
    Region region;
    /// The reference, then each outgroup: one of 0 to 3 for A, C, G and T at each base, or `noBase`.
    std::vector<std::vector<uint8_t>> bases;
};

constexpr uint8_t noBase = 4;
uint8_t baseCode(char letter);

/// Reads a MAF for a reference species and its outgroups. An outgroup with several rows in a block has no base
/// there, since its orthologue is unknown; a block with several rows of the reference is skipped.
class MafReader {
public:
    /// `species` starts with the reference.
    MafReader(const QString& path, const QStringList& species, const Genome& genome, ImportReport& report,
              const Progress& progress);

    bool next(MafBlock& block);
    /// For each of `species`, whether any block so far had it.
    const std::vector<bool>& seen() const { return m_seen; }

private:
    struct Row {
        int copies = 0;
        std::string text;
    };

    void readSequenceLine(std::string_view line);
    bool finishBlock(MafBlock& block);

    LineReader m_lines;
    ImportReport& m_report;
    Placer m_placer;
    std::vector<std::string> m_species;
    std::vector<Row> m_rows;
    std::vector<bool> m_seen;
    std::optional<Region> m_region;
    bool m_reverse = false;
};

/// The reference's chromosomes, with their lengths.
std::vector<Chromosome> chromosomesInMaf(const QString& path, const QString& reference, const Progress& progress);

/// The species in a MAF's first blocks, in order of appearance.
QStringList speciesInMaf(const QString& path);

}
