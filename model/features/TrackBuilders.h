#pragma once

#include "model/features/Sequence.h"
#include "model/features/Track.h"
#include "model/formats/IntervalFile.h"
#include "model/genome/Genes.h"

/// The ways in which a track comes about.
namespace fitcanyon {

inline const QStringList presenceStates{"absent", "present"};

/// Several files make one track: replicates, or one file for each chromosome.
void addFiles(Track::Writer& writer, const QStringList& paths, const Genome& genome, IntervalContent content,
              const Progress& progress, const QHash<QString, ColumnChoice>& choiceOfPath = {});

/// `name` is CDS or Splice.
void addGeneFeature(Track::Writer& writer, const QString& name, const Genes& genes, const Progress& progress);

/// The percentage of G and C in the 100 bases around each 25. Missing where half of them are unknown.
void addGcContent(Track::Writer& writer, const Region& chromosome, const Sequence& sequence, const Progress& progress);

}
