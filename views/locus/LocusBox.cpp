#include "views/locus/LocusBox.h"

#include "model/genome/Locus.h"

#include <QCompleter>
#include <QFocusEvent>

namespace fitcanyon {

LocusBox::LocusBox(LocusSession* session, QWidget* parent) : QLineEdit(parent), m_session(*session)
{
    setPlaceholderText("Gene, name or position");
    setAccessibleName("Locus");
    setToolTip("A gene, a named locus, a variant's ID, or a position such as chr11:5,246,696-5,248,301 or "
               "chr11:5.2Mb-5.3Mb (Ctrl+L)");
    setMinimumWidth(fontMetrics().horizontalAdvance("chr11:155,246,696-155,248,301") + 16);
    auto* names = new QCompleter(&m_offered, this);
    names->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    setCompleter(names);
    connect(this, &QLineEdit::textEdited, this, &LocusBox::offerNames);
    connect(this, &QLineEdit::returnPressed, this, [this] { isModified() && goTo(text()); });
    connect(names, qOverload<const QString&>(&QCompleter::activated), this, &LocusBox::goTo, Qt::QueuedConnection);
    connect(session, &LocusSession::viewChanged, this, [this] { setText(m_session.state().locus); });
}

bool LocusBox::goTo(const QString& text)
{
    if (!m_session.isReady())
        return false;
    try {
        const Region region = findLocus(text, *m_session.workspace().data, m_session.scene().sources.overlays);
        // A name gets a margin, so that a gene's ends are in sight; coordinates are shown as typed.
        const bool isExact = region.length() == 1 || parseCoordinates(text, m_session.genome());
        m_session.goTo(isExact ? region : region.around(region.length() + region.length() / 5));
    } catch (const Error& error) {
        emit problem(error.message());
        return false;
    }
    emit problem({});
    emit arrived();
    return true;
}

void LocusBox::offerNames(const QString& prefix)
{
    if (!m_session.isReady())
        return;
    constexpr qsizetype most = 30;
    const auto genes = m_session.workspace().data->genes;
    if (m_listedGenes.lock() != genes) {
        m_listedGenes = genes;
        m_geneNames = genes->names();
    }
    const QString wanted = prefix.trimmed();
    QStringList names;
    std::ranges::copy_if(m_geneNames, std::back_inserter(names),
                         [&](const QString& name) { return name.startsWith(wanted, Qt::CaseInsensitive); });
    std::ranges::sort(names, {}, [](const QString& name) { return std::pair(name.size(), name); });
    names = names.mid(0, most);
    for (const NamedRegion& locus : namedLoci(m_session.genome())) {
        if (locus.name.contains(wanted, Qt::CaseInsensitive))
            names.insert(std::min<qsizetype>(names.size(), 1), locus.name);
    }
    for (const auto& overlay : m_session.scene().sources.overlays) {
        for (const size_t index : overlay->items.startingWith(wanted, overlay->items.areBands ? 0 : most))
            names << overlay->items.name(index);
    }
    names.removeDuplicates();
    m_offered.setStringList(wanted.isEmpty() ? QStringList() : names);
}

void LocusBox::focusInEvent(QFocusEvent* event)
{
    QLineEdit::focusInEvent(event);
    m_selectsOnClick = event->reason() == Qt::MouseFocusReason;
}

void LocusBox::mousePressEvent(QMouseEvent* event)
{
    // As in a browser's address bar, the first click selects all.
    std::exchange(m_selectsOnClick, false) ? selectAll() : QLineEdit::mousePressEvent(event);
}

}
