#pragma once

#include "views/locus/LocusSession.h"

class QWidget;

/// The locus view's smaller panels.
namespace fitcanyon {

/// The selected range's mean score in each cell type, and its selection test.
QWidget* makeRangePanel(LocusSession* session);
/// Which tracks show, in which order, on which scale, and the difference track.
QWidget* makeTrackPanel(LocusSession* session);
QWidget* makeBookmarkPanel(LocusSession* session);
/// The user's variants and regions with their scores, and Find elements.
QWidget* makeTablePanel(LocusSession* session);

void addBookmark(LocusSession& session);
/// Asks for files to show beside the scores.
void addOverlayFiles(Document& document, QWidget* parent);

}
