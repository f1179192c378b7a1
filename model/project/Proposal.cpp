#include "model/project/Proposal.h"

#include "model/core/Limits.h"
#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/BigReader.h"
#include "model/formats/FileFormat.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace fitcanyon {
namespace {

constexpr size_t sampledRows = 2000;

QRegularExpression anyCase(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

struct SampledRow {
    int64_t start;
    int64_t end;
    QString name;
    size_t columns;
    bool listsEveryBase;
};

SampledRow sampleOf(int64_t start, int64_t end, const Fields& fields, size_t nameColumn)
{
    const size_t columns = fields.size() + 3 - nameColumn;
    const std::string_view last = fields[fields.size() - 1];
    return {start, end, toText(fields[nameColumn]), columns,
            columns < 9 && end - start > 2 && std::ranges::count(last, ',') - last.ends_with(',') + 1 == end - start};
}

std::vector<SampledRow> sampleRows(const QString& path, FileFormat format)
{
    std::vector<SampledRow> rows;
    if (format == FileFormat::BigBed) {
        const BigReader file(path);
        Fields rest;
        for (const auto& chromosome : file.chromosomes()) {
            if (rows.size() >= sampledRows)
                break;
            file.forEachRow(chromosome.id, 0, UINT32_MAX, {}, [&](const BigReader::Row& row) {
                rest.split(row.rest, '\t');
                if (rows.size() < sampledRows)
                    rows.push_back(sampleOf(row.start, row.end, rest, 0));
            });
        }
        return rows;
    }
    ImportReport ignored;
    for (BedRows bed(path, ignored, {}); rows.size() < sampledRows && bed.next();)
        rows.push_back(sampleOf(bed.start(), bed.end(), bed.row().fields(), 3));
    return rows;
}

/// The words of a file's name that could be a feature or a cell type.
QStringList wordsOf(const QString& path)
{
    static const auto separators = anyCase(R"([._ ]+|(?<=E\d{3})-)");
    static const auto filler = anyCase(
        R"(^(hg\d+|mm\d+|grc[hm]\d+|chr\w{1,2}|\d+|rep\d*|r\d|peaks?|narrow|broad|gapped|signal|pval|fc|imputed|logrpkm|macs2?|)"
        R"(sorted|merged|final|filtered|idr|calls|bigwig|\d+marks|imputed\d+marks|coremarks|\d+way|all|rs|sites|hotspot|fdr\d*|v\d+)$)");
    QStringList words = QString(stemOf(path)).replace("H2A.Z", "H2AZ").split(separators, Qt::SkipEmptyParts);
    words.removeIf([](const QString& word) { return filler.match(word).hasMatch(); });
    return words;
}

/// Assays and cell lines that names mention, also inside ENCODE's run-together ones.
QString knownFeatureIn(const QString& stem)
{
    static const auto histone = anyCase(R"(H([234][AB]?)K0?(\d+)(me[123]|ac))");
    if (const auto mark = histone.match(stem); mark.hasMatch())
        return 'H' + mark.captured(1).toUpper() + 'K' + mark.captured(2) + mark.captured(3).toLower();
    static const std::vector<std::pair<QRegularExpression, QString>> assays{
        {anyCase("mnemonics|chromhmm|_segments|_dense"), "ChromHMM"},
        {anyCase("dnase"), "DNase"},
        {anyCase("faire"), "FAIRE"},
        {anyCase("atac"), "ATAC"},
        {anyCase("sm(all)?[-_]?rna"), "smRNA"},
        {anyCase("rna[-_]?seq"), "RNA-seq"},
        {anyCase("wgbs"), "WGBS"},
        {anyCase("ctcf(?!l)"), "CTCF"},
        {anyCase("phylop"), "phyloP"},
        {anyCase("gerp|hg19_RS"), "GERP"},
        {anyCase("phastcons"), "phastCons"},
        {anyCase("cpg[-_ ]?island"), "CpG island"}};
    const auto assay =
        std::ranges::find_if(assays, [&](const auto& entry) { return entry.first.match(stem).hasMatch(); });
    return assay == assays.end() ? QString() : assay->second;
}

QString knownCellTypeIn(const QString& stem)
{
    static const QRegularExpression roadmap(R"((?<![A-Za-z\d])E[01]\d\d(?!\d))");
    if (const auto id = roadmap.match(stem); id.hasMatch())
        return id.captured();
    for (const char* line : {"GM12878", "K562", "HeLa-S3", "HepG2", "HUVEC", "IMR90", "NHEK", "NHLF", "HMEC", "HSMM",
                             "H1-hESC", "MCF-7", "A549", "HEK293"}) {
        if (looseName(stem).contains(looseName(line)))
            return line;
    }
    return {};
}

Input proposeNames(const QString& path, const QSet<QString>& knownCellTypes, const QSet<QString>& knownFeatures)
{
    const QString stem = stemOf(path);
    Input input{knownFeatureIn(stem), knownCellTypeIn(stem), path};
    QStringList words = wordsOf(path);
    const auto take = [&](QString& name, const auto& matches) {
        const auto word = std::ranges::find_if(words, matches);
        if (word != words.end() && name.isEmpty())
            name = *word;
        words.removeIf(matches);
    };
    take(input.feature, [&](const QString& word) {
        return !knownFeatureIn('_' + word).isEmpty() || (input.feature.isEmpty() && knownFeatures.contains(word));
    });
    const QString folder = QFileInfo(path).dir().dirName();
    take(input.cellType,
         [&](const QString& word) { return !knownCellTypeIn(word).isEmpty() || knownCellTypes.contains(word); });
    if (input.cellType.isEmpty() && (!knownCellTypeIn(folder).isEmpty() || knownCellTypes.contains(folder)))
        input.cellType = folder;
    const bool isShared = QStringList{"phyloP", "GERP", "phastCons", "CpG island"}.contains(input.feature);
    if (input.cellType.isEmpty() && !isShared && words.size() > (input.feature.isEmpty() ? 1 : 0))
        input.cellType = words.takeFirst();
    if (input.feature.isEmpty())
        input.feature = words.isEmpty() ? stem : words.join(' ');
    return input;
}

}

QString stemOf(const QString& path)
{
    static const auto endings = anyCase(
        R"((\.(bed\d*|bedg|bedgraph|bdg|bg|narrowpeak|broadpeak|gappedpeak|wig|bw|bigwig|bb|bigbed|txt|tsv|csv|vcf|bcf))*(\.(b?gz|bz2|xz|zst|starch))?$)");
    return QFileInfo(path).fileName().remove(endings);
}

InputKind proposeKind(const QString& path, const QString& feature)
{
    const FileFormat format = formatOf(path);
    if (format == FileFormat::Expression)
        return InputKind::Expression;
    const QString names = feature + ' ' + QFileInfo(path).fileName();
    static const auto conservation = anyCase("phylop|gerp|phastcons|conservation|siphy|hg19_RS");
    const InputKind values = conservation.match(names).hasMatch() ? InputKind::Conservation : InputKind::Signal;
    if (format == FileFormat::Wig || format == FileFormat::BigWig)
        return values;
    if (format != FileFormat::Bed && format != FileFormat::BigBed)
        return InputKind::Presence;

    const std::vector<SampledRow> rows = sampleRows(path, format);
    QSet<QString> labels;
    QSet<int64_t> ends;
    for (const SampledRow& row : rows) {
        labels << row.name;
        ends << row.end;
    }
    static const auto peaks = anyCase(R"(\.(narrow|broad|gapped)peak)");
    if (rows.empty() || rows.front().columns < 4 || peaks.match(names).hasMatch())
        return InputKind::Presence;
    if (std::ranges::all_of(rows, &SampledRow::listsEveryBase))
        return InputKind::Motif;

    static const auto segmentation = anyCase("chromhmm|mnemonics|segment|dense|states?\\b|segway");
    static const auto bedGraph = anyCase(R"(\.(bedgraph|bedg|bdg|bg)\b)");
    const bool fewLabels = labels.size() <= limits::levels;
    if (fewLabels && labels != QSet<QString>{"."} && segmentation.match(names).hasMatch())
        return InputKind::States;
    const auto numbers = std::ranges::count_if(
        rows, [](const SampledRow& row) { return row.name != "." && parseNumber(row.name.toStdString(), true); });
    if (rows.front().columns == 4 && size_t(numbers) * 2 > rows.size()) {
        // Peaks numbered 1, 2, 3 are no signal.
        const bool numbersRows = rows.size() > 3 && std::ranges::all_of(rows, [&](const SampledRow& row) {
                                     return row.name.toLongLong() == &row - rows.data() + 1;
                                 });
        return numbersRows && !bedGraph.match(names).hasMatch() ? InputKind::Presence : values;
    }
    // A segmentation tiles the chromosome with a few labels, each used often; peaks lie apart, or each has its own
    // name.
    const auto touching =
        size_t(std::ranges::count_if(rows, [&](const SampledRow& row) { return ends.contains(row.start); }));
    const bool repeatsLabels = labels.size() > 1 && (size_t(labels.size()) * 2 <= rows.size() || rows.size() < 50);
    const bool isClassified = size_t(labels.size()) * 8 <= rows.size()
        && std::ranges::all_of(labels, [](const QString& label) { return chromatinState(label).has_value(); });
    return fewLabels && repeatsLabels && (touching * 2 >= rows.size() || isClassified) ? InputKind::States
                                                                                       : InputKind::Presence;
}

std::vector<Input> proposeInputs(const QStringList& paths)
{
    QSet<QString> cellTypes;
    QSet<QString> features;
    for (const QString& path : paths) {
        const Input alone = proposeNames(path, {}, {});
        if (!knownFeatureIn(stemOf(path)).isEmpty() && !alone.cellType.isEmpty())
            cellTypes << alone.cellType;
        if (!knownCellTypeIn(stemOf(path)).isEmpty())
            features << alone.feature;
    }
    std::vector<Input> inputs;
    for (const QString& path : paths) {
        Input& input = inputs.emplace_back(proposeNames(path, cellTypes, features));
        input.kind = proposeKind(path, input.feature);
        if (input.kind == InputKind::Expression)
            input = {"Expression", {}, path, input.kind};
    }
    return inputs;
}

}
