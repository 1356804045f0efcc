#include "coach/review/turning_point.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace trails::coach {
namespace {

using Kind = TurningPoint::Kind;

class TurningPointSearch {
 public:
  TurningPointSearch(const Transcript& transcript, const View& end,
                     const std::vector<Trade>& trades, const std::vector<PastDecision>& decisions)
      : transcript_(transcript),
        end_(end.state),
        trades_(trades),
        decisions_(decisions),
        seat_(end.seat),
        rules_(end.state.rules()),
        notable_(notablePoints(rules_)),
        score_(end_.finalScore(seat_)),
        gain_(score_ - transcript.opening.state.score(seat_)),
        short_(!end_.independent(seat_)) {}

  TurningPoint find() {
    TurningPoint point = choose();
    if (point.decision && point.decision->advised) point.advised = verdictOnCoach(point);
    return point;
  }

 private:
  TurningPoint choose() {
    const auto best =
        std::ranges::max_element(trades_, {}, [](const Trade& trade) { return trade.own.gain(); });
    const bool gained = gain_ > 0 && best != trades_.end();
    if (gained && !short_) return breakthrough(*best);
    if (const auto freed = freeing()) return *freed;
    considerLosses();
    considerMistakes();
    if (end_.phase == Phase::Over) {
      considerBrokenWord();
      // The coach does not repeat itself, so of equal rejections one that it advised comes first.
      for (const bool followed : {true, false}) considerRejections(followed);
      considerMoves();
    }
    if (setback_ && (!gained || weight_ > best->own.gain())) return *setback_;
    return gained ? breakthrough(*best) : stalemate();
  }

  const State& stateAt(std::size_t line) const { return transcript_.lines[line].before; }
  const Delivery& partnersRecord() const { return transcript_.delivery[other(seat_)]; }
  bool partnerLacks(const State& state) const {
    return state.knowsScore(other(seat_)) && !state.independent(other(seat_));
  }

  /// Whether it was the seat's stay too many.
  bool endedGame(const PastDecision& decision) const {
    return decision.taken == Action(Move{}) && end_.phase == Phase::Over &&
           end_.reason == EndReason::Dormant &&
           stateAt(decision.line).players[seat_].dormant + 1 >= rules_.dormantLimit;
  }

  /// The agreeing, if the seat then sent what it had promised, or else the sending.
  std::optional<PastDecision> decisionBehind(const Trade& trade, bool sending) const {
    for (const PastDecision& decision : decisions_ | std::views::reverse)
      if (decision.round == trade.round && decision.line <= trade.line &&
          sending == (decision.line == trade.line))
        return decision;
    return std::nullopt;
  }

  TurningPoint at(const Trade& trade, Kind kind, Principle lesson) const {
    const bool unasked = !trade.promised || !trade.promised->give.contains(trade.sent.give);
    return {.kind = kind,
            .round = trade.round,
            .lesson = lesson,
            .trade = trade,
            .decision = decisionBehind(trade, unasked || kind == Kind::BrokeWord),
            .otherScore = trade.own.before};
  }

  static TurningPoint at(const PastDecision& decision, Kind kind, Principle lesson,
                         int otherScore) {
    return {.kind = kind,
            .round = decision.round,
            .lesson = lesson,
            .decision = decision,
            .otherScore = otherScore};
  }

  /// Keeps the setback that stands for the most points. Of equals, it keeps the first.
  void consider(double points, const TurningPoint& point) {
    if (points < notable_ || points <= weight_) return;
    weight_ = points;
    setback_ = point;
  }

  TurningPoint breakthrough(const Trade& trade) const {
    const bool tested = std::ranges::any_of(trades_, [&](const Trade& earlier) {
      return earlier.line < trade.line && earlier.promised && !earlier.sent.get.empty() &&
             earlier.partnerKeptWord();
    });
    Principle lesson = trade.sent.give.total() > trade.sent.get.total() ? Principle::Sweetener
                                                                        : Principle::Leverage;
    if (!trade.seatKeptWord())
      lesson = trade.lacking.empty() ? Principle::LastChip : Principle::SmallTest;
    else if (!rules_.binding && trade.freedSeat)
      lesson = trade.freedPartner                  ? Principle::LastChip
               : partnerLacks(stateAt(trade.line)) ? Principle::Leverage
               : tested                            ? Principle::SmallTest
                                                   : lesson;
    TurningPoint point = at(trade, Kind::Breakthrough, lesson);
    if (trade.gift()) point.decision.reset();
    return point;
  }

