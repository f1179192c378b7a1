#pragma once

#include "model/project/Project.h"
#include "model/simulate/Landscape.h"

namespace fitcanyon {

/// Writes simulated features as files, a chromosome at a time. Different cell types may be written at once.
class Layout {
public:
    Layout() = default;
    virtual ~Layout() = default;
    Q_DISABLE_COPY_MOVE(Layout)

    virtual void writeShared(const std::string& chromosome, const Landscape& landscape, Random& random,
                             const Progress& progress) = 0;
    virtual void writeCellType(const std::string& chromosome, int cellType, const std::vector<EpigenomeRun>& runs,
                               Random& random) = 0;
};

/// Both add their files to the project, which must have its path and cell types.
std::unique_ptr<Layout> publishedLayout(Project& project);
std::unique_ptr<Layout> separateFilesLayout(Project& project);

/// Roadmap's 25, as its files name them.
const std::vector<std::string>& simulatedStateNames();

/// Calls `visit(start, end, value)` for each run of bases on which `valueAt` is constant.
template <class ValueAt, class Visit>
void forEachRunOfBases(Position length, ValueAt valueAt, Visit visit)
{
    for (Position start = 0, end = 1; start < length; start = end++) {
        const auto value = valueAt(start);
        while (end < length && valueAt(end) == value)
            ++end;
        visit(start, end, value);
    }
}

/// The same for a cell type's runs.
template <class ValueOf, class Visit>
void forEachRunOf(const std::vector<EpigenomeRun>& runs, ValueOf valueOf, Visit visit)
{
    forEachRunOfBases(
        Position(runs.size()), [&](Position i) { return valueOf(runs[i]); },
        [&](Position first, Position end, auto value) {
            visit(first > 0 ? runs[first - 1].end : 0, runs[end - 1].end, value);
        });
}

}
