#pragma once

#include "model/genome/Region.h"

#include <QHash>
#include <QStringList>

#include <optional>

namespace fitcanyon {

struct Chromosome {
    QString name;
    Position length = 0;

    bool operator==(const Chromosome&) const = default;

    void fields(auto&& field)
    {
        field("name", name);
        field("length", length);
    }
};

/// The chromosomes that all of a project's files are read against.
class Genome {
public:
    Genome() = default;
    /// `exactLengths` is false where the lengths are only as far as the project's files reach.
    explicit Genome(std::vector<Chromosome> chromosomes, bool exactLengths = true);

    /// hg19, hg38, mm10 or mm39, also under their GRC names.
    static std::optional<Genome> builtIn(const QString& assembly);
    static QStringList builtInNames();

    const std::vector<Chromosome>& chromosomes() const { return m_chromosomes; }
    int size() const { return int(m_chromosomes.size()); }
    const QString& name(int chromosome) const { return m_chromosomes[chromosome].name; }
    Position length(int chromosome) const { return m_chromosomes[chromosome].length; }
    Region whole(int chromosome) const { return {chromosome, 0, length(chromosome)}; }
    bool hasExactLengths() const { return m_exactLengths; }
    /// The built-in assembly that the lengths match, or empty.
    const QString& assembly() const { return m_assembly; }
    const QString& digest() const { return m_digest; }

    /// Takes any usual spelling: 1, chr1, Chr1, NC_000001.10, CM000663.1; MT for chrM; for humans, PLINK's 23 to 26.
    std::optional<int> findPlain(const QString& spelling) const;
    /// Also takes spellings that could be another genome's: Hsap.1, and PLINK's numbers in any genome with an X.
    std::optional<int> find(const QString& spelling) const;
    /// Whether the name, or the length stated with it, is that of the human mitochondrion that this genome has not:
    /// hg19's own chrM and the standard one (MT, NC_012920) differ in their positions.
    bool isOtherMitochondrion(const QString& spelling, int64_t statedLength = 0) const;
    std::optional<int> mitochondrion() const { return findKey("m"); }
    /// "hg19" or "GRCh37" for this genome's assembly.
    bool isCalled(const QString& name) const;
    /// Like find(), but an unknown name is an error.
    int indexOf(const QString& spelling) const;
    /// False for sex chromosomes and organelles, which INSIGHT's model does not describe.
    bool isAutosome(int chromosome) const;
    /// chr11:5,246,696-5,248,301
    QString describe(const Region& region) const;

private:
    std::optional<int> findKey(const QString& key) const;
    std::optional<int> findPlinkCode(const QString& key) const;

    std::vector<Chromosome> m_chromosomes;
    bool m_exactLengths = true;
    QString m_assembly;
    QString m_digest;
    QHash<QString, int> m_byName;
    QHash<QString, int> m_byKey;
    QHash<QString, int> m_byScaffoldAccession;
    int m_highestNumber = 0;
};

bool isHumanMitochondrionLength(int64_t length);

/// "dm6" of "dm6.chrX" and "Hsap" of "Hsap.1"; empty for "GL000192.1", whose 1 is a version.
QString speciesPrefixOf(const QString& spelling);

/// What all spellings of one chromosome share.
QString chromosomeKey(const QString& spelling);

}
