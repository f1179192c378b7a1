#include "tests/support/Population.h"

#include "model/alignments/Selection.h"
#include "model/analysis/Analyses.h"
#include "model/core/OutputFile.h"
#include "model/core/Random.h"
#include "model/formats/IntervalFile.h"
#include "model/project/Setup.h"
#include "model/project/TreeStudy.h"

namespace fitcanyon::test {

/// The expected answers and the real data in ../shared/data.
class SharedDataTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static std::vector<QHash<QString, QString>> rowsOf(const QString& relative)
    {
        const QStringList lines = QString(readFile(sharedData(relative))).split('\n', Qt::SkipEmptyParts);
        const QStringList names = lines.front().split('\t');
        std::vector<QHash<QString, QString>> rows(lines.size() - 1);
        for (size_t row = 0; row < rows.size(); ++row) {
            for (qsizetype column = 0; column < names.size(); ++column)
                rows[row][names[column]] = lines[qsizetype(row) + 1].section('\t', column, column);
        }
        return rows;
    }

    Workspace derivedFrom(const QString& vcf) const
    {
        Project project{m_scratch.path(QFileInfo(vcf).fileName() + ".fitcanyon")};
        QStringList files;
        for (const QString& name :
             {vcf, QString("chr22/primates.maf.gz"), QString("hg19/refFlat.txt.gz"), QString("hg19/core.chrom.sizes")})
            files << sharedData(name);
        addFilesAndFolders(project, files, {});
        return opened(project);
    }

    static SelectionResult select(const Dataset& data, const std::vector<WeightedRegion>& set)
    {
        return testSelection(*data.alignments, data.genome, set, {}, {});
    }

    static Regions setOfChr22(const QString& name, const Dataset& data)
    {
        return readRegions(sharedData("chr22/sets/" + name + ".bed.gz"), data.genome, {});
    }

private slots:
    void initTestCase()
    {
        REQUIRE_SHARED_DATA();
        QCOMPARE(
            runFitcanyon({"new", m_scratch.path("simulated"), "--covdef", sharedData("simulated/features/covdef.txt"),
                          "--summaries", sharedData("simulated/summaries")})
                .status,
            0);
    }

    void matchesEveryExpectedFit()
    {
        int checked = 0;
        for (const auto& [folder, project] : {std::pair(QString("chr22"), fittedHuman().project.path),
                                              std::pair(QString("simulated"), m_scratch.path("simulated"))}) {
            for (const auto& row : rowsOf(folder + "/expected-fits.tsv")) {
                const QStringList weights =
                    row["max_weight"] == "1" ? QStringList() : QStringList{"--max-weight", row["max_weight"]};
                const QJsonObject fit =
                    runFitcanyon(QStringList{"selection", project,
                                             sharedData(folder + "/sets/" + row["set"] + ".bed.gz"), "--prior", "0",
                                             "--neutral-blocks", row["neutral_blocks"], "--json"}
                                 + weights)
                        .json();
                COMPARE_WITHIN(fit["rho"].toDouble(-1), row["rho"].toDouble(), 0.002);
                COMPARE_WITHIN(fit["nll_nats"].toDouble(), row["nll_nats"].toDouble(), 0.1);
                if (!row["rho_se"].isEmpty())
                    COMPARE_WITHIN(fit["rho_se"].toDouble(), row["rho_se"].toDouble(), 0.1 * row["rho_se"].toDouble());
                ++checked;
            }
        }
        QCOMPARE(checked, 22);
    }

    void matchesTheExpectedTree()
    {
        const QJsonArray nodes = runFitcanyon({"tree", m_scratch.path("simulated"), "--prior", "0", "--min-bits", "20",
                                               "--no-held-out", "--json"})
                                     .json()["nodes"]
                                     .toArray();
        const auto rows = rowsOf("simulated/expected-tree.tsv");
        QCOMPARE(size_t(nodes.size()), rows.size());
        for (size_t i = 0; i < rows.size(); ++i) {
            const QJsonObject node = nodes[qsizetype(i)].toObject();
            QCOMPARE(node["path"].toString(), rows[i]["path"]);
            QCOMPARE(node["feature"].toString(), rows[i]["feature"]);
            QCOMPARE(node["high_levels"].toVariant().toStringList().join(','), rows[i]["high_levels"]);
            COMPARE_WITHIN(node["rho"].toDouble(), rows[i]["rho"].toDouble(), 0.003);
            COMPARE_WITHIN(node["bits"].toDouble(), rows[i]["bits"].toDouble(), 1);
            COMPARE_WITHIN(node["informative_sites"].toDouble(), rows[i]["informative_sites"].toDouble(), 0.5);
            // The table gives one decimal.
            COMPARE_WITHIN(node["nll_nats"].toDouble(), rows[i]["nll_nats"].toDouble(), 0.15);
        }
    }

