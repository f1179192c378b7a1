#pragma once

#include "model/formats/LineReader.h"

namespace fitcanyon {

/// The lines of a VCF. htslib turns BCF into the same text, so that one piece of code interprets both.
class VcfLines {
public:
    VcfLines(const QString& path, const Progress& progress);
    ~VcfLines();
    Q_DISABLE_COPY_MOVE(VcfLines)

    bool next(std::string_view& line);
    qint64 lineNumber() const;
    [[noreturn]] void fail(const QString& problem) const;

private:
    struct Binary;

    QString m_path;
    std::unique_ptr<LineReader> m_text;
    std::unique_ptr<Binary> m_binary;
};

}
