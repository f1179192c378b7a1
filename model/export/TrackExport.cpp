#include "model/export/TrackExport.h"

#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/explore/ItemScores.h"
#include "model/export/ScoreExport.h"
#include "model/formats/TextWriter.h"
#include "model/scores/Colors.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace fitcanyon {
namespace {

struct HubTrack {
    ScoreModel model;
    QString cellType;
    QString name;
    QString label;
    Rgb color;
};

QString hubText(const Workspace& workspace, const std::vector<HubTrack>& tracks, const QString& assembly)
{
    // UCSC reads a label as HTML, and a backslash at its end as a continuation.
    const auto plain = [](const QString& text) { return text.simplified().replace('\\', '/').toHtmlEscaped(); };
    const QString title =
        QFileInfo(workspace.project.path).completeBaseName() + (workspace.project.simulated ? " (SIMULATED)" : "");
    QString text = "hub FitCanyon\nshortLabel FitCanyon\nlongLabel FitCanyon scores: " + plain(title)
        + "\nuseOneFile on\nemail not-given\n\ngenome " + (assembly.isEmpty() ? "unknown" : assembly) + '\n';
    QString parent;
    for (const HubTrack& track : tracks) {
        if (std::exchange(parent, modelName(track.model)) != modelName(track.model))
            text += QString("\ntrack %1\ncompositeTrack on\nshortLabel %1\nlongLabel %1 scores\ntype bigWig 0 "
                            "1\nviewLimits 0:1\nautoScale off\nmaxHeightPixels 100:32:8\nvisibility full\n")
                        .arg(parent);
        text += "\ntrack " + QString(track.name).replace(QRegularExpression("[-.]"), "_") + "\nparent " + parent
            + (track.cellType.isEmpty() ? " on" : " off") + "\nbigDataUrl " + track.name
            + ".bw\ntype bigWig 0 1\nshortLabel " + plain(track.cellType.isEmpty() ? track.label : track.cellType)
            + "\nlongLabel " + plain(track.label) + "\ncolor " + decimalColor(track.color) + '\n';
    }
    return text;
}

QByteArray igvSession(const std::vector<HubTrack>& tracks, const QString& assembly)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    const auto open = [&](const QString& element, std::initializer_list<std::pair<QString, QString>> attributes) {
        xml.writeStartElement(element);
        for (const auto& [name, value] : attributes)
            xml.writeAttribute(name, value.simplified());
    };
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    open("Session", {{"version", "8"}});
    // Without one, IGV keeps the genome that the user has loaded.
    if (!assembly.isEmpty())
        xml.writeAttribute("genome", assembly);
    open("Resources", {});
    for (const HubTrack& track : tracks) {
        open("Resource", {{"path", track.name + ".bw"}});
        xml.writeEndElement();
    }
    xml.writeEndElement();
    open("Panel", {{"name", "DataPanel"}});
    for (const HubTrack& track : tracks) {
        open("Track",
             {{"id", track.name + ".bw"},
              {"name", track.label},
              {"color", decimalColor(track.color)},
              {"autoScale", "false"},
              {"renderer", "BAR_CHART"},
              {"windowFunction", "mean"}});
        open("DataRange", {{"minimum", "0.0"}, {"baseline", "0.0"}, {"maximum", "1.0"}, {"type", "LINEAR"}});
        xml.writeEndElement();
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes;
}

}

QString fileNameFor(const QString& name, QStringList& taken)
{
    static const QRegularExpression unsafe("[^A-Za-z0-9]+");
    QString base = name.split(unsafe, Qt::SkipEmptyParts).join('_').left(80);
    static const QRegularExpression reservedOnWindows("^(con|prn|aux|nul|com\\d|lpt\\d|)$",
                                                      QRegularExpression::CaseInsensitiveOption);
    if (reservedOnWindows.match(base).hasMatch())
        base += "_file";
    QString unique = base;
    for (int copy = 2; taken.contains(unique, Qt::CaseInsensitive); ++copy)
        unique = base + '_' + QString::number(copy);
    taken << unique;
    return unique;
}

void writeClasses(const QString& path, const Workspace& workspace, const QString& cellType, const Regions& regions,
                  const Progress& progress)
{
    const auto scorer = workspace.fitConsScorer();
    if (cellType.isEmpty() && scorer->dependsOnCellType())
        throw Error("Classes differ between cell types. Choose one.");
    const RowSource classes = classRows(scorer, {cellType.isEmpty() ? 0 : workspace.data->cellTypeIndex(cellType)});
    const std::vector<int> leaves = scorer->tree().leaves();
    std::vector<std::array<std::string, 2>> columns;
    for (const int leaf : leaves) {
        const double rho = scorer->tree().nodes[leaf].fit.rho;
        columns.push_back({QString("class%1\t%2\t.").arg(columns.size() + 1).arg(std::lround(1000 * rho)).toStdString(),
                           decimalColor(classColor(columns.size(), leaves.size())).toStdString()});
    }

    TextWriter file(path);
    QStringList none;
    file.row("track name=\"FitCons2_classes_" + fileNameFor(cellType.isEmpty() ? "all" : cellType, none).toStdString()
             + "\" itemRgb=On"
             + (workspace.project.simulated ? " description=\"" + simulatedNotice.toStdString() + '"' : ""));
    const auto read = [&](const Region& region) {
        ValueRuns runs;
        classes.read(region, [&](size_t, const ValueRuns& own) { runs = own; });
        return runs;
    };
    streamScores(read, regions, progress, [&](const Region& region, const ValueRuns& runs) {
        const std::string chromosome = workspace.data->genome.name(region.chromosome).toStdString();
        Position start = region.start;
        for (const auto& [end, number] : runs) {
            if (!std::isnan(number))
                file.row(chromosome, start, end, columns[size_t(number) - 1][0], start, end,
                         columns[size_t(number) - 1][1]);
            start = end;
        }
    });
    file.commit();
}

void writeTrackHub(const QString& folder, const Workspace& workspace, const Progress& progress)
{
    const Dataset& data = *workspace.data;
    std::vector<HubTrack> tracks;
    QStringList taken;
    const QString mark = data.simulated ? "SIMULATED " : "";
    for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
        if (!workspace.has(model))
            continue;
        tracks.push_back(
            {model, {}, fileNameFor(mark + scoreName(model, {}), taken), mark + scoreName(model, {}), 0x1B3A6B});
        for (const int index : workspace.cellTypes(model)) {
            const CellType& cellType = data.cellTypes[index];
            tracks.push_back({model, cellType.name, fileNameFor(mark + scoreName(model, cellType.name), taken),
                              mark + scoreName(model, cellType.title()), cellTypeColor(data.cellTypes, index)});
        }
    }
    if (tracks.empty())
        throw Error("Fit FitCons2 or GenoCanyon first.");

    OutputFolder draft(folder);
    parallelFor(tracks.size(), progress, [&](size_t i) {
        writeScores(draft.filePath(tracks[i].name + ".bw"), data,
                    workspace.scores(tracks[i].model, tracks[i].cellType, progress.silent()),
                    workspace.regionsWithData(), progress.silent());
    });
    const QString& assembly = data.genome.assembly();
    writeFile(draft.filePath("hub.txt"), hubText(workspace, tracks, assembly).toUtf8());
    writeFile(draft.filePath("igv-session.xml"), igvSession(tracks, assembly));
    draft.commit();
}

}
