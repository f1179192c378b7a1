#include "views/common/JobBar.h"

#include "views/common/Job.h"
#include "views/common/Widgets.h"

#include <QProgressBar>
#include <QTimer>

namespace fitcanyon {

JobBar::JobBar(Job* job, QWidget* parent) : QWidget(parent)
{
    auto* stage = plainLabel();
    stage->setWordWrap(false);
    auto* bar = new QProgressBar;
    bar->setRange(0, 1000);
    bar->setTextVisible(false);
    bar->setFixedSize(140, 12);
    auto* cancel = actionButton("Cancel", job, [job] { job->requestCancel(); });
    cancel->setObjectName("cancel");
    setLayout(rowOf({stage, bar, cancel}));
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    hide();

    auto* timer = new QTimer(this);
    timer->setInterval(100);
    connect(timer, &QTimer::timeout, job, [=, this] {
        stage->setText(job->stage().isEmpty() ? "Working" : job->stage());
        bar->setValue(int(1000 * job->fraction()));
        show();
    });
    connect(job, &Job::runningChanged, this, [=, this] {
        if (!job->isRunning()) {
            timer->stop();
            hide();
        } else if (!timer->isActive()) {
            timer->start();
        }
    });
    if (job->isRunning())
        timer->start();
}

}
