#include "views/locus/LocusTrack.h"

#include "model/core/Text.h"
#include "model/formats/MafReader.h"

namespace fitcanyon {
namespace {

/// One transcript for each gene: the one with most coding bases, or else the longest.
std::vector<const Transcript*> mainTranscripts(std::vector<const Transcript*> all)
{
    const auto weight = [](const Transcript* transcript) {
        Position coding = 0;
        for (const Span& part : transcript->codingExons())
            coding += part.length();
        return std::pair(coding, transcript->region.length());
    };
    QHash<QString, const Transcript*> best;
    for (const Transcript* transcript : all) {
        const Transcript*& known = best[transcript->gene];
        known = !known || weight(transcript) > weight(known) ? transcript : known;
    }
    std::erase_if(all, [&](const Transcript* transcript) { return best[transcript->gene] != transcript; });
    return all;
}

class GeneTrack : public LocusTrack {
public:
    explicit GeneTrack(std::shared_ptr<const Dataset> data) : m_data(std::move(data)) {}

    void paint(const TrackCanvas& canvas, const TrackData&) const override
    {
        const std::vector<const Transcript*> all = m_data->genes->overlapping(canvas.view.region());
        const QColor ink = colorOr(canvas.theme.score);
        if (all.size() > mostDrawnOneByOne) {
            paintTicks(canvas, all, {canvas.area.left(), canvas.area.top() + 4, 0, 12}, ink);
            return paintText(canvas.painter, canvas.area.adjusted(0, 16, 0, 0), Qt::AlignHCenter,
                             canvas.isExport ? "" : "Zoom in for names and exons", canvas.theme.faint,
                             figureFont(false, 10));
        }
        std::vector<const Transcript*> crowdedOut;
        const std::vector<Placed> placed =
            arrange(all, canvas.view, rowsIn(height), rowsIn(canvas.area.height()), crowdedOut);
        for (const Placed& one : placed)
            paintTranscript(canvas, one, ink);
        std::ranges::sort(crowdedOut, {}, &Transcript::region);
        paintTicks(canvas, crowdedOut, {canvas.area.left(), canvas.area.bottom() - 3, 0, 3},
                   canvas.theme.faded(ink, 0.5));
    }

    double heightInFigure(const Viewport& view) const override
    {
        constexpr size_t mostRows = 10;
        const std::vector<const Transcript*> all = m_data->genes->overlapping(view.region());
        if (all.size() > mostDrawnOneByOne)
            return height;
        std::vector<const Transcript*> crowdedOut;
        size_t rows = 1;
        for (const Placed& one : arrange(all, view, rowsIn(height), std::max(rowsIn(height), mostRows), crowdedOut))
            rows = std::max(rows, one.row + 1);
        return double(rows) * rowHeight + 8;
    }

    QString describe(const TrackData&, const Viewport& view, double position, double) const override
    {
        const double reach = 2 * view.basesPerUnit();
        QStringList lines;
        for (const Transcript* t :
             m_data->genes->overlapping({view.chromosome, Position(position - reach), Position(position + reach) + 1}))
            lines << (t->gene + ' ' + t->id).trimmed() + (t->reverse ? ", reverse strand, " : ", forward strand, ")
                    + countOf(double(t->exons.size()), "exon");
        return (lines.size() > 8 ? lines.first(8) << "…" : lines).join('\n');
    }

private:
    static constexpr double rowHeight = 23;
    static constexpr size_t mostDrawnOneByOne = 600;

    static size_t rowsIn(double height) { return std::max(size_t((height - 4) / rowHeight), size_t(1)); }

    struct Placed {
        const Transcript* transcript;
        size_t row;
        QRectF name;
    };

    static QFont nameFont()
    {
        QFont font = figureFont(false, 10);
        font.setItalic(true);
        return font;
    }

    /// A name takes up room like its gene, so no two ever meet.
    static std::vector<Placed> pack(const std::vector<const Transcript*>& transcripts, const Viewport& view,
                                    size_t rows, std::vector<const Transcript*>& crowdedOut)
    {
        const QFontMetricsF metrics(nameFont());
        std::vector<std::vector<std::pair<double, double>>> taken(rows);
        std::vector<Placed> placed;
        crowdedOut.clear();
        for (const Transcript* transcript : transcripts) {
            const double left = view.clippedX(transcript->region.start);
            const double right = view.clippedX(transcript->region.end);
            const double width = std::min(metrics.horizontalAdvance(transcript->gene), view.width / 2);
            const QRectF name(std::clamp((left + right - width) / 2, view.left, view.left + view.width - width), 0,
                              width, 11);
            const std::pair extent{std::min(left, name.left()), std::max(right, name.right()) + 6};
            const auto meets = [&](const std::pair<double, double>& other) {
                return other.first < extent.second && extent.first < other.second;
            };
            const auto row =
                std::ranges::find_if(taken, [&](const auto& own) { return std::ranges::none_of(own, meets); });
            if (row == taken.end()) {
                crowdedOut.push_back(transcript);
                continue;
            }
            row->push_back(extent);
            placed.push_back({transcript, size_t(row - taken.begin()), name});
        }
        return placed;
    }

