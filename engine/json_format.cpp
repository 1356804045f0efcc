#include "engine/json_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/text.h"

namespace trails {
namespace {

constexpr int kAny = std::numeric_limits<int>::max();
const std::vector<std::string_view> kPhases{"propose", "respond", "transfer", "move", "over"};
const std::vector<std::string_view> kReasons{"goal", "dormant", "aborted", "rounds"};
const std::vector<std::string_view> kCauses{"other",   "exit",       "signal",
                                            "timeout", "bad_answer", "illegal_action"};

template <class T, class Write>
Json bothSeats(const PerSeat<T>& values, Write write) {
  return Json::array({write(values[Seat::Zero]), write(values[Seat::One])});
}

template <class Read>
auto parseBothSeats(const Field& field, Read read) {
  const std::vector<Field> items = field.items();
  if (items.size() != 2) field.fail("expected a list of two, one for each seat");
  return PerSeat<decltype(read(field))>{{read(items[0]), read(items[1])}};
}

Json stepJson(const std::optional<Square>& to) { return to ? toJson(*to) : Json(); }

Json chipsJson(const PerSeat<ChipSet>& chips, const Palette& palette) {
  return bothSeats(chips, [&](const ChipSet& each) { return toJson(each, palette); });
}

PerSeat<ChipSet> parseBothBags(const Field& field, const Palette& palette) {
  return parseBothSeats(field, [&](const Field& each) { return parseChips(each, palette); });
}

/// A line of a record under construction.
class Line {
 public:
  explicit Line(std::string_view type) { json_["type"] = type; }
  Line(std::string_view type, int round) : Line(type) { json_["round"] = round; }
  Line(std::string_view type, int round, Seat seat) : Line(type, round) {
    json_["seat"] = number(seat);
  }

  Line& with(const char* key, Json value) {
    json_[key] = std::move(value);
    return *this;
  }
  Line& defaulted(Seat seat, bool was) {
    if (was) json_["defaulted"].push_back(number(seat));
    return *this;
  }
  Line& defaulted(const PerSeat<bool>& were) {
    return defaulted(Seat::Zero, were[Seat::Zero]).defaulted(Seat::One, were[Seat::One]);
  }
  Json done() { return std::move(json_); }

