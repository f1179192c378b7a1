#include "model/scores/NodeFinder.h"

namespace fitcanyon {

const IdRuns& NodeFinder::nodes(Position start, const IdRuns& own)
{
    constexpr uint32_t unknown = UINT32_MAX;
    constexpr size_t mostRemembered = 1 << 22;
    const size_t width = m_prints.shared.size();
    m_known.resize(std::min(m_prints.own.size() * width, mostRemembered), unknown);

    // Whether the node changes cannot be predicted, so runs are joined without a branch.
    m_nodes.resize(m_prints.sharedRuns.size() + own.size() + 1);
    Run<uint32_t>* last = m_nodes.data();
    *last = {start, unknown};
    forEachJointRun(start, m_prints.sharedRuns, own, [&](Position, Position end, uint32_t sharedId, uint32_t ownId) {
        const size_t pair = ownId * width + sharedId;
        uint32_t node = pair < m_known.size() ? m_known[pair] : unknown;
        if (node == unknown) [[unlikely]] {
            m_prints.combine(sharedId, ownId, m_levels);
            node = m_tree.nodeOf(m_levels);
            if (pair < m_known.size())
                m_known[pair] = node;
        }
        last += last->value != node;
        *last = {end, node};
    });
    m_nodes.resize(last + 1 - m_nodes.data());
    m_nodes.erase(m_nodes.begin());
    return m_nodes;
}

}
