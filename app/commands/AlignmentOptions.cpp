#include "app/commands/AlignmentOptions.h"

namespace fitcanyon {

QList<QCommandLineOption> alignmentOptions()
{
    return {{"summaries", "Alignment summaries: a folder in the published format, or an .ins file.", "FOLDER"},
            {"vcf", "Polymorphisms, as VCF or BCF. May be repeated.", "FILE"},
            {"maf", "The alignment to the outgroups. May be repeated.", "FILE"},
            {"reference", "The reference species' name in the MAF.", "NAME"},
            {"outgroups", "The outgroups' names in the MAF, nearest first.", "A,B"},
            {"samples", "Use only these samples of the VCF.", "A,B"},
            {"callable", "Where the VCF would have shown a variant.", "BED"},
            {"exclude", "Regions that are not neutral, such as conserved elements.", "BED"},
            {"keep-cpg", "Keep CpG sites, for a species in which they mutate like others."}};
}

void applyAlignmentOptions(AlignmentInputs& alignments, const Invocation& call)
{
    if (call.has("summaries") && (call.has("vcf") || call.has("maf")))
        throw Error("Give either --summaries, or --vcf and --maf.");
    if (call.has("summaries"))
        alignments = {call.path("summaries")};
    if (call.has("vcf") || call.has("maf"))
        alignments.summaries.clear();
    (alignments.vcfs += call.paths("vcf")).removeDuplicates();
    (alignments.mafs += call.paths("maf")).removeDuplicates();
    alignments.reference = call.has("reference") ? call.text("reference") : alignments.reference;
    alignments.outgroups = call.has("outgroups") ? call.list("outgroups") : alignments.outgroups;
    alignments.samples = call.has("samples") ? call.list("samples") : alignments.samples;
    alignments.callableMask = call.has("callable") ? call.path("callable") : alignments.callableMask;
    alignments.excluded = call.has("exclude") ? call.path("exclude") : alignments.excluded;
    alignments.dropCpG &= !call.has("keep-cpg");
    if (alignments.vcfs.isEmpty() != alignments.mafs.isEmpty()
        || (!alignments.mafs.isEmpty() && (alignments.reference.isEmpty() || alignments.outgroups.isEmpty())))
        throw Error("--vcf, --maf, --reference and --outgroups go together.");
}

}
