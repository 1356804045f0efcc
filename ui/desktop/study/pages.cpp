#include "ui/desktop/study/pages.h"

#include "ui/desktop/screens/game_screen.h"
#include "ui/desktop/screens/quiz_screen.h"
#include "ui/desktop/screens/tutorial_screen.h"
#include "ui/desktop/study/network_seat.h"
#include "ui/desktop/study/questionnaire_screen.h"
#include "ui/desktop/toolkit/scroll_area.h"
#include "ui/desktop/toolkit/widgets.h"

namespace trails::desktop {
namespace {

using namespace theme;
using lab::ShownPage;
using lab::Stage;

/// Tells a subject why the study has ended early, if it has.
void explainEnding(Ui& ui, Rect& column, lab::Ending ending) {
  if (ending != lab::Ending::None && ending != lab::Ending::Completed)
    notice(ui, column, ui.tr("study_ending." + std::string(name(ending))), kAccent);
}

/// Consent, instructions and the debriefing.
class ReadingScreen : public Screen {
 public:
  explicit ReadingScreen(StudyLink& link) : link_(link) {}

  void frame(Ui& ui) override {
    const ShownPage& shown = *link_.shown().page;
    Rect room =
        page(ui, shown.title.empty() ? ui.tr("study_title." + std::string(name(shown.stage)))
                                     : shown.title);
    Rect footer = room.cutBottom(kButtonHeight, 14);
    scroll_.frame(ui, "study.scroll", room, [&](Rect& column) {
      explainEnding(ui, column, shown.ending);
      paragraph(ui, column, shown.text);
      int game = 0;
      for (const PlayerKind partner : shown.partners)
        paragraph(ui, column,
                  ui.tr(partner == PlayerKind::Person ? "study.was_person" : "study.was_program",
                        {{"game", ++game}}),
                  kProse.bold(), 4);
    });

    const bool ready = !link_.shown().busy;
    if (shown.stage != Stage::Consent) {
      if (button(ui, "study.next", footer.cutEnd(220), ui.tr("study.next"), Look::Primary, ready))
        link_.send(lab::request::Next{});
      return;
    }
    if (button(ui, "study.decline", footer.cutStart(300), ui.tr("study.decline"), Look::Plain,
               ready))
      link_.send(lab::request::Consent{false});
    if (button(ui, "study.agree", footer.cutEnd(300), ui.tr("study.agree"), Look::Plain, ready))
      link_.send(lab::request::Consent{true});
  }

 private:
  StudyLink& link_;
  ScrollArea scroll_;
};

class StudyQuiz : public Screen {
 public:
  explicit StudyQuiz(StudyLink& link)
      : link_(link),
        quiz_(
            questions(*link.shown().page),
            [this](const std::vector<std::size_t>& answers) { handIn(answers); },
            [this] { link_.send(lab::request::Next{}); }),
        marksDue_(link.shown().page->quizPassed()) {}

  void frame(Ui& ui) override {
    if (marksDue_ && !link_.shown().busy) {
      marksDue_ = false;
      std::vector<QuizMark> marks;
      for (const lab::ShownQuestion& question : link_.shown().page->questions)
        marks.push_back({question.correct.value_or(false), question.hint});
      quiz_.mark(marks);
    }
    quiz_.frame(ui);
  }

 private:
  static std::vector<QuizQuestion> questions(const ShownPage& shown) {
    std::vector<QuizQuestion> all;
    all.reserve(shown.questions.size());
    for (const lab::ShownQuestion& question : shown.questions)
      all.push_back({question.text, question.choices});
    return all;
  }

  void handIn(const std::vector<std::size_t>& answers) {
    link_.send(lab::request::Quiz{{answers.begin(), answers.end()}});
    marksDue_ = true;
  }

  StudyLink& link_;
  QuizScreen quiz_;
  bool marksDue_;
};

class LobbyScreen : public Screen {
 public:
  explicit LobbyScreen(const ShownPage& shown) : game_(shown.game), games_(shown.games) {}

  void frame(Ui& ui) override {
    Rect room = page(ui, ui.tr("study_title.lobby"), 620, 300);
    if (games_ > 1)
      paragraph(ui, room, ui.tr("study.game_of", {{"game", game_}, {"games", games_}}),
                kProse.bold());
    paragraph(ui, room, ui.tr("study.lobby"));

    // A sign of life, so that nobody takes the wait for a fault.
    constexpr int kDots = 3;
    constexpr lab::Millis kBeat{500};
    const Rect dots = room.cutBottom(30).centered(84, 14);
    const auto lit = ui.now().time_since_epoch() / kBeat % kDots;
    for (int dot = 0; dot < kDots; ++dot)
      ui.box(dots.column(dot, kDots, 21), dot == lit ? kAccent : kRule, 7);
    ui.redrawIn(kBeat);
  }

 private:
  int game_;
  int games_;
};

class PaymentScreen : public Screen {
 public:
  PaymentScreen(const StudyLink& link, std::string code) : link_(link), code_(std::move(code)) {}

  void frame(Ui& ui) override {
    const ShownPage& shown = *link_.shown().page;
    Rect room = page(ui, ui.tr("study_title.payment"), 640, shown.payment ? 520 : 340);
    explainEnding(ui, room, shown.ending);
    const auto row = [&](const std::string& caption, const std::string& value, TextStyle style) {
      Rect line = room.cutTop(38);
      label(ui, line.cutEnd(line.w * 0.45), value, style.atEnd());
      label(ui, line, caption, style);
    };
    if (const auto& paid = shown.payment) {
      const auto amount = [&](const std::string& digits) { return digits + " " + paid->currency; };
      row(ui.tr("study.show_up"), amount(paid->showUp), kProse);
      row(shown.ending == lab::Ending::Erased
              ? ui.tr("study.bonus")
              : ui.tr("study.bonus_for", {{"points", paid->points}}),
          amount(paid->bonus), kProse);
      ui.box(room.cutTop(1.5, 4), kRule);
      row(ui.tr("study.total"), amount(paid->total), kTitle.sized(24));
      room.cutTop(kGap);
    }
    row(ui.tr("study.code"), code_, kProse.bold());
    room.cutTop(kGap);
    paragraph(ui, room, ui.tr("study.farewell"));
  }

 private:
  const StudyLink& link_;
  std::string code_;
};

}  // namespace

std::unique_ptr<Screen> studyPage(StudyLink& link, const App& app, const std::string& code) {
  const ShownPage& shown = *link.shown().page;
  const auto next = [&link] { link.send(lab::request::Next{}); };
  switch (shown.stage) {
    case Stage::Consent:
    case Stage::Instructions:
    case Stage::Debriefing:
      return std::make_unique<ReadingScreen>(link);
    case Stage::Tutorial:
      return tutorialScreen({.rules = shown.scenario->rules, .aids = aidsOf(shown), .done = next});
    case Stage::Quiz:
      return std::make_unique<StudyQuiz>(link);
    case Stage::Questionnaire:
      return questionnaireScreen(link);
    case Stage::Lobby:
      return std::make_unique<LobbyScreen>(shown);
    case Stage::Game:
      return gameScreen(std::make_shared<NetworkSeat>(link, app), {.done = next});
    case Stage::Payment:
      break;
  }
  return std::make_unique<PaymentScreen>(link, code);
}

}  // namespace trails::desktop
