#pragma once

#include <QStringList>

namespace fitcanyon {

/// Whether neutral rates know the sequence, and if not, why.
enum class Correction { NoSequence, Published, Sequence };

inline QStringList enumNames(Correction)
{
    return {"no sequence", "published model", "sequence"};
}

/// A sentence for every result that is not corrected for sequence; otherwise empty.
QString caveatOf(Correction correction);

}
