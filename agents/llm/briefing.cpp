#include "agents/llm/briefing.h"

#include <nlohmann/json.hpp>

#include "engine/json_format.h"
#include "engine/text.h"

namespace trails::llm {
namespace {

/// In characters. It keeps a partner from filling the model's context.
constexpr std::size_t kLongestChatQuoted = 400;

const char* who(Seat actor, Seat seat) { return actor == seat ? "you" : "partner"; }

Json eventOf(const Event& event, const View& view) {
  if (const auto* chat = std::get_if<Chat>(&event)) return lineOf(*chat, view.seat);
  const Palette& palette = view.scenario().palette;
  Json line = toJson(event, palette);
  line.erase("defaulted");
  if (line.contains("seat")) {
    line["by"] = line["seat"] == number(view.seat) ? "you" : "partner";
    line.erase("seat");
  }
  if (const auto* offered = std::get_if<Offered>(&event); offered && offered->seat != view.seat)
    line.update(toJson(offered->offer.flipped(), palette));
  const auto own = static_cast<std::size_t>(view.seat);
  for (const char* key : {"sent", "to"})
    if (line.contains(key))
      line[key] = Json{{"you", line[key][own]}, {"partner", line[key][1 - own]}};
  return line;
}

}  // namespace

Json boardOf(const View& view) {
  const Scenario& scenario = view.scenario();
  Json rows = Json::array();
  for (std::size_t index = 0; index < scenario.board.squares.size(); ++index)
    rows[static_cast<std::size_t>(scenario.board.square(index).y)].push_back(
        scenario.palette.name(scenario.board.squares[index]));
  return rows;
}

Json lineOf(const Chat& chat, Seat seat) {
  return {{"type", "chat"},
          {"by", who(chat.seat, seat)},
          {"text", clipped(chat.text, kLongestChatQuoted)}};
}

std::string promptLine(const Json& data) {
  std::string line;
  bool inString = false;
  bool escaped = false;
  for (const char c : jsonLine(data)) {
    if (c == '"' && !escaped) inString = !inString;
    escaped = c == '\\' && !escaped;
    if (inString && (c == '<' || c == '['))
      line += c == '<' ? "\\u003c" : "\\u005b";
    else
      line += c;
  }
  return line;
}

Json situationOf(Json request, const View& view, std::span<const Event> history) {
  Json situation{{"history", Json::array()}, {"round", view.state.round}};
  for (const Event& event : history) situation["history"].push_back(eventOf(event, view));
  for (const Seat seat : {view.seat, other(view.seat)}) {
    Json& player = situation[who(seat, view.seat)];
    player = request["state"]["players"][static_cast<std::size_t>(seat)];
    if (view.state.knowsGoal(seat)) {
      player["goal"] = toJson(view.scenario().players[seat].goal);
    } else {
      for (const Square goal : view.scenario().players[seat].possibleGoals)
        player["possible_goals"].push_back(toJson(goal));
    }
  }
  if (view.state.turnsLeft() > 0) situation["turns_left"] = view.state.turnsLeft();
  request.erase("state");
  situation.update(request);
  return situation;
}

}  // namespace trails::llm
