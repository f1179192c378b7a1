#include "views/export/FigureDialog.h"

#include "model/project/ProjectFile.h"
#include "views/common/CheckList.h"
#include "views/common/JobBar.h"
#include "views/common/Widgets.h"
#include "views/export/PageOptions.h"

#include <QApplication>
#include <QClipboard>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QMimeData>
#include <QScrollArea>

namespace fitcanyon {
namespace {

constexpr int previewWidth = 720;
const QStringList figureFilters{"PDF (*.pdf)", "SVG (*.svg)", "PNG (*.png)"};

template <class Box>
Box* numberBox(const NumberOption& option, const QString& suffix)
{
    auto* box = new Box;
    box->setObjectName(option.name);
    box->setRange(option.low, option.high);
    box->setValue(option.usual);
    box->setSuffix(suffix);
    return box;
}

}

FigureDialog::FigureDialog(LocusSession& locus, const Figures& shown, const Figures& others, QWidget* parent)
    : QDialog(parent),
      m_locus(locus),
      m_figures(shown),
      m_panels(new CheckList),
      m_width(numberBox<QDoubleSpinBox>(pageWidthOption, " mm")),
      m_font(numberBox<QDoubleSpinBox>(fontSizeOption, " pt")),
      m_dpi(numberBox<QSpinBox>(dpiOption, " dpi")),
      m_columns(numberBox<QSpinBox>(columnsOption, {})),
      m_preview(new QLabel),
      m_status(plainLabel())
{
    setWindowTitle("Export figure");
    m_figures.insert(m_figures.end(), others.begin(), others.end());
    QStringList indices, titles;
    for (const auto& figure : m_figures) {
        indices << QString::number(indices.size());
        titles << figure->title();
    }
    m_panels->setNames(indices, {indices.value(0)}, titles);
    m_panels->setDragDropMode(QAbstractItemView::InternalMove);
    m_panels->setAccessibleName("Panels");
    m_width->setDecimals(pageWidthOption.decimals);
    m_font->setDecimals(fontSizeOption.decimals);
    m_preview->setObjectName("preview");
    m_preview->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    m_status->setObjectName("status");

    auto* form = new QFormLayout;
    form->addRow("Width", m_width);
    form->addRow("",
                 rowOf({actionButton("89 mm", this, [this] { m_width->setValue(89); }),
                        actionButton("183 mm", this, [this] { m_width->setValue(183); })}));
    form->addRow("Font size", m_font);
    form->addRow("PNG resolution", m_dpi);
    form->addRow("Panels in a row", m_columns);
    QPushButton* saveButton = actionButton("Save as PDF, SVG or PNG…", this, [this] { save(figureFilters); });
    saveButton->setObjectName("save");
    QPushButton* copyButton = actionButton("Copy to the clipboard", this, [this] { copy(); });
    copyButton->setObjectName("copy");
    QWidget* controls = widgetOf(
        columnOf({plainLabel("Tick several for lettered panels; drag to order them."), m_panels, form, m_status,
                  new JobBar(&m_saving), saveButton, copyButton,
                  actionButton("Save the numbers as TSV…", this, [this] { save({"Tab-separated text (*.tsv)"}); }),
                  actionButton("One figure for each locus of a BED…", this, [this] { saveLoci(); }),
                  actionButton("Close", this, [this] { reject(); })},
                 1));
    controls->setFixedWidth(310);
    QScrollArea* paper = scrolling(m_preview);
    paper->setBackgroundRole(QPalette::Mid);
    setLayout(rowOf({controls, paper}, 1));
    layout()->setContentsMargins(10, 10, 10, 10);
    resize(previewWidth + 370, 640);

    m_previewDelay.setSingleShot(true);
    m_previewDelay.setInterval(60);
    const auto later = [this] { m_previewDelay.start(); };
    connect(&m_previewDelay, &QTimer::timeout, this, &FigureDialog::preview);
    connect(m_panels, &CheckList::ticksChanged, this, later);
    connect(m_panels->model(), &QAbstractItemModel::rowsMoved, this, later);
    for (QDoubleSpinBox* box : {m_width, m_font})
        connect(box, &QDoubleSpinBox::valueChanged, this, later);
    connect(m_columns, &QSpinBox::valueChanged, this, later);
    connect(&m_previewing, &Job::failed, this, [this](const QString& message) {
        m_preview->clear();
        m_status->setText(message);
    });
    connect(&m_saving, &Job::failed, this, [this](const QString& message) { showProblem(this, message); });
    later();
}

PageSettings FigureDialog::settings() const
{
    return {m_width->value(), m_font->value(), m_dpi->value(), m_columns->value(),
            m_locus.document().project().simulated};
}

Figures FigureDialog::chosen() const
{
    Figures figures;
    for (const QString& index : m_panels->ticked())
        figures.push_back(m_figures[index.toInt()]);
    return recordedForAnyThread(figures, settings());
}

void FigureDialog::preview()
{
    const double ratio = devicePixelRatio();
    m_previewing.start(
        [figures = chosen(), settings = settings(), ratio](const JobContext& job) {
            const Page page(figures, settings, job.progress);
            const QString shrunk = page.smallestFontPoints() < settings.fontPoints - 0.05
                ? " To fit the width, some text shrinks to " + QString::number(page.smallestFontPoints(), 'f', 1)
                    + " pt."
                : QString();
            return std::pair(
                page.image(int(previewWidth * std::min(settings.widthMm / 183, 1.0) * ratio)),
                QString("%1 × %2 mm.").arg(qRound(page.sizeMm().width())).arg(qRound(page.sizeMm().height())) + shrunk);
        },
        [this, ratio](const std::pair<QImage, QString>& made) {
            QPixmap pixmap = QPixmap::fromImage(made.first);
            pixmap.setDevicePixelRatio(ratio);
            m_preview->setPixmap(pixmap);
            m_status->setText(made.second);
        });
}

void FigureDialog::finish(const QString& message)
{
    m_status->setText(message);
    emit m_locus.document().notice(message);
}

void FigureDialog::save(const QStringList& filters)
{
    const QString path = chooseOutput(this, "Save figure", "figure", filters);
    if (path.isEmpty())
        return;
    m_saving.start(
        [path, figures = chosen(), settings = settings(),
         project = m_locus.document().project()](const JobContext& job) {
            refuseToOverwriteInput(project, path);
            exportFigures(path, figures, settings, job.progress);
            return "Wrote " + path;
        },
        [this](const QString& message) { finish(message); });
}

void FigureDialog::copy()
{
    m_saving.start(
        [figures = chosen(), settings = settings()](const JobContext& job) {
            const Page page(figures, settings, job.progress);
            return std::pair(page.image(int(settings.widthMm / 25.4 * settings.dpi)), page.svg());
        },
        [this](const std::pair<QImage, QByteArray>& made) {
            auto* forms = new QMimeData;
            forms->setImageData(made.first);
            forms->setData("image/svg+xml", made.second);
            QApplication::clipboard()->setMimeData(forms);
            finish("Copied, as an image and as SVG.");
        });
}

void FigureDialog::saveLoci()
{
    const QString loci = m_locus.isReady() ? chooseFile(this, "A BED or VCF of loci") : QString();
    const QString path = loci.isEmpty()
        ? QString()
        : chooseOutput(this, "Name the new folder, and choose the figures' format", "loci", figureFilters);
    if (path.isEmpty())
        return;
    const QString folder = QFileInfo(path).path() + '/' + QFileInfo(path).completeBaseName();
    m_saving.start(
        [=, sources = m_locus.scene().sources, state = m_locus.state(), settings = settings()](const JobContext& job) {
            return "Wrote "
                + countOf(double(exportLoci(folder, QFileInfo(path).suffix(), loci, sources, state, settings,
                                            job.progress)),
                          "figure")
                + " to " + folder;
        },
        [this](const QString& message) { finish(message); });
}

}
