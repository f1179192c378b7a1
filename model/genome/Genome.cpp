#include "model/genome/Genome.h"

#include "model/core/Json.h"
#include "model/core/Limits.h"
#include "model/core/OutputFile.h"
#include "model/core/Text.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

constexpr Position hg19MitochondrionLength = 16'571;
constexpr Position standardMitochondrionLength = 16'569;

struct Assembly {
    QString name;
    QString otherName;
    QStringList chromosomes;
    std::vector<Position> lengths;
    QStringList accessions;
    QStringList genbank;

    void fields(auto&& field)
    {
        field("name", name);
        field("other_name", otherName);
        field("chromosomes", chromosomes);
        field("lengths", lengths);
        field("accessions", accessions);
        field("genbank", genbank);
    }
};

const std::vector<Assembly>& assemblies()
{
    static const auto all =
        fromJson<std::vector<Assembly>>(QJsonDocument::fromJson(readFile(":/assemblies.json")).array());
    return all;
}

/// Which chromosome a RefSeq or GenBank accession names. Within a known assembly, another version of it is another
/// assembly's.
QString nameOfAccession(const QString& accession, const QString& onlyAssembly = {})
{
    for (const Assembly& assembly : assemblies()) {
        const auto index =
            std::max(assembly.accessions.indexOf(accession.toUpper()), assembly.genbank.indexOf(accession.toUpper()));
        if (index >= 0 && (onlyAssembly.isEmpty() || onlyAssembly == assembly.name))
            return assembly.chromosomes[index];
    }
    return {};
}

/// UCSC's chr1_gl000192_random and chrUn_KI270302v1 are Ensembl's GL000192.1 and KI270302.1.
QString scaffoldAccessionOf(const QString& spelling)
{
    static const QRegularExpression accession(
        R"(^(?:chr\w+?_)?((?:gl|ki|jh|mu)\d{6})(?:[.v]\d+)?(?:_random|_alt|_fix)?$)");
    return accession.match(spelling.toLower()).captured(1);
}

QString assemblyWithLengths(const QHash<QString, int>& byKey, const std::vector<Chromosome>& chromosomes)
{
    for (const Assembly& assembly : assemblies()) {
        int same = 0;
        int different = 0;
        for (int i = 0; i < assembly.chromosomes.size(); ++i) {
            const QString key = chromosomeKey(assembly.chromosomes[i]);
            // Builds of one assembly differ in their mitochondrion.
            if (key != "m" && byKey.contains(key))
                ++(chromosomes[byKey[key]].length == assembly.lengths[i] ? same : different);
        }
        if (same > 0 && different == 0)
            return assembly.name;
    }
    return {};
}

}

QString chromosomeKey(const QString& spelling)
{
    const QString named = spelling.contains('.') ? nameOfAccession(spelling) : QString();
    QString key = (named.isEmpty() ? spelling : named).toLower();
    static const QRegularExpression prefix("^(chromosome|chr)?[_ ]?0*(?=.)");
    key.remove(prefix);
    return key == "mt" ? "m" : key;
}

bool isHumanMitochondrionLength(int64_t length)
{
    return length == hg19MitochondrionLength || length == standardMitochondrionLength;
}

QString speciesPrefixOf(const QString& spelling)
{
    static const QRegularExpression species(R"(^(?|([A-Za-z_]+)\.(?=.)|(\w+)\.(?=[Cc]hr|[XY]$)))");
    return species.match(spelling).captured(1);
}

Genome::Genome(std::vector<Chromosome> chromosomes, bool exactLengths)
    : m_chromosomes(std::move(chromosomes)), m_exactLengths(exactLengths)
{
    if (size() > limits::chromosomes)
        throw Error("A genome can have at most " + countOf(limits::chromosomes, "chromosome") + ".");
    for (int i = 0; i < size(); ++i) {
        if (length(i) <= 0 || length(i) > limits::chromosomeLength)
            throw Error("Chromosome " + inQuotes(name(i)) + " must be 1 to " + formatCount(limits::chromosomeLength)
                        + " bases long.");
        if (m_byName.contains(name(i)))
            throw Error("Chromosome " + inQuotes(name(i)) + " is listed twice.");
        m_byName[name(i)] = i;
        const QString key = chromosomeKey(name(i));
        m_byKey[key] = m_byKey.value(key, i);
        m_highestNumber = std::max(m_highestNumber, key.toInt());
        if (const QString accession = scaffoldAccessionOf(name(i)); !accession.isEmpty())
            m_byScaffoldAccession[accession] = i;
    }
    m_assembly = assemblyWithLengths(m_byKey, m_chromosomes);
    m_digest = digestOf(m_chromosomes, m_exactLengths);
}

