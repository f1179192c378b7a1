#pragma once

#include "model/core/Error.h"
#include "model/core/OutputFile.h"

#include <QTemporaryFile>

#include <map>
#include <vector>

namespace fitcanyon {

/// Lists of plain items under whole-number keys, moved to a scratch file when they grow large. It lets a reader
/// take chromosomes in any order while memory holds only one.
template <class Item>
class Spill {
public:
    explicit Spill(QString folder, size_t mostBytes = 96 << 20)
        : m_folder(std::move(folder)), m_most(mostBytes / sizeof(Item))
    {
    }

    /// The item is made in place: a copy of one that was just put together would have to wait for its parts.
    Item& add(int key) { return listToExtend(key, 1).emplace_back(); }

    void add(int key, const std::vector<Item>& items)
    {
        std::vector<Item>& list = listToExtend(key, items.size());
        list.insert(list.end(), items.begin(), items.end());
    }

    std::vector<int> keys() const
    {
        std::vector<int> all;
        for (const auto& entry : m_lists)
            all.push_back(entry.first);
        return all;
    }

    /// Gives a key's items in order, a piece at a time.
    template <class Visit>
    void forEachPiece(int key, Visit visit)
    {
        const auto list = m_lists.find(key);
        if (list == m_lists.end())
            return;
        for (const auto& [offset, count] : list->second.pieces) {
            std::vector<Item> piece(count);
            const auto bytes = qint64(count * sizeof(Item));
            require(m_file.seek(offset) && m_file.read(reinterpret_cast<char*>(piece.data()), bytes) == bytes);
            visit(piece);
        }
        visit(list->second.held);
    }

    std::vector<Item> all(int key)
    {
        std::vector<Item> items;
        size_t count = m_lists[key].held.size();
        for (const auto& piece : m_lists[key].pieces)
            count += piece.second;
        items.reserve(count);
        forEachPiece(key,
                     [&](const std::vector<Item>& piece) { items.insert(items.end(), piece.begin(), piece.end()); });
        return items;
    }

    /// The same, but they are gone afterwards, which spares a copy.
    std::vector<Item> take(int key)
    {
        List& list = m_lists[key];
        m_held -= list.held.size();
        std::vector<Item> items = list.pieces.empty() ? std::move(list.held) : all(key);
        m_lists.erase(key);
        m_last = nullptr;
        return items;
    }

private:
    struct List {
        std::vector<Item> held;
        std::vector<std::pair<qint64, size_t>> pieces;
    };

    std::vector<Item>& listToExtend(int key, size_t count)
    {
        if (m_held + count > m_most)
            moveToDisk();
        m_held += count;
        if (!m_last || key != m_lastKey)
            m_last = &m_lists[m_lastKey = key];
        return m_last->held;
    }

    // Kept out of line, so that add() is small enough to be inlined.
    [[gnu::noinline]] void moveToDisk()
    {
        if (!m_file.isOpen()) {
            makeFolder(m_folder);
            m_file.setFileTemplate(m_folder + "/scratch.XXXXXX.partial");
            require(m_file.open());
        }
        for (auto& [key, list] : m_lists) {
            const std::vector<Item> items = std::exchange(list.held, {});
            if (items.empty())
                continue;
            const auto bytes = qint64(items.size() * sizeof(Item));
            list.pieces.emplace_back(m_file.size(), items.size());
            require(m_file.seek(m_file.size())
                    && m_file.write(reinterpret_cast<const char*>(items.data()), bytes) == bytes && m_file.flush());
        }
        m_held = 0;
    }

    void require(bool succeeded) const
    {
        if (!succeeded)
            throw writeFailure(m_folder, m_file.errorString());
    }

    QString m_folder;
    size_t m_most;
    QTemporaryFile m_file;
    std::map<int, List> m_lists;
    List* m_last = nullptr;
    int m_lastKey = 0;
    size_t m_held = 0;
};

}
