#pragma once

#include "tests/support/Testing.h"

#include "model/alignments/Selection.h"

namespace fitcanyon::test {

/// A population and its outgroups on one chromosome, evolved base by base. A selected site accepts no mutation, so ρ is
/// exact. Coding exons lie a period apart on average, with a neutral element halfway to the next.
class Population {
public:
    static constexpr double codingRho = 0.6;
    static constexpr Position exonLength = 1200;
    static constexpr Position elementLength = 300;

    struct Options {
        Position length = 1'200'000;
        Position period = 6000;
        int haplotypes = 20;
        std::vector<double> outgroups{0.02, 0.04, 0.08}; ///< Each one's divergence from the population.
        /// G and C mutate three times as fast as A and T, and a base after a T or before an A half as fast again.
        bool ratesFollowSequence = false;
        bool thirdPositionsAreNeutral = false;
    };

    /// One line of the VCF, which a test may change.
    struct Record {
        Position position;
        QByteArray reference;
        QByteArray alternative;
        QByteArrayList calls;
        QByteArray filter = "PASS";
        QByteArray info = ".";
        QByteArray format = "GT";

        void setCalls(const QByteArray& call) { calls.fill(call); }
    };
    /// False drops the record.
    using Edit = std::function<bool(Record&)>;

    explicit Population(Options options);

    const QByteArray& reference() const { return m_rows[0]; }
    /// With `allSites`, invariant bases have records too.
    QByteArray vcf(const Edit& edit = {}, bool allSites = false) const;
    /// The rows are ref, out1, ... and, with `samples`, h1, ...
    QByteArray maf(bool samples = false) const;
    /// With its genes and files, and all outgroups. Each call makes a project of its own.
    Project project(const QByteArray& vcf) const;
    Project project() const { return project(vcf()); }

    const Regions& exons() const { return m_exons; }
    const Regions& elements() const { return m_elements; }
    bool isInFirstHalfOfElement(Position position) const;

    Scratch scratch;

private:
    std::vector<float> mutability(const QByteArray& ancestor) const;

    Options m_options;
    Regions m_exons;
    Regions m_elements;
    std::vector<QByteArray> m_rows;
    std::vector<QByteArray> m_haplotypes;
    QString m_mafPath;
    mutable int m_projects = 0;
};

QByteArray bedOf(const Regions& regions, const QByteArray& rest = {});
/// Where a word occurs in a chromosome's bases, within some of its regions.
Regions occurrencesOf(const QByteArray& word, const QByteArray& bases, const Regions& within);
SelectionResult selectionOn(const Dataset& data, const Regions& regions);

}
