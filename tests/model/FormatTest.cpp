#include "tests/support/Testing.h"

#include "model/core/Random.h"
#include "model/features/GeneFeatures.h"
#include "model/formats/BigReader.h"
#include "model/formats/BigWigWriter.h"
#include "model/formats/MafReader.h"
#include "model/project/Setup.h"
#include "tests/support/ReadAnything.h"
#include "tests/support/Samples.h"

#include <QStandardPaths>

#ifdef FITCANYON_HAVE_LIBBIGWIG
#include <bigWig.h>
#endif

namespace fitcanyon::test {

class FormatTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const Genome m_genome{smallProject(m_scratch).chromosomes};

    QString writeBigWig(const QString& name, const Genome& genome,
                        const std::vector<std::pair<Region, ValueRuns>>& parts) const
    {
        BigWigWriter writer(m_scratch.path(name), genome);
        for (const auto& [region, runs] : parts)
            writer.add(region, runs);
        writer.commit();
        return m_scratch.path(name);
    }

    static ValueRuns randomRuns(Position length, int longest)
    {
        Random random(4);
        ValueRuns runs;
        for (Position end = 0; end < length;)
            runs.push_back({end = std::min(length, end + random.between(1, longest)),
                            runs.size() % 7 == 3 ? NAN : float(random.normal())});
        return runs;
    }

private slots:
    void oneMarkedBaseIsTheSameInEveryFormat()
    {
        // Stored with chr2 first, though the names' tree lists it second.
        const Genome reordered({{"chr2", 50'000}, {"chr1", 100'000}});
        const QStringList files{
            m_scratch.write("a.bedGraph", "chr1\t5\t6\t2.5\nchr1\t20\t30\t1\n"),
            m_scratch.write("b.wig",
                            "track type=wiggle_0\nvariableStep chrom=chr1\n6 2.5\nfixedStep chrom=1 start=21 step=5 "
                            "span=5\n1\n1\n"),
            m_scratch.write("c.narrowPeak.gz",
                            "chr1\t5\t6\t.\t0\t.\t2.5\t-1\t-1\t0\nchr1\t20\t30\t.\t0\t.\t1\t-1\t-1\t0\n"),
            m_scratch.write("d.broadPeak", "chr1\t5\t6\t.\t0\t.\t2.5\t-1\t-1\nchr1\t20\t30\t.\t0\t.\t1\t-1\t-1\n"),
            m_scratch.write("e.bed", "chr1\t5\t6\tfirst\t2.5\t+\nchr1\t20\t30\tsecond\t1\t+\n"),
            writeBigWig("f.bw", reordered, {{{0, 0, 9}, {{9, 7}}}, {{1, 5, 30}, {{6, 2.5}, {20, NAN}, {30, 1}}}})};
        for (const QString& path : files) {
            QCOMPARE(readBack(m_scratch, {path}, InputKind::Signal), "5-6:2.5 20-30:1");
            QCOMPARE(readBack(m_scratch, {path}, InputKind::Presence), "5-6 20-30");
        }
        const QString bigBed = m_scratch.write("g.bb", sampleBigBed());
        QCOMPARE(readBack(m_scratch, {bigBed}), "5-6 20-30");
        QCOMPARE(readBack(m_scratch, {bigBed}, InputKind::States), "5-6:A 20-30:B");
        QCOMPARE(readBack(m_scratch, {m_scratch.write("m.bed", "chr1\t5\t8\tCTCF\t0\t-\t1,2,3\n")}),
                 "0-5:0 5-6:3 6-7:2 7-8:1 8-100000:0");
    }

