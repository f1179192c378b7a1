#pragma once

#include "model/project/Fetching.h"

/// The public human data of resources/public-data.json.
namespace fitcanyon {

/// One way from public files to a project.
struct Recipe {
    QString name; ///< For the command.
    QString title;
    QString description;
    QStringList sets; ///< Of the catalogue's files.
    QStringList suggested; ///< Cell types.
    bool fitsTree = false;
    bool fitsCanyon = false;

    /// Those to choose from; none, if its files do not depend on any.
    std::vector<CellType> cellTypes() const;
    /// Its files are named by their places in the downloads folder. Throws for a cell type that it lacks.
    Project project(const QString& path, const QStringList& cellTypes) const;

    void fields(auto&& field)
    {
        field("name", name);
        field("title", title);
        field("description", description);
        field("sets", sets);
        field("suggested", suggested);
        field("fits_tree", fitsTree);
        field("fits_canyon", fitsCanyon);
    }
};

const std::vector<Recipe>& publicRecipes();

/// From the catalogue's rough figures, without asking any server. In bytes.
double estimatedSize(const std::vector<WantedFile>& files);

}
