#include "model/insight/Correction.h"

namespace fitcanyon {

QString caveatOf(Correction correction)
{
    const QString risk =
        "so sets and features tied to sequence, such as motifs or G+C, can look selected when they are not.";
    switch (correction) {
    case Correction::NoSequence:
        return "Neutral rates are uncorrected for sequence, " + risk
            + " Add the genome's FASTA or 2bit to correct them.";
    case Correction::Published:
        return "This is the published model: neutral rates are uncorrected for sequence, " + risk;
    case Correction::Sequence:
        break;
    }
    return {};
}

}
