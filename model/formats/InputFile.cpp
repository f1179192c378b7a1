#include "model/formats/InputFile.h"

#include "model/formats/BigReader.h"

#include <QtEndian>

namespace fitcanyon {

InputFile::InputFile(const QString& path, const Progress& progress)
    : m_path(path), m_bytes(std::make_unique<ByteReader>(path, progress)), m_magic(m_bytes->peek(sizeof(uint32_t)))
{
}

bool InputFile::hasMagic(uint32_t magic) const
{
    return m_magic.size() == sizeof(magic)
        && (qFromLittleEndian<uint32_t>(m_magic.data()) == magic || qFromBigEndian<uint32_t>(m_magic.data()) == magic);
}

RowReader& InputFile::text()
{
    if (m_text)
        return *m_text;
    RowReader& rows = m_text.emplace(std::move(m_bytes));
    rows.lines().holdStart();
    return rows;
}

void InputFile::keep(std::string_view text, char separator, qint64 line)
{
    Row& row = m_rows.emplace_back(Row{std::string(text), {}, separator, line});
    row.fields.split(row.text, separator);
    m_peekedBytes += text.size();
}

void InputFile::peekAtBigBed()
{
    constexpr size_t mostRows = 2000;
    constexpr uint32_t firstStretch = 100'000;
    const BigReader file(m_path);
    for (const auto& chromosome : file.chromosomes()) {
        for (uint64_t from = 0, to = firstStretch; from <= UINT32_MAX && m_rows.size() < mostRows; from = to, to *= 8) {
            const auto end = uint32_t(std::min<uint64_t>(to, UINT32_MAX));
            file.forEachRow(chromosome.id, uint32_t(from), end, {}, [&](const BigReader::Row& row) {
                if (m_rows.size() < mostRows && row.start >= from)
                    keep(chromosome.name + '\t' + std::to_string(row.start) + '\t' + std::to_string(row.end) + '\t'
                             + std::string(row.rest),
                         '\t', 0);
            });
        }
    }
}

const InputFile::Row* InputFile::peek(size_t index)
{
    constexpr size_t mostBytes = 4'000'000;
    if (!hasMagic(big::bedMagic)) {
        while (m_rows.size() <= index && m_peekedBytes < mostBytes && text().nextOrComment())
            keep(text().line(), text().separator(), text().lineNumber());
    } else if (m_rows.empty()) {
        peekAtBigBed();
    }
    return index < m_rows.size() ? &m_rows[index] : nullptr;
}

void InputFile::splitAtBlanks()
{
    if (m_text)
        m_text->setSeparator(blankSeparator);
    for (Row& row : m_rows)
        row.fields.split(row.text, row.separator = blankSeparator);
}

RowReader& InputFile::fromStart()
{
    text().lines().returnToStart();
    return text();
}

}
