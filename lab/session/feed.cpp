#include "lab/session/feed.h"

#include <algorithm>

namespace trails::lab {
namespace {

std::vector<std::string> worded(const std::vector<Text>& texts, const std::string& language) {
  std::vector<std::string> words;
  words.reserve(texts.size());
  for (const Text& text : texts) words.push_back(text.in(language));
  return words;
}

void showNotice(const Notice& notice, ShownPage& page) {
  page.title = notice.title.in(page.language);
  page.text = notice.text.in(page.language);
}

void showQuiz(const Study& study, const Subject& subject, ShownPage& page) {
  for (const QuizItem& item : study.quiz) {
    ShownQuestion question{item.text.in(page.language), worded(item.choices, page.language)};
    question.rule.high = static_cast<int>(item.choices.size()) - 1;
    if (!subject.quizAttempts.empty()) {
      question.correct = subject.quizAttempts.back()[page.questions.size()] == item.correct;
      if (!*question.correct) question.hint = item.hint.in(page.language);
    }
    page.questions.push_back(std::move(question));
  }
}

void showQuestionnaire(const Questionnaire& questionnaire, ShownPage& page) {
  const std::string& language = page.language;
  page.title = questionnaire.title.in(language);
  for (const Question& question : questionnaire.questions)
    page.questions.push_back({question.text.in(language), worded(question.choices, language),
                              question.rule, question.lowLabel.in(language),
                              question.highLabel.in(language)});
}

void showPayment(const PaymentRule& rule, const Payout& paid, ShownPage& page) {
  if (rule.currency.empty()) return;
  page.payment = {rule.currency, static_cast<int>(paid.points), rule.format(paid.showUp),
                  rule.format(paid.bonus), rule.format(paid.total())};
}

ShownPage show(const Study& study, const Subject& subject, const StudyGame* game) {
  const Condition& condition = study.conditions[*subject.condition];
  const Page& at = pageOf(study, subject);
  ShownPage page{subject.page, at.stage, condition.language, subject.ending};
  page.game = at.game;
  page.games = study.games;
  page.chat = condition.chat;
  page.pathFinder = condition.pathFinder;
  page.coach = condition.coached();
  switch (at.stage) {
    case Stage::Consent:
      showNotice(study.consent, page);
      break;
    case Stage::Instructions:
      showNotice(study.instructions[at.index], page);
      break;
    case Stage::Tutorial:
      page.scenario = condition.scenario;
      break;
    case Stage::Quiz:
      showQuiz(study, subject, page);
      break;
    case Stage::Questionnaire:
      showQuestionnaire(study.questionnaires[at.index], page);
      break;
    case Stage::Lobby:
      break;
    case Stage::Game:
      page.scenario = game->scenario();
      page.seat = subject.games.back().seat;
      break;
    case Stage::Debriefing:
      showNotice(study.debriefing, page);
      if (study.revealPartners)
        for (const Played& played : subject.games) page.partners.push_back(played.partnerKind);
      break;
    case Stage::Payment:
      showPayment(study.payment, subject.payout.value_or(Payout()), page);
      break;
  }
  return page;
}

/// Only people run out of time and only agents forfeit, so a default action says who the partner
/// is.
Event withoutDefaults(Event event, Seat partner) {
  std::visit(
      [&](auto& line) {
        if constexpr (requires { line.defaulted[partner]; }) {
          line.defaulted[partner] = false;
        } else if constexpr (requires { line.defaulted; }) {
          if (line.seat == partner) line.defaulted = false;
        }
      },
      event);
  return event;
}

}  // namespace

void Feed::update(const Study& study, const Subject& subject, const StudyGame* game, Millis now,
                  bool paused, std::vector<ServerMessage>& out) {
  if (page_ != subject.page || quizAttempts_ != subject.quizAttempts.size() ||
      ending_ != subject.ending) {
    *this = {};
    page_ = subject.page;
    quizAttempts_ = subject.quizAttempts.size();
    ending_ = subject.ending;
    out.emplace_back(show(study, subject, game));
  }
  if (game == nullptr) return;

  const Played& played = subject.games.back();
  const Seat seat = played.seat;
  const bool hidden = study.conditions[*subject.condition].hidePartner;
  std::vector<Event> events;
  for (; linesSeen_ < game->lines().size(); ++linesSeen_)
    if (const Event& event = game->lines()[linesSeen_].event; visibleTo(event, seat))
      events.push_back(hidden ? withoutDefaults(event, other(seat)) : event);
  const Status status{game->decision(), game->game().awaits(seat), game->deadline(seat), paused,
                      hidden ? std::nullopt : std::optional(played.partnerKind)};
  if (events.empty() && status == status_) return;

  GameNews news{eventsSent_,     std::move(events), game->game().state(),
                status.decision, status.awaited,    std::nullopt,
                paused,          status.partner};
  if (status.deadline) news.timeLeft = std::max(Millis(0), *status.deadline - now);
  eventsSent_ += news.events.size();
  status_ = status;
  out.emplace_back(std::move(news));
}

}  // namespace trails::lab