std::optional<Genome> Genome::builtIn(const QString& assembly)
{
    for (const Assembly& known : assemblies()) {
        if (!QStringList{known.name, known.otherName}.contains(assembly, Qt::CaseInsensitive))
            continue;
        std::vector<Chromosome> chromosomes(known.chromosomes.size());
        for (int i = 0; i < known.chromosomes.size(); ++i)
            chromosomes[i] = {known.chromosomes[i], known.lengths[i]};
        return Genome(chromosomes);
    }
    return {};
}

QStringList Genome::builtInNames()
{
    QStringList names;
    for (const Assembly& assembly : assemblies())
        names << assembly.name;
    return names;
}

bool Genome::isCalled(const QString& name) const
{
    return std::ranges::any_of(assemblies(), [&](const Assembly& known) {
        return known.name == m_assembly && QStringList{known.name, known.otherName}.contains(name, Qt::CaseInsensitive);
    });
}

std::optional<int> Genome::findKey(const QString& key) const
{
    return m_byKey.contains(key) ? std::optional(m_byKey[key]) : std::nullopt;
}

std::optional<int> Genome::findPlinkCode(const QString& key) const
{
    // 25 and its other names are the ends that X shares with Y, in X's positions.
    static const QHash<QString, QString> codes{{"23", "X"}, {"24", "Y"},   {"25", "X"},  {"26", "MT"},
                                               {"xy", "X"}, {"par1", "X"}, {"par2", "X"}};
    constexpr int humanAutosomes = 22;
    const bool applies = codes.contains(key) && m_highestNumber <= humanAutosomes && m_byKey.contains("x");
    return applies ? findPlain(codes[key]) : std::nullopt;
}

bool Genome::isOtherMitochondrion(const QString& spelling, int64_t statedLength) const
{
    const auto own = mitochondrion();
    const QString key = chromosomeKey(spelling);
    if (!own || !m_exactLengths || (key != "m" && (key != "26" || m_highestNumber >= 26))
        || !isHumanMitochondrionLength(length(*own)))
        return false;
    if (isHumanMitochondrionLength(statedLength))
        return statedLength != length(*own);
    if (m_byName.contains(spelling))
        return false;
    const bool isHg19Accession = spelling.startsWith("NC_001807", Qt::CaseInsensitive);
    const bool isUcscName = spelling.endsWith('M', Qt::CaseInsensitive);
    if (length(*own) == hg19MitochondrionLength)
        return !isHg19Accession && !isUcscName;
    // In files on hg38, chrM is the standard one.
    return isHg19Accession || (isUcscName && m_assembly == "hg19");
}

std::optional<int> Genome::findPlain(const QString& spelling) const
{
    if (m_byName.contains(spelling))
        return m_byName[spelling];
    // UCSC's later lists for hg19 have both.
    if (isOtherMitochondrion(spelling))
        return m_byName.contains("chrMT") && m_byName["chrMT"] != mitochondrion() ? std::optional(m_byName["chrMT"])
                                                                                  : std::nullopt;
    const QString key = chromosomeKey(spelling);
    // GRCh37 shares its mitochondrion with hg38, unlike hg19.
    const QString ownAssembly =
        key == "m" && m_assembly == "hg19" && !spelling.startsWith("NC_001807") ? "hg38" : m_assembly;
    if (!nameOfAccession(spelling).isEmpty() && nameOfAccession(spelling, ownAssembly).isEmpty())
        return {};
    if (const auto index = findKey(key))
        return index;
    if (const QString accession = scaffoldAccessionOf(spelling); m_byScaffoldAccession.contains(accession))
        return m_byScaffoldAccession[accession];
    return m_assembly.startsWith("hg") ? findPlinkCode(key) : std::nullopt;
}

std::optional<int> Genome::find(const QString& spelling) const
{
    if (const auto index = findPlain(spelling))
        return index;
    const QString prefix = speciesPrefixOf(spelling);
    if (prefix.isEmpty())
        return findPlinkCode(chromosomeKey(spelling));
    // "dm6" and "hg38" name assemblies, whereas "Hsap" may well be this one.
    const bool isOtherAssembly = prefix.back().isDigit() && !m_assembly.isEmpty() && !isCalled(prefix);
    return isOtherAssembly ? std::nullopt : findPlain(spelling.mid(prefix.size() + 1));
}

int Genome::indexOf(const QString& spelling) const
{
    if (const auto index = find(spelling))
        return *index;
    throw Error("The genome has no chromosome " + inQuotes(spelling) + ".");
}

bool Genome::isAutosome(int chromosome) const
{
    static const QStringList others{"x", "y", "w", "z", "m", "mito", "mtdna", "pt", "c", "mitochondrion"};
    const QString key = chromosomeKey(name(chromosome)).section('_', 0, 0);
    // In yeast, X is ten; a worm's six chromosomes stop at V and X.
    return !others.contains(key) || (key == "x" && m_byKey.contains("ix"));
}

QString Genome::describe(const Region& region) const
{
    const QString first = name(region.chromosome) + ':' + formatCount(region.start + 1);
    return region.length() == 1 ? first : first + '-' + formatCount(region.end);
}

}