    /// Every transcript if they fit in `rowsForAll`; otherwise one for each gene, in `rowsForGenes`.
    static std::vector<Placed> arrange(const std::vector<const Transcript*>& all, const Viewport& view,
                                       size_t rowsForAll, size_t rowsForGenes,
                                       std::vector<const Transcript*>& crowdedOut)
    {
        std::vector<Placed> placed = pack(all, view, rowsForAll, crowdedOut);
        if (crowdedOut.empty())
            return placed;
        // Where not every gene has room, the coding and the long ones get it.
        std::vector<const Transcript*> main = mainTranscripts(all);
        std::ranges::stable_sort(main, std::greater(), [](const Transcript* one) {
            return std::pair(one->isCoding(), one->region.length());
        });
        return pack(main, view, rowsForGenes, crowdedOut);
    }

    static void paintTicks(const TrackCanvas& canvas, const std::vector<const Transcript*>& transcripts,
                           const QRectF& band, const QColor& ink)
    {
        double done = -INFINITY;
        for (const Transcript* transcript : transcripts) {
            const double left = std::max(canvas.view.clippedX(transcript->region.start), done);
            const double right = std::max(canvas.view.clippedX(transcript->region.end),
                                          canvas.view.clippedX(transcript->region.start) + 1);
            if (right >= left + 0.5)
                canvas.painter.fillRect(QRectF(left, band.top(), (done = right) - left, band.height()), ink);
        }
    }

    static void paintTranscript(const TrackCanvas& canvas, const Placed& placed, const QColor& ink)
    {
        const Transcript& transcript = *placed.transcript;
        const Viewport& view = canvas.view;
        const double y = std::round(canvas.area.top() + double(placed.row) * rowHeight) + 6.5;
        const auto box = [&](Span span, double thickness) {
            const double left = view.clippedX(span.start);
            if (span.end > view.start && span.start < view.end)
                canvas.painter.fillRect(
                    QRectF(left, y - thickness / 2, std::max(view.clippedX(span.end) - left, 1.0), thickness), ink);
        };
        box({transcript.region.start, transcript.region.end}, transcript.exons.empty() ? 5 : 1);
        for (const Span& exon : transcript.exons)
            box(exon, 5);
        const std::vector<Span> coding = transcript.codingExons();
        for (const Span& exon : coding)
            box(exon, 11);

        canvas.painter.save();
        canvas.painter.setRenderHint(QPainter::Antialiasing);
        const double left = view.clippedX(transcript.region.start);
        const double point = transcript.reverse ? -1.5 : 1.5;
        for (int arrow = 0; 10 + 36.0 * arrow < view.clippedX(transcript.region.end) - left - 4; ++arrow) {
            const double x = left + 10 + 36.0 * arrow;
            const bool isInCoding = std::ranges::any_of(
                coding, [&](const Span& exon) { return view.x(exon.start) < x - 2 && view.x(exon.end) > x + 2; });
            canvas.painter.setPen(QPen(isInCoding ? canvas.theme.background : ink, 1));
            canvas.painter.drawPolyline(QPolygonF({{x - point, y - 3.5}, {x + point, y}, {x - point, y + 3.5}}));
        }
        canvas.painter.restore();
        paintText(canvas.painter, placed.name.translated(0, y + 6), Qt::AlignLeft,
                  elided(transcript.gene, placed.name.width(), nameFont()), canvas.theme.text, nameFont());
    }

    std::shared_ptr<const Dataset> m_data;
};

class SequenceTrack : public LocusTrack {
public:
    explicit SequenceTrack(std::shared_ptr<const Dataset> data) : m_data(std::move(data)) {}

    TrackData load(const TrackRequest& request) const override
    {
        TrackData loaded{request.emptyBins()};
        if (m_data->sequence)
            loaded.sequence = m_data->sequence->read(loaded.bins.region);
        for (const Transcript* transcript : mainTranscripts(m_data->genes->overlapping(loaded.bins.region))) {
            if (loaded.codons.empty())
                addCodons(*transcript, loaded);
        }
        return loaded;
    }

    void paint(const TrackCanvas& canvas, const TrackData& data) const override
    {
        if (data.bins.region.chromosome != canvas.view.chromosome)
            return;
        const double half = canvas.area.height() / 2;
        paintBases(canvas, data, {0, canvas.area.top(), 0, half});
        for (const TrackData::Codon& codon : data.codons)
            paintCodon(canvas, codon, {0, canvas.area.top() + half, 0, half});
    }

