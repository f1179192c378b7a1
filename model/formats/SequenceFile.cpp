#include "model/formats/SequenceFile.h"

#include "model/core/Error.h"
#include "model/core/Limits.h"
#include "model/core/Pipes.h"
#include "model/core/Text.h"
#include "model/formats/Fields.h"
#include "model/formats/FileFormat.h"
#include "model/formats/LineReader.h"

#include <QDataStream>
#include <QFile>

namespace fitcanyon {
namespace {

using SequenceVisitor = std::function<void(const std::string&, const std::string&)>;

void readFasta(const QString& path, const Progress& progress, const SequenceVisitor& visit)
{
    LineReader lines(path, progress);
    std::string name;
    std::string bases;
    for (std::string_view line; lines.next(line);) {
        line = trimmed(line);
        if (line.starts_with('>')) {
            if (!name.empty())
                visit(name, bases);
            line = trimmed(line.substr(1));
            name = line.substr(0, line.find_first_of(" \t"));
            bases.clear();
            if (name.empty())
                lines.fail("expected a name after >");
        } else if (!line.empty() && !line.starts_with(';') && !line.starts_with('#')) {
            const size_t start = bases.size();
            bases += line;
            bool allLetters = true;
            for (size_t i = start; i < bases.size(); ++i) {
                bases[i] = char(bases[i] & ~0x20);
                allLetters &= bases[i] >= 'A' && bases[i] <= 'Z';
            }
            if (name.empty() || !allLetters)
                lines.fail(QString(name.empty() ? "expected a name after >" : "expected bases") + ", but found "
                           + inQuotes(line));
        }
    }
    if (name.empty())
        throw Error(path, "this file holds no sequence");
    visit(name, bases);
}

class TwoBitReader {
public:
    explicit TwoBitReader(const QString& path) : m_path(path), m_file(rereadablePath(path)), m_stream(&m_file)
    {
        if (!m_file.open(QIODevice::ReadOnly))
            throw Error(path, "cannot be read (" + m_file.errorString() + ")");
        m_stream.setByteOrder(m_file.read(1) == "\x43" ? QDataStream::LittleEndian : QDataStream::BigEndian);
        m_file.seek(4);
    }

    void read(const Progress& progress, const SequenceVisitor& visit)
    {
        const bool hasLongOffsets = number<quint32>() == 1;
        const auto count = number<quint32>();
        number<quint32>();
        std::vector<std::pair<std::string, quint64>> index;
        while (index.size() < count) {
            const std::string name = bytes(number<quint8>()).toStdString();
            index.emplace_back(name, hasLongOffsets ? number<quint64>() : number<quint32>());
        }
        for (const auto& [name, offset] : index) {
            progress.report(double(offset) / double(m_file.size()));
            require(offset < quint64(m_file.size()) && m_file.seek(qint64(offset)));
            visit(name, sequence());
        }
    }

private:
    void require(bool holds) const
    {
        if (!holds || m_stream.status() != QDataStream::Ok)
            throw Error(m_path, "this 2bit file is truncated or damaged. Download or copy it again");
    }

    template <class T>
    T number()
    {
        T value = 0;
        m_stream >> value;
        require(true);
        return value;
    }

    QByteArray bytes(qint64 size)
    {
        require(size <= m_file.size() - m_file.pos());
        return m_file.read(size);
    }

    std::string sequence()
    {
        const auto length = number<quint32>();
        const auto gapCount = number<quint32>();
        require(length <= limits::chromosomeLength && gapCount <= m_file.size() / 8);
        std::vector<quint32> gaps(2 * size_t(gapCount));
        for (quint32& value : gaps)
            value = number<quint32>();
        bytes(qint64(number<quint32>()) * 8 + 4); // lower-case stretches, and a reserved word
        const QByteArray packed = bytes((length + 3) / 4);
        std::string bases(length, 'N');
        for (size_t i = 0; i < length; ++i)
            bases[i] = "TCAG"[(uchar(packed[qsizetype(i / 4)]) >> (6 - 2 * (i % 4))) & 3];
        for (size_t i = 0; i < gapCount; ++i) {
            require(quint64(gaps[i]) + gaps[gapCount + i] <= length);
            std::fill_n(bases.begin() + gaps[i], gaps[gapCount + i], 'N');
        }
        return bases;
    }

    QString m_path;
    QFile m_file;
    QDataStream m_stream;
};

}

void readSequences(const QString& path, const Progress& progress, const SequenceVisitor& visit)
{
    if (formatOf(path) == FileFormat::TwoBit)
        TwoBitReader(path).read(progress, visit);
    else
        readFasta(path, progress, visit);
}

}