    void matchesTheExpectedCanyon()
    {
        const Workspace& human = fittedHuman();
        const QJsonObject expected =
            QJsonDocument::fromJson(readFile(sharedData("hg19/expected-canyon.json"))).object();
        const CanyonFit& fit = human.canyonFit().pooled;
        QCOMPARE(fit.sites, expected["sites"].toDouble());
        QCOMPARE(fit.annotations.size(), 20);
        COMPARE_WITHIN(fit.prior, expected["prior"].toDouble(), 0.001);
        COMPARE_WITHIN(-fit.logLikelihood(), expected["nll_nats"].toDouble(), 0.1);
        for (const CanyonAnnotation& annotation : fit.annotations) {
            COMPARE_WITHIN(annotation.mean[0], expected["annotations"][annotation.name]["p_nonfunctional"].toDouble(),
                           0.001);
            COMPARE_WITHIN(annotation.mean[1], expected["annotations"][annotation.name]["p_functional"].toDouble(),
                           0.001);
        }
        const auto scoresAt = [&](const QString& locus) {
            return distributionOf(human.scores(ScoreModel::Canyon, {}, {}), {human.data->findLocus(locus)}, {});
        };
        COMPARE_WITHIN(scoresAt("hbb complex").shareAbove(0.5), 0.61, 0.005);
        QCOMPARE(scoresAt("HBB locus control region").shareAbove(0.5), 1);
        COMPARE_WITHIN(scoresAt("ZRS").mean(), 0.08, 0.005);
    }

    void chr22OpensAsThePaperDoes()
    {
        const Tree tree = fittedHuman().tree();
        for (const auto& [path, feature] :
             {std::pair("", "CDS"), std::pair("H", "ChromHMM"), std::pair("L", "ChromHMM"), std::pair("LH", "Splice")})
            QCOMPARE(tree.features[tree.nodes[tree.find(path)].feature].name, feature);
        QCOMPARE(fittedHuman().treeFit().cellTypes.size(), 18);
        const QJsonObject held = analyseIntegration(fittedHuman(), {}, {}).figures;
        QVERIFY(held["integrated_held_out_bits"].toDouble() >= held["first_tree_held_out_bits"].toDouble(1e9));
    }

