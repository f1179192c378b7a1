#include "tests/support/Population.h"

#include "model/core/Random.h"

#include <numeric>

namespace fitcanyon::test {
namespace {

constexpr double populationTheta = 0.004;

char otherBase(char base, Random& random)
{
    constexpr std::string_view bases = "ACGT";
    return bases[(bases.find(base) + random.between(1, 3)) % 4];
}

QByteArray evolvedFor(double distance, QByteArray bases, const std::vector<float>& rates, Random& random)
{
    char* letters = bases.data();
    for (size_t i = 0; i < rates.size(); ++i) {
        const double draw = random.uniform();
        if (draw < distance * rates[i] && draw < 0.75 * (1 - std::exp(-distance * rates[i] / 0.75)))
            letters[i] = otherBase(letters[i], random);
    }
    return bases;
}

/// A new allele has i copies with a probability in proportion to 1/i.
int neutralCopies(int haplotypes, Random& random)
{
    double left = random.uniform() * harmonicNumber(haplotypes);
    int copies = 1;
    for (; copies < haplotypes - 1 && left > 1.0 / copies; ++copies)
        left -= 1.0 / copies;
    return copies;
}

}

Population::Population(Options options) : m_options(std::move(options))
{
    Random random(12);
    for (Position start = 0; start + 2 * m_options.period < m_options.length;) {
        const Position gap = (m_options.period - exonLength) * random.between(40, 160) / 100;
        const Position end = start + exonLength;
        m_exons.push_back({0, start, end});
        if (gap > elementLength)
            m_elements.push_back({0, end + (gap - elementLength) / 2, end + (gap + elementLength) / 2});
        start = end + gap;
    }
    QByteArray lineage(m_options.length, 'A');
    for (char& base : lineage)
        base = "ACGT"[random.below(4)];
    const std::vector<float> rates = mutability(lineage);

    // From the root, the outgroups branch off one by one.
    const std::vector<double>& distances = m_options.outgroups;
    m_rows.resize(1 + distances.size());
    for (size_t outgroup = distances.size(); outgroup > 0; --outgroup) {
        const double height = distances[outgroup - 1] / 2;
        m_rows[outgroup] = evolvedFor(height, lineage, rates, random);
        lineage = evolvedFor(height - (outgroup > 1 ? distances[outgroup - 2] / 2 : 0), lineage, rates, random);
    }
    m_haplotypes.assign(m_options.haplotypes, lineage);
    std::vector<int> order(m_options.haplotypes);
    std::iota(order.begin(), order.end(), 0);
    const double polymorphic = populationTheta * harmonicNumber(m_options.haplotypes);
    for (Position position = 0; position < m_options.length; ++position) {
        if (!random.chance(polymorphic * rates[position]))
            continue;
        const char derived = otherBase(lineage.at(position), random);
        random.shuffle(order);
        for (const int carrier : std::span(order).first(neutralCopies(m_options.haplotypes, random)))
            m_haplotypes[carrier][position] = derived;
    }
    m_rows[0] = m_haplotypes[0];
    m_mafPath = scratch.write("population.maf", maf());
}

std::vector<float> Population::mutability(const QByteArray& ancestor) const
{
    std::vector<float> rates(m_options.length, 1);
    for (Position i = 1; i < m_options.length && m_options.ratesFollowSequence; ++i)
        rates[i] = (ancestor[i] == 'G' || ancestor[i] == 'C' ? 1.2F : 0.4F) * (ancestor[i - 1] == 'T' ? 1.5F : 1.0F)
            * (i + 1 < m_options.length && ancestor[i + 1] == 'A' ? 1.5F : 1.0F);
    Random random(13);
    for (const Region& exon : exons()) {
        for (Position i = exon.start; i < exon.end; ++i) {
            double rho = codingRho;
            if (m_options.thirdPositionsAreNeutral)
                rho = (i - exon.start) % 3 == 2 ? 0 : 1.5 * codingRho;
            rates[i] = random.chance(rho) ? 0 : rates[i];
        }
    }
    return rates;
}

bool Population::isInFirstHalfOfElement(Position position) const
{
    const auto element = std::ranges::upper_bound(m_elements, position, {}, &Region::end);
    return element != m_elements.end() && position >= element->start && position < element->start + elementLength / 2;
}

QByteArray Population::vcf(const Edit& edit, bool allSites) const
{
    QByteArray text = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT";
    for (int sample = 0; sample < m_options.haplotypes / 2; ++sample)
        text += "\ts" + QByteArray::number(sample);
    text += '\n';
    for (Position position = 0; position < m_options.length; ++position) {
        const char base = reference()[position];
        const auto differs = [&](const QByteArray& haplotype) { return haplotype[position] != base; };
        const auto carrier = std::ranges::find_if(m_haplotypes, differs);
        if (carrier == m_haplotypes.end() && !allSites)
            continue;
        Record record{position, {1, base}, {1, carrier == m_haplotypes.end() ? '.' : carrier->at(position)}, {}};
        const std::array<QByteArray, 3> genotypes{QByteArrayLiteral("0/0"), QByteArrayLiteral("0/1"),
                                                  QByteArrayLiteral("1/1")};
        for (size_t i = 0; i < m_haplotypes.size(); i += 2)
            record.calls << genotypes[differs(m_haplotypes[i]) + differs(m_haplotypes[i + 1])];
        if (!edit || edit(record))
            text += QByteArrayList{"chr1",
                                   QByteArray::number(position + 1),
                                   ".",
                                   record.reference,
                                   record.alternative,
                                   ".",
                                   record.filter,
                                   record.info,
                                   record.format,
                                   record.calls.join('\t')}
                        .join('\t')
                + '\n';
    }
    return text;
}

QByteArray Population::maf(bool samples) const
{
    constexpr Position block = 10'000;
    QByteArray text;
    for (Position start = 0; start < m_options.length; start += block) {
        const auto addRow = [&](const QString& name, const QByteArray& bases) {
            text += QString("s %1.chr1 %2 %3 + %4 ").arg(name).arg(start).arg(block).arg(m_options.length).toUtf8()
                + bases.mid(start, block) + '\n';
        };
        text += "a score=0\n";
        for (size_t row = 0; row < m_rows.size(); ++row)
            addRow(row == 0 ? "ref" : "out" + QString::number(row), m_rows[row]);
        for (size_t row = 1; samples && row < m_haplotypes.size(); ++row)
            addRow("h" + QString::number(row), m_haplotypes[row]);
    }
    return text;
}

Project Population::project(const QByteArray& vcf) const
{
    const QString name = QString::number(++m_projects);
    Project project{scratch.path(name + ".fitcanyon"), false, {{"chr1", m_options.length}}};
    QByteArray genes;
    for (const Region& exon : exons())
        genes += QString("chr1\t%1\t%2\tg%1\t0\t+\t%1\t%2\t0\t1\t%3,\t0,\n")
                     .arg(exon.start)
                     .arg(exon.end)
                     .arg(exonLength)
                     .toUtf8();
    project.genes = {scratch.write(name + ".genes.bed", genes)};
    project.alignments = {{}, {scratch.write(name + ".vcf", vcf)}, {m_mafPath}, "ref"};
    for (size_t row = 1; row < m_rows.size(); ++row)
        project.alignments.outgroups << "out" + QString::number(row);
    return project;
}

QByteArray bedOf(const Regions& regions, const QByteArray& rest)
{
    QByteArray text;
    for (const Region& region : regions)
        text += "chr1\t" + QByteArray::number(region.start) + '\t' + QByteArray::number(region.end) + rest + '\n';
    return text;
}

Regions occurrencesOf(const QByteArray& word, const QByteArray& bases, const Regions& within)
{
    Regions found;
    for (const auto& [chromosome, start, end] : within) {
        const std::string_view text(bases.data() + start, end - start);
        for (size_t at = text.find(word.data()); at != std::string_view::npos; at = text.find(word.data(), at + 1))
            found.push_back({chromosome, start + Position(at), start + Position(at + word.size())});
    }
    return unionOf(std::move(found));
}

SelectionResult selectionOn(const Dataset& data, const Regions& regions)
{
    std::vector<WeightedRegion> set;
    for (const Region& region : regions)
        set.push_back({region});
    return testSelection(*data.alignments, data.genome, set, {}, {});
}

}
