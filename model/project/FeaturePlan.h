#pragma once

#include "model/formats/Covdef.h"
#include "model/project/Dataset.h"

#include <QSet>

namespace fitcanyon {

/// Works out which tracks a project's features need, loads them from any thread, and puts the features together.
class FeaturePlan {
public:
    /// `data` must have its genome, genes and sequence.
    FeaturePlan(const Project& project, const Dataset& data, const QString& genesDigest);

    size_t trackCount() const { return m_tracks.size(); }
    void loadTrack(size_t index, const Progress& progress);
    void assemble(Dataset& data) const;

private:
    struct PlannedTrack {
        QString fileName;
        QString stamp;
        Track::Builder builder;
        std::shared_ptr<const Track> track = {};
        QString inPlacePath = {};
    };

    struct PlannedFeature {
        Feature feature;
        std::map<QString, size_t> trackOfCellType = {};
        std::optional<Covdef::Feature> digits = {};
    };

    PlannedFeature& addFeature(const QString& name, FeatureKind kind, bool ordered, bool perCellType);
    size_t addTrack(const QStringList& paths, const QString& variant, const QString& dependsOn, Track::Builder builder);
    void noteCellType(const QString& name);
    void planCovdef();
    void planFiles(const QString& feature, const std::vector<Input>& inputs);
    void planExpression(const QString& feature, const std::vector<Input>& inputs);
    void planDerivedFeatures();
    void nameStates(Feature& feature, const PlannedFeature& planned) const;

    const Project& m_project;
    const Dataset& m_data;
    QString m_genesDigest;
    std::vector<PlannedTrack> m_tracks;
    QHash<QString, size_t> m_trackOfSource;
    QSet<QString> m_trackNames;
    std::vector<PlannedFeature> m_features;
    QStringList m_cellTypes;
};

}
