#include "model/formats/ExpressionHeadings.h"

#include "model/core/Patterns.h"
#include "model/core/Text.h"

namespace fitcanyon {

bool namesGenes(const QString& heading)
{
    static const QRegularExpression words(
        "^(?=.)(ensembl|hgnc|mgi|entrez|ncbi|refseq|external|official)?(genes?|transcripts?|feature|locus|orf)?"
        "(stable|short)?(ids?|names?|symbols?|tag)?(version)?$");
    return words.match(looseName(heading)).hasMatch() || namesTranscripts(heading);
}

bool namesTranscripts(const QString& heading)
{
    static const QRegularExpression words(
        "^((ensembl)?transcript(id|name)?|tx(id|name)?|tname|targetid|trackingid|isoform(id)?)$");
    return words.match(looseName(heading)).hasMatch();
}

bool namesSamples(const QString& heading)
{
    static const QStringList words{"sample", "sampleid", "samplename", "tissue", "celltype", "cellline", "condition"};
    return words.contains(looseName(heading));
}

bool namesConditions(const QString& heading)
{
    return mentions(looseName(heading), "^(treatment|time(point)?|days?|hours?|dose|stage|age|genotype|group)$");
}

bool namesReplicates(const QString& heading)
{
    return mentions(
        looseName(heading),
        "^((bio(logical)?|tech(nical)?)?rep(licate)?|donor|individual|subject|patient|animal|batch|run|lane)"
        "(id|no|number)?$");
}

bool describesGenes(const QString& heading, const QStringList& allHeadings)
{
    static const QRegularExpression words(
        "^((gene|transcript|exon|cds|eff|effective|merged)?(length|len)(includingutrsandcds)?|width|size"
        "|(gene|transcript|tx|chrom)?(start|end|stop)(position|bp)?|transcriptionstartsite(tss)?"
        "|chr|chrom|chromosome(scaffold)?(name)?|seqnames?|reference|strand|numexons|transcriptcount|version"
        "|(percent(age)?|pct)?(gene)?gc(content|percent(age)?|pct)?|tid|classcode|nearestrefid|tssid"
        "|description|(gene|transcript)?biotype|genetype|notes?|comments?"
        "|basemean|log2foldchange|lfcse|(test)?stat|logfc|logcpm|aveexpr|[pq]val(ue)?|padj|adjpval|fdr)$");
    const QString name = looseName(heading);
    // Beside a fold change these letters are limma's and edgeR's statistics; elsewhere T and B are cells.
    static const QStringList statistics{"t", "b", "f", "lr"};
    static const QStringList rowNumbers{"", "x", "index", "row", "no", "unnamed0"};
    return words.match(name).hasMatch()
        || (statistics.contains(name) && allHeadings.contains("logFC", Qt::CaseInsensitive))
        || (rowNumbers.contains(name) && heading == allHeadings.front()) || heading.isEmpty();
}

MeasureHeading measureOf(const QString& heading)
{
    // The names of whole columns, and the words that may stand before or after a sample's name.
    struct Spellings {
        ExpressionUnit unit;
        QStringList whole;
        QRegularExpression affix;
    };
    const auto affix = [](const QString& words) {
        return anyCase("^(" + words + ")[ ._:-]+|[ ._:(-]+(" + words + ")[)]?$");
    };
    static const std::vector<Spellings> all{
        {ExpressionUnit::Tpm, {"tpm", "ntpm", "tpmunstranded"}, affix("tpm")},
        {ExpressionUnit::Fpkm, {"fpkm", "rpkm", "fpkmunstranded"}, affix("[fr]pkm")},
        {ExpressionUnit::Cpm, {"cpm"}, affix("cpm")},
        {ExpressionUnit::Count,
         {"count", "counts", "numreads", "estcounts", "expectedcount", "readcount", "rawcount", "rawcounts"},
         affix("((raw|read)[ ._]?)?counts?")}};
    for (const Spellings& spellings : all) {
        if (spellings.whole.contains(looseName(heading)))
            return {spellings.unit, {}};
        if (heading.contains(spellings.affix))
            return {spellings.unit, QString(heading).remove(spellings.affix)};
    }
    if (looseName(heading) == "value" || looseName(heading) == "expression")
        return {};
    // featureCounts heads each column with the path of the reads.
    if (heading.endsWith(".bam", Qt::CaseInsensitive) || heading.endsWith(".sam", Qt::CaseInsensitive))
        return {ExpressionUnit::Count, cellTypeOfQuantifierFile(heading)};
    return {ExpressionUnit::Unstated, heading};
}

QString nameOfUnit(ExpressionUnit unit)
{
    static const QStringList names{"TPM", "FPKM", "CPM", "counts", "values without a unit"};
    return names[qsizetype(unit)];
}

ExpressionUnit unitOfFileName(const QString& name)
{
    for (const auto& [unit, words] :
         {std::pair(ExpressionUnit::Tpm, "n?tpms?"), std::pair(ExpressionUnit::Fpkm, "[fr]pkms?"),
          std::pair(ExpressionUnit::Cpm, "cpms?|counts.per.million"),
          std::pair(ExpressionUnit::Count, "(raw|read|feature)?counts?|gene.reads")}) {
        if (mentions(name, QString("(?<![a-z])(%1)(?![a-z])").arg(words)))
            return unit;
    }
    return ExpressionUnit::Unstated;
}

bool isFileOfLengths(const QString& name)
{
    return unitOfFileName(name) == ExpressionUnit::Unstated
        && mentions(name, R"((^|\.|(genes?|transcripts?|tx|eff|effective)[ _-]?)lengths?(\.|$))");
}

bool areHomerHeadings(const QStringList& headings)
{
    return headings.value(0).startsWith("Transcript/RepeatID") && headings.value(7).startsWith("Annotation");
}

QStringList plainHomerHeadings(QStringList headings)
{
    // The first heading has the command, and each sample's starts with its tag directory.
    const QString command = headings.front();
    QString unit = " counts";
    if (mentions(command, R"( -(r?log|vst|sqrt)\b)"))
        unit.clear();
    else if (mentions(command, R"( -tpm\b)"))
        unit = " TPM";
    else if (mentions(command, R"( -[fr]pkm\b)"))
        unit = " FPKM";
    const QStringList fixed{"transcript", "chr", "start", "end", "strand", "length", "note", "gene"};
    for (qsizetype column = 0; column < headings.size(); ++column) {
        const QString folder = headings[column].section(' ', 0, 0).section('/', -1, -1, QString::SectionSkipEmpty);
        headings[column] = fixed.value(column, folder + unit);
    }
    return headings;
}

QString cellTypeOfSample(const QString& name)
{
    static const QRegularExpression replicate = anyCase("(?<=.)[ ._-]+(bio)?rep(licate)?[ ._-]?\\d+$");
    return QString(name).remove(replicate);
}

QString cellTypeOfQuantifierFile(const QString& path)
{
    static const QString toolWords =
        "gz|bz2|xz|zst|tsv|csv|txt|tab|ctab|sf|xprs|out|bam|sam|results?|quants?|abundances?|abund|genes?|isoforms?|"
        "transcripts?"
        "|fpkm|tpm|rpkm|tracking|t_data|counts?|expression|sorted|sort|sortedbycoord|dedup|markdup|accepted_hits|salmon"
        "|kallisto|express|rsem|htseq|star|stringtie|cufflinks|featurecounts|rna-?seq|rna|(bio)?rep(licate)?[._-]?\\d+";
    // STAR puts its own words straight after the prefix that it was given.
    static const QRegularExpression atEnd = anyCase("((^|[ ._-]+)(" + toolWords + ")|[ ._-]*(ReadsPerGene|Aligned))+$");
    static const QRegularExpression atStart = anyCase("^((" + toolWords + ")[ ._-]+)+");
    // Where the tool names the file, the sample names the folder.
    const QStringList steps = QString(path).replace('\\', '/').split('/', Qt::SkipEmptyParts);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (QString name = QString(*step).remove(atEnd).remove(atStart); !name.isEmpty() && !name.startsWith('.'))
            return name;
    }
    return path;
}

}
