#pragma once

#include "model/core/NumberOption.h"
#include "views/export/Page.h"

namespace fitcanyon {

constexpr NumberOption pageWidthOption{"width", "In mm.", 40, 1000, PageSettings().widthMm, 1};
constexpr NumberOption fontSizeOption{"font-size", "In points.", 4, 24, PageSettings().fontPoints, 1};
constexpr NumberOption dpiOption{"dpi", "For PNG.", 72, 1200, PageSettings().dpi};
constexpr NumberOption columnsOption{"columns", "Panels in a row.", 1, 4, PageSettings().columns};

}