  /// Whatever it cost at once, it left the seat with nothing that its partner needed.
  std::optional<TurningPoint> freeing() const {
    for (const Trade& trade : trades_ | std::views::reverse) {
      if (!short_ || !trade.freedPartner || trade.lacking.empty()) continue;
      if (!trade.partnerKeptWord()) return at(trade, Kind::FreedUnpaid, Principle::LastChip);
      if (stateAt(trade.line).roundsLeft() != 1)
        return at(trade, Kind::FreedEarly, Principle::LastChip);
    }
    return std::nullopt;
  }

  /// Small losses of one kind add up, and the largest stands for them.
  void considerLosses() {
    for (const bool paid : {false, true}) {
      int lost = 0;
      const Trade* worst = nullptr;
      for (const Trade& trade : trades_) {
        if (trade.partnerKeptWord() != paid) continue;
        lost -= trade.own.gain();
        if (worst == nullptr || trade.own.gain() < worst->own.gain()) worst = &trade;
      }
      // A test that fails is worth its small price.
      if (worst == nullptr || lost <= notable_) continue;
      consider(lost, paid                  ? at(*worst, Kind::Overpaid, Principle::Leverage)
                     : worst->freedPartner ? at(*worst, Kind::FreedUnpaid, Principle::LastChip)
                                           : at(*worst, Kind::Unpaid, Principle::SmallTest));
    }
  }

  /// For a choice whose other way was never put to the test. The seat is not blamed for one that
  /// the reasoner clearly prefers, but the coach still answers for its own advice.
  void considerGuess(double points, const TurningPoint& point) {
    if (point.decision && (point.decision->followed() || point.decision->loss() > -notable_))
      consider(points, point);
  }

  TurningPoint mistakeAt(const PastDecision& decision) const {
    TurningPoint point = at(decision, Kind::Mistake, Principle::Leverage, score_);
    const Action& taken = decision.taken;
    if (std::holds_alternative<Move>(taken) || taken == Action(Respond{false}))
      point.lesson = Principle::Clock;
    point.endedGame = endedGame(decision);
    if (taken == Action(Pass{})) point.lesson = lessonForOffering();
    if (const auto trade = std::ranges::find(trades_, decision.line, &Trade::line);
        trade != trades_.end()) {
      point.trade = *trade;
      if (!trade->seatKeptWord()) point.lesson = Principle::SmallTest;
    }
    return point;
  }

  /// An estimate counts for less than points that were really lost, and for nothing once the
  /// partner has shown that it does not pay.
  void considerMistakes() {
    if (partnersRecord().poor()) return;
    for (const PastDecision& decision : costliest(decisions_, rules_))
      consider(std::max(decision.loss() / 2, 1.0 * notable_), mistakeAt(decision));
  }

  void considerBrokenWord() {
    const auto paid = [](const Trade& trade) { return !trade.sent.get.empty(); };
    for (auto trade = trades_.begin(); trade != trades_.end(); ++trade) {
      if (!short_ || trade->seatKeptWord() || !trade->partnerKeptWord() ||
          trade->round == end_.round || std::any_of(trade + 1, trades_.end(), paid))
        continue;
      const State& before = stateAt(trade->line);
      TurningPoint point = at(*trade, Kind::BrokeWord, Principle::SmallTest);
      point.otherScore += before.scoreAfter(seat_, trade->promised.value()) - before.score(seat_);
      considerGuess(rules_.goalBonus / 2.0, point);
    }
  }

  void considerRejections(bool followed) {
    if (partnersRecord().poor()) return;
    for (const PastDecision& decision : decisions_ | std::views::reverse) {
      const State& before = stateAt(decision.line);
      if (decision.taken != Action(Respond{false}) || decision.followed() != followed ||
          !before.canAccept())
        continue;
      const int kept = before.finalScore(seat_) + before.scoreAfter(seat_, decision.onTable) -
                       before.score(seat_);
      // A promise that was never put to the test counts half.
      if (kept > before.finalScore(seat_))
        considerGuess((kept - score_) * (rules_.binding ? 1 : 0.5),
                      at(decision, Kind::MissedOffer, Principle::Clock, kept));
    }
  }

