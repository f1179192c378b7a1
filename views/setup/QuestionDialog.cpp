#include "views/setup/QuestionDialog.h"

#include "views/common/Widgets.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QScrollArea>

namespace fitcanyon {
namespace {

/// Files with the same question share one answer.
std::vector<std::vector<Question>> groupQuestions(const std::vector<Question>& questions)
{
    std::vector<std::vector<Question>> groups;
    for (const Question& question : questions) {
        const auto same = std::ranges::find_if(groups, [&](const std::vector<Question>& group) {
            return !question.answers.empty() && group.front().text == question.text
                && group.front().answers == question.answers;
        });
        (same == groups.end() ? groups.emplace_back() : *same).push_back(question);
    }
    return groups;
}

QComboBox* answerBox(const Question& question)
{
    auto* box = new QComboBox;
    box->setObjectName("answer");
    box->setAccessibleName(question.text);
    box->setEditable(question.answers.empty());
    for (const Question::Answer& answer : question.answers)
        box->addItem(answer.value + ": " + answer.meaning, answer.value);
    box->setPlaceholderText("Choose…");
    box->setCurrentIndex(-1);
    return box;
}

void addAnswered(Document& document, const std::vector<Question>& group, const QString& answer)
{
    // Added together, their names help each other.
    std::vector<std::pair<Statement, QStringList>> batches;
    for (const Question& question : group) {
        Statement stated = question.stated;
        stated.set(question.setting, answer);
        if (batches.empty() || batches.back().first != stated)
            batches.emplace_back(stated, QStringList());
        batches.back().second << question.path;
    }
    for (const auto& [stated, paths] : batches)
        document.addFiles(paths, stated);
}

}

void askAboutFiles(Document& document, const std::vector<Question>& questions, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("questions");
    dialog->setWindowTitle("How should these be read?");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QVBoxLayout* list = columnOf({});
    for (const std::vector<Question>& group : groupQuestions(questions)) {
        QStringList names;
        for (const Question& question : group)
            names << QFileInfo(question.path).fileName();
        QComboBox* box = answerBox(group.front());
        list->addLayout(columnOf({headingLabel(listSome(names, 4)), plainLabel(group.front().text), box}));
        list->addSpacing(12);
        QObject::connect(dialog, &QDialog::accepted, &document, [&document, group, box] {
            const QString answer = box->isEditable() ? box->currentText().trimmed() : box->currentData().toString();
            if (!answer.isEmpty())
                addAnswered(document, group, answer);
        });
    }
    list->addStretch();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->setLayout(
        columnOf({scrolling(widgetOf(list)), plainLabel("A file without an answer is left out."), buttons}, 0));
    dialog->layout()->setContentsMargins(12, 12, 12, 12);
    dialog->resize(560, 320);
    dialog->open();
}

}
