#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace fitcanyon {

/// What shows while no project is open.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(QWidget* parent = nullptr);

    void setRecent(const QStringList& paths);

signals:
    void exampleRequested();
    void publicDataRequested();
    void newRequested();
    /// Without a path, the user is to choose one.
    void openRequested(const QString& path);

private:
    QLabel* m_recentHeading;
    QListWidget* m_recent;
};

}
