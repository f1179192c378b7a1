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

bool describesGenes(const QString& heading, const QStringList& allHeadings)
{
    static const QRegularExpression words(
        "^((gene|transcript|exon|eff|effective|merged)?(length|len)|width|size|(gene|tx|chrom)?(start|end|stop)("
        "position)?"
        "|chr|chrom|chromosome(name)?|seqnames?|reference|strand|gc(content)?|numexons|tid|description|biotype|genetype"
        "|notes?|comments?|basemean|log2foldchange|lfcse|stat|logfc|logcpm|aveexpr|[pq]val(ue)?|padj|adjpval|fdr)$");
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
    // featureCounts heads each column with the path of the reads.
    if (heading.endsWith(".bam", Qt::CaseInsensitive) || heading.endsWith(".sam", Qt::CaseInsensitive))
        return {ExpressionUnit::Count, cellTypeOfQuantifierFile(heading)};
    return {ExpressionUnit::Unstated, heading};
}

QString cellTypeOfSample(const QString& name)
{
    static const QRegularExpression replicate = anyCase("(?<=.)[ ._-]+(bio)?rep(licate)?[ ._-]?\\d+$");
    return QString(name).remove(replicate);
}

QString cellTypeOfQuantifierFile(const QString& path)
{
    static const QString toolWords =
        "gz|bz2|xz|zst|tsv|csv|txt|tab|ctab|sf|out|bam|sam|results?|quants?|abundances?|abund|genes?|isoforms?|"
        "transcripts?"
        "|fpkm|tpm|rpkm|tracking|t_data|counts?|expression|sorted|sort|sortedbycoord|dedup|markdup|accepted_hits|salmon"
        "|kallisto|rsem|htseq|star|stringtie|cufflinks|featurecounts|rna-?seq|rna|(bio)?rep(licate)?[._-]?\\d+";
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
