#include "ui/desktop/study/questionnaire_screen.h"

#include <charconv>

#include "engine/text.h"
#include "ui/desktop/toolkit/scroll_area.h"
#include "ui/desktop/toolkit/text_box.h"
#include "ui/desktop/toolkit/widgets.h"

namespace trails::desktop {
namespace {

using namespace theme;
using lab::QuestionKind;
using lab::Reply;

/// A whole number, in the digits of a Latin or an Arabic keyboard.
std::optional<int> wholeNumber(std::string text) {
  for (int digit = 0; digit < 10; ++digit) {
    const std::string arabic{'\xd9', static_cast<char>(0xa0 + digit)};
    for (std::size_t at = text.find(arabic); at != std::string::npos; at = text.find(arabic))
      text.replace(at, arabic.size(), std::to_string(digit));
  }
  int value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

struct Item {
  lab::ShownQuestion question;
  std::optional<std::size_t> chosen;
  TextBox box{lab::kMaxAnswerLength};

  /// Text that is no number stays text, which a question for a number does not allow.
  Reply reply() const {
    if (chosen) return question.rule.low + static_cast<int>(*chosen);
    std::string typed(trimmed(box.text()));
    if (typed.empty()) return {};
    if (const auto number = wholeNumber(typed);
        number && question.rule.kind == QuestionKind::Number)
      return *number;
    return typed;
  }
  bool answered() const { return question.rule.allows(reply()); }
};

class QuestionnaireScreen : public Screen {
 public:
  explicit QuestionnaireScreen(StudyLink& link) : link_(link), title_(link.shown().page->title) {
    for (const lab::ShownQuestion& question : link.shown().page->questions)
      items_.push_back({question});
  }

  void frame(Ui& ui) override {
    Rect room = page(ui, title_.empty() ? ui.tr("study_title.questionnaire") : title_, 860, 672);
    Rect footer = room.cutBottom(kButtonHeight, 14);
    scroll_.frame(ui, "form.scroll", room, [&](Rect& column) {
      for (std::size_t index = 0; index < items_.size(); ++index) {
        if (showGap_ && !items_[index].answered()) {
          showGap_ = false;
          scroll_.scrollBy(column.y - room.y);
        }
        drawItem(ui, column, "form." + std::to_string(index), items_[index]);
      }
    });
    if (button(ui, "form.done", footer.cutEnd(220), ui.tr("study.next"), Look::Primary,
               !link_.shown().busy))
      handIn(ui);
  }

 private:
  void handIn(Ui& ui) {
    lab::request::Form form;
    for (const Item& item : items_) {
      if (!item.answered()) {
        tried_ = showGap_ = true;
        return ui.invalidate();
      }
      form.replies.push_back(item.reply());
    }
    link_.send(std::move(form));
  }

  void drawItem(Ui& ui, Rect& column, const std::string& id, Item& item) const {
    const lab::ShownQuestion& question = item.question;
    const lab::ReplyRule& rule = question.rule;
    paragraph(ui, column, question.text, kProse.bold(), 4);
    if (!rule.required) paragraph(ui, column, ui.tr("study.optional"), kNote, 6);
    const std::string range = ui.tr("study.number", {{"low", rule.low}, {"high", rule.high}});
    switch (rule.kind) {
      case QuestionKind::Choice:
        choiceList(ui, id, column, question.choices, item.chosen);
        break;
      case QuestionKind::Scale:
        drawScale(ui, column, id, item);
        break;
      case QuestionKind::Number:
        item.box.frame(ui, id, column.cutTop(40, 6).cutStart(400), range);
        break;
      case QuestionKind::Text:
        item.box.frame(ui, id, column.cutTop(std::max(84.0, item.box.height(ui, column.w)), 6));
        break;
    }
    if (tried_ && !item.answered())
      notice(ui, column, rule.kind == QuestionKind::Number ? range : ui.tr("study.required"));
    column.cutTop(18);
  }

  static void drawScale(Ui& ui, Rect& column, const std::string& id, Item& item) {
    const lab::ShownQuestion& question = item.question;
    std::vector<std::string> points;
    for (int point = question.rule.low; point <= question.rule.high; ++point)
      points.push_back(numeral(point));
    choiceRow(ui, id, column.cutTop(40, 4), points, item.chosen);
    if (question.lowLabel.empty() && question.highLabel.empty()) return;
    const Rect ends = column.cutTop(22, 2);
    label(ui, ends.column(0, 2, kGap), question.lowLabel, kNote.sized(15));
    label(ui, ends.column(1, 2, kGap), question.highLabel, kNote.sized(15).atEnd());
  }

  StudyLink& link_;
  std::string title_;
  std::vector<Item> items_;
  ScrollArea scroll_;
  bool tried_ = false;
  bool showGap_ = false;
};

}  // namespace

std::unique_ptr<Screen> questionnaireScreen(StudyLink& link) {
  return std::make_unique<QuestionnaireScreen>(link);
}

}  // namespace trails::desktop
