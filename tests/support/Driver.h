#pragma once

#include "app/MainWindow.h"
#include "tests/support/Testing.h"

#include <QAbstractButton>

namespace fitcanyon::test {

/// The real window, worked by mouse and keyboard.
class Driver {
public:
    Driver();
    /// Opens a copy of a project, so that nothing done to it reaches another test.
    explicit Driver(Project project);

    Document& document() { return window.projectView()->document(); }

    /// Throws if there is none.
    template <class Widget = QWidget>
    Widget& find(const QString& name = {})
    {
        auto* widget = window.findChild<Widget*>(name);
        if (!widget)
            throw Error("The window has no widget named " + name);
        return *widget;
    }

    void click(const QString& name);
    void clickButton(const QString& text);
    void chooseMenuItem(const QString& text);
    void openTab(ProjectView::Tab tab);
    /// Brings forward the panels that hold a widget.
    void reveal(QWidget& widget);
    void drop(const QStringList& paths);
    void typeLocus(const QString& locus);
    /// Waits until nothing is being read, fitted or loaded.
    void settle();

    Scratch scratch;
    MainWindow window;
};

/// Throws after two minutes.
void waitUntil(const std::function<bool()>& condition);
void drag(QWidget& widget, const QPointF& from, const QPointF& to);
void turnWheel(QWidget& widget, const QPointF& point, int notches);
/// Runs `answer` on the next modal dialog.
void whenDialogOpens(const std::function<void(QWidget&)>& answer);

}
