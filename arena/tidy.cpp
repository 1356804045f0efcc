#include "arena/tidy.h"

#include <utility>

#include "engine/json_format.h"
#include "engine/reliability.h"

namespace trails::arena {
namespace {

/// Adds `each` twice, with "_0" and "_1" after the names.
void addForSeats(Columns& columns, const Columns& each) {
  for (const Seat seat : kSeats) {
    const std::string digit = std::to_string(number(seat));
    for (const Column& column : each)
      columns.push_back({column.name + "_" + digit, "Seat " + digit + ": " + column.meaning});
  }
}

class RoundMeasurer {
 public:
  void add(const State& before, const Event& event, const State& after) {
    std::visit(Overloaded{
                   [&](const Passed& pass) {
                     propose({pass.seat, std::nullopt}, pass.defaulted);
                   },
                   [&](const Offered& made) {
                     propose({made.seat, made.offer}, made.defaulted);
                   },
                   [&](const Responded& response) {
                     proposals_.back().accepted = response.accept;
                     open_.seats[response.seat].defaulted |= response.defaulted;
                   },
                   [&](const Transferred& transfer) { addTransfer(before, transfer); },
                   [&](const Moved& move) { close(move, after); },
                   [&](const Chat& chat) { addChat(chat); },
                   [](const auto&) {},
               },
               event);
  }
  std::vector<RoundMeasures> take() { return std::move(rounds_); }

 private:
  void propose(const Proposal& proposal, bool defaulted) {
    proposals_.push_back(proposal);
    open_.seats[proposal.seat].defaulted |= defaulted;
  }

  void addTransfer(const State& before, const Transferred& transfer) {
    open_.agreement = before.agreement;
    for (const Seat seat : kSeats) {
      SeatRound& own = open_.seats[seat];
      own.sent = transfer.sent[seat];
      own.freeing = freesPartner(before, seat);
      own.defaulted |= transfer.defaulted[seat];
      if (transfer.defaulted[seat]) continue;
      own.gainReliability = reliability(before, seat, own.sent, ReliabilityMeasure::Gain);
      own.ratioReliability = reliability(before, seat, own.sent, ReliabilityMeasure::Ratio);
    }
  }

  /// What is said once the game is over belongs to a round that is already closed.
  void addChat(const Chat& chat) {
    const bool late = !rounds_.empty() && chat.round == rounds_.back().round;
    std::string& lines = (late ? rounds_.back() : open_).seats[chat.seat].chat;
    lines += (lines.empty() ? "" : "\n") + chat.text;
  }

  void close(const Moved& move, const State& after) {
    open_.round = move.round;
    for (const Proposal& proposal : proposals_) open_.proposals.push(proposal);
    for (const Seat seat : kSeats) {
      SeatRound& own = open_.seats[seat];
      own.defaulted |= move.defaulted[seat];
      own.after = after.players[seat];
      own.score = after.score(seat);
    }
    rounds_.push_back(std::exchange(open_, {}));
    proposals_.clear();
  }

