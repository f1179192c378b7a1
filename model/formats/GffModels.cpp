#include "model/formats/GffModels.h"

#include "model/formats/GffAttributes.h"

#include <QRegularExpression>

namespace fitcanyon {
namespace {

using GffPieces = std::vector<GffPiece>;

/// Ensembl writes "gene:ENSG…" and NCBI "rna-NM_…".
QString withoutTypePrefix(const QString& id)
{
    static const QRegularExpression prefix("^((gene|transcript|mRNA)[:]|(gene|rna|id)-)(?=.)",
                                           QRegularExpression::CaseInsensitiveOption);
    return QString(id).remove(prefix);
}

/// The CDS rows, in the order of reading.
GffPieces cdsRowsOf(GffPieces pieces, bool reverse)
{
    std::erase_if(pieces, [](const GffPiece& piece) { return piece.kind != GffPiece::Cds; });
    std::ranges::sort(pieces, {}, [&](const GffPiece& piece) { return reverse ? -piece.span.end : piece.span.start; });
    const auto repeats = std::ranges::unique(pieces, {}, &GffPiece::span);
    pieces.erase(repeats.begin(), repeats.end());
    return pieces;
}

/// Frameshifts are rare. A file in which the frame seems to shift at many introns has 0 in every row, or means
/// something else by the column.
bool statesPhasesSoundly(const GffModels& models)
{
    int joins = 0;
    int shifts = 0;
    for (const auto& [key, variants] : models.transcripts) {
        for (const GffModel& model : variants) {
            const GffPieces rows = cdsRowsOf(model.pieces, model.strand == '-');
            for (size_t i = 1; i < rows.size(); ++i) {
                const Span& before = rows[i - 1].span;
                const Position gap = std::max(rows[i].span.start - before.end, before.start - rows[i].span.end);
                if (rows[i - 1].phase < 0 || rows[i].phase < 0 || gap < shortestIntron)
                    continue;
                ++joins;
                shifts += CodingPart{before, rows[i - 1].phase}.phaseOfNext() != rows[i].phase;
            }
        }
    }
    constexpr int fewestShifts = 10;
    return shifts < fewestShifts || shifts * 5 < joins;
}

/// One transcript may code for several proteins, whose rows then differ in ID. Many files give each row an ID of its
/// own, though, so only shared IDs or alternative uses of the same bases tell proteins apart.
std::vector<GffPieces> piecesOfEachProtein(const GffPieces& pieces)
{
    GffPieces coding;
    GffPieces others;
    std::ranges::partition_copy(pieces, std::back_inserter(coding), std::back_inserter(others),
                                [](const GffPiece& piece) { return piece.kind == GffPiece::Cds; });
    std::map<size_t, GffPieces> byId;
    for (const GffPiece& piece : coding)
        byId[piece.idHash].push_back(piece);
    std::ranges::sort(coding, {}, &GffPiece::span);
    const bool overlap =
        std::ranges::adjacent_find(coding,
                                   [](const GffPiece& a, const GffPiece& b) {
                                       return a.span != b.span && a.span.end - b.span.start >= shortestIntron;
                                   })
        != coding.end();
    if (byId.size() < 2 || (byId.size() == coding.size() && !overlap))
        return {pieces};
    std::vector<GffPieces> proteins;
    for (auto& [id, rows] : byId) {
        rows.insert(rows.end(), others.begin(), others.end());
        proteins.push_back(rows);
    }
    return proteins;
}

struct GffHabits {
    bool marksStartCodons;
    bool statesPhasesSoundly;
};

void setCodingParts(Transcript& transcript, const GffPieces& pieces, const GffHabits& habits)
{
    const GffPieces rows = cdsRowsOf(pieces, transcript.reverse);
    if (rows.empty())
        return;
    std::vector<CodingPart> parts;
    for (const GffPiece& row : rows) {
        const bool isStated = row.phase >= 0 && (parts.empty() || habits.statesPhasesSoundly);
        const int implied = parts.empty() ? 0 : parts.back().phaseOfNext();
        parts.push_back({row.span, isStated ? row.phase : implied});
    }
    // GTF leaves the stop codon out of the CDS, and an intron may split it.
    GffPieces stops = pieces;
    std::erase_if(stops, [](const GffPiece& piece) { return piece.kind != GffPiece::StopCodon; });
    std::ranges::sort(stops, {},
                      [&](const GffPiece& stop) { return transcript.reverse ? -stop.span.end : stop.span.start; });
    for (const GffPiece& stop : stops) {
        Span& last = parts.back().span;
        const Position gap = transcript.reverse ? last.start - stop.span.end : stop.span.start - last.end;
        if (gap == 0)
            last = {std::min(last.start, stop.span.start), std::max(last.end, stop.span.end)};
        else if (gap > 0)
            parts.push_back({stop.span, parts.back().phaseOfNext()});
    }

    transcript.coding = parts.front().span;
    for (const CodingPart& part : parts)
        transcript.coding = {std::min(transcript.coding.start, part.span.start),
                             std::max(transcript.coding.end, part.span.end)};
    transcript.phase = parts.front().phase;
    const bool hasMark = std::ranges::count(pieces, GffPiece::StartCodon, &GffPiece::kind) > 0;
    transcript.hasStartCodon =
        transcript.phase == 0 && !rows.front().lacksStart && (hasMark || !habits.marksStartCodons);
    if (transcript.codingParts() != parts)
        transcript.irregularParts = parts;
}

Transcript withPieces(Transcript transcript, const GffPieces& pieces, const GffHabits& habits)
{
    Regions bases;
    for (const GffPiece& piece : pieces)
        bases.push_back({0, piece.span.start, piece.span.end});
    for (const Region& exon : unionOf(std::move(bases)))
        transcript.exons.push_back({exon.start, exon.end});
    if (!pieces.empty()) {
        Region& region = transcript.region;
        const Span all{transcript.exons.front().start, transcript.exons.back().end};
        const Span stated = region.isEmpty() ? all : Span{region.start, region.end};
        region = {region.chromosome, std::min(stated.start, all.start), std::max(stated.end, all.end)};
    }
    setCodingParts(transcript, pieces, habits);
    return transcript;
}

/// Each place where the identifier is used, with the pieces that lie there.
std::vector<std::pair<Region, GffPieces>> copiesOf(const GffModel& model, int chromosome)
{
    Regions extents;
    for (const Span& extent : model.extents)
        extents.push_back({chromosome, extent.start, extent.end});
    extents = unionOf(std::move(extents));
    if (extents.size() < 2)
        return {{extents.empty() ? Region{chromosome, 0, 0} : extents.front(), model.pieces}};
    std::vector<std::pair<Region, GffPieces>> copies;
    for (const Region& extent : extents)
        copies.emplace_back(extent, GffPieces());
    for (const GffPiece& piece : model.pieces) {
        const auto holder = std::ranges::upper_bound(extents, piece.span.start, {}, &Region::end);
        copies[std::min(size_t(holder - extents.begin()), copies.size() - 1)].second.push_back(piece);
    }
    return copies;
}

/// The identifier of the gene: up through the parents, as from a miRNA to its precursor. Cycles end at a fixed depth.
std::string geneKeyOf(const GffModels& models, const GffModels::Key& key, const GffModel& model)
{
    const auto other = models.parentOfOther.find(key.second);
    std::string gene = model.parent.empty() && other != models.parentOfOther.end() ? other->second : model.parent;
    if (gene.empty())
        return models.genes.contains(key) ? key.second : model.geneId;
    constexpr int deepest = 4;
    for (int depth = 0; depth < deepest && !models.genes.contains({key.first, gene}); ++depth) {
        const auto above = models.transcripts.find({key.first, gene});
        if (above == models.transcripts.end() || above->second.front().parent.empty())
            break;
        gene = above->second.front().parent;
    }
    return gene;
}

/// `gene` is null if it has no row of its own.
Transcript namedTranscript(const std::string& id, const GffModel& model, const std::string& geneKey,
                           const GffModel* gene)
{
    const auto firstOf = [](const QStringList& names) {
        const auto found = std::ranges::find_if_not(names, &QString::isEmpty);
        return found == names.end() ? QString() : *found;
    };
    const QString writtenId = GffAttributes::decoded(id);
    const QString writtenGeneId = GffAttributes::decoded(geneKey);
    Transcript transcript;
    transcript.id = firstOf({model.statedId, withoutTypePrefix(writtenId)});
    transcript.geneId =
        firstOf({GffAttributes::decoded(model.geneId), gene ? GffAttributes::decoded(gene->geneId) : QString(),
                 withoutTypePrefix(writtenGeneId)});
    transcript.gene = firstOf({model.geneName, gene ? gene->geneName : QString(), transcript.geneId, transcript.id});
    transcript.reverse = model.strand == '-';
    transcript.otherIds = model.otherNames + QStringList{writtenId};
    transcript.otherGeneNames = (gene ? gene->otherNames : QStringList()) + QStringList{writtenGeneId};
    for (QStringList* names : {&transcript.otherIds, &transcript.otherGeneNames}) {
        for (const QString& known : {QString(), transcript.id, transcript.gene, transcript.geneId})
            names->removeAll(known);
    }
    return transcript;
}

}

GffModel& GffModels::transcript(const Key& key, char strand, std::string_view geneId)
{
    std::vector<GffModel>& variants = transcripts[key];
    const auto known = std::find_if(variants.rbegin(), variants.rend(), [&](const GffModel& model) {
        return (model.strand == strand || model.strand == '.' || strand == '.')
            && (model.geneId == geneId || model.geneId.empty() || geneId.empty());
    });
    GffModel& model = known == variants.rend() ? variants.emplace_back() : *known;
    if (strand != '.')
        model.strand = strand;
    if (model.geneId.empty())
        model.geneId = geneId;
    return model;
}

std::vector<Transcript> GffModels::assemble(ImportReport& report) const
{
    const auto anyModel = [&](const auto& holds) {
        return std::ranges::any_of(transcripts,
                                   [&](const auto& entry) { return std::ranges::any_of(entry.second, holds); });
    };
    const bool hasPieces = anyModel([](const GffModel& model) { return !model.pieces.empty(); });
    const GffHabits habits{anyModel([](const GffModel& model) {
                               return std::ranges::count(model.pieces, GffPiece::StartCodon, &GffPiece::kind) > 0;
                           }),
                           statesPhasesSoundly(*this)};
    if (!habits.statesPhasesSoundly)
        report.note("phases worked out from the lengths of the CDS rows, as column 8 does not fit them", 0);

    std::vector<Transcript> all;
    std::set<Key> genesWithTranscripts;
    for (const auto& [key, variants] : transcripts) {
        for (const GffModel& model : variants) {
            // TAIR's CDS rows name the protein as a second parent.
            const bool isProtein = model.sharesPieces && model.extents.empty()
                && (proteins.contains(key.second) || key.second.ends_with("-Protein"));
            if (isProtein || (model.isOnlyNamed && model.pieces.empty() && hasPieces))
                continue;
            const Key geneKey{key.first, geneKeyOf(*this, key, model)};
            genesWithTranscripts.insert(geneKey);
            const auto gene = genes.find(geneKey);
            Transcript named =
                namedTranscript(key.second, model, geneKey.second, gene == genes.end() ? nullptr : &gene->second);
            for (const auto& [extent, pieces] : copiesOf(model, key.first)) {
                named.region = extent;
                for (const GffPieces& ofProtein : piecesOfEachProtein(pieces))
                    all.push_back(withPieces(named, ofProtein, habits));
            }
        }
    }
    for (const auto& [key, gene] : genes) {
        if (genesWithTranscripts.contains(key) || (gene.isOnlyNamed && hasPieces))
            continue;
        for (const auto& [extent, pieces] : copiesOf(gene, key.first))
            all.emplace_back(namedTranscript(key.second, gene, key.second, &gene)).region = extent;
    }
    return all;
}

}
