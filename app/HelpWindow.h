#pragma once

class QWidget;

namespace fitcanyon {

/// The pages of docs/, which are built into the program.
void showManual(QWidget* parent);
void showAbout(QWidget* parent);

}
