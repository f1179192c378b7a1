#pragma once

#include <QWidget>

namespace fitcanyon {

class Job;

/// A job's stage, progress and Cancel button. It shows only while the job has been running for a moment.
class JobBar : public QWidget {
public:
    explicit JobBar(Job* job, QWidget* parent = nullptr);
};

}
