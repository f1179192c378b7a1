#include "model/remote/Archive.h"

#include "model/core/Error.h"
#include "model/core/OutputFile.h"
#include "model/core/Text.h"

#include <QDir>

#include <archive.h>
#include <archive_entry.h>

namespace fitcanyon {

void unpackArchive(const QString& archivePath, const QString& name, const QString& folder, const Progress& progress)
{
    constexpr size_t blockBytes = 1 << 20;
    const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
    const auto require = [&](bool succeeded) {
        if (!succeeded)
            throw Error(name,
                        "this is not a whole tar archive (" + QString::fromUtf8(archive_error_string(reader.get()))
                            + ")");
    };
    archive_read_support_format_tar(reader.get());
    require(archive_read_open_filename(reader.get(), QFile::encodeName(archivePath), blockBytes) == ARCHIVE_OK);

    makeFolder(QFileInfo(folder).path());
    OutputFolder draft(folder);
    qint64 room = QFileInfo(archivePath).size();
    std::string block(blockBytes, '\0');
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
        require(status >= ARCHIVE_WARN);
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry))
            continue;
        const QString inner = QFile::decodeName(archive_entry_pathname(entry)).replace('\\', '/');
        if (inner.startsWith('/') || inner.contains(':') || inner.split('/').contains(".."))
            throw Error(name, "this archive is unsafe: " + inQuotes(inner) + " would lie outside its folder");
        room -= archive_entry_size(entry);
        if (room < 0)
            throw Error(name, "this archive is truncated, or claims to hold more than it does");
        makeFolder(QFileInfo(draft.filePath(inner)).path());
        OutputFile file(draft.filePath(inner));
        for (la_ssize_t size = 0; (size = archive_read_data(reader.get(), block.data(), block.size())) != 0;) {
            require(size > 0);
            progress.check();
            file.write(std::string_view(block).substr(0, size));
        }
        file.commit();
    }
    draft.commit();
}

}
