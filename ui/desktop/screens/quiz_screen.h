#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ui/desktop/toolkit/app.h"
#include "ui/desktop/toolkit/scroll_area.h"

namespace trails::desktop {

struct QuizQuestion {
  std::string text;
  std::vector<std::string> choices;
};

struct QuizMark {
  bool correct = false;
  std::string hint;  ///< Shown under the question, if there is one.
};

/// Multiple-choice questions, which someone else marks: the screen never holds the answers. Wrong
/// answers can be changed and handed in again. Its controls are "quiz.QUESTION.CHOICE", counted
/// from 0, "quiz.check" and, once all are right, "quiz.done".
class QuizScreen : public Screen {
 public:
  /// Gets the choice made for each question. It leads to a call of `mark`, at once or later.
  using HandIn = std::function<void(const std::vector<std::size_t>& answers)>;

  QuizScreen(std::vector<QuizQuestion> questions, HandIn handIn, std::function<void()> done);

  /// One mark for each question. None at all lets the same answers be handed in again.
  void mark(const std::vector<QuizMark>& marks);
  /// For a quiz that can be failed.
  void setAttemptsLeft(int attempts) { attemptsLeft_ = attempts; }
  void frame(Ui& ui) override;

 private:
  struct Item {
    QuizQuestion question;
    std::optional<std::size_t> answer;
    std::optional<QuizMark> mark;
  };
  void drawItem(Ui& ui, Rect& column, std::size_t index);
  void drawFooter(Ui& ui, Rect footer);

  std::vector<Item> items_;
  HandIn handIn_;
  std::function<void()> done_;
  std::optional<int> attemptsLeft_;
  bool marking_ = false;
  bool showFirstWrong_ = false;
  ScrollArea scroll_;
};

}  // namespace trails::desktop
