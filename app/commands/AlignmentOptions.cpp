#include "app/commands/AlignmentOptions.h"

#include "model/formats/Fields.h"

namespace fitcanyon {
namespace {

void applyNeutralOption(AlignmentInputs& alignments, const Invocation& call)
{
    const QString how = call.text("neutral").toLower();
    alignments.neutralFourfold = how == "fourfold";
    alignments.neutralDistance.reset();
    alignments.neutralRegions.clear();
    if (parseNumber(how.toStdString()))
        alignments.neutralDistance = int(call.number("neutral", 0, 1e7));
    else if (how != "fourfold" && how != "default")
        alignments.neutralRegions = call.path("neutral");
}

}

QList<QCommandLineOption> alignmentOptions()
{
    return {
        {"summaries", "Alignment summaries: a folder in the published format, or an .ins file.", "FOLDER"},
        {"vcf", "Polymorphisms, as VCF or BCF. May be repeated.", "FILE"},
        {"maf", "The alignment to the outgroups. May be repeated.", "FILE"},
        {"reference", "The reference species' name in the MAF.", "NAME"},
        {"outgroups", "The outgroups' names in the MAF, nearest first.", "A,B"},
        {"samples", "Use only these samples of the VCF; without one, the MAF's rows that are the population.", "A,B"},
        {"callable", "Where the VCF would have shown a variant.", "BED"},
        {"exclude", "Regions that are not neutral, such as conserved elements.", "BED"},
        {"neutral",
         "The neutral sites: a distance from exons in bases, \"fourfold\", a BED file, or \"default\", which adapts to "
         "the genome.",
         "HOW"},
        {"common",
         "The minor allele frequency from which an allele is common, or \"default\": 0.15, and more in a sample of "
         "under ten chromosomes.",
         "F"},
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
    if (call.has("reference"))
        alignments.reference = call.text("reference");
    if (call.has("outgroups"))
        alignments.outgroups = call.list("outgroups");
    if (call.has("samples"))
        alignments.samples = call.list("samples");
    if (call.has("callable"))
        alignments.callableMask = call.path("callable");
    if (call.has("exclude"))
        alignments.excluded = call.path("exclude");
    if (call.has("neutral"))
        applyNeutralOption(alignments, call);
    if (call.has("common"))
        alignments.commonFrequency =
            call.text("common") == "default" ? std::nullopt : std::optional(call.number("common", 0.001, 0.5));
    alignments.dropCpG &= !call.has("keep-cpg");

    const bool namesRawData = call.has("vcf") || call.has("maf");
    if (namesRawData && (!alignments.canDerive() || alignments.reference.isEmpty() || alignments.outgroups.isEmpty()))
        throw Error(
            "--maf, --reference and --outgroups go together, with --vcf or with --samples among the MAF's rows.");
    for (const char* name : {"reference", "outgroups", "samples", "callable", "common", "keep-cpg"}) {
        if (call.has(name) && !alignments.summaries.isEmpty())
            throw Error(QString("--%1 applies to a VCF and a MAF, not to ready-made summaries.").arg(name));
    }
}

std::shared_ptr<const Dataset> loadWithModel(Project& project, const Invocation& call)
{
    project.alignments.published = call.has("published");
    return Dataset::load(project, call.progress());
}

}
