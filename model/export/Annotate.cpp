#include "model/export/Annotate.h"

#include "model/core/Text.h"
#include "model/export/AffectedBases.h"
#include "model/formats/Table.h"
#include "model/formats/TextWriter.h"
#include "model/formats/VcfReader.h"
#include "model/project/ProjectFile.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

struct ScoreField {
    std::string key;
    QString description;
    ScoreFunction scores;
};

/// A record whose text is waiting for its scores.
struct WaitingRecord {
    size_t scoresAt;
    bool hasInfo;
};

class Annotator {
public:
    Annotator(std::vector<ScoreField> fields, const QString& output, bool asTable)
        : m_fields(std::move(fields)), m_file(output), m_asTable(asTable)
    {
    }

    void writeHeader(const VcfReader& vcf, bool simulated)
    {
        if (m_asTable) {
            std::string names = "CHROM\tPOS\tID\tREF\tALT";
            for (const ScoreField& field : m_fields)
                names += '\t' + field.key;
            return m_file.write((simulated ? "# " + simulatedNotice.toStdString() + '\n' : "") + names + '\n');
        }
        if (!vcf.header().front().starts_with("##fileformat"))
            m_file.row("##fileformat=VCFv4.2");
        for (const std::string& line : vcf.header()) {
            const bool isOurs = std::ranges::any_of(
                m_fields, [&](const ScoreField& field) { return line.starts_with("##INFO=<ID=" + field.key + ','); });
            if (line.starts_with("##") && !isOurs)
                m_file.row(line);
        }
        for (const ScoreField& field : m_fields) {
            const QString description = (field.description + (simulated ? ". " + simulatedNotice : ""))
                                            .simplified()
                                            .replace('\\', "\\\\")
                                            .replace('"', "\\\"");
            m_file.row("##INFO=<ID=" + field.key + ",Number=1,Type=Float,Description=\"" + description.toStdString()
                       + "\">");
        }
        const QStringList rest = vcf.samples().isEmpty() ? QStringList() : QStringList{"", "FORMAT"} + vcf.samples();
        m_file.row("#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO" + rest.join('\t').toStdString());
    }

    void add(const VcfReader& vcf, const Region& bases)
    {
        const Fields& columns = vcf.columns();
        for (size_t column = 0; column < (m_asTable ? 5 : 7); ++column) {
            const std::string_view text = columns[column].empty() ? "." : columns[column];
            if (m_asTable && text.find_first_of("=+-@\"") != std::string_view::npos)
                m_text += tsvLine({toText(text)}).chopped(1).toStdString();
            else
                m_text += text;
            m_text += '\t';
        }
        const size_t infoStart = m_text.size();
        if (m_asTable)
            m_text.pop_back();
        else
            appendOtherInfo(columns[7]);
        const size_t infoEnd = m_text.size();
        for (const std::string_view rest : {columns[8], vcf.genotypes()}) {
            if (!m_asTable && !rest.empty())
                (m_text += '\t') += rest;
        }
        m_text += '\n';
        m_records.push_back({infoEnd, infoEnd > infoStart});
        m_regions.push_back(bases);
    }

    bool isFull() const { return m_text.size() > 64 << 20 || m_records.size() > 1 << 20; }

    void flush(const Progress& progress)
    {
        std::vector<std::vector<Statistics>> scores;
        for (const ScoreField& field : m_fields)
            scores.push_back(statisticsOf(field.scores, m_regions, progress));
        size_t done = 0;
        std::string added;
        for (size_t i = 0; i < m_records.size(); ++i) {
            added.clear();
            for (size_t field = 0; field < m_fields.size(); ++field)
                appendScore(added, m_fields[field].key, scores[field][i].highest, m_records[i].hasInfo);
            m_file.write(std::string_view(m_text).substr(done, m_records[i].scoresAt - done));
            m_file.write(added.empty() && !m_records[i].hasInfo ? "." : added);
            done = m_records[i].scoresAt;
        }
        m_file.write(std::string_view(m_text).substr(done));
        m_text.clear();
        m_records.clear();
        m_regions.clear();
    }

    void commit() { m_file.commit(); }

private:
    /// Scores from an earlier run are replaced.
    void appendOtherInfo(std::string_view info)
    {
        const size_t start = m_text.size();
        while (!info.empty() && info != ".") {
            const std::string_view entry = info.substr(0, info.find(';'));
            info.remove_prefix(std::min(entry.size() + 1, info.size()));
            if (std::ranges::count(m_fields, entry.substr(0, entry.find('=')), &ScoreField::key) == 0)
                (m_text += m_text.size() > start ? ";" : "") += entry;
        }
    }

    void appendScore(std::string& text, const std::string& key, float score, bool afterOthers) const
    {
        if (m_asTable)
            text += std::isnan(score) ? "\tNA" : "\t";
        else if (!std::isnan(score))
            ((text += afterOthers || !text.empty() ? ";" : "") += key) += '=';
        std::array<char, 24> digits{};
        if (!std::isnan(score))
            text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), score).ptr);
    }

    std::vector<ScoreField> m_fields;
    TextWriter m_file;
    bool m_asTable;
    std::string m_text;
    std::vector<WaitingRecord> m_records;
    Regions m_regions;
};

}

ImportReport annotateVariants(const Workspace& workspace, const QString& input, const QString& output,
                              const QString& cellType, const Progress& progress)
{
    static const QRegularExpression endings(R"(\.(vcf|tsv)(\.gz)?$)", QRegularExpression::CaseInsensitiveOption);
    const auto ending = endings.match(output);
    if (!ending.hasMatch())
        throw Error(output, "the output's name should end in .vcf, .vcf.gz, .tsv or .tsv.gz");
    refuseToOverwriteInput(workspace.project, output, {input});

    std::vector<ScoreField> fields;
    for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
        if (workspace.has(model)
            && (cellType.isEmpty()
                || std::ranges::count(workspace.cellTypes(model), workspace.data->cellTypeIndex(cellType)) > 0))
            fields.push_back({modelName(model).toUpper().toStdString(),
                              scoreName(model, cellType)
                                  + " score from FitCanyon " FITCANYON_VERSION ", the highest over the bases affected",
                              workspace.scores(model, cellType, progress.part(0, 0.1))});
    }
    if (fields.empty() && !cellType.isEmpty() && workspace.has(ScoreModel::Canyon))
        workspace.requireCanyonScore(cellType);
    if (fields.empty())
        throw Error(cellType.isEmpty() ? "Fit FitCons2 or GenoCanyon first."
                                       : "No fitted model scores " + inQuotes(cellType) + ".");

    ImportReport report;
    VcfReader vcf(input, workspace.data->genome, report, progress.part(0.1, 0.9, "Annotating variants"));
    Annotator annotator(std::move(fields), output, ending.captured(1).toLower() == "tsv");
    annotator.writeHeader(vcf, workspace.project.simulated);
    while (vcf.nextAnywhere()) {
        annotator.add(vcf, basesAffected(vcf, workspace.data->genome));
        if (annotator.isFull())
            annotator.flush(progress.silent());
    }
    report.requireRows();
    annotator.flush(progress.part(0.9, 1, "Annotating variants"));
    annotator.commit();
    return report;
}

}
