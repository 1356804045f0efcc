#include "ui/cli/narration.h"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "engine/json_format.h"
#include "engine/reliability.h"
#include "engine/text.h"

namespace trails::cli {
namespace {

/// A background from the terminal's 256 colours, light enough for black text.
int shade(const Palette& palette, Color color) {
  static const std::map<std::string, int> kNamed{{"blue", 75},  {"gray", 250},   {"green", 78},
                                                 {"grey", 250}, {"orange", 214}, {"purple", 141},
                                                 {"red", 203},  {"yellow", 227}};
  constexpr std::array<int, kMaxColors> kOthers{123, 218, 180, 157, 231, 147, 223, 109};
  const auto named = kNamed.find(palette.name(color));
  return named == kNamed.end() ? kOthers[static_cast<std::size_t>(color)] : named->second;
}

std::string drawSquare(const State& state, Square square, bool color) {
  const Scenario& scenario = *state.scenario;
  std::string marks;
  for (const Seat seat : kSeats)
    if (state.players[seat].position == square) marks += std::to_string(number(seat));
  if (scenario.players[Seat::Zero].goal == square || scenario.players[Seat::One].goal == square)
    marks += '*';
  const Color ground = scenario.board.at(square);
  const char letter = scenario.palette.letter(ground);
  if (!color) return fmt::format(" {}{:<3}", letter, marks);
  return fmt::format("\x1b[38;5;16;48;5;{}m {}\x1b[1m{:<3}\x1b[0m", shade(scenario.palette, ground),
                     letter, marks);
}

std::string line(Seat seat, const std::string& text) {
  return fmt::format("  seat {} {}\n", number(seat), text);
}

std::string againstPromise(Seat seat, const ChipSet& sent, const State& state) {
  const ChipSet& promise = state.agreement->promised[seat];
  if (sent == promise) return ", as promised";
  const auto kept = reliability(state, seat, sent, state.rules().reliability);
  return ", having promised " + state.scenario->palette.describe(promise) +
         (kept ? fmt::format(" (reliability {:.2f})", *kept) : "");
}

std::string deed(Seat seat, const Action& action, const State& state, bool defaulted) {
  std::string text = describe(action, state.scenario->palette) + (defaulted ? " (by default)" : "");
  if (const auto* transfer = std::get_if<Transfer>(&action); transfer && state.agreement)
    text += againstPromise(seat, transfer->send, state);
  return text;
}

std::string paragraphs(const std::string& text) {
  std::vector<std::string> lines = split(text, '\n');
  for (std::string& each : lines) each = printable(each);
  return joined(lines, "\n         | ");
}

std::string tellEnd(const State& state, const Ended& ended, bool color) {
  constexpr std::array<std::string_view, 3> kWhy{"a player reached the goal",
                                                 "a player stayed too long", "a player left"};
  std::string text =
      fmt::format("\nThe game ends in round {}: {}.\n\n{}\n", state.round,
                  kWhy[static_cast<std::size_t>(ended.reason)], drawPosition(state, color));
  for (const Seat seat : kSeats) {
    const Paths& paths = state.scenario->paths(seat);
    const Settlement settled =
        paths.settle(state.players[seat].position, state.players[seat].chips);
    const int away = distance(settled.end, paths.goal());
    text +=
        line(seat, fmt::format("scores {}: settled {}, with {} chips left", ended.scores[seat],
                               away == 0 ? "on the goal" : fmt::format("{} from the goal", away),
                               settled.left.total()));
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
  text += "\n     (0 and 1 are the players, * is the goal)\n";
  for (const Seat seat : kSeats) {
    const ChipSet missing = state.missing(seat);
    text += line(
        seat, fmt::format(
                  "holds {}; current score {}; {}",
                  scenario.palette.describe(state.players[seat].chips), state.score(seat),
                  missing.empty() ? "independent" : "lacks " + scenario.palette.describe(missing)));
  }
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

std::string tellStart(const RecordHeader& header, bool color) {
  std::string text =
      fmt::format("Board {}, seed {}\n", printable(header.scenario->name), header.seed);
  for (const Seat seat : kSeats)
    text += line(seat,
                 "is " + printable(header.agents[seat]) +
                     (header.kinds[seat] == PlayerKind::Simulated ? " (a simulated person)" : ""));
  return text + "\n" + drawPosition(Game(*header.scenario).state(), color);
}

std::string Narrator::tell(const State& before, const Event& event) {
  const auto one = [&](Seat seat, const Action& action, bool defaulted) {
    return line(seat, deed(seat, action, before, defaulted));
  };
  const auto both = [&](const Action& first, const Action& second, const PerSeat<bool>& defaulted) {
    return one(Seat::Zero, first, defaulted[Seat::Zero]) +
           one(Seat::One, second, defaulted[Seat::One]);
  };
  std::string text = std::visit(
      Overloaded{[&](const Passed& e) { return one(e.seat, Pass{}, e.defaulted); },
                 [&](const Offered& e) { return one(e.seat, Propose{e.offer}, e.defaulted); },
                 [&](const Responded& e) { return one(e.seat, Respond{e.accept}, e.defaulted); },
                 [&](const Transferred& e) {
                   if (!before.agreement && e.sent == PerSeat<ChipSet>()) return std::string();
                   return both(Transfer{e.sent[Seat::Zero]}, Transfer{e.sent[Seat::One]},
                               e.defaulted);
                 },
                 [&](const Moved& e) {
                   return both(Move{e.to[Seat::Zero]}, Move{e.to[Seat::One]}, e.defaulted);
                 },
                 [&](const Ended& e) { return tellEnd(before, e, color_); },
                 [](const Chat& e) { return line(e.seat, "says: " + printable(e.text)); },
                 [](const Advice& e) { return line(e.seat, "is advised: " + paragraphs(e.text)); },
                 [](const Uptake&) { return std::string(); },
                 [](const Fault& e) { return line(e.seat, "forfeits: " + printable(e.text)); }},
      event);
  if (before.round == round_) return text;
  round_ = before.round;
  return fmt::format("\nRound {} (current scores {} and {})\n{}", round_, before.score(Seat::Zero),
                     before.score(Seat::One), text);
}

Json resultJson(const RecordHeader& header, const Result& result) {
  Json json;
  json["seed"] = header.seed;
  json["rounds"] = result.rounds;
  json["reason"] = name(result.reason);
  json["scores"] = result.scores.values;
  json["forfeits"] = result.forfeits.values;
  if (std::ranges::count(header.kinds.values, PlayerKind::Simulated) > 0) json["simulated"] = true;
  return json;
}

}  // namespace trails::cli
