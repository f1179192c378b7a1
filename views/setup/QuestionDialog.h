#pragma once

#include "views/document/Document.h"

namespace fitcanyon {

/// Asks about files that could be read in two ways, and adds those that get an answer.
void askAboutFiles(Document& document, const std::vector<Question>& questions, QWidget* parent);

}
