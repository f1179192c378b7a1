#pragma once

class QWidget;

namespace fitcanyon {

class Document;

/// Lists the shared folder of downloads, and clears it. `document` is the open project, or null.
void showDownloads(Document* document, QWidget* parent);

}
