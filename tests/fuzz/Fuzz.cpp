#include "tests/support/ReadAnything.h"

#include <QFile>
#include <QTemporaryDir>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) // NOLINT(readability-identifier-naming)
{
    static const QTemporaryDir folder;
    QFile file(folder.filePath("input"));
    if (!file.open(QIODevice::WriteOnly)
        || file.write(reinterpret_cast<const char*>(data), qint64(size)) != qint64(size))
        return -1;
    file.close();
    fitcanyon::test::readAnything(file.fileName());
    return 0;
}