  void considerMoves() {
    const PastDecision* first = nullptr;
    int wasted = 0;
    for (const PastDecision& decision : decisions_) {
      if (!std::holds_alternative<Move>(decision.taken) ||
          std::ranges::any_of(trades_, [&](const Trade& trade) {
            return trade.line > decision.line && trade.own.gain() > 0;
          }))
        continue;
      const State& before = stateAt(decision.line);
      const State& after =
          decision.line + 1 < transcript_.lines.size() ? stateAt(decision.line + 1) : end_;
      const int cost = before.score(seat_) - after.score(seat_);
      wasted += cost;
      if (cost > 0 && first == nullptr) first = &decision;
      if (short_ && endedGame(decision) &&
          after.players[other(seat_)].dormant < rules_.dormantLimit &&
          !before.legalSteps(seat_).empty() && partnersRecord().sent > 0 &&
          !partnersRecord().poor())
        considerGuess(rules_.goalBonus / 2.0,
                      at(decision, Kind::EndedEarly, Principle::Clock, scoreWithLacking()));
    }
    if (first != nullptr)
      consider(wasted, at(*first, Kind::WastedSteps, Principle::Clock, score_ + wasted));
  }

  int scoreWithLacking() const {
    return score_ + end_.scoreAfter(seat_, {{}, end_.missing(seat_)}) - end_.score(seat_);
  }

  Principle lessonForOffering() const {
    if (!short_) return Principle::Leverage;
    return partnerLacks(end_) && !rules_.binding ? Principle::SmallTest : Principle::Sweetener;
  }

  TurningPoint stalemate() const {
    TurningPoint point{
        .kind = Kind::NeverGained, .lesson = Principle::Leverage, .otherScore = scoreWithLacking()};
    const bool offered = std::ranges::any_of(transcript_.lines, [&](const Transcript::Line& line) {
      const auto* offer = std::get_if<Offered>(&line.event);
      return offer != nullptr && offer->seat == seat_;
    });
    if (partnersRecord().poor()) {
      point.kind = Kind::NeverPaid;
      point.lesson = Principle::SmallTest;
    } else if (std::ranges::none_of(trades_,
                                    [](const Trade& one) { return one.promised.has_value(); })) {
      point.kind = offered ? Kind::NeverAgreed : Kind::NeverOffered;
      point.lesson = offered ? Principle::Sweetener : lessonForOffering();
    }
    return point;
  }

  TurningPoint::Advised verdictOnCoach(const TurningPoint& point) const {
    using enum TurningPoint::Advised;
    const PastDecision& decision = point.decision.value();
    if (point.kind == Kind::Breakthrough) {
      if (decision.followed()) return Well;
      const bool againstTrading =
          decision.advised == Action(Pass{}) || decision.advised == Action(Respond{false});
      return againstTrading && (!decision.other || score_ > decision.other->worth) ? TooTimidly
                                                                                   : Otherwise;
    }
    if (!decision.followed()) return Otherwise;
    // Nobody knows what the partner would have done.
    const bool unknown = point.kind == Kind::BrokeWord || point.kind == Kind::EndedEarly ||
                         (point.kind == Kind::MissedOffer && !rules_.binding) ||
                         (point.kind == Kind::FreedEarly && gain_ > 0);
    return unknown ? Doubtfully : Wrongly;
  }

  const Transcript& transcript_;
  const State& end_;
  const std::vector<Trade>& trades_;
  const std::vector<PastDecision>& decisions_;
  Seat seat_;
  const Rules& rules_;
  int notable_;
  int score_;
  int gain_;
  bool short_;  ///< Of chips for the goal, at the end.
  std::optional<TurningPoint> setback_;
  double weight_ = 0;
};

}  // namespace

std::string_view name(Kind kind) {
  constexpr std::array kNames{"breakthrough", "freed_unpaid", "freed_early",   "unpaid",
                              "overpaid",     "broke_word",   "missed_offer",  "wasted_steps",
                              "ended_early",  "mistake",      "never_offered", "never_agreed",
                              "never_paid",   "never_gained"};
  return kNames.at(static_cast<std::size_t>(kind));
}

TurningPoint turningPointOf(const Transcript& transcript, const View& end,
                            const std::vector<Trade>& trades,
                            const std::vector<PastDecision>& decisions) {
  return TurningPointSearch(transcript, end, trades, decisions).find();
}

}  // namespace trails::coach
