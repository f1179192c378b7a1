#include "model/genome/Genome.h"

#include "model/core/Json.h"
#include "model/core/Limits.h"
#include "model/core/OutputFile.h"
#include "model/core/Text.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

struct Assembly {
    QString name;
    QString otherName;
    QStringList chromosomes;
    std::vector<Position> lengths;
    QStringList accessions;

    void fields(auto&& field)
    {
        field("name", name);
        field("other_name", otherName);
        field("chromosomes", chromosomes);
        field("lengths", lengths);
        field("accessions", accessions);
    }
};

const std::vector<Assembly>& assemblies()
{
    static const auto all =
        fromJson<std::vector<Assembly>>(QJsonDocument::fromJson(readFile(":/assemblies.json")).array());
    return all;
}

/// Which chromosome a RefSeq accession names. Within a known assembly, another version of it is another assembly's.
QString nameOfAccession(const QString& accession, const QString& onlyAssembly = {})
{
    for (const Assembly& assembly : assemblies()) {
        const auto index = assembly.accessions.indexOf(accession.toUpper());
        if (index >= 0 && (onlyAssembly.isEmpty() || onlyAssembly == assembly.name))
            return assembly.chromosomes[index];
    }
    return {};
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
    const QString named = spelling.startsWith("NC_", Qt::CaseInsensitive) ? nameOfAccession(spelling) : QString();
    QString key = (named.isEmpty() ? spelling : named).toLower();
    static const QRegularExpression prefix("^(chromosome|chr)?[_ ]?0*(?=.)");
    key.remove(prefix);
    return key == "mt" ? "m" : key;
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

std::optional<int> Genome::find(const QString& spelling) const
{
    if (m_byName.contains(spelling))
        return m_byName[spelling];
    if (!nameOfAccession(spelling).isEmpty() && nameOfAccession(spelling, m_assembly).isEmpty())
        return {};
    if (const QString key = chromosomeKey(spelling); m_byKey.contains(key))
        return m_byKey[key];
    // "Hsap.1" and "hg19.chr1" name a species first, whereas the 1 in "GL000192.1" is a version.
    static const QRegularExpression species(R"(^(?:[A-Za-z_]+\.|\w+\.(?=[Cc]hr))(.+)$)");
    if (const auto match = species.match(spelling); match.hasMatch())
        return find(match.captured(1));
    return {};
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
