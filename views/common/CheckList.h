#pragma once

#include <QListWidget>

class QPushButton;

namespace fitcanyon {

/// Names to tick. Ticking one of several selected rows ticks them all.
class CheckList : public QListWidget {
    Q_OBJECT

public:
    explicit CheckList(QWidget* parent = nullptr);

    /// Sends no signal. `labels` are shown in place of the names, where given.
    void setNames(const QStringList& names, const QStringList& ticked, const QStringList& labels = {});
    QStringList ticked() const;

signals:
    void ticksChanged();
};

/// A button that drops down a list. `fill` runs as it opens; `apply` runs as it closes, if any tick has changed.
QPushButton* tickMenuButton(const QString& text, const std::function<void(CheckList&)>& fill,
                            const std::function<void(const QStringList&)>& apply);

}
