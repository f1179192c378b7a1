#pragma once

#include "views/export/ProjectFigures.h"

namespace fitcanyon {

/// The figures, the tables and a methods paragraph, as one PDF or one self-contained HTML file.
/// It is made in three steps, since only the quick one in the middle needs the GUI thread.
class Report {
public:
    Report(const LocusSources& sources, const LocusState& state, const Progress& progress);

    void recordFigures();
    void save(const QString& path, const Progress& progress) const;

    /// Names the version, the inputs, the settings and the papers to cite.
    static QString methods(const Workspace& workspace);

private:
    struct Section {
        QString title;
        AnalysisResult result;
        Figures figures = {};
    };

    void addLabelledVariants(const Overlays& overlays, const Progress& progress);
    QString introduction() const;
    QByteArray html(const Progress& progress) const;
    QByteArray pdf(const Progress& progress) const;

    Workspace m_workspace;
    PageSettings m_settings;
    std::vector<Section> m_sections;
    QStringList m_warnings;
};

}
