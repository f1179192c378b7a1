#pragma once

#include <QWidget>

class QLabel;

namespace fitcanyon {

/// An optional file's name, with buttons to choose and to clear it.
class PathField : public QWidget {
    Q_OBJECT

public:
    /// `whenEmpty` says what no file means.
    PathField(const QString& title, QString whenEmpty, QWidget* parent = nullptr);

    void setPath(const QString& path);

signals:
    void chosen(const QString& path);

private:
    QString m_whenEmpty;
    QLabel* m_name;
    QWidget* m_clear;
};

}
