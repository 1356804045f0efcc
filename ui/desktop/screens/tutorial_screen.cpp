#include "ui/desktop/screens/tutorial_screen.h"

#include "boards/shipped.h"
#include "ui/desktop/game/practice_seat.h"
#include "ui/desktop/views/game_view.h"
#include "ui/desktop/views/status.h"

namespace trails::desktop {
namespace {

using namespace theme;
using Spot = Guide::Spot;

struct Lesson {
  std::string key;
  Spot spot = Spot::None;
  /// The decision to take. A lesson without one is read, and left by its button.
  std::optional<Phase> task;
};

std::vector<Lesson> lessonsFor(const Rules& rules, const Aids& aids) {
  std::vector<Lesson> lessons{
      {"board", Spot::Board}, {"chips", Spot::Players}, {"score", Spot::Players}};
  if (aids.pathFinder) lessons.push_back({"paths", Spot::Paths});
  lessons.push_back({"offer", Spot::Decision, Phase::Propose});
  if (!rules.binding) lessons.push_back({"send", Spot::Decision, Phase::Transfer});
  lessons.push_back({"received", Spot::Decision});
  lessons.push_back({"ending", Spot::Players});
  lessons.push_back({"move", Spot::Decision, Phase::Move});
  lessons.push_back({aids.chat ? "chat" : "history", Spot::Chat});
  if (aids.coach) lessons.push_back({"coach", Spot::Coach});
  lessons.push_back({"respond", Spot::Decision, Phase::Respond});
  lessons.push_back({"free"});
  return lessons;
}

ScenarioPtr practiceBoard(const std::optional<Rules>& rules) {
  Setup setup = *loadScenario("tutorial");
  setup.rules = rules.value_or(setup.rules);
  setup.rules.firstProposer = Seat::Zero;
  return makeScenario(std::move(setup));
}

class TutorialScreen : public Screen {
 public:
  explicit TutorialScreen(TutorialOptions options)
      : seat_(practiceBoard(options.rules), options.aids),
        lessons_(lessonsFor(seat_.poll().scenario->rules, options.aids)),
        view_({.done = options.done, .leave = std::move(options.leave)}),
        done_(std::move(options.done)) {}

  void frame(Ui& ui) override {
    const SeatState& state = seat_.poll();
    while (lessons_[at_].task && lessons_[at_].task != state.view.state.phase) ++at_;
    const Lesson& lesson = lessons_[at_];
    if (shown_ != at_) begin(ui, lesson);
    view_.frame(ui, seat_,
                {.spot = lesson.spot,
                 .mayAct = lesson.task || last(),
                 .insist = lesson.task.has_value(),
                 .draw = [&](const Rect& box) { drawLesson(ui, box, state.scenario->rules); }});
  }

 private:
  bool last() const { return at_ + 1 == lessons_.size(); }

  void begin(Ui& ui, const Lesson& lesson) {
    shown_ = at_;
    scroll_.toTop();
    if (!lesson.task && !last()) ui.focus("tutorial.next");
    if (lesson.key == "chat") seat_.replyWith(ui.tr("tutorial.reply"));
  }

  void drawLesson(Ui& ui, const Rect& box, const Rules& rules) {
    const Lesson& lesson = lessons_[at_];
    const std::string key = "tutorial." + lesson.key;
    Rect room = headedCard(ui, box, Icon::Book, ui.tr(key + "_title"));
    Rect foot = room.cutBottom(38, 8);
    scroll_.frame(ui, "tutorial.scroll", room, [&](Rect& column) {
      paragraph(ui, column, ruleText(ui.strings(), key, rules), kBody.sized(15), 0);
    });

    const Rect onward = foot.cutEnd(180, 8);
    label(ui, foot,
          ui.tr("tutorial.progress", {{"number", static_cast<int>(at_) + 1},
                                      {"count", static_cast<int>(lessons_.size())}}),
          kNote);
    if (lesson.task) {
      label(ui, onward, ui.tr("tutorial.try"), kBody.bold().atEnd().in(kAccent));
    } else if (!last()) {
      if (button(ui, "tutorial.next", onward, ui.tr("tutorial.next"))) ++at_;
    } else if (button(ui, "tutorial.done", onward, ui.tr("tutorial.done"), Look::Plain) && done_) {
      done_();
    }
  }

  PracticeSeat seat_;
  std::vector<Lesson> lessons_;
  GameView view_;
  std::function<void()> done_;
  std::size_t at_ = 0;
  std::optional<std::size_t> shown_;
  ScrollArea scroll_;
};

}  // namespace

std::unique_ptr<Screen> tutorialScreen(TutorialOptions options) {
  return std::make_unique<TutorialScreen>(std::move(options));
}

}  // namespace trails::desktop
