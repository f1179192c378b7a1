#pragma once

#include "views/document/Document.h"

#include <QWidget>

namespace fitcanyon {

/// A widget that shows a document. However many changes come at once, it refreshes once, and only when it can be seen.
class DocumentView : public QWidget {
public:
    explicit DocumentView(Document* document) : m_document(document) {}

    /// For a caller that needs it up to date although it is hidden.
    void refreshIfInvalid();
    /// Also drops what it shows of a fit that is still under way.
    void refreshNow();

protected:
    virtual void refresh() = 0;

    template <class... Signal>
    void refreshOn(Signal... signal)
    {
        (connect(m_document, signal, this, [this] { invalidate(); }), ...);
    }
    void invalidate();
    void showEvent(QShowEvent* event) override;

    Document& document() const { return *m_document; }
    const Project& project() const { return m_document->project(); }

private:
    Document* m_document;
    bool m_invalid = true;
};

}
