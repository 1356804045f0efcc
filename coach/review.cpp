#include "coach/review.h"

#include <algorithm>
#include <map>

#include "agents/delegate.h"
#include "coach/coach.h"
#include "coach/review/sections.h"
#include "engine/random.h"

namespace trails::coach {
namespace {

constexpr std::size_t kMostMistakesNamed = 2;

/// A recorded uptake stands. The last advice of a game has none, and is judged here.
std::vector<Review::Advised> adviceIn(const Transcript& transcript) {
  std::map<int, std::optional<bool>> recorded;
  for (const Transcript::Line& line : transcript.lines)
    if (const auto* uptake = std::get_if<Uptake>(&line.event))
      recorded[uptake->advice] = uptake->shown ? std::optional(uptake->followed) : std::nullopt;
  std::vector<Review::Advised> all;
  for (const std::size_t line : transcript.advice) {
    const Advice& advice = transcript.adviceAt(line);
    const auto known = recorded.find(advice.id);
    all.push_back({advice, known == recorded.end() ? transcript.followed(line) : known->second});
  }
  return all;
}

std::vector<Review::TacticUse> tacticsIn(const Transcript& transcript) {
  std::vector<Review::TacticUse> uses;
  for (const Tactic tactic : kAllTactics) {
    Review::TacticUse use{std::string(name(tactic))};
    for (const Turn& turn : transcript.dialogue.turns)
      if (turn.reading.tactics.has(tactic))
        ++(turn.speaker == transcript.seat ? use.mine : use.partner);
    if (use.mine + use.partner > 0) uses.push_back(std::move(use));
  }
  return uses;
}

TacticSet untriedIn(const Coach& coach, Dialogue dialogue, Seat seat) {
  TacticSet used;
  for (const Turn& turn : dialogue.turns)
    if (turn.speaker == seat) used = used | turn.reading.tactics;
  dialogue.coached = {};
  dialogue.coached[seat] = true;
  TacticSet advised;
  for (const std::optional<Wording>& wording : adviseThrough(coach, dialogue))
    if (wording) advised = advised | wording->tactics;
  return advised - used;
}

std::vector<int> scoresOf(Seat seat, const Transcript& transcript, const State& end) {
  std::vector<int> scores{transcript.opening.state.finalScore(seat)};
  for (const Transcript::Line& line : transcript.lines)
    if (line.before.round > std::ssize(scores)) scores.push_back(line.before.finalScore(seat));
  scores.push_back(end.finalScore(seat));
  return scores;
}

ScoreChart chartOf(const Transcript& transcript, const State& end, const Strings& strings) {
  const Seat partner = other(transcript.seat);
  ScoreChart chart{
      .title = strings("review.chart.title"),
      .roundName = strings("review.chart.round"),
      .startName = strings("review.chart.start"),
      .noTradeName = strings("review.chart.no_trade"),
      .markName = strings("review.chart.turning_point"),
      .own = {strings("review.chart.you"), scoresOf(transcript.seat, transcript, end)}};
  if (end.knowsScore(partner))
    chart.partner = {strings("review.chart.partner"), scoresOf(partner, transcript, end)};
  return chart;
}

void setScores(Review& review, const Transcript& transcript, const Record& record,
               const Strings& strings) {
  const State whole = walk(record).state();
  const State end = viewOf(whole, review.seat).state;
  review.finished = record.finished();
  review.score = end.finalScore(review.seat);
  review.lacking = end.missing(review.seat);
  // The end of a game shows both scores, whatever it hid.
  if (review.finished || end.knowsScore(other(review.seat)))
    review.partnerScore = whole.finalScore(other(review.seat));
  review.chart = chartOf(transcript, end, strings);
  review.chart.markedRound = review.turningPoint.round;
}

Review reviewOfOwnPlay(const Coach& coach, const Record& record, Seat seat) {
  Transcript transcript(record, seat);
  coach.read(transcript.dialogue);
  const State whole = walk(record).state();
  const View end = viewOf(whole, seat);
  const std::unique_ptr<Shadow> shadow =
      coach.settings.whatToDo ? coach.shadow(transcript, seatSeed(record.header.seed, seat))
                              : nullptr;
  const std::vector<PastDecision> decisions = decisionsIn(transcript, shadow.get());

  Review result{.seat = seat,
                .startingScore = transcript.opening.state.score(seat),
                .trades = tradesIn(transcript),
                .mistakes = costliest(decisions, whole.rules()),
                .simulated = shadow && shadow->reasoner().learnedFromSimulated(),
                .advice = adviceIn(transcript),
                .tactics = tacticsIn(transcript),
                .untried = untriedIn(coach, transcript.dialogue, seat),
                .language = coach.strings.language(),
                .title = coach.strings("review.title")};
  const TurningPoint& point = result.turningPoint =
      turningPointOf(transcript, end, result.trades, decisions);
  setScores(result, transcript, record, coach.strings);
  if (point.decision)
    std::erase_if(result.mistakes, [&](const PastDecision& one) {
      return one.taken == point.decision->taken && one.onTable == point.decision->onTable;
    });
  if (result.mistakes.size() > kMostMistakesNamed) result.mistakes.resize(kMostMistakesNamed);
  result.sections = sectionsOf(result, transcript, coach.strings);
  return result;
}

}  // namespace

Review review(const Coach& coach, const Record& record, Seat seat) {
  const auto handover =
      record.events.begin() + static_cast<std::ptrdiff_t>(handoverIn(record.events, seat));
  Review result = reviewOfOwnPlay(coach, {record.header, {record.events.begin(), handover}}, seat);
  if (handover == record.events.end()) return result;

  const std::string delegated =
      coach.strings("review.result.delegated", {{"round", std::get<Note>(*handover).round}});
  const Transcript whole(record, seat);
  setScores(result, whole, record, coach.strings);
  result.sections.front() = resultOf(result, whole, coach.strings);
  result.sections.front().lines.push_back(delegated);
  return result;
}

}  // namespace trails::coach
