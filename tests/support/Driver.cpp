#include "tests/support/Driver.h"

#include "model/project/ProjectFile.h"
#include "views/locus/LocusBox.h"
#include "views/locus/LocusPage.h"

#include <QApplication>
#include <QMenu>
#include <QMimeData>
#include <QTabBar>
#include <QTabWidget>

namespace fitcanyon::test {

Driver::Driver()
{
    window.resize(1360, 900);
    window.show();
    window.activateWindow();
    waitUntil([&] { return window.isActiveWindow(); });
}

Driver::Driver(Project project) : Driver()
{
    project.path = scratch.path("copy.fitcanyon");
    saveProject(project);
    drop({project.path});
    settle();
}

void Driver::click(const QString& name)
{
    QTest::mouseClick(&find(name), Qt::LeftButton);
}

void Driver::clickButton(const QString& text)
{
    const auto buttons = window.findChildren<QAbstractButton*>();
    const auto found = std::ranges::find_if(
        buttons, [&](const auto* one) { return one->isVisible() && one->text().startsWith(text); });
    if (found == buttons.end())
        throw Error("The window shows no button " + text);
    QTest::mouseClick(*found, Qt::LeftButton);
}

void Driver::chooseMenuItem(const QString& text)
{
    for (QMenu* menu : window.findChildren<QMenu*>()) {
        for (QAction* action : menu->actions()) {
            if (action->text() != text)
                continue;
            menu->popup({});
            return QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        }
    }
    throw Error("No menu has " + text);
}

void Driver::openTab(ProjectView::Tab tab)
{
    QTabBar* bar = find<QTabWidget>("tabs").tabBar();
    QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
    settle();
}

void Driver::reveal(QWidget& widget)
{
    for (QTabWidget* tabs : window.findChildren<QTabWidget*>()) {
        for (int i = 0; i < tabs->count(); ++i) {
            if (tabs->widget(i)->isAncestorOf(&widget))
                tabs->setCurrentIndex(i);
        }
    }
    settle();
}

void Driver::drop(const QStringList& paths)
{
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(path);
    QMimeData files;
    files.setUrls(urls);
    QDragEnterEvent entering({5, 5}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &entering);
    QDropEvent dropping({5, 5}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &dropping);
}

void Driver::typeLocus(const QString& locus)
{
    auto& box = find<LocusBox>();
    QTest::keyClick(&box, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&box, locus);
    QTest::keyClick(&box, Qt::Key_Return);
    if (QWidget* completions = QApplication::activePopupWidget())
        completions->close();
    settle();
}

void Driver::settle()
{
    // One job's answer can start the next, so the window must be at rest several times in a row.
    for (int round = 0; round < 3; ++round) {
        QTest::qWait(15);
        waitUntil([&] {
            return window.projectView() && document().isIdle()
                && !window.projectView()->locusPage().session().isLoading();
        });
    }
}

void waitUntil(const std::function<bool()>& condition)
{
    if (!QTest::qWaitFor(condition, 120'000))
        throw Error("The window did not get there in two minutes.");
}

void drag(QWidget& widget, const QPointF& from, const QPointF& to)
{
    QTest::mousePress(&widget, Qt::LeftButton, {}, from.toPoint());
    QMouseEvent move(QEvent::MouseMove, to.toPoint(), widget.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
    QApplication::sendEvent(&widget, &move);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to.toPoint());
}

void turnWheel(QWidget& widget, const QPointF& point, int notches)
{
    QWheelEvent wheel(point, widget.mapToGlobal(point), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &wheel);
}

void whenDialogOpens(const std::function<void(QWidget&)>& answer)
{
    QTimer::singleShot(10, qApp, [answer] {
        if (QWidget* dialog = QApplication::activeModalWidget())
            answer(*dialog);
        else
            whenDialogOpens(answer);
    });
}

}
