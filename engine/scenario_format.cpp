#include "engine/scenario_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/json_format.h"
#include "engine/shades.h"
#include "engine/text.h"

namespace trails {
namespace {

constexpr int kMaxPoints = 100000;
constexpr int kMaxDormantLimit = 1000;
constexpr int kMaxOffersPerRound = 100;
constexpr int kMaxOfferCost = 1000;
constexpr int kMaxRounds = 10000;
constexpr std::size_t kMaxColorName = 32;
constexpr std::size_t kMaxScenarioName = 200;
const std::vector<std::string_view> kDormancies{"consecutive", "cumulative"};
const std::vector<std::string_view> kMovements{"toward", "any"};
const std::vector<std::string_view> kMeasures{"gain", "ratio"};

void checkKeys(const Field& table, UnknownKeys unknown, const std::vector<std::string_view>& keys) {
  if (unknown == UnknownKeys::Refuse) table.allowOnly(keys);
}

Palette parsePalette(const Field& table) {
  Palette palette;
  for (const Field& entry : table.members()) {
    const std::string& key = entry.key();
    if (key.size() != 1 || std::isalnum(static_cast<unsigned char>(key[0])) == 0)
      entry.fail("a colour's key must be one letter from A to Z, or a digit");
    const std::string name = lowerCase(trimmed(entry.text()));
    if (name.empty() || printable(clipped(name, kMaxColorName)) != name)
      entry.fail(
          fmt::format("a colour's name must have 1 to {} printable characters", kMaxColorName));
    if (palette.find(name)) entry.fail("two colours are named " + inQuotes(name));
    if (palette.entries.size() == kMaxColors)
      entry.fail(fmt::format("a scenario may have at most {} colours", kMaxColors));
    palette.entries.push_back({key[0], name});
  }
  if (palette.entries.empty()) table.fail("a scenario needs at least one colour");
  std::sort(palette.entries.begin(), palette.entries.end(),
            [](const auto& a, const auto& b) { return a.name < b.name; });
  return palette;
}

void parseShades(const Field& table, Palette& palette) {
  for (const Field& entry : table.members()) {
    const std::optional<Color> color = palette.find(entry.key());
    if (!color)
      entry.fail("unknown colour " + inQuotes(entry.key()) + ": it is not a name under [colors]");
    const std::optional<Shade> shade = parseShade(lowerCase(trimmed(entry.text())));
    if (!shade)
      entry.fail(inQuotes(entry.text()) +
                 R"( is no shade: give one like "#b83a1b", or a common name like "red")");
    if (std::exchange(palette.entries[static_cast<std::size_t>(*color)].shade, shade))
      entry.fail("this colour is given twice");
  }
}

/// The other letter case counts only where it is not a colour of its own.
std::optional<Color> colorOfLetter(const Palette& palette, char letter) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  for (const Color color : palette.colors())
    if (palette.letter(color) == letter) return color;
  for (const Color color : palette.colors())
    if (lower(palette.letter(color)) == lower(letter)) return color;
  return std::nullopt;
}

Board parseBoard(const Field& rows, const Palette& palette) {
  Board board;
  for (const Field& row : rows.items()) {
    std::string letters = row.text();
    std::erase_if(letters, [](char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; });
    if (letters.empty()) continue;
    for (std::size_t at = 0; at < letters.size(); ++at) {
      const std::optional<Color> color = colorOfLetter(palette, letters[at]);
      if (!color)
        row.fail(fmt::format("unknown colour {}: it is not a letter under [colors]",
                             inQuotes(clipped(std::string_view(letters).substr(at), 1))));
      board.squares.push_back(*color);
    }
    const int width = static_cast<int>(letters.size());
    if (board.height > 0 && width != board.width)
      row.fail(fmt::format("the rows are ragged: this one has {} squares and the first has {}",
                           width, board.width));
    board.width = width;
    if (++board.height > kMaxBoardSide || width > kMaxBoardSide)
      row.fail(fmt::format("the board is past the limit of {0}x{0} squares", kMaxBoardSide));
  }
  if (board.squares.empty()) rows.fail("the board has no squares");
  return board;
}

std::vector<Square> parsePossibleGoals(const Field& list, const Board& board, Square start) {
  std::vector<Square> goals;
  for (const Field& item : list.items()) {
    if (!item.isList()) list.fail("expected a list of squares, such as [[0, 0], [4, 4]]");
    const Square goal = parseSquare(item, board);
    if (goal == start)
      item.fail(describe(goal) + " is the player's start, so it cannot be its goal");
    if (std::ranges::find(goals, goal) != goals.end())
      item.fail(describe(goal) + " is listed twice");
    goals.push_back(goal);
  }
  if (goals.empty()) list.fail("the list is empty, but it must hold the player's goal");
  return goals;
}

/// Whether a set-up may lack what its rules hide.
enum class Hidden : std::uint8_t { Required, Optional };

void parsePlayer(const Field& table, Seat seat, Setup& setup, UnknownKeys unknown, Hidden hidden) {
  checkKeys(table, unknown, {"start", "goal", "chips", "possible_goals"});
  PlayerSetup& player = setup.players[seat];
  player.start = parseSquare(table["start"], setup.board);
  if (const auto list = table.find("possible_goals"))
    player.possibleGoals = parsePossibleGoals(*list, setup.board, player.start);
  if (hidden == Hidden::Optional) {
    player.goalKnown = !setup.rules.hiddenGoals[seat] || table.find("goal");
    player.chipsKnown = !setup.rules.hiddenChips[seat] || table.find("chips");
  }
  const std::vector<Square> possible = setup.possibleGoals(seat);
  player.goal = player.goalKnown || possible.empty() ? parseSquare(table["goal"], setup.board)
                                                     : possible.front();
  if (player.chipsKnown)
    player.chips = parseChips(table["chips"], setup.palette, kMaxStartingChips);
  if (player.start == player.goal) table["start"].fail("the player starts on its goal");
  if (std::ranges::find(possible, player.goal) == possible.end())
    table["possible_goals"].fail("the list must hold the player's goal, " + describe(player.goal));
}

PerSeat<bool> parseSeats(const Field& list) {
  if (!list.isList()) list.fail("expected a list of seats, such as [0, 1], or [] for none");
  PerSeat<bool> listed;
  for (const Field& seat : list.items()) listed[parseSeat(seat)] = true;
  return listed;
}

Json seatsJson(const PerSeat<bool>& listed) {
  Json json = Json::array();
  for (const Seat seat : kSeats)
    if (listed[seat]) json.push_back(number(seat));
  return json;
}

Json squaresJson(const std::vector<Square>& squares) {
  Json json = Json::array();
  for (const Square square : squares) json.push_back(toJson(square));
  return json;
}

std::vector<std::string> rowsOf(const Setup& setup) {
  std::vector<std::string> rows(static_cast<std::size_t>(setup.board.height));
  for (std::size_t i = 0; i < setup.board.squares.size(); ++i)
    rows[i / static_cast<std::size_t>(setup.board.width)] +=
        setup.palette.letter(setup.board.squares[i]);
  return rows;
}

Json classicRulesJson(const Rules& rules) {
  return {{"goal_bonus", rules.goalBonus},
          {"chip_value", rules.chipValue},
          {"distance_penalty", rules.distancePenalty},
          {"dormant_limit", rules.dormantLimit},
          {"dormancy", kDormancies[static_cast<std::size_t>(rules.dormancy)]},
          {"movement", kMovements[static_cast<std::size_t>(rules.movement)]},
          {"binding", rules.binding},
          {"reliability", kMeasures[static_cast<std::size_t>(rules.reliability)]},
          {"first_proposer", number(rules.firstProposer)}};
}

Json allRulesJson(const Rules& rules) {
  Json json = classicRulesJson(rules);
  json["offers_per_round"] = rules.offersPerRound;
  json["pass_ends_talks"] = rules.passEndsTalks;
  json["offer_cost"] = rules.offerCost;
  json["max_rounds"] = rules.maxRounds;
  json["moves"] = rules.moves;
  json["partner_weight"] = rules.partnerWeight;
  json["hidden_chips"] = seatsJson(rules.hiddenChips);
  json["hidden_goals"] = seatsJson(rules.hiddenGoals);
  return json;
}

Json rulesJson(const Rules& rules) {
  return rules.classic() ? classicRulesJson(rules) : allRulesJson(rules);
}

std::string tomlKey(const std::string& name) {
  const bool bare = std::ranges::all_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
  return bare ? name : jsonLine(name);
}

Setup parseDocument(const Field& document, UnknownKeys unknown, Hidden hidden) {
  // A newer file is refused as newer, not for the keys that it adds.
  if (document.find("version")) document.version(kScenarioVersion);
  checkKeys(document, unknown,
            {"version", "name", "colors", "shades", "board", "players", "rules"});
  if (unknown == UnknownKeys::Refuse) document.version(kScenarioVersion);

  Setup setup;
  if (const auto name = document.find("name")) {
    setup.name = name->text();
    if (clipped(setup.name, kMaxScenarioName) != setup.name)
      name->fail(fmt::format("a name may have at most {} characters", kMaxScenarioName));
  }
  setup.palette = parsePalette(document["colors"]);
  if (const auto shades = document.find("shades")) parseShades(*shades, setup.palette);
  checkKeys(document["board"], unknown, {"rows"});
  setup.board = parseBoard(document["board"]["rows"], setup.palette);
  const std::vector<Field> players = document["players"].items();
  if (players.size() != 2)
    document["players"].fail(fmt::format("a game has 2 players, not {}", players.size()));
  if (const auto rules = document.find("rules")) setup.rules = parseRules(*rules, {}, unknown);
  for (const Seat seat : kSeats)
    parsePlayer(players[static_cast<std::size_t>(seat)], seat, setup, unknown, hidden);
  return setup;
}

}  // namespace

Rules parseRules(const Field& table, Rules rules, UnknownKeys unknown) {
  checkKeys(
      table, unknown,
      {"goal_bonus", "chip_value", "distance_penalty", "dormant_limit", "dormancy", "movement",
       "binding", "reliability", "first_proposer", "offers_per_round", "pass_ends_talks",
       "offer_cost", "max_rounds", "moves", "partner_weight", "hidden_chips", "hidden_goals"});
  if (const auto f = table.find("goal_bonus")) rules.goalBonus = f->integer(0, kMaxPoints);
  if (const auto f = table.find("chip_value")) rules.chipValue = f->integer(0, kMaxPoints);
  if (const auto f = table.find("distance_penalty"))
    rules.distancePenalty = f->integer(0, kMaxPoints);
  if (const auto f = table.find("dormant_limit"))
    rules.dormantLimit = f->integer(1, kMaxDormantLimit);
  if (const auto f = table.find("dormancy"))
    rules.dormancy = static_cast<Dormancy>(f->choice(kDormancies));
  if (const auto f = table.find("movement"))
    rules.movement = static_cast<Movement>(f->choice(kMovements));
  if (const auto f = table.find("binding")) rules.binding = f->boolean();
  if (const auto f = table.find("reliability"))
    rules.reliability = static_cast<ReliabilityMeasure>(f->choice(kMeasures));
  if (const auto f = table.find("first_proposer")) rules.firstProposer = parseSeat(*f);
  if (const auto f = table.find("offers_per_round"))
    rules.offersPerRound = f->integer(1, kMaxOffersPerRound);
  if (const auto f = table.find("pass_ends_talks")) rules.passEndsTalks = f->boolean();
  if (const auto f = table.find("offer_cost")) rules.offerCost = f->integer(0, kMaxOfferCost);
  if (const auto f = table.find("max_rounds")) rules.maxRounds = f->integer(0, kMaxRounds);
  if (const auto f = table.find("moves")) rules.moves = f->boolean();
  if (const auto f = table.find("partner_weight")) rules.partnerWeight = f->real(-1, 1);
  if (const auto f = table.find("hidden_chips")) rules.hiddenChips = parseSeats(*f);
  if (const auto f = table.find("hidden_goals")) rules.hiddenGoals = parseSeats(*f);
  if (!rules.moves && rules.maxRounds == 0)
    table.find("moves")
        .value_or(table.find("max_rounds").value_or(table))
        .fail("with moves = false nothing would end the game: set max_rounds to 1 or more");
  return rules;
}

Setup parseSetup(const Field& document, UnknownKeys unknown) {
  return parseDocument(document, unknown, Hidden::Required);
}

Setup parseSeenSetup(const Field& document) {
  return parseDocument(document, UnknownKeys::Ignore, Hidden::Optional);
}

ScenarioPtr readScenario(const std::filesystem::path& path) {
  Setup setup = parseSetup(Field::fromTomlFile(path), UnknownKeys::Refuse);
  if (setup.name.empty()) setup.name = clipped(path.stem().string(), kMaxScenarioName);
  return makeScenario(std::move(setup));
}

Json toJson(const Setup& setup) {
  Json json;
  json["version"] = kScenarioVersion;
  json["name"] = setup.name;
  for (const Palette::Entry& entry : setup.palette.entries)
    json["colors"][std::string(1, entry.letter)] = entry.name;
  for (const Palette::Entry& entry : setup.palette.entries)
    if (entry.shade) json["shades"][entry.name] = describe(*entry.shade);
  json["board"]["rows"] = rowsOf(setup);
  for (const PlayerSetup& player : setup.players.values) {
    Json& shown = json["players"].emplace_back();
    shown["start"] = toJson(player.start);
    if (player.goalKnown) shown["goal"] = toJson(player.goal);
    if (player.chipsKnown) shown["chips"] = toJson(player.chips, setup.palette);
    if (!player.possibleGoals.empty()) shown["possible_goals"] = squaresJson(player.possibleGoals);
  }
  json["rules"] = rulesJson(setup.rules);
  return json;
}

Json toMessage(const Setup& setup) {
  Json json = toJson(setup);
  json["rules"] = allRulesJson(setup.rules);
  return json;
}

std::string toToml(const Setup& setup) {
  std::string text =
      fmt::format("version = {}\nname = {}\n\n[colors]\n", kScenarioVersion, jsonLine(setup.name));
  for (const Palette::Entry& entry : setup.palette.entries)
    text += fmt::format("{} = {}\n", entry.letter, jsonLine(entry.name));
  std::string shades;
  for (const Palette::Entry& entry : setup.palette.entries)
    if (entry.shade)
      shades += fmt::format("{} = \"{}\"\n", tomlKey(entry.name), describe(*entry.shade));
  if (!shades.empty()) text += "\n[shades]\n" + shades;
  text += fmt::format("\n[board]\nrows = [\"{}\"]\n", joined(rowsOf(setup), "\",\n        \""));
  for (const PlayerSetup& player : setup.players.values) {
    std::vector<std::string> chips;
    for (const Color color : setup.palette.colors())
      if (player.chips[color] > 0)
        chips.push_back(
            fmt::format("{} = {}", tomlKey(setup.palette.name(color)), player.chips[color]));
    text += fmt::format("\n[[players]]\nstart = [{}, {}]\ngoal = [{}, {}]\nchips = {{ {} }}\n",
                        player.start.x, player.start.y, player.goal.x, player.goal.y,
                        joined(chips, ", "));
    if (!player.possibleGoals.empty())
      text += fmt::format("possible_goals = {}\n", jsonLine(squaresJson(player.possibleGoals)));
  }
  text += "\n[rules]\n";
  const Json rules = rulesJson(setup.rules);
  for (const auto& rule : rules.items())
    text += fmt::format("{} = {}\n", rule.key(), jsonLine(rule.value()));
  return text;
}

}  // namespace trails
