#include "ui/desktop/screens/quiz_screen.h"

#include <algorithm>
#include <utility>

#include "ui/desktop/toolkit/widgets.h"

namespace trails::desktop {

using namespace theme;

QuizScreen::QuizScreen(std::vector<QuizQuestion> questions, HandIn handIn,
                       std::function<void()> done)
    : handIn_(std::move(handIn)), done_(std::move(done)) {
  for (QuizQuestion& question : questions) items_.push_back({std::move(question)});
}

void QuizScreen::mark(const std::vector<QuizMark>& marks) {
  marking_ = false;
  showFirstWrong_ = true;
  for (std::size_t i = 0; i < std::min(marks.size(), items_.size()); ++i) items_[i].mark = marks[i];
}

void QuizScreen::frame(Ui& ui) {
  Rect room = page(ui, ui.tr("quiz.title"), 860, 672);
  const Rect footer = room.cutBottom(kButtonHeight, 14);
  const auto isRight = [](const Item& item) { return item.mark && item.mark->correct; };
  if (attemptsLeft_ && !std::ranges::all_of(items_, isRight)) {
    const bool last = *attemptsLeft_ == 1;
    notice(ui, room,
           ui.tr(last ? "quiz.last_attempt" : "quiz.attempts_left", {{"count", *attemptsLeft_}}),
           last ? kBad : kAccent);
  }
  scroll_.frame(ui, "quiz.scroll", room, [&](Rect& column) {
    for (std::size_t index = 0; index < items_.size(); ++index) {
      const auto& mark = items_[index].mark;
      if (mark && !mark->correct && std::exchange(showFirstWrong_, false))
        scroll_.scrollBy(column.y - room.y);
      drawItem(ui, column, index);
    }
  });
  drawFooter(ui, footer);
}

void QuizScreen::drawItem(Ui& ui, Rect& column, std::size_t index) {
  Item& item = items_[index];
  const bool right = item.mark && item.mark->correct;
  const Rect badge{column.x, column.y, 26, 26};
  ui.box(badge, item.mark ? (right ? kGood : kBad) : kAccent, 13);
  if (item.mark)
    ui.icon(badge.inset(7), right ? Icon::Check : Icon::Close, kWhite);
  else
    label(ui, badge, std::to_string(index + 1), kBody.bold().centered().in(kWhite));

  Rect body = column;
  body.cutStart(38);
  paragraph(ui, body, item.question.text, kProse.bold(), 4);
  ui.inert(right || marking_, [&] {
    if (choiceList(ui, "quiz." + std::to_string(index), body, item.question.choices, item.answer))
      item.mark.reset();
  });
  if (item.mark && !item.mark->hint.empty())
    notice(ui, body, item.mark->hint, right ? kGood : kBad);
  column.cutTop(body.y - column.y, 14);
}

void QuizScreen::drawFooter(Ui& ui, Rect footer) {
  std::vector<std::size_t> answers;
  std::size_t right = 0;
  std::size_t wrong = 0;
  for (const Item& item : items_) {
    if (item.answer) answers.push_back(*item.answer);
    if (item.mark) ++(item.mark->correct ? right : wrong);
  }

  const Rect onward = footer.cutEnd(220, 12);
  if (right == items_.size()) {
    label(ui, footer, ui.tr("quiz.passed"), kProse.bold().in(kGood));
    if (button(ui, "quiz.done", onward, ui.tr("end.done"))) done_();
    return;
  }
  if (wrong > 0)
    label(ui, footer, ui.tr("quiz.retry"), kBody.sized(15).in(kBad));
  else
    label(ui, footer,
          ui.tr("quiz.answered", {{"number", static_cast<int>(answers.size())},
                                  {"count", static_cast<int>(items_.size())}}),
          kNote.sized(15));
  if (button(ui, "quiz.check", onward, ui.tr("quiz.check"), Look::Primary,
             answers.size() == items_.size() && !marking_)) {
    marking_ = true;
    handIn_(answers);
  }
}

}  // namespace trails::desktop