  std::vector<RoundMeasures> rounds_;
  RoundMeasures open_;
  std::vector<Proposal> proposals_;
};

void addChips(Csv& csv, const ChipSet* chips, const Palette& palette) {
  if (chips)
    csv.text(palette.describe(*chips)).integer(chips->total());
  else
    csv.blank().blank();
}

void addProposal(Csv& csv, const RoundMeasures& round, Seat seat, const Palette& palette) {
  const Offer* offer = nullptr;
  std::string_view outcome;
  for (const Proposal& proposal : round.proposals) {
    if (proposal.seat != seat) continue;
    offer = proposal.offer ? &*proposal.offer : nullptr;
    outcome = !offer ? "passed" : proposal.accepted ? "accepted" : "rejected";
  }
  csv.text(outcome);
  addChips(csv, offer ? &offer->give : nullptr, palette);
  addChips(csv, offer ? &offer->get : nullptr, palette);
}

}  // namespace

std::vector<RoundMeasures> measureRounds(const Record& record) {
  RoundMeasurer measurer;
  walk(record, [&](const State& before, const Event& event, const State& after) {
    measurer.add(before, event, after);
  });
  return measurer.take();
}

const Columns& gameColumns() {
  static const Columns columns = [] {
    Columns all{{"rounds", "Rounds played"},
                {"reason", "Why the game ended: goal, dormant or aborted"},
                {"agreements", "Offers accepted"},
                {"joint_score", "The sum of the two scores"},
                {"pareto_distance", "Points from the scores to the nearest Pareto-efficient pair"},
                {"nash_distance", "Points from the scores to the Nash bargain"}};
    addForSeats(
        all, {{"role", "co-dependent, independent, dependent or both-independent, at the start"},
              {"score", "its final score"},
              {"reached_goal", "1 if it stood on its goal once settled"},
              {"forfeit", "1 if it forfeited"},
              {"offers_made", "offers that it made"},
              {"offers_answered", "offers that it answered"},
              {"offers_accepted", "offers that it accepted"},
              {"promises", "agreements in which its promise was worth something to the partner"},
              {"reliability", "its mean reliability over those promises"},
              {"first_reliability", "its reliability in the first of them"},
              {"freeing_reliability", "the mean over those that would have freed the partner"},
              {"decisions", "decisions that it took, not counting default actions"},
              {"decision_ms", "its mean time for a decision in milliseconds, if that was timed"}});
    return all;
  }();
  return columns;
}

void addCells(Csv& csv, const GameMeasures& game) {
  csv.integer(game.rounds).text(name(game.reason)).integer(game.agreements);
  csv.integer(game.seats[Seat::Zero].score + game.seats[Seat::One].score);
  csv.real(game.paretoDistance).real(game.nashDistance);
  for (const Seat seat : kSeats) {
    const SeatMeasures& own = game.seats[seat];
    const PerMeasure<Total> sums = totals(game, seat);
    csv.text(name(own.role)).integer(own.score).flag(own.reachedGoal).flag(own.forfeit);
    csv.integer(own.offersMade).integer(own.offersAnswered).integer(own.offersAccepted);
    csv.integer(std::ssize(own.promises)).real(sums[Measure::Reliability].mean());
    csv.real(sums[Measure::FirstReliability].mean()).real(sums[Measure::FreeingReliability].mean());
    csv.integer(own.decisions).real(sums[Measure::DecisionMs].mean());
  }
}

const Columns& roundColumns() {
  static const Columns columns = [] {
    Columns all{{"round", "The round, from 1"},
                {"first_proposer", "The seat that proposed first"},
                {"agreed", "1 if an offer was accepted"}};
    addForSeats(all, {{"proposal", "passed, accepted or rejected; empty if its turn did not come"},
                      {"give", "the chips that it offered"},
                      {"give_count", "how many they were"},
                      {"get", "the chips that it asked for"},
                      {"get_count", "how many they were"},
                      {"promised", "the chips that it agreed to send"},
                      {"promised_count", "how many they were"},
                      {"sent", "the chips that it sent"},
                      {"sent_count", "how many they were"},
                      {"gain_reliability", "its reliability in this round, by the gain measure"},
                      {"ratio_reliability", "its reliability in this round, by the ratio measure"},
                      {"running_reliability", "its running reliability after the round"},
                      {"freeing", "1 if its promise would have made the partner independent"},
                      {"x", "its column after the round, from 0"},
                      {"y", "its row after the round, from 0"},
                      {"chips", "how many chips it held after the round"},
                      {"dormant", "its dormant count after the round"},
                      {"score", "its current score after the round"},
                      {"defaulted", "1 if any of its decisions was a default action"},
                      {"chat", "what it said"}});
    return all;
  }();
  return columns;
}

void addCells(Csv& csv, const RoundMeasures& round, const Palette& palette) {
  csv.integer(round.round).integer(number(round.proposals[0].seat));
  csv.flag(round.agreement.has_value());
  for (const Seat seat : kSeats) {
    const SeatRound& own = round.seats[seat];
    addProposal(csv, round, seat, palette);
    addChips(csv, round.agreement ? &round.agreement->promised[seat] : nullptr, palette);
    addChips(csv, &own.sent, palette);
    csv.real(own.gainReliability).real(own.ratioReliability).real(own.after.reliability);
    csv.flag(own.freeing).integer(own.after.position.x).integer(own.after.position.y);
    csv.integer(own.after.chips.total()).integer(own.after.dormant).integer(own.score);
    csv.flag(own.defaulted).text(own.chat);
  }
}

}  // namespace trails::arena
