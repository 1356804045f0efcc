#include "lab/client/simulated_subject.h"

namespace trails::lab {

SimulatedSubject::SimulatedSubject(const Study& study, Client& client, std::unique_ptr<Agent> agent,
                                   std::uint64_t seed)
    : study_(study), client_(client), agent_(std::move(agent)), rng_(seed) {}

bool SimulatedSubject::finished() const {
  return client_.page() && client_.page()->stage == Stage::Payment && !client_.busy();
}

bool SimulatedSubject::hasWork() const {
  if (!client_.seated() || client_.busy() || !client_.page()) return false;
  const Stage stage = client_.page()->stage;
  if (stage != Stage::Game) return stage != Stage::Lobby && stage != Stage::Payment;
  const auto& game = client_.game();
  return game && !game->paused && (game->awaited || game->state.phase == Phase::Over);
}

void SimulatedSubject::step() {
  const ShownPage& page = *client_.page();
  if (page.stage == Stage::Consent) {
    client_.send(request::Consent{true});
  } else if (page.stage == Stage::Quiz && !page.quizPassed()) {
    request::Quiz quiz;
    for (const QuizItem& item : study_.quiz) quiz.answers.push_back(item.correct);
    client_.send(std::move(quiz));
  } else if (page.stage == Stage::Questionnaire) {
    request::Form form;
    for (const ShownQuestion& question : page.questions)
      form.replies.push_back(reply(question.rule));
    client_.send(std::move(form));
  } else if (client_.awaited()) {
    play();
  } else {
    client_.send(request::Next{});
  }
}

Reply SimulatedSubject::reply(const ReplyRule& rule) {
  if (rule.kind == QuestionKind::Text) return "(a simulated subject's answer)";
  return rng_.between(rule.low, rule.high);
}

void SimulatedSubject::play() {
  const ShownPage& page = *client_.page();
  const GameNews& game = *client_.game();
  if (gamePage_ != page.index) {
    gamePage_ = page.index;
    agent_->start(Game(*page.scenario).view(page.seat), rng_.next() & kSeedMask);
    scenario_ = page.scenario;
    replay_.emplace(*scenario_);
    eventsSeen_ = 0;
    held_.reset();
  }
  if (held_ && held_->first == game.decision) return client_.act(held_->second);

  for (; eventsSeen_ < game.events.size(); ++eventsSeen_) {
    agent_->observe({page.seat, replay_->state()}, game.events[eventsSeen_]);
    replay_->apply(game.events[eventsSeen_]);
  }
  const Decision decision = decide(*agent_, {page.seat, game.state});
  if (!page.chat || decision.say.empty()) return client_.act(decision.action);
  held_ = {game.decision, decision.action};
  client_.send(request::Chat{decision.say});
}

}  // namespace trails::lab