 private:
  Json json_;
};

Json adviceJson(const Advice& advice, const Palette& palette) {
  Line line("advice", advice.round, advice.seat);
  line.with("text", advice.text);
  if (advice.id != 0) line.with("id", advice.id);
  if (!advice.topic.empty()) line.with("topic", advice.topic);
  if (!advice.tactics.empty()) line.with("tactics", advice.tactics);
  if (advice.offer) line.with("offer", toJson(*advice.offer, palette));
  if (advice.square) line.with("square", toJson(*advice.square));
  if (!advice.reason.empty()) line.with("reason", advice.reason);
  if (advice.simulated) line.with("simulated", true);
  return line.done();
}

Json uptakeJson(const Uptake& uptake) {
  Line line("followed", uptake.round, uptake.seat);
  line.with("advice", uptake.advice).with("followed", uptake.followed);
  if (!uptake.shown) line.with("shown", false);
  return line.done();
}

Json endJson(const Ended& end) {
  Line line("end");
  line.with("reason", name(end.reason)).with("scores", end.scores.values);
  if (end.payoffs) line.with("payoffs", end.payoffs->values);
  return line.done();
}

Ended parseEnd(const Field& line) {
  Ended end{static_cast<EndReason>(line["reason"].choice(kReasons)),
            parseBothSeats(line["scores"], [](const Field& f) { return f.integer(-kAny, kAny); })};
  if (const auto payoffs = line.find("payoffs"))
    end.payoffs = parseBothSeats(*payoffs, [](const Field& f) { return f.real(-1e10, 1e10); });
  return end;
}

Json playerJson(const State& state, Seat seat) {
  const Player& player = state.players[seat];
  Json json;
  json["position"] = toJson(player.position);
  if (state.knowsChips(seat)) json["chips"] = toJson(player.chips, state.scenario->palette);
  json["dormant"] = player.dormant;
  if (state.knowsScore(other(seat))) {
    json["reliability"] = player.reliability;
    json["last_reliability"] = player.lastReliability;
  }
  return json;
}

Player parsePlayerState(const Field& field, const State& state, Seat seat) {
  const Scenario& scenario = *state.scenario;
  Player player;
  if (state.knowsChips(seat)) player.chips = parseChips(field["chips"], scenario.palette);
  player.position = parseSquare(field["position"], scenario.board);
  player.dormant = field["dormant"].integer(0, scenario.rules.dormantLimit);
  if (state.knowsScore(other(seat))) player.reliability = field["reliability"].real(0, 1);
  if (const auto last = field.find("last_reliability")) player.lastReliability = last->real(0, 1);
  return player;
}

Advice parseAdvice(const Field& line, int round, const Setup& setup) {
  Advice advice{round, parseSeat(line["seat"]), line["text"].text()};
  if (const auto id = line.find("id")) advice.id = id->integer(0, kAny);
  if (const auto topic = line.find("topic")) advice.topic = topic->text();
  if (const auto tactics = line.find("tactics"))
    for (const Field& tactic : tactics->items()) advice.tactics.push_back(tactic.text());
  if (const auto offer = line.find("offer")) advice.offer = parseOffer(*offer, setup.palette);
  if (const auto square = line.find("square")) advice.square = parseSquare(*square, setup.board);
  if (const auto reason = line.find("reason")) advice.reason = reason->text();
  if (const auto simulated = line.find("simulated")) advice.simulated = simulated->boolean();
  return advice;
}

PerSeat<bool> parseDefaulted(const Field& line) {
  PerSeat<bool> defaulted;
  if (const auto seats = line.find("defaulted"))
    for (const Field& seat : seats->items()) defaulted[parseSeat(seat)] = true;
  return defaulted;
}

Json promiseJson(const Agreement& agreement, const Palette& palette) {
  return {{"proposer", number(agreement.proposer)},
          {"promised", chipsJson(agreement.promised, palette)}};
}

Agreement parsePromise(const Field& field, const Palette& palette) {
  return {parseSeat(field["proposer"]), parseBothBags(field["promised"], palette)};
}

}  // namespace

std::string_view name(Phase phase) { return kPhases[static_cast<std::size_t>(phase)]; }
std::string_view name(EndReason reason) { return kReasons[static_cast<std::size_t>(reason)]; }
std::string_view name(FaultCause cause) { return kCauses[static_cast<std::size_t>(cause)]; }

void addFaultDetail(Json& line, const FaultDetail& detail) {
  if (detail.cause != FaultCause::Other) line["cause"] = name(detail.cause);
  if (!detail.errors.empty()) line["stderr"] = detail.errors;
}

FaultDetail parseFaultDetail(const Field& line) {
  FaultDetail detail;
  // A later release may know more causes.
  if (const auto cause = line.find("cause"))
    if (const auto known = std::ranges::find(kCauses, cause->text()); known != kCauses.end())
      detail.cause = static_cast<FaultCause>(known - kCauses.begin());
  if (const auto errors = line.find("stderr")) detail.errors = errors->text();
  return detail;
}

Json toJson(Square square) { return Json::array({square.x, square.y}); }

Json toJson(const ChipSet& chips, const Palette& palette) {
  Json json = Json::object();
  for (const Color color : palette.colors())
    if (chips[color] != 0) json[palette.name(color)] = chips[color];
  return json;
}

Json toJson(const Offer& offer, const Palette& palette) {
  Json json;
  json["give"] = toJson(offer.give, palette);
  json["get"] = toJson(offer.get, palette);
  return json;
}

Json toJson(const Event& event, const Palette& palette) {
  return std::visit(
      Overloaded{
          [](const Passed& e) {
            return Line("pass", e.round, e.seat).defaulted(e.seat, e.defaulted).done();
          },
          [&](const Offered& e) {
            return Line("offer", e.round, e.seat)
                .with("give", toJson(e.offer.give, palette))
                .with("get", toJson(e.offer.get, palette))
                .defaulted(e.seat, e.defaulted)
                .done();
          },
          [](const Responded& e) {
            return Line("response", e.round, e.seat)
                .with("accept", e.accept)
                .defaulted(e.seat, e.defaulted)
                .done();
          },
          [&](const Transferred& e) {
            return Line("transfer", e.round)
                .with("sent", chipsJson(e.sent, palette))
                .defaulted(e.defaulted)
                .done();
          },
          [](const Moved& e) {
            return Line("move", e.round)
                .with("to", bothSeats(e.to, stepJson))
                .defaulted(e.defaulted)
                .done();
          },
          [](const Ended& e) { return endJson(e); },
          [](const Chat& e) { return Line("chat", e.round, e.seat).with("text", e.text).done(); },
          [&](const Advice& e) { return adviceJson(e, palette); },
          [](const Uptake& e) { return uptakeJson(e); },
          [](const Note& e) {
            return Line("note", e.round, e.seat).with("note", Json::parse(e.json)).done();
          },
          [](const Fault& e) {
            Json line = Line("fault", e.round, e.seat).with("text", e.text).done();
            addFaultDetail(line, e.detail);
            return line;
          }},
      event);
}

Json toJson(const Action& action, const Palette& palette) {
  Json json;
  std::visit(Overloaded{[&](const Pass&) { json["pass"] = true; },
                        [&](const Propose& a) { json = toJson(a.offer, palette); },
                        [&](const Respond& a) { json["accept"] = a.accept; },
                        [&](const Transfer& a) { json["send"] = toJson(a.send, palette); },
                        [&](const Move& a) { json["to"] = stepJson(a.to); }},
             action);
  return json;
}

Json toJson(const State& state) {
  const Palette& palette = state.scenario->palette;
  Json json;
  json["round"] = state.round;
  for (const Seat seat : kSeats) json["players"].push_back(playerJson(state, seat));
  json["phase"] = name(state.phase);
  json["turn"] = number(state.turn);
  if (state.phase == Phase::Respond)
    json["offer"] = promiseJson(Agreement::of(other(state.turn), state.offer), palette);
  if (state.agreement) json["agreement"] = promiseJson(*state.agreement, palette);
  if (state.phase == Phase::Over) json["reason"] = name(state.reason);
  json["offers_made"] = state.offersMade;
  json["turns_left"] = state.turnsLeft();
  if (state.afterPass) json["after_pass"] = true;
  return json;
}

Json toJson(const View& view) {
  const State& state = view.state;
  Json json = toJson(state);
  for (const Seat seat : kSeats) {
    if (!state.knowsScore(seat)) continue;
    Json& player = json["players"][static_cast<std::size_t>(seat)];
    const ChipSet missing = state.missing(seat);
    player["score"] = state.score(seat);
    player["independent"] = missing.empty();
    player["missing"] = toJson(missing, view.scenario().palette);
    player["best_step"] = stepJson(state.bestStep(seat));
  }
  return json;
}

Seat parseSeat(const Field& field) { return static_cast<Seat>(field.integer(0, 1)); }

Square parseSquare(const Field& field, const Board& board) {
  const std::vector<Field> parts = field.items();
  if (parts.size() != 2) field.fail("expected a square, as [x, y]");
  const Square square{parts[0].integer(-kAny, kAny), parts[1].integer(-kAny, kAny)};
  if (!board.contains(square))
    field.fail(fmt::format("{} is off the board, which runs from [0,0] to {}", describe(square),
                           describe(Square{board.width - 1, board.height - 1})));
  return square;
}

ChipSet parseChips(const Field& field, const Palette& palette, int mostOfAColor) {
  ChipSet chips;
  ChipSet named;
  for (const Field& count : field.members()) {
    const std::optional<Color> color = palette.find(count.key());
    if (!color) {
      std::vector<std::string> names;
      for (const Color known : palette.colors()) names.push_back(palette.name(known));
      count.fail(fmt::format("unknown colour {} (the colours are {})", inQuotes(count.key()),
                             joined(names, ", ")));
    }
    if (named[*color] > 0) count.fail("the colour is given twice");
    named.add(*color);
    chips.set(*color, count.integer(0, mostOfAColor));
  }
  return chips;
}

Offer parseOffer(const Field& field, const Palette& palette) {
  const auto give = field.find("give");
  const auto get = field.find("get");
  if (!give && !get) field.fail(R"(an offer needs "give" and "get")");
  return {give ? parseChips(*give, palette) : ChipSet(),
          get ? parseChips(*get, palette) : ChipSet()};
}

std::optional<Event> parseEvent(const Field& line, const Setup& setup) {
  const std::string type = lowerCase(trimmed(line["type"].text()));
  const auto round = [&] { return line["round"].integer(0, kAny); };
  const auto seat = [&] { return parseSeat(line["seat"]); };
  const auto defaulted = [&] { return parseDefaulted(line)[seat()]; };
  if (type == "pass") return Passed{round(), seat(), defaulted()};
  if (type == "offer")
    return Offered{round(), seat(), parseOffer(line, setup.palette), defaulted()};
  if (type == "response") return Responded{round(), seat(), line["accept"].boolean(), defaulted()};
  if (type == "transfer")
    return Transferred{round(), parseBothBags(line["sent"], setup.palette), parseDefaulted(line)};
  if (type == "move") {
    const auto step = [&](const Field& to) {
      return to.isNull() ? std::nullopt : std::optional(parseSquare(to, setup.board));
    };
    return Moved{round(), parseBothSeats(line["to"], step), parseDefaulted(line)};
  }
  if (type == "end") return parseEnd(line);
  if (type == "chat") return Chat{round(), seat(), line["text"].text()};
  if (type == "advice") return parseAdvice(line, round(), setup);
  if (type == "followed") {
    const auto shown = line.find("shown");
    return Uptake{round(), seat(), line["advice"].integer(0, kAny), line["followed"].boolean(),
                  !shown || shown->boolean()};
  }
  if (type == "note") {
    const auto note = line.find("note");
    return Note{round(), seat(), note ? jsonLine(note->json()) : "null"};
  }
  if (type == "fault") return Fault{round(), seat(), line["text"].text(), parseFaultDetail(line)};
  return std::nullopt;
}

Action parseAction(const Field& answer, Phase phase, const Setup& setup) {
  if (phase == Phase::Respond) return Respond{answer["accept"].boolean()};
  if (phase == Phase::Transfer) return Transfer{parseChips(answer["send"], setup.palette)};
  if (phase == Phase::Move) {
    if (const auto to = answer.find("to")) return Move{parseSquare(*to, setup.board)};
    if (!answer.json().contains("to")) answer.fail(R"(the key "to" is missing: give null to stay)");
    return Move{};
  }
  if (const auto pass = answer.find("pass"); pass && pass->boolean()) return Pass{};
  return Propose{parseOffer(answer, setup.palette)};
}

State parseState(const Field& field, const Scenario& scenario) {
  State state;
  state.scenario = &scenario;
  state.round = field["round"].integer(1, kAny);
  Seat seat = Seat::Zero;
  state.players = parseBothSeats(field["players"], [&](const Field& each) {
    return parsePlayerState(each, state, std::exchange(seat, Seat::One));
  });
  if (const auto phase = field.find("phase"))
    state.phase = static_cast<Phase>(phase->choice(kPhases));
  if (const auto turn = field.find("turn")) state.turn = parseSeat(*turn);
  if (const auto offer = field.find("offer"))
    state.offer = parsePromise(*offer, scenario.palette).from(other(state.turn));
  if (const auto agreement = field.find("agreement"))
    state.agreement = parsePromise(*agreement, scenario.palette);
  if (const auto reason = field.find("reason"))
    state.reason = static_cast<EndReason>(reason->choice(kReasons));
  if (const auto offers = field.find("offers_made")) state.offersMade = offers->integer(0, kAny);
  if (const auto left = field.find("turns_left"))
    state.laps =
        static_cast<std::uint8_t>((state.turnsLeft() - left->integer(0, state.turnsLeft())) / 2);
  if (const auto passed = field.find("after_pass")) state.afterPass = passed->boolean();
  return state;
}

}  // namespace trails