    void noiseFoolsThePublishedMethodButNotTheDefault()
    {
        Project project = fittedHuman().project;
        project.tree.choice.features = {"CDS", "Splice", "ChromHMM"};
        for (int seed = 0; seed < 20; ++seed) {
            Random random(seed);
            QByteArray text;
            for (Position start = 0; start < 51'200'000; start += 200'000)
                text += QString("chr22\t%1\t%2\tS%3\n").arg(start).arg(start + 200'000).arg(random.below(25)).toUtf8();
            const QString name = "Noise" + QString::number(seed);
            project.inputs.push_back({name, {}, m_scratch.write(name, text), InputKind::States});
        }
        const auto data = Dataset::load(project, {});
        int fooled = 0;
        int marked = 0;
        for (int seed = 0; seed < 20; ++seed) {
            project.tree.choice.features = {"CDS", "Splice", "ChromHMM", "Noise" + QString::number(seed)};
            const TreeStudy study(data, project, {});
            const TreeFit fit = study.fit({});
            constexpr int noise = 3;
            QCOMPARE(std::ranges::count(fit.grown.nodes, noise, &TreeNode::feature), 0);
            // The real splits stay: codon position 3 and the splice sites in quiet chromatin have under 50 bits.
            QVERIFY(fit.grown.leaves().size() >= 7);
            marked += int(std::ranges::count_if(fit.information.synergy, [&](const Synergy& pair) {
                return pair.second == noise && pair.beyondChance;
            }));
            fooled += std::ranges::count(
                          growTree(study.summarise(fit.grown.features, {}), {publishedMinBits, false}, {}).nodes, noise,
                          &TreeNode::feature)
                > 0;
        }
        QVERIFY(fooled >= 15);
        QVERIFY(marked <= 0.05 * 60);
    }

    void selectionTestsKeepTheirLevelOnChr22()
    {
        const Dataset& data = *fittedHuman().data;
        const Regions noncoding = readRegions(sharedData("chr22/sets/noncoding.bed.gz"), data.genome, {});
        const auto setOf = [&](const Region& window) {
            std::vector<WeightedRegion> set;
            for (const Region& part : partsWithin(noncoding, window))
                set.push_back({part, 1});
            return set;
        };
        const double rho = select(data, setOf(data.alignments->extents().front())).fit.rho;
        std::array<double, 4> rejected{};
        double stretches = 0;
        for (const Region& stretch : cutIntoPieces(data.alignments->extents(), 200'000)) {
            const SelectionResult result = select(data, setOf(stretch));
            if (result.fit.sites < 20'000)
                continue;
            ++stretches;
            const std::array<bool, 4> rejects{result.pSelection < 0.05, result.pAdaptation < 0.05,
                                              result.pWeakSelection < 0.05,
                                              rho < result.rhoInterval[0] || rho > result.rhoInterval[1]};
            std::ranges::transform(rejected, rejects, rejected.begin(), std::plus());
            QVERIFY(!select(data, setOf({stretch.chromosome, stretch.start, stretch.start + 500})).tells());
        }
        qInfo("Of %g stretches: %g, %g and %g rejected; %g intervals miss", stretches, rejected[0], rejected[1],
              rejected[2], rejected[3]);
        QVERIFY(stretches > 100 && std::ranges::max(rejected) <= 0.05 * stretches);
    }

    void derivesChr22FromItsVcfAndMaf()
    {
        const Workspace workspace = derivedFrom("chr22/1000genomes.sites.vcf.gz");
        QCOMPARE(workspace.project.alignments.outgroups, (QStringList{"Ptro", "Ggor", "Ppyg"}));
        for (const auto& [name, low, high] :
             {std::tuple("cds", 0.52, 0.68), std::tuple("codon12", 0.68, 0.82), std::tuple("noncoding", 0.0, 0.08)}) {
            ImportReport report;
            const double rho = select(*workspace.data,
                                      readSiteSet(sharedData(QString("chr22/sets/%1.bed.gz").arg(name)),
                                                  workspace.data->genome, {}, report, {}))
                                   .fit.rho;
            COMPARE_WITHIN(rho, (low + high) / 2, (high - low) / 2);
        }
        const Tree tree = TreeStudy(workspace.data, workspace.project, {}).fit({}).grown;
        QCOMPARE(tree.features[tree.nodes[0].feature].name, "CDS");
    }

    void wordsFarFromExonsAreNotSelected()
    {
        const Workspace workspace = derivedFrom("chr22/1000genomes.sites.vcf.gz");
        const Dataset& data = *workspace.data;
        const Region extent = data.alignments->extents().front();
        const AlignedChromosome aligned = data.alignments->chromosome(extent.chromosome);
        QByteArray bases(extent.end, 'N');
        for (Position position = extent.start; position < extent.end; ++position)
            bases[position] = "ACGT"[baseAt(aligned.bases, position)];
        Regions near = data.genes->exons();
        for (Region& exon : near)
            exon = {exon.chromosome, exon.start - 1000, exon.end + 1000};
        const Regions far = withoutRegions({extent}, unionOf(near));
        Project project = workspace.project;
        project.alignments.published = true;
        const auto published = Dataset::load(project, {});

        // The first four are words of Alu, which the correction alone does not explain.
        QByteArrayList words{"CCTCCC", "GCCTGG", "CAGCCT", "GGCTGAGG"};
        for (Random random(5); words.size() < 32;) {
            QByteArray& word = words.emplace_back(random.between(4, 6), 'A');
            std::ranges::generate(word, [&] { return "ACGT"[random.below(4)]; });
        }
        int rejected = 0;
        int rejectedAsPublished = 0;
        for (const QByteArray& word : words) {
            const Regions set = occurrencesOf(word, bases, far);
            const double p = selectionOn(data, set).pSelection;
            QVERIFY2(p > 1e-4, word.data());
            rejected += p < 0.05;
            rejectedAsPublished += selectionOn(*published, set).pSelection < 0.05;
        }
        qInfo("Of %d words, %d rejected; as published, %d", int(words.size()), rejected, rejectedAsPublished);
        QVERIFY(rejected <= words.size() / 8 && rejectedAsPublished >= words.size() / 2);
        for (const char* name : {"cds", "codon3", "splice"})
            QVERIFY(selectionOn(data, setOfChr22(name, data)).pSelection < 1e-6);
    }

    void anyOneOutgroupWillDo()
    {
        Project project = derivedFrom("chr22/1000genomes.sites.vcf.gz").project;
        for (const char* outgroup : {"Ptro", "Ggor", "Ppyg"}) {
            project.alignments.outgroups = {outgroup};
            const auto data = Dataset::load(project, {});
            COMPARE_WITHIN(selectionOn(*data, setOfChr22("cds", *data)).fit.rho, 0.6, 0.08);
        }
    }

    void aClassHasTheIntervalOfItsBases()
    {
        const Workspace& human = fittedHuman();
        const auto scorer = human.fitConsScorer();
        const Region extent = human.data->alignments->extents().front();
        const std::vector<int> leaves = scorer->tree().leaves();
        std::map<int, std::map<Position, int>> changes;
        for (const int cellType : treeDesign(*human.data, {}).cellTypes) {
            for (Position start = extent.start; const auto& [end, node] : scorer->nodes(cellType, extent)) {
                ++changes[int(node)][std::exchange(start, end)];
                --changes[int(node)][end];
            }
        }
        QVERIFY(leaves.size() >= 5);
        for (const int leaf : leaves) {
            std::vector<WeightedRegion> set;
            int cellTypes = 0;
            for (Position start = 0; const auto& [end, change] : changes[leaf]) {
                if (cellTypes > 0)
                    set.push_back({{extent.chromosome, start, end}, cellTypes / 18.0});
                cellTypes += change;
                start = end;
            }
            const auto [low, high] = select(*human.data, set).rhoInterval;
            const TreeNode& node = scorer->tree().nodes[leaf];
            qInfo("%s: %.3f to %.3f in the tree, %.3f to %.3f as a set", qPrintable(node.path), node.rhoLow,
                  node.rhoHigh, low, high);
            COMPARE_WITHIN((node.rhoHigh - node.rhoLow) / (high - low), 1, 0.25);
        }
    }

    void hbbsSpliceDonorScoresHighByDefault()
    {
        Workspace workspace = fittedHuman();
        workspace.project.tree.minBits = TreeSettings().minBits;
        const Region donor = workspace.data->findLocus("chr11:5,248,159-5,248,159");
        QVERIFY(workspace.scores(ScoreModel::FitCons, "E035", {})(donor).front().value > 0.5);
        const Region intron{donor.chromosome, 5'247'400, 5'247'401};
        QVERIFY(workspace.scores(ScoreModel::FitCons, "E035", {})(intron).front().value < 0.1);
    }

    void aVcfOf100KbCoversOnlyThat()
    {
        const Workspace workspace = derivedFrom("chr22/1000genomes.genotypes-100kb.vcf.gz");
        const Region extent = workspace.data->alignments->extents().front();
        QVERIFY(extent.start >= 20'000'000 && extent.end <= 20'105'000);
        const SelectionResult elsewhere = select(*workspace.data, {{{extent.chromosome, 30'000'000, 40'000'000}, 1}});
        QVERIFY(elsewhere.fit.sites == 0 && !elsewhere.tells());
    }

    void joinsRoadmapsExpressionToGenes()
    {
        Project project = fittedHuman().project;
        addFilesAndFolders(
            project, {sharedData("hg19/57epigenomes.RPKM.pc.tsv.gz"), sharedData("hg19/gencode.v10.genes.gtf.gz")}, {});
        project.path = m_scratch.path("expression");
        const auto data = Dataset::load(project, {});
        // TSPAN6, the table's first row.
        QCOMPARE(data->requireFeature("Expression")
                     .read(data->cellTypeIndex("E037"), data->findLocus("ENSG00000000003").around(0))
                     .front()
                     .value,
                 0.576F);
        QCOMPARE(data->cellTypes.size(), 24);
    }
};

FITCANYON_SUITE(SharedDataTest)

}

#include "SharedDataTest.moc"
