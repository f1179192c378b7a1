#include "model/project/Catalogue.h"

#include "model/core/OutputFile.h"
#include "model/core/Text.h"
#include "model/project/Setup.h"
#include "model/remote/DownloadCache.h"

namespace fitcanyon {
namespace {

enum class FileRole { Feature, Genes, Sequence, Overlay, Training, Summaries, Covdef };

QStringList enumNames(FileRole)
{
    return {"feature", "genes", "sequence", "overlay", "training", "summaries", "covdef"};
}

struct PublicFile {
    QString set;
    FileRole role = FileRole::Feature;
    QString name;
    QString cellType;
    InputKind kind = InputKind::Presence;
    QString address;
    double megabytes = 0;
    double remoteMegabytes = 0; ///< What a first fit or view fetches of a file that stays remote.

    void fields(auto&& field)
    {
        field("set", set);
        field("role", role);
        field("name", name);
        field("cell_type", cellType);
        field("kind", kind);
        field("address", address);
        field("megabytes", megabytes);
        field("remote_megabytes", remoteMegabytes);
    }
};

struct Catalogue {
    std::vector<Recipe> recipes;
    std::vector<PublicFile> files; ///< With their addresses written out.
    QStringList papersEpigenomes;
    std::vector<CellType> cellLines;

    Catalogue()
    {
        const QJsonObject json = QJsonDocument::fromJson(readFile(":/public-data.json")).object();
        fromJson(json["recipes"], recipes);
        fromJson(json["cell_lines"], cellLines);
        const QJsonObject roots = json["roots"].toObject();
        const QJsonObject hubs = json["hubs"].toObject();
        QHash<QString, QString> hubOf;
        for (const QString& hub : hubs.keys()) {
            for (const QString& epigenome : hubs[hub].toString().split(' '))
                hubOf[epigenome] = hub;
        }
        QStringList epigenomes = hubOf.keys();
        epigenomes.sort();
        (papersEpigenomes = epigenomes).removeIf([&](const QString& one) {
            return json["left_out_of_paper"].toArray().contains(one);
        });
        for (PublicFile file : fromJson<std::vector<PublicFile>>(json["files"])) {
            for (const QString& root : roots.keys())
                file.address.replace('{' + root + '}', roots[root].toString());
            if (!file.address.contains("{EID}")) {
                files.push_back(file);
                continue;
            }
            for (const QString& epigenome : epigenomes) {
                PublicFile& own = files.emplace_back(file);
                own.cellType = epigenome;
                own.name.replace("{EID}", epigenome);
                own.address.replace("{EID}", epigenome).replace("{HUB}", hubOf[epigenome]);
            }
        }
    }
};

const Catalogue& catalogue()
{
    static const Catalogue read;
    return read;
}

void addPublicFile(Project& project, const PublicFile& file)
{
    constexpr int papersWindow = 1000;
    const QString path = pathOfAddress(file.address);
    switch (file.role) {
    case FileRole::Feature:
        return project.inputs.push_back({file.name, file.cellType, path, file.kind});
    case FileRole::Genes:
        return project.genes.append(path);
    case FileRole::Sequence:
        return project.sequences.append(path);
    case FileRole::Overlay:
        return project.overlays.push_back({file.name, path, file.cellType});
    case FileRole::Training:
        project.canyon.training = path;
        project.canyon.window = papersWindow;
        return;
    case FileRole::Summaries:
        project.alignments.summaries = path;
        return;
    case FileRole::Covdef:
        project.covdef = path;
    }
}

}

const std::vector<Recipe>& publicRecipes()
{
    return catalogue().recipes;
}

std::vector<CellType> Recipe::cellTypes() const
{
    QStringList names;
    for (const PublicFile& file : catalogue().files) {
        if (sets.contains(file.set))
            names << (file.role == FileRole::Covdef ? catalogue().papersEpigenomes : QStringList{file.cellType});
    }
    names.removeDuplicates();
    names.removeAll(QString());
    Project described;
    described.cellTypes = catalogue().cellLines;
    std::vector<CellType> all;
    for (const QString& one : names)
        all.push_back(described.cellType(one));
    return all;
}

Project Recipe::project(const QString& path, const QStringList& cellTypes) const
{
    Project made{path};
    setGenome(made, "hg19", {});
    const std::vector<CellType> offered = this->cellTypes();
    QStringList chosen;
    for (const QString& typed : cellTypes) {
        const auto known = std::ranges::find_if(offered, [&](const CellType& one) {
            return looseName(one.name) == looseName(typed) || looseName(one.label) == looseName(typed);
        });
        if (known == offered.end())
            throw Error("The recipe " + inQuotes(name) + " has no cell type " + inQuotes(typed) + ".");
        chosen << known->name;
        if (made.cellType(known->name) != *known)
            made.setCellType(*known);
    }
    for (const PublicFile& file : catalogue().files) {
        if (sets.contains(file.set) && (file.cellType.isEmpty() || chosen.contains(file.cellType)))
            addPublicFile(made, file);
    }
    if (!made.covdef.isEmpty())
        made.covdefCellTypes = chosen;
    return made;
}

double estimatedSize(const std::vector<WantedFile>& files)
{
    double megabytes = 0;
    for (const WantedFile& wanted : files) {
        const auto file = std::ranges::find(catalogue().files, addressOfPath(wanted.path), &PublicFile::address);
        if (file != catalogue().files.end())
            megabytes += wanted.staysRemote ? file->remoteMegabytes : file->megabytes;
    }
    return 1e6 * megabytes;
}

}
