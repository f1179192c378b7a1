#pragma once

#include <QStringList>

#include <vector>

namespace fitcanyon {

/// The published program's feature database: a definition file, and one covs.bedg per cell type.
struct Covdef {
    struct Level {
        int number = 0;
        QString name;
        QString description;
    };

    struct Feature {
        QString name;
        bool perCellType = false;
        bool ordered = false;
        int offset = 0; ///< Of its digits within column 4.
        int width = 0;
        std::vector<Level> levels;
    };

    struct CellFile {
        QString cellType;
        QString path;
    };

    std::vector<Feature> features;
    QString annotationPath; ///< Empty if no feature is shared.
    std::vector<CellFile> cellFiles;
};

Covdef readCovdef(const QString& path);

/// The path, or the path with .gz, .bz2 or .starch added, whichever exists. Throws if none does.
QString plainOrPacked(const QString& path);

}
