#pragma once

#include "model/project/Catalogue.h"
#include "views/common/Job.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace fitcanyon {

/// Chooses a recipe and cell types from the catalogue. It uses the network only to ask for sizes, at a button's press.
class PublicDataDialog : public QDialog {
public:
    explicit PublicDataDialog(QWidget* parent);

    const Recipe& recipe() const { return *m_recipe; }
    Project project() const;

private:
    QLayout* makeRecipeButtons();
    QWidget* makeCellTypeChooser();
    void chooseRecipe(const Recipe& recipe);
    std::vector<QTreeWidgetItem*> cellTypeItems() const;
    QStringList chosenCellTypes() const;
    void applyFilter();
    void tickShown(bool ticked);
    void showSummary();
    void askServers();

    const Recipe* m_recipe = nullptr;
    QString m_chosenPath;
    QLineEdit* m_filter;
    QTreeWidget* m_cellTypes;
    QWidget* m_chooser = nullptr;
    QLabel* m_size;
    QLabel* m_place;
    QPushButton* m_go;
    Job m_asking;
};

}
