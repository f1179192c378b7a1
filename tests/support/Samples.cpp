#include "tests/support/Samples.h"

#include "model/core/Random.h"
#include "model/formats/BigFormat.h"

#include <QDataStream>
#include <QIODevice>

namespace fitcanyon::test {
namespace {

template <class... T>
QByteArray packed(T... values)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    (stream << ... << values);
    return bytes;
}

QByteArray twoBitHeader(const QByteArray& name)
{
    return packed(0x1A412743, 0, 1, 0, quint8(name.size())) + name + packed(int(21 + name.size()));
}

}

QByteArray sampleTwoBit()
{
    return twoBitHeader("chrM") + packed(16'000, 1, 4, 2, 0, 0, quint8(0b10011100), quint8(0b00001111))
        + QByteArray(3998, char(0b10101010));
}

QByteArray randomTwoBit(const QByteArray& name, int length)
{
    QByteArray bytes = twoBitHeader(name) + packed(length, 0, 0, 0);
    Random random(1);
    for (int base = 0; base < length; base += 4)
        bytes += char(random.below(256));
    return bytes;
}

QByteArray sampleBigBed()
{
    const QByteArray tree = packed(big::chromosomeTreeMagic, 1, 4, 8, quint64(1), quint64(0), quint16(1), quint16(1))
        + "chr1" + packed(0, 100'000);
    const QByteArray rows = packed(0, 5, 6, quint16('A'), 0, 20, 30, quint16('B'));
    const quint64 data = big::headerBytes + tree.size();
    const quint64 index = data + rows.size();
    return packed(big::bedMagic, quint16(4), quint16(0), quint64(big::headerBytes), data, index, quint16(4), quint16(4),
                  quint64(0), quint64(0), 0, quint64(0))
        + tree + rows
        + packed(big::indexMagic, 1, quint64(1), 0, 5, 0, 30, index, 1, 0, quint16(1), quint16(1), 0, 5, 0, 30, data,
                 quint64(rows.size()));
}

}
