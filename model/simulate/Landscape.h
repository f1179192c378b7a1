#pragma once

#include "model/core/Random.h"
#include "model/genome/Genes.h"
#include "model/insight/Sites.h"

namespace fitcanyon {

/// What the simulator plants, for tests to recover.
namespace planted {
constexpr double eta = 0.1;
constexpr double gamma = 0.4;
constexpr Beta beta{0.70, 0.27, 0.03};
constexpr NeutralRates meanRates{0.006, 0.005};
constexpr double backgroundRho = 0.03;
/// By state of CDS.
constexpr std::array codingRho{0.0, 0.35, 0.72, 0.80, 0.92};
}

constexpr int simulatedTissues = 4;

/// A stretch of chromatin, and the tissues in which it is active.
struct Element {
    enum Type { Quiet, Promoter, GeneBody, Enhancer, Polycomb, Heterochromatin };

    Span span;
    Type type = Quiet;
    unsigned tissues = 0;

    bool isRegulatory() const { return type == Promoter || type == Enhancer; }
};

/// The truth about one invented chromosome, which is the same in every cell type.
struct Landscape {
    Landscape(int chromosome, Position length, uint64_t seed);

    Position length;
    std::vector<Transcript> genes;
    std::vector<Element> elements; ///< They tile the chromosome.
    std::vector<Span> motifs;

    /// For each base, a level from 0.
    std::vector<uint8_t> cds, splice, melting, smallRna, binding;
    /// For each base, the chance that it is under selection, in percent.
    std::vector<uint8_t> rhoPercent;

private:
    void placeGenes(int chromosome, Random& random);
    void placeElements(Random& random);
    void placeAnnotations(Random& random);
    void assignSelection();
};

/// A run of one cell type's own features. The levels count from 0.
struct EpigenomeRun {
    Position end;
    uint8_t state; ///< Among Roadmap's 25.
    uint8_t dnase;
    uint8_t rna;
    uint8_t hypomethylated;
    std::array<bool, 4> marks; ///< H3K4me3, H3K27ac, H3K4me1, H3K36me3.
};

std::vector<EpigenomeRun> simulateEpigenome(const Landscape& landscape, int tissue, Random& random);

}
