#pragma once

#include <QHash>
#include <QStringList>

namespace fitcanyon {

/// What an archive's table says of one accession.
struct ArchiveEntry {
    QString target; ///< The antibody's, or else the assay.
    QString cellType; ///< With its treatment and the like.
    QString title;
    QString output; ///< Such as "signal p-value".
    QString assembly;
    QString assayOfTarget; ///< Such as "eCLIP". Only ENCODE's table has it, and only beside a target.
    QString whyUnfit; ///< Empty for a file that can be a feature.
};

/// By accession, in upper case.
using ArchiveEntries = QHash<QString, ArchiveEntry>;

/// ENCODE's metadata.tsv, a GEO series matrix, or an SRA run table.
ArchiveEntries readMetadata(const QString& path);

/// The tables that the archives' downloads leave beside a file, if its name has an accession.
QStringList metadataBeside(const QString& path);

}
