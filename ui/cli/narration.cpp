#include "ui/cli/narration.h"

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "agents/delegate.h"
#include "analysis/rule_sentences.h"
#include "engine/json_format.h"
#include "engine/reliability.h"
#include "engine/shades.h"
#include "engine/text.h"

namespace trails::cli {
namespace {

State shownTo(std::optional<Seat> viewer, const State& state) {
  return viewer ? viewOf(state, *viewer).state : state;
}

/// '*' for a goal, '?' for a square that a hidden goal may be on, or nothing.
std::string goalMark(const State& state, Square square) {
  std::string mark;
  for (const PlayerSetup& player : state.scenario->players.values) {
    if (player.goalKnown && player.goal == square) return "*";
    if (!player.goalKnown && std::ranges::count(player.possibleGoals, square) > 0) mark = "?";
  }
  return mark;
}

std::string drawSquare(const State& state, Square square, bool color) {
  const Scenario& scenario = *state.scenario;
  std::string marks;
  for (const Seat seat : kSeats)
    if (state.players[seat].position == square) marks += std::to_string(number(seat));
  marks += goalMark(state, square);
  const Color ground = scenario.board.at(square);
  const char letter = scenario.palette.letter(ground);
  if (!color) return fmt::format(" {}{:<3}", letter, marks);
  const Shade shade = shadesOf(scenario.palette)[static_cast<std::size_t>(ground)];
  const fmt::text_style style =
      fmt::bg(fmt::rgb(shade.rgb)) | fmt::fg(isDark(shade) ? fmt::color::white : fmt::color::black);
  return fmt::format(style, " {}", letter) +
         fmt::format(style | fmt::emphasis::bold, "{:<3}", marks);
}

std::string line(Seat seat, const std::string& text) {
  return fmt::format("  seat {} {}\n", number(seat), text);
}

std::string legend(const State& state) {
  for (const PlayerSetup& player : state.scenario->players.values)
    if (!player.goalKnown)
      return player.possibleGoals.empty() ? "* is your goal"
                                          : "* is your goal, ? may be your partner's";
  return "* is the goal";
}

std::string tellPlayer(const State& state, Seat seat) {
  const Scenario& scenario = *state.scenario;
  std::string text =
      "holds " + (state.knowsChips(seat) ? scenario.palette.describe(state.players[seat].chips)
                                         : "chips that you cannot see");
  const bool sameGoal = state.knowsGoal(other(seat)) &&
                        scenario.players[seat].goal == scenario.players[other(seat)].goal;
  if (!state.knowsGoal(seat))
    text += fmt::format("; its goal is one of {} squares", scenario.possibleGoals(seat).size());
  else if (!sameGoal)
    text += "; goal " + trails::describe(scenario.players[seat].goal);
  if (!state.knowsScore(seat)) return text;
  const ChipSet missing = state.missing(seat);
  return text + fmt::format("; current score {}; {}", state.score(seat),
                            missing.empty() ? "independent"
                                            : "lacks " + scenario.palette.describe(missing));
}

std::string againstPromise(Seat seat, const ChipSet& sent, const State& state) {
  const ChipSet& promise = state.agreement->promised[seat];
  if (sent == promise) return ", as promised";
  const auto kept = state.knowsScore(other(seat))
                        ? reliability(state, seat, sent, state.rules().reliability)
                        : std::nullopt;
  return ", having promised " + state.scenario->palette.describe(promise) +
         (kept ? fmt::format(" (reliability {:.2f})", *kept) : "");
}

/// A line for each seat that acts in an event of the game.
std::string tellActions(const State& before, const Event& event) {
  const auto* transfer = std::get_if<Transferred>(&event);
  if (transfer && !before.agreement && transfer->sent == PerSeat<ChipSet>()) return {};
  if (std::holds_alternative<Moved>(event) && !before.rules().moves) return {};
  std::string lines;
  for (const Seat seat : kSeats) {
    const std::optional<TakenAction> taken = actionIn(before, event, seat);
    if (!taken) continue;
    std::string text = describe(taken->action, before.scenario->palette);
    if (taken->defaulted) text += " (automatically)";
    if (transfer && before.agreement) text += againstPromise(seat, transfer->sent[seat], before);
    lines += line(seat, text);
  }
  return lines;
}

std::string paragraphs(const std::string& text) {
  std::vector<std::string> lines = split(text, '\n');
  for (std::string& each : lines) each = printable(each);
  return joined(lines, "\n         | ");
}

std::string tellEnd(const State& state, const Ended& ended, bool color) {
  constexpr std::array<std::string_view, 4> kWhy{"a player reached the goal",
                                                 "a player stayed too long", "a player left",
                                                 "it was the last round"};
  std::string text =
      fmt::format("\nThe game ends in round {}: {}.\n\n{}\n", state.round,
                  kWhy[static_cast<std::size_t>(ended.reason)], drawPosition(state, color));
  for (const Seat seat : kSeats) {
    const Paths& paths = state.scenario->paths(seat);
    const Settlement settled =
        paths.settle(state.players[seat].position, state.players[seat].chips);
    const int away = distance(settled.end, paths.goal());
    std::string told =
        fmt::format("scores {}: settled {}, with {} chip{} left", ended.scores[seat],
                    away == 0 ? "on the goal" : fmt::format("{} from the goal", away),
                    settled.left.total(), settled.left.total() == 1 ? "" : "s");
    if (const int cost = -state.scoreParts(seat).offers; cost > 0)
      told += fmt::format(", less {} for the offers", cost);
    if (ended.payoffs) told += fmt::format("; payoff {:g}", ended.payoff(seat));
    text += line(seat, told);
  }
  return text;
}

}  // namespace

std::string drawPosition(const State& state, bool color) {
  const Scenario& scenario = *state.scenario;
  std::string text = "    ";
  for (int x = 0; x < scenario.board.width; ++x) text += fmt::format(" {:<4}", x);
  for (int y = 0; y < scenario.board.height; ++y) {
    text += fmt::format("\n {:>2} ", y);
    for (int x = 0; x < scenario.board.width; ++x) text += drawSquare(state, {x, y}, color);
  }
  text += "\n     (0 and 1 are the players, " + legend(state) + ")\n";
  for (const Seat seat : kSeats) text += line(seat, tellPlayer(state, seat));
  return text;
}

std::string describe(const Action& action, const Palette& palette) {
  return std::visit(
      Overloaded{
          [](const Pass&) -> std::string { return "passes"; },
          [&](const Propose& a) {
            return "offers " + palette.describe(a.offer.give) + " for " +
                   palette.describe(a.offer.get);
          },
          [](const Respond& a) -> std::string { return a.accept ? "accepts" : "rejects"; },
          [&](const Transfer& a) { return "sends " + palette.describe(a.send); },
          [](const Move& a) { return a.to ? "steps to " + trails::describe(*a.to) : "stays"; }},
      action);
}

std::string tellRules(const Rules& rules) {
  if (rules.classic()) return {};
  std::string text;
  for (const std::string& sentence : analysis::unusualRules(rules)) text += "  " + sentence + "\n";
  return text;
}

std::string tellStart(const RecordHeader& header, bool color, std::optional<Seat> viewer) {
  const State start = shownTo(viewer, Game(*header.scenario).state());
  const std::string& board = start.scenario->name;
  std::string text = fmt::format(
      "{} {}\n", board.empty() ? "Seed" : "Board " + printable(board) + ", seed", header.seed);
  for (const Seat seat : kSeats)
    text += line(seat,
                 "is " + printable(header.agents[seat]) +
                     (header.kinds[seat] == PlayerKind::Simulated ? " (a simulated person)" : ""));
  return text + tellRules(start.rules()) + "\n" + drawPosition(start, color);
}

std::string Narrator::tell(const State& before, const Event& event) {
  return heading(before) +
         std::visit(
             Overloaded{
                 [&](const Ended& e) { return tellEnd(before, e, color_); },
                 [](const Chat& e) { return line(e.seat, "says: " + printable(e.text)); },
                 [](const Advice& e) { return line(e.seat, "is advised: " + paragraphs(e.text)); },
                 [](const Note& e) {
                   const auto delegate = delegateIn(e);
                   return delegate ? line(e.seat, "lets " + printable(*delegate) + " play the rest")
                                   : "";
                 },
                 [](const Fault& e) { return line(e.seat, "forfeits: " + printable(e.text)); },
                 [&](const auto&) { return tellActions(shownTo(viewer_, before), event); }},
             event);
}

std::string Narrator::heading(const State& state) {
  if (state.round == std::exchange(round_, state.round)) return {};
  const State shown = shownTo(viewer_, state);
  const auto score = [&](Seat seat) {
    return shown.knowsScore(seat) ? std::to_string(shown.score(seat)) : "hidden";
  };
  const int last = shown.rules().maxRounds;
  return fmt::format("\nRound {}{} (current scores {} and {})\n", round_,
                     last > 0 ? fmt::format(" of {}", last) : "", score(Seat::Zero),
                     score(Seat::One));
}

Json resultJson(const RecordHeader& header, const Result& result) {
  Json json;
  json["seed"] = header.seed;
  json["rounds"] = result.rounds;
  json["reason"] = name(result.reason);
  json["scores"] = result.scores.values;
  if (result.payoffs) json["payoffs"] = result.payoffs->values;
  json["forfeits"] = result.forfeits.values;
  if (std::ranges::count(header.kinds.values, PlayerKind::Simulated) > 0) json["simulated"] = true;
  return json;
}

}  // namespace trails::cli
