#pragma once

#include <QString>

#include <optional>

/// The Roadmap Epigenomics Consortium's names and colours for its epigenomes and chromatin states.
namespace fitcanyon {

struct CellType {
    QString name;
    QString label;
    QString group;
    QString color; ///< #rrggbb, or empty for its group's.

    /// "E116 GM12878 Lymphoblastoid Cells"
    QString title() const { return label.isEmpty() || label == name ? name : name + ' ' + label; }
    bool operator==(const CellType&) const = default;

    void fields(auto&& field)
    {
        field("name", name);
        field("label", label);
        field("group", group);
        field("color", color);
    }
};

const std::vector<CellType>& roadmapCellTypes();

struct ChromatinState {
    QString name;
    QString label;
    QString color;

    void fields(auto&& field)
    {
        field("name", name);
        field("label", label);
        field("color", color);
    }
};

/// Takes "1_TssA" as well as "TssA".
std::optional<ChromatinState> chromatinState(const QString& name);
/// promoter, transcribed, enhancer, repressed or quiescent; empty for an unknown state.
QString chromatinFamily(const QString& name);

}
