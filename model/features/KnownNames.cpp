#include "model/features/KnownNames.h"

#include "model/core/Json.h"
#include "model/core/OutputFile.h"
#include "model/core/Text.h"

namespace fitcanyon {

const std::vector<CellType>& roadmapCellTypes()
{
    static const auto all =
        fromJson<std::vector<CellType>>(QJsonDocument::fromJson(readFile(":/roadmap-cell-types.json")).array());
    return all;
}

std::optional<ChromatinState> chromatinState(const QString& name)
{
    static const auto byName = [] {
        QHash<QString, ChromatinState> states;
        for (const auto& state : fromJson<std::vector<ChromatinState>>(
                 QJsonDocument::fromJson(readFile(":/chromatin-states.json")).array()))
            states[looseName(state.name)] = state;
        return states;
    }();
    const auto state = byName.find(looseName(name.section('_', -1)));
    return state == byName.end() ? std::nullopt : std::optional(*state);
}

QString chromatinFamily(const QString& name)
{
    const auto state = chromatinState(name);
    if (!state)
        return {};
    const auto startsWith = [&](const char* prefix) { return state->name.startsWith(prefix); };
    return startsWith("Tss") || startsWith("Prom") || startsWith("Biv") ? "promoter"
        : startsWith("Tx")                                              ? "transcribed"
        : startsWith("Enh") || startsWith("DNase")                      ? "enhancer"
        : startsWith("Quies")                                           ? "quiescent"
                                                                        : "repressed";
}

}
