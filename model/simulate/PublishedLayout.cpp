#include "model/simulate/Layouts.h"

#include "model/features/GeneFeatures.h"
#include "model/formats/TextWriter.h"

#include <QDir>

namespace fitcanyon {
namespace {

QString covdefEntry(const QString& name, const char* scopeAndOrder, const QStringList& levels)
{
    // The published program refuses a name of over 8 characters, so the levels' own names are their descriptions.
    const int width = levels.size() > 9 ? 2 : 1;
    QString entry = QString("covariate\n%1 \"Simulated %1\" %2 %3 \"%1\"\n").arg(name, scopeAndOrder).arg(width);
    for (int level = 0; level < levels.size(); ++level)
        entry += QString("%1 L%1 \"%2\"\n").arg(level + 1, width, 10, QChar('0')).arg(levels[level]);
    return entry + '\n';
}

class PublishedLayout : public Layout {
public:
    explicit PublishedLayout(Project& project)
    {
        const QDir root = QFileInfo(project.path).dir();
        const auto fileIn = [&](const QString& folder) {
            makeFolder(root.filePath(folder));
            return root.filePath(folder + "/covs.bedg.gz");
        };
        m_shared = fileIn("annotations/E999");
        for (const CellType& cellType : project.cellTypes)
            m_own << fileIn("cell-types/" + cellType.name);

        QStringList states;
        for (const std::string& state : simulatedStateNames())
            states << QString::fromStdString(state);
        const QStringList amounts{"none", "low", "medium", "high"};
        project.covdef = root.filePath("covdef.txt");
        writeFile(
            project.covdef,
            QString(
                "# SIMULATED data\ncovset\nSimulated \"annotations\" \"cell-types\"\n\n"
                + covdefEntry("RNAseq", "cts mono", amounts) + covdefEntry("ChromHMM", "cts poly", states)
                + covdefEntry("DNase", "cts mono", amounts)
                + covdefEntry("WGBS", "cts mono", {"methylated", "hypomethylated"})
                + covdefEntry("CDS", "annotation mono", {"non-coding", "position3", "position1", "position2", "start"})
                + covdefEntry("MeltMap", "annotation poly", {"very-low", "low", "medium", "high", "very-high"})
                + covdefEntry("smRNA", "annotation mono", amounts)
                + covdefEntry("Splice", "annotation mono", defaultSpliceLevels().levels)
                + covdefEntry("TFBS", "annotation mono", amounts) + "end\n")
                .toUtf8());
    }

    void writeShared(const std::string& chromosome, const Landscape& at, Random&, const Progress&) override
    {
        TextWriter file(m_shared, OutputFile::Append);
        const auto digits = [&](Position i) {
            return 11111 + at.cds[i] * 10000 + at.melting[i] * 1000 + at.smallRna[i] * 100 + at.splice[i] * 10
                + at.binding[i];
        };
        forEachRunOfBases(at.length, digits,
                          [&](Position start, Position end, int code) { file.row(chromosome, start, end, code); });
        file.commit();
    }

    void writeCellType(const std::string& chromosome, int cellType, const std::vector<EpigenomeRun>& runs,
                       Random&) override
    {
        TextWriter file(m_own.at(cellType), OutputFile::Append);
        const auto digits = [](const EpigenomeRun& run) {
            return 10111 + run.rna * 10000 + run.state * 100 + run.dnase * 10 + run.hypomethylated;
        };
        forEachRunOf(runs, digits,
                     [&](Position start, Position end, int code) { file.row(chromosome, start, end, code); });
        file.commit();
    }

private:
    QString m_shared;
    QStringList m_own;
};

}

const std::vector<std::string>& simulatedStateNames()
{
    static const std::vector<std::string> names{"1_TssA",     "2_PromU",   "3_PromD1",   "4_PromD2",  "5_Tx5'",
                                                "6_Tx",       "7_Tx3'",    "8_TxWk",     "9_TxReg",   "10_TxEnh5'",
                                                "11_TxEnh3'", "12_TxEnhW", "13_EnhA1",   "14_EnhA2",  "15_EnhAF",
                                                "16_EnhW1",   "17_EnhW2",  "18_EnhAc",   "19_DNase",  "20_ZNF/Rpts",
                                                "21_Het",     "22_PromP",  "23_PromBiv", "24_ReprPC", "25_Quies"};
    return names;
}

std::unique_ptr<Layout> publishedLayout(Project& project)
{
    return std::make_unique<PublishedLayout>(project);
}

}
