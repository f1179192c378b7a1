#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace fitcanyon {

/// The SplitMix64 finaliser: a bijection that spreads every input bit over the result.
constexpr uint64_t mixBits(uint64_t x)
{
    x += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/// Numbers 64-bit keys in the order in which they are first seen. It sits in the genome pass's innermost loop.
class IdMap {
public:
    /// The key's number, and whether the key is new.
    std::pair<uint32_t, bool> add(uint64_t key)
    {
        Slot* slot = find(key);
        if (slot->id != unused)
            return {slot->id, false};
        *slot = {key, m_size};
        if (size_t(++m_size) * 2 > m_slots.size())
            grow();
        return {m_size - 1, true};
    }

    uint32_t size() const { return m_size; }

private:
    static constexpr uint32_t unused = UINT32_MAX;

    struct Slot {
        uint64_t key = 0;
        uint32_t id = unused;
    };

    Slot* find(uint64_t key)
    {
        size_t index = (key * 0x9e3779b97f4a7c15) >> m_shift;
        while (m_slots[index].id != unused && m_slots[index].key != key)
            index = (index + 1) & (m_slots.size() - 1);
        return &m_slots[index];
    }

    // Kept out of line, so that add() is small enough to be inlined.
    [[gnu::noinline]] void grow()
    {
        --m_shift;
        for (const Slot& slot : std::exchange(m_slots, std::vector<Slot>(m_slots.size() * 2))) {
            if (slot.id != unused)
                *find(slot.key) = slot;
        }
    }

    std::vector<Slot> m_slots = std::vector<Slot>(16);
    int m_shift = 60;
    uint32_t m_size = 0;
};

}
