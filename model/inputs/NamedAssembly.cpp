#include "model/inputs/NamedAssembly.h"

#include "model/core/Patterns.h"

#include <QFileInfo>

namespace fitcanyon {
namespace {

/// As UCSC calls them. Several are named by an alignment, or by a genome with a spike-in.
QStringList assembliesInName(const QString& path)
{
    // MM10 and DM3 could be patients, so the short names count only as UCSC spells them.
    const QString assembly =
        R"((?:hg(?:1[6-9]|38)|grch3[78]|grcm3[89]|grcz1[01]|hs37d5|chm13|danrer\d+)"
        R"(|(?<![a-z\d])(?-i:mm(?:[89]|10|39)|dm[36]|ce1[01]|rn[4-7]|b37)|(?-i:Mm(?:9|10|39)|Dm[36]))(?!\d))";
    static const QHash<QString, QString> synonyms{{"grch37", "hg19"},     {"b37", "hg19"},       {"hs37d5", "hg19"},
                                                  {"grch38", "hg38"},     {"grcm38", "mm10"},    {"grcm39", "mm39"},
                                                  {"grcz10", "danrer10"}, {"grcz11", "danrer11"}};
    QString name = QFileInfo(path).fileName();
    // A file that was lifted over is no longer of the assembly that it came from.
    name.remove(anyCase("from[._ -]?" + assembly));
    name.remove(
        anyCase(assembly + "(?=.*(?:to|lift(?:ed|over)?)[._ -]?" + assembly + "|.*" + assembly + "[._ -]?lift)"));
    QStringList named;
    for (const QRegularExpressionMatch& match : anyCase(assembly).globalMatch(name))
        named << synonyms.value(match.captured().toLower(), match.captured().toLower());
    named.removeDuplicates();
    return named;
}

}

AssemblyCheck::AssemblyCheck(const Project& project)
    : m_assembly(Genome(project.chromosomes, project.exactLengths).assembly())
{
    for (const QString& path : project.paths()) {
        if (m_assembly.isEmpty())
            require(path);
    }
}

void AssemblyCheck::require(const QString& path)
{
    const QStringList named = assembliesInName(path);
    if (m_assembly.isEmpty() && named.size() == 1) {
        m_assembly = named.front();
        m_source = QFileInfo(path).fileName();
    }
    if (!m_assembly.isEmpty() && !named.isEmpty() && !named.contains(m_assembly, Qt::CaseInsensitive))
        throw Error(path,
                    QString("its name says %1, but %2 is of %3. Lift it over to %3, or leave it out. If it is of %3 "
                            "already, rename it")
                        .arg(named.front(), m_source, m_assembly));
}

}
