#include "model/inputs/Vocabulary.h"

#include "model/core/Patterns.h"

#include <QFileInfo>

namespace fitcanyon {
namespace {

const QString histoneMark = R"(H([234][AB]?)K0?(\d+)(me[123]|ac|ub1?|cr|la))";
const QString timePoint =
    R"((?:day|week|wk|month|hour|stage|time|tp|passage)[ _-]?\d+(?:\.\d)?|(?-i:[EP])\d{1,2}(?:\.\d|_5)?|e\d{1,2}\.\d|[DT]\d{1,3})"
    R"(|\d+(?:\.\d+)?[ _-]?(?:h|hrs?|hours?|min|mins|d|days?|wks?|weeks?|mo|months?|[hd]p[fi]|[unm]?M|Gy)|(?<!-)\d+[ _-]?cell)";
/// Things that are told apart by a number, which is then no replicate's.
const QString numberedSample =
    R"((?:cluster|patient|donor|subject|individual|case|clone|sample|line|type|group|fraction|population|zone|layer)[ _.]\d+)";
const QString histoneVariant = R"(H3\.[123])";

/// Known however they are spelt, and then given in this spelling.
const QHash<QString, NameWord>& properNames()
{
    static const auto names = [] {
        QHash<QString, NameWord> all;
        const auto add = [&](NameWord::Sense sense, const QString& list) {
            for (const QString& entry : list.split(',')) {
                for (const QString& spelling : entry.split('='))
                    all[nameKey(spelling)] = {entry.section('=', 0, 0), sense};
            }
        };
        add(NameWord::Assay,
            "DNase=DNase-seq=DNaseI=DNase1=DHS,FAIRE=FAIRE-seq,ATAC=ATAC-seq=scATAC=snATAC=scATAC-seq=snATAC-seq,"
            "MNase=MNase-seq,smRNA=small RNA=small RNA-seq=smRNA-seq,RNA-seq=mRNA-seq=total "
            "RNA-seq,CAGE,PRO-seq,GRO-seq,"
            "WGBS,RRBS,Methylation=cpgMethylation=methyl=meth=5mC=BS-seq=EM-seq,5hmC,H2AZ=H2A.Z=H2AFZ,ChromHMM=HMM,"
            "Segway,phyloP,"
            "phastCons,GERP=GERP++=hg19_RS,SiPhy,CpG island=CpG islands=cpgIslandExt");
        add(NameWord::Factor, "CTCF,Pol2=PolII=RNAPII=RNAPol2=RNA Pol II,p300,p53,p63,p65,PU.1,c-Myc,c-Jun,NF-kB");
        add(NameWord::CellLine,
            "GM12878,K562,HeLa-S3,HeLa,HepG2,HUVEC,IMR90,NHEK,NHLF,HMEC,HSMM,H1-hESC,H1,H7,H9,MCF-7,MCF10A,A549,HEK293,"
            "HEK293T=293T,HCT116,SK-N-SH,SH-SY5Y,U2OS,Jurkat,LNCaP,VCaP,PC3,T47D,THP-1,HL-60,Caco-2,HAP1,RPE1,Panc1,"
            "MDA-MB-231,U87,WTC11,C2C12,NIH3T3,3T3-L1,CH12,MEL,Kc167,MEF,ESC,hESC,mESC,iPSC,NPC,HSC,PBMC");
        add(NameWord::Control, "no antibody");
        return all;
    }();
    return names;
}

/// Each is matched against a whole word, in this order.
const std::vector<std::pair<QRegularExpression, NameWord::Sense>>& wordPatterns()
{
    const auto whole = [](const QString& pattern) { return anyCase(QRegularExpression::anchoredPattern(pattern)); };
    static const std::vector<std::pair<QRegularExpression, NameWord::Sense>> patterns{
        {whole(R"(GS[ME]\d+|ENC(FF|SR)\d{3}[A-Z]{3}|[SED]R[RX]\d{5,})"), NameWord::Accession},
        {whole(R"((?-i:E[01]\d\d)|(GM|AG)\d{5}|(HUES|SW|HT|HCC|BT|KMS|NCIH)\d{2,4})"), NameWord::CellLine},
        {whole(
             R"(hg\d+|mm\d+|grc[hmz]\d+|dm\d|ce\d+|tair\d+|chr(\d+|[XYM]|MT|[IVX]+|\d[LR])|(bio|tech|iso)?(rep|repl|replicate)[a-d\d]?\d?)"
             R"(|r\d|[bt]r\d|pr\d?|ip|\d+k|(merged|pooled)reps?|reproducibility|library|(batch|run|lane|part|val)\d*|v\d+|\d{6}|\d{8}|peaks?|pk|pks|(narrow|broad|gapped|region)(peaks?)?)"
             R"(|summits?|signal|macs[23]?|homer|seacr|genrich|sicer2?|epic2|spp|hotspots?|stringent|relaxed|auc|threshold(ed)?|sort(ed)?|srt)"
             R"(|merged?|pooled?|combined|consensus|overlap|optimal|conservative|replicated|reproducible|final|filt(ered)?|bfilt|clean)"
             R"(|trim(med)?|(de|no|rm)dup(licated|s)?|markdup|uniq(ue)?|norm(ali[sz]ed)?|idr|fdr|calls?|called|bigwig|bedgraph|bed|bam|bw|gz)"
             R"(|fq|fastq|pe|se|pe2se|bwa|bowtie2?|bt2|tagalign|tn5|bismark|methyldackel|modkit|bsmap|methratio|methylkit|bedmethyl|allc)"
             R"(|cov|zero|cpg|cg|cx|report|evidence|context|treat|all|rs|sites|chip|chipseq|seq|cut(and|n)?(run|tag)|cut&(run|tag)|anti|in|of|from)"
             R"(|human|mouse|cells?|encode|data|results?|outputs?|out|files|tracks|beds|bigwigs|mnemonics|segments|segmentation|dense|expanded)"
             R"(|stateno|states?|mlb|mrp|mlib|cln|lambda|simulated|liftover|lifted)"),
         NameWord::Filler},
        {whole(
             R"(pval|pvalue|qval|fc|fe|logfe|loglr|ppois|qpois|pileup|(log)?rpkm|cpm|rpm|rpgc|tpm|log2(ratio|fc)?|ratio|imputed|coremarks)"
             R"(|(imputed)?\d+marks|\d+way|\d+states?|plus|minus|fwd|rev|forward|reverse|chg|chh)"),
         NameWord::Variant},
        {whole(R"(input\w?|igg(rab|mus|r|m)?|wce|noab)"), NameWord::Control},
        {whole("vs|versus|over|x"), NameWord::Versus},
        {whole(
             timePoint + '|' + numberedSample
             + R"(|wt|ko|kd|oe|wildtype|knock(out|down)|mut(ant)?|control|ctrl|ctl|mock|veh(icle)?|dmso|etoh|(un)?treated|(un)?stim(ulated)?)"
               R"(|naive|resting|activated|(un)?diff(erentiated)?|dex|dox|auxin|iaa|lps|tnfa?|ifn[abg]?|hypoxia|normoxia|tumou?r|normal|healthy)"
               R"(|young|old|(fe)?male|(donor|patient)\d+|(?-i:(sh|si|sg)[A-Z]\w+))"),
         NameWord::Condition},
        {whole(
             R"((liver|heart|brain|lung|kidney|spleen|thymus|stomach|colon|intestine|gut|pancreas|muscle|skin|blood|bone|marrow|adipose)"
             R"(|testis|ovary|placenta|uterus|breast|prostate|thyroid|adrenal|aorta|retina|cortex|cerebellum|hippocampus|(fore|mid|hind)brain)"
             R"(|fetal|adult|limb|embryo|islet|neuron|fibroblast|macrophage|neutrophil|erythroblast|[a-z]+ocyte|[btn]k?cell|treg|leaf|root|seedling)s?|CD\d+\+?)"),
         NameWord::Tissue},
        {whole(
             R"((SOX|GATA|KLF|IRF|STAT|RUNX|TEAD|SMAD|PAX|TBX|ATF|E2F|ZNF|ZBTB|ETV|ELF|TCF|BRD|HDAC|CHD|SMC|ESR|USF|EGR|OCT)\d+[A-Z]?\d?)"
             R"(|FOX[A-Z]\d|HOX[A-D]\d+|HNF\d[A-Z]?|CEBP[A-Z]|POLR\d[A-Z]|POU\dF\d|NR\d[A-Z]\d|NANOG|C?MYC|MAX|JUN[BD]?|FOS|REST|YY1|RAD21)"
             R"(|EP300|TAL1|SPI1|TP53|EZH2|SUZ12|RELA|TBP|MED1|PPARG)"),
         NameWord::Factor},
        {whole(histoneVariant), NameWord::Assay},
        {whole(R"(\d+)"), NameWord::Number}};
    return patterns;
}

/// UCSC's ENCODE names run together the lab, the kind of data, the cell line and the target.
QString spacedEncodeName(QString name)
{
    name.replace(QRegularExpression("(?<=[a-z\\d])(?=[A-Z])"), "_");
    name.remove(
        anyCase("^wg_Encode(_(Awg|Broad|Sydh|Haib|Uw|Uta|Duke|Open|Chrom|Uchicago|Histone|Tfbs|Chip|Segmentation))+"));
    name.remove(anyCase(R"((?<=[a-z\d])_(Std|Uni|Aln|Raw|Sig|Ucd|Iggrab|Iggmus|Pcr\dx|V\d+)(?=_|$))"));
    return name.remove(anyCase("_(Uw|Duke|Uwduke)(?=_)"));
}

struct NamePiece {
    QString text;
    bool followsHyphen = false;
};

std::vector<NamePiece> piecesOf(QString name)
{
    if (const auto start = name.indexOf("wgEncode"); start >= 0)
        name = name.left(start) + spacedEncodeName(name.mid(start));
    // Thresholds, sequencers' sample and lane numbers, and the likes of "rep_2".
    name.remove(anyCase(
        R"((?<![a-z\d])((fdr|idr|[pq](val)?)[_-]?(0?\.\d+|\d*e-?\d+)|0\.\d+(?![\da-z])|\d+e-\d+|S\d+_L00\d(_R\d)?(_001)?)"
        R"(|(rep|replicate|val)[ _.-]\d+(?![\da-z])))"));
    name.replace(anyCase(R"((H[234][AB]?)[_.-]?(K\d+)[_.-]?(me[123]|ac)(?![a-z\d]))"), "\\1\\2\\3");
    name.replace(anyCase("-?(" + histoneMark + "|phylop|phastcons|dnase(?!i\\b|i_|1|[-_]?seq))"), "_\\1_");
    name.replace(QRegularExpression(R"((?<=[a-z\d])(?<!sc|sn)(ATAC|FAIRE))"), "_\\1");
    std::vector<NamePiece> pieces;
    const QString piece = "(?:" + timePoint + '|' + numberedSample + '|' + histoneVariant
        + R"()(?=[-._ ,;()]|$)|[^-._ ,;()]+(?:-(?=[._ ]|$)(?<=\d-))?)";
    for (const QRegularExpressionMatch& match : anyCase(piece).globalMatch(name))
        pieces.push_back({match.captured(), match.capturedStart() > 0 && name[match.capturedStart() - 1] == '-'});
    return pieces;
}

/// GMP-A and fetal-gut are one word each; liver-FOXA2 and liver-1 are two.
bool belongTogether(const NameWord& left, const NameWord& right)
{
    if (left.sense == NameWord::Unknown && right.sense == NameWord::Number)
        return true;
    if (left.sense == NameWord::Unknown && right.sense == NameWord::Unknown)
        return true;
    const auto isPlain = [](const NameWord& word) {
        return word.sense == NameWord::Tissue || (word.sense == NameWord::Unknown && !looksLikeGeneSymbol(word.text));
    };
    return isPlain(left) && isPlain(right);
}

}

void Vocabulary::learn(const QString& spelling, const NameWord& word)
{
    if (!nameKey(spelling).isEmpty() && !m_learnt.contains(nameKey(spelling)))
        m_learnt[nameKey(spelling)] = word;
}

std::optional<NameWord> Vocabulary::lookUp(const QString& text) const
{
    const QString key = nameKey(text);
    for (const auto* names : {&m_learnt, &properNames()}) {
        if (names->contains(key))
            return names->value(key);
    }
    return {};
}

NameWords Vocabulary::wordsOf(const QString& name) const
{
    const auto senseOf = [](const QString& text) -> NameWord {
        if (const auto mark = anyCase('^' + histoneMark + '$').match(text); mark.hasMatch())
            return {'H' + mark.captured(1).toUpper() + 'K' + mark.captured(2) + mark.captured(3).toLower(),
                    NameWord::Assay};
        const auto known =
            std::ranges::find_if(wordPatterns(), [&](const auto& entry) { return entry.first.match(text).hasMatch(); });
        return {text, known == wordPatterns().end() ? NameWord::Unknown : known->second};
    };
    constexpr size_t mostPiecesInName = 6;
    const std::vector<NamePiece> pieces = piecesOf(name);
    NameWords words;
    for (size_t first = 0, next = 0; first < pieces.size(); first = next) {
        NameWord word = senseOf(pieces[first].text);
        next = first + 1;
        QString joined;
        for (size_t last = first; last < std::min(pieces.size(), first + mostPiecesInName); ++last) {
            joined += pieces[last].text;
            // H_1 is not H1.
            const bool gluesNumber = last > first && !pieces[last].followsHyphen && pieces[last].text.size() == 1
                && pieces[last].text[0].isDigit() && !m_learnt.contains(nameKey(joined));
            if (const auto known = lookUp(joined); known && !gluesNumber) {
                word = *known;
                next = last + 1;
            }
        }
        const bool followsUnknown = !words.empty() && words.back().sense == NameWord::Unknown;
        if (followsUnknown && mentions(word.text, "^cells?$"))
            words.back() = {words.back().text + "_cell", NameWord::Tissue};
        else if (pieces[first].followsHyphen && !words.empty() && belongTogether(words.back(), word))
            words.back() = {words.back().text + '-' + word.text, NameWord::Unknown};
        else
            words.push_back(word);
    }
    return words;
}

QString nameKey(const QString& name)
{
    const QString key = name.toLower().removeIf([](QChar c) { return !c.isLetterOrNumber() && c != '+'; });
    return name.endsWith('-') ? key + '-' : key;
}

bool looksLikeGeneSymbol(const QString& word)
{
    static const QRegularExpression symbol(R"(^([A-Z][A-Z\d]{2,}|[A-Z][a-z]{1,4}\d+[a-z]?\d?|[EAG]R[ab]?)$)");
    return symbol.match(word).hasMatch() && !mentions(word, "^(line|cell|type|clone|exp|lib)");
}

bool namesPeakAssay(const QString& name)
{
    return std::ranges::any_of(Vocabulary().wordsOf(name), [](const NameWord& word) {
        return word.sense == NameWord::Factor
            || (word.sense == NameWord::Assay && mentions(word.text, R"(^(H\d|DNase|ATAC|FAIRE))"));
    });
}

QString stemOf(const QString& path)
{
    return QFileInfo(path).fileName().remove(anyCase(
        R"((\.(bed\d*|bedg|bedgraph|bdg|bg|narrowpeak|broadpeak|gappedpeak|wig|wigfix|bw|bigwig|bb|bigbed|txt|tsv|csv|vcf|bcf|xls|saf)"
        R"(|interval_list|intervals|gff3?|gtf|cov|cgmap|bedmethyl|tab))*(\.(b?gz|bz2|xz|zst|starch))?$)"));
}

}