    void refusesACutOffBigWigOrOneOfAnotherAssembly()
    {
        const QByteArray whole =
            readFile(writeBigWig("whole.bw", m_genome, {{m_genome.whole(0), randomRuns(100'000, 9)}}));
        for (qsizetype size = 5; size < whole.size() - 4; size += whole.size() / 40)
            VERIFY_FAILS(readBack(m_scratch, {m_scratch.write("cut.bw", whole.left(size))}), "truncated");
        VERIFY_FAILS(readBack(m_scratch, {writeBigWig("other.bw", Genome({{"chr1", 99'999}}), {})}),
                     "another assembly");
    }

    void bigWigAgreesWithAnOutsideLibraryBothWays()
    {
#ifdef FITCANYON_HAVE_LIBBIGWIG
        // Enough chromosomes and blocks for both of the file's trees to have two levels.
        std::vector<Chromosome> chromosomes{{"chr1", 3'000'000}};
        for (int i = 0; i < 300; ++i)
            chromosomes.push_back({"contig" + QString::number(i), 1000});
        const ValueRuns runs = randomRuns(3'000'000, 15);
        QByteArray path = writeBigWig("ours.bw", Genome(chromosomes),
                                      {{{0, 0, 3'000'000}, runs},
                                       { {300, 0, 10},
                                         { {10, 4} } }})
                              .toUtf8();
        bwInit(1 << 17);
        bigWigFile_t* file = bwOpen(path.data(), nullptr, "r");
        QVERIFY(file);
        bwOverlappingIntervals_t* theirs = bwGetOverlappingIntervals(file, "chr1", 0, 3'000'000);
        ValueRuns written = runs;
        std::erase_if(written, [](const Run<float>& run) { return std::isnan(run.value); });
        QCOMPARE(theirs->l, written.size());
        double sum = 0;
        double bases = 0;
        for (size_t i = 0; i < written.size(); ++i) {
            QCOMPARE((Run<float>{Position(theirs->end[i]), theirs->value[i]}), written[i]);
            sum += double(theirs->value[i]) * (theirs->end[i] - theirs->start[i]);
            bases += theirs->end[i] - theirs->start[i];
        }
        bwDestroyOverlappingIntervals(theirs);
        const auto statistic = [&](const char* chromosome, uint32_t end, bwStatsType type) {
            return *std::unique_ptr<double, void (*)(void*)>(bwStats(file, chromosome, 0, end, 1, type), std::free);
        };
        COMPARE_WITHIN(statistic("chr1", 3'000'000, mean), sum / bases, 1e-6);
        QCOMPARE(float(statistic("chr1", 3'000'000, max)), std::ranges::max(written, {}, &Run<float>::value).value);
        QCOMPARE(statistic("contig299", 10, mean), 4);
        QCOMPARE(double(file->hdr->nBasesCovered), bases + 10);
        bwClose(file);

        path = m_scratch.path("theirs.bw").toUtf8();
        file = bwOpen(path.data(), nullptr, "w");
        std::array names{"chr1"};
        std::array<uint32_t, 2> numbers{100'000, 40};
        std::array<float, 2> values{2.5, 1};
        bwCreateHdr(file, 0);
        file->cl = bwCreateChromList(names.data(), numbers.data(), 1);
        bwWriteHdr(file);
        bwAddIntervalSpanSteps(file, "chr1", 5, 1, 10, values.data(), 2);
        bwAddIntervalSpans(file, "chr1", &numbers[1], 3, values.data(), 1);
        bwClose(file);
        bwCleanup();
        QCOMPARE(readBack(m_scratch, {path}), "5-6:2.5 15-16:1 40-43:2.5");
#else
        QSKIP("libBigWig is not installed");
#endif
    }

    void everyZoomLevelAddsUp()
    {
        const BigReader file(writeBigWig("ones.bw", Genome({{"chr1", 9'000'001}}),
                                         {{{0, 123, 9'000'001}, {{5000, 1}, {5100, NAN}, {9'000'001, 1}}}}));
        for (uint32_t resolution = 400; resolution < 8'000'000; resolution *= 4) {
            double bases = 0;
            QVERIFY(file.forEachZoomRecord(0, 0, 9'000'001, resolution, {}, [&](const big::ZoomRecord& record) {
                bases +=
                    record.sum == float(record.bases) && record.minimum == 1 && record.end - record.start <= resolution
                    ? record.bases
                    : 0;
            }));
            QCOMPARE(bases, 9'000'001 - 223);
        }
    }

    void everyGeneFormatGivesTheSameFeatures()
    {
        for (const QByteArray& text : {sampleBed12, sampleRefFlat, sampleGenePred, sampleGtf, sampleGff3}) {
            const Scratch scratch;
            Project project = smallProject(scratch);
            QCOMPARE(addFilesAndFolders(project, {scratch.write("genes.txt", text)}, {}).failures, QStringList());
            const auto data = Dataset::load(project, {});
            const auto levels = [&](const QString& name, Position start, Position end) {
                QString digits;
                for (Position position = start; position < end; ++position) {
                    const Feature& feature = data->requireFeature(name);
                    const int state = int(feature.read(0, {0, position, position + 1}).front().value);
                    digits += QString::number(
                        name == cdsFeatureName ? state : defaultSpliceLevels().levelOfState(feature.states[state]) - 1);
                }
                return digits;
            };
            QCOMPARE(levels("CDS", 108, 119), "00444231200");
            QCOMPARE(levels("CDS", 299, 307), "03123100");
            QCOMPARE(levels("CDS", 1009, 1020), "01321324440");
            QCOMPARE(levels("Splice", 114, 139), "0333322221111111111111100");
            QCOMPARE(levels("Splice", 292, 304), "112222333300");
            QCOMPARE(data->findLocus("fwd"), (Region{0, 100, 400}));
            QCOMPARE(data->findLocus("REV"), (Region{0, 1000, 1030}));
        }
    }

    void fastaAnd2bitGiveTheSameSequence()
    {
        for (const QByteArray& bytes :
             {">MT mitochondrion\r\nacgtNN\r\nGG" + QByteArray(15'992, 'A'), sampleTwoBit()}) {
            const Scratch scratch;
            Project project{scratch.path("p")};
            addFilesAndFolders(project, {scratch.write("sequence", bytes)}, {});
            inferGenome(project, {});
            const auto data = Dataset::load(project, {});
            QCOMPARE(data->genome.length(0), 16'000);
            QCOMPARE(data->sequence->read({0, 0, 10}), "ACGTNNGGAA");
            QCOMPARE(describeRuns({}, data->requireFeature("G+C").read(0, {0, 0, 200})), "0-25:7 25-50:5 50-200:0");
        }
    }

    void gcContentHasNoSeams()
    {
        constexpr Position length = 1'000'010;
        const Scratch scratch;
        Project project{scratch.path("p")};
        addFilesAndFolders(project, {scratch.write("sequence", randomTwoBit("one", length))}, {});
        inferGenome(project, {});
        const auto data = Dataset::load(project, {});
        ValueRuns expected;
        for (Position start = 0; start < length; start += 25) {
            const std::string bases = data->sequence->read({0, std::max(start - 38, 0), std::min(start + 62, length)});
            const auto strong = std::ranges::count(bases, 'G') + std::ranges::count(bases, 'C');
            appendRun(expected, std::min(start + 25, length), std::round(100.0F * float(strong) / float(bases.size())));
        }
        QCOMPARE(describeRuns({}, data->requireFeature("G+C").read(0, {0, 0, length})), describeRuns({}, expected));
    }

    void readsAMafOnEitherStrand()
    {
        ImportReport report;
        MafReader maf(m_scratch.write("a.maf", sampleMaf), {"ref", "out", "far"}, m_genome, report, {});
        using Bases = std::vector<std::vector<uint8_t>>;
        MafBlock block;
        QVERIFY(maf.next(block));
        QCOMPARE(block.region, (Region{0, 10, 15}));
        QCOMPARE(block.bases, (Bases{{0, 1, 2, 3, 4}, {0, 1, 2, 0, 4}, {4, 4, 4, 4, 4}}));
        QVERIFY(maf.next(block));
        QCOMPARE(block.region, (Region{0, 20, 23}));
        QCOMPARE(block.bases, (Bases{{2, 3, 3}, {1, 3, 3}, {4, 4, 4}}));
        QVERIFY(!maf.next(block));
    }

    void readsAnInsFile()
    {
        Project project = smallProject(m_scratch);
        project.alignments.summaries = m_scratch.write("a.ins", sampleIns);
        const auto data = Dataset::load(project, {});
        const AlignedChromosome aligned = data->alignments->chromosome(0);
        QCOMPARE(data->alignments->tags()[aligned.tags[1]], 0.001);
        COMPARE_WITHIN(aligned.blocks[0].rates.t, 0.001 * 5.2547, 1e-6);
        QCOMPARE(aligned.blocks[0].sites, 5);
        QVERIFY(aligned.polymorphisms[1].isCommon && !aligned.polymorphisms[2].isCommon);
        COMPARE_WITHIN(data->alignments->background().beta[1], 0.25, 1e-5);
    }

    /// Whatever becomes of a file, a parser gives regions on the genome or an Error. Set FITCANYON_SEEDS to keep the
    /// samples.
    void survivesMutatedFiles()
    {
        const QByteArrayList seeds{sampleBed12,
                                   sampleRefFlat,
                                   sampleGenePred,
                                   sampleGtf,
                                   sampleGff3,
                                   sampleIns,
                                   sampleMaf,
                                   sampleVcf,
                                   sampleTwoBit(),
                                   sampleBigBed(),
                                   readFile(writeBigWig("seed.bw", m_genome, {{{0, 0, 5000}, randomRuns(5000, 900)}})),
                                   "fixedStep chrom=chr1 start=21 step=5\n1\n2\n",
                                   "gene,A,B\nONE,1,2\n",
                                   ">chrM\nACGT\n",
                                   "\"chr\";\"start\";\"end\"\nchr1;5;8;\"1,2,3\"\n",
                                   "feature,cell_type,path\nF,A,seed.bw\n"};
        const QByteArrayList splinters{"\t",
                                       "\n",
                                       "\"",
                                       ",",
                                       "-",
                                       "0",
                                       "99999999999",
                                       "2147483647",
                                       "1e308",
                                       "NaN",
                                       QByteArray(4, '\xff'),
                                       QByteArray(4, '\0'),
                                       " ",
                                       ";"};
        Random random(6);
        for (const QByteArray& seed : seeds) {
            QVERIFY(readAnything(m_scratch.write("seed", seed)) > 1);
            if (qEnvironmentVariableIsSet("FITCANYON_SEEDS"))
                writeFile(qEnvironmentVariable("FITCANYON_SEEDS") + '/' + QString::number(seeds.indexOf(seed)), seed);
            for (int trial = 0; trial < 60; ++trial) {
                QByteArray mutated = seed;
                for (int edits = random.between(1, 3); edits > 0; --edits) {
                    const QByteArray& splinter = splinters[random.below(int(splinters.size()))];
                    mutated.replace(random.below(int(std::min<qsizetype>(mutated.size(), 600))),
                                    random.chance(0.5) ? splinter.size() : random.below(9), splinter);
                }
                QVERIFY_THROWS_NO_EXCEPTION(readAnything(m_scratch.write("mutated", mutated)));
            }
        }
    }
};

FITCANYON_SUITE(FormatTest)

}

#include "FormatTest.moc"