    QString describe(const TrackData& data, const Viewport&, double position, double) const override
    {
        const auto codon = std::ranges::find_if(data.codons, [&](const TrackData::Codon& one) {
            return std::ranges::count(one.bases, Position(position)) > 0;
        });
        if (codon == data.codons.end())
            return {};
        return QString("Codon %1, position %2 %3")
            .arg(codon->number)
            .arg(std::ranges::find(codon->bases, Position(position)) - codon->bases.begin() + 1)
            .arg(codon->aminoAcid)
            .trimmed();
    }

private:
    QChar translate(const Transcript& transcript, const std::vector<Position>& bases) const
    {
        // The standard code, in the order A, C, G, T.
        constexpr std::string_view code = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF";
        int index = 0;
        for (const Position position : bases) {
            const std::string letter =
                m_data->sequence ? m_data->sequence->read({transcript.region.chromosome, position, position + 1}) : "";
            if (letter.empty() || baseCode(letter[0]) == noBase
                || chromosomeKey(m_data->genome.name(transcript.region.chromosome)) == "m")
                return ' ';
            index = 4 * index + (transcript.reverse ? 3 - baseCode(letter[0]) : baseCode(letter[0]));
        }
        return QLatin1Char(code[index]);
    }

    void addCodons(const Transcript& transcript, TrackData& loaded) const
    {
        const Region& region = loaded.bins.region;
        const auto isShown = [&](Position position) { return position >= region.start && position < region.end; };
        std::vector<Position> codon;
        int number = 0;
        for (const CodingPart& part : transcript.codingParts()) {
            for (Position offset = 0; offset < part.span.length(); ++offset) {
                // An incomplete start, or a frameshift, leaves bases that are in no whole codon.
                if (part.codonPositionAt(offset) != int(codon.size()))
                    codon.clear();
                if (part.codonPositionAt(offset) == int(codon.size()))
                    codon.push_back(transcript.reverse ? part.span.end - 1 - offset : part.span.start + offset);
                if (codon.size() < 3)
                    continue;
                ++number;
                if (std::ranges::any_of(codon, isShown))
                    loaded.codons.push_back({codon, number, translate(transcript, codon)});
                codon.clear();
            }
        }
    }

    static void paintBases(const TrackCanvas& canvas, const TrackData& data, const QRectF& band)
    {
        const Viewport& view = canvas.view;
        if (data.sequence.empty() && !canvas.isExport)
            paintText(canvas.painter, {view.left, band.top(), 0, band.height()}, Qt::AlignLeft,
                      "Add a FASTA or 2bit file to see the bases.", canvas.theme.faint, figureFont(false, 10));
        constexpr std::array<Rgb, 5> colors{0x009E73, 0x2B83D6, 0xD99100, 0xD55E00, 0x888888};
        const Region shown = view.region().clippedTo(
            {0, data.bins.region.start, data.bins.region.start + Position(data.sequence.size())});
        for (Position position = shown.start; position < shown.end; ++position) {
            const char base = data.sequence[position - data.bins.region.start];
            const QRectF box(QPointF(view.clippedX(position), band.top()),
                             QPointF(view.clippedX(position + 1), band.bottom()));
            if (box.width() >= 7)
                paintText(canvas.painter, box, Qt::AlignHCenter, QString(QLatin1Char(base)), colors[baseCode(base)],
                          figureFont(true, 10));
            else if (view.basesPerUnit() > 1.0 / 7)
                canvas.painter.fillRect(box.adjusted(0, 2, 0, -2), QColor(colors[baseCode(base)]));
        }
    }

    static void paintCodon(const TrackCanvas& canvas, const TrackData::Codon& codon, const QRectF& band)
    {
        const QColor fill = codon.aminoAcid == '*' ? QColor(0xD55E00)
            : codon.number == 1                    ? QColor(0x009E73)
                                : canvas.theme.faded(canvas.theme.score, codon.number % 2 ? 0.18 : 0.36);
        // An intron may part a codon; its name goes on the part with the middle base.
        QRectF named;
        for (const Position position : codon.bases) {
            const QRectF box(QPointF(canvas.view.clippedX(position), band.top()),
                             QPointF(canvas.view.clippedX(position + 1), band.bottom()));
            canvas.painter.fillRect(box, fill);
            if (std::abs(position - codon.bases[1]) <= 1)
                named |= box;
        }
        const QFont font = figureFont(false, 10);
        for (const QString& text :
             {QString(codon.aminoAcid + QString::number(codon.number)).trimmed(), QString(codon.aminoAcid)}) {
            // Room for two digits at least, or the first nine codons alone would be numbered.
            if (named.width() > 6
                && textWidth(text + (codon.number < 10 && text.back().isDigit() ? "0" : ""), font) + 2 < named.width())
                return paintText(canvas.painter, named, Qt::AlignHCenter, text, textOn(fill), font);
        }
    }

    std::shared_ptr<const Dataset> m_data;
};

}

std::unique_ptr<LocusTrack> geneTrack(std::shared_ptr<const Dataset> data)
{
    return std::make_unique<GeneTrack>(std::move(data));
}

std::unique_ptr<LocusTrack> sequenceTrack(std::shared_ptr<const Dataset> data)
{
    return std::make_unique<SequenceTrack>(std::move(data));
}

}
