#include "lab/study/conditions_file.h"

#include <algorithm>

#include "engine/scenario_format.h"
#include "engine/text.h"

namespace trails::lab {
namespace {

constexpr std::size_t kMaxConditions = 100;
constexpr std::size_t kMaxNameLength = 60;

std::vector<std::string_view> sharedKeys() {
  return {"board",        "rules",       "seat",           "first_proposer",   "partner",
          "hide_partner", "chat",        "path_finder",    "language",         "coach",
          "what_to_do",   "coach_model", "coach_reasoner", "coach_word_lists", "coach_examples"};
}

/// A condition's table, which falls back on [defaults].
struct Layers {
  Field own;
  std::optional<Field> defaults;

  std::optional<Field> find(std::string_view key) const {
    if (auto value = own.find(key)) return value;
    return defaults ? defaults->find(key) : std::nullopt;
  }
  Field operator[](std::string_view key) const {
    const auto value = find(key);
    return value ? *value : own[key];
  }
  bool flag(std::string_view key, bool otherwise) const {
    const auto value = find(key);
    return value ? value->boolean() : otherwise;
  }
  std::string text(std::string_view key, const std::string& otherwise = {}) const {
    const auto value = find(key);
    return value ? std::string(trimmed(value->text())) : otherwise;
  }
};

std::optional<Seat> seatOrAlternate(const std::optional<Field>& field) {
  if (!field) return std::nullopt;
  if (!field->isText()) return static_cast<Seat>(field->integer(0, 1));
  const std::size_t choice = field->choice({"0", "1", "alternate"});
  return choice < 2 ? std::optional(static_cast<Seat>(choice)) : std::nullopt;
}

ScenarioPtr parseBoard(const Layers& layers, const BoardSource& boards) {
  const Field board = layers["board"];
  const std::string name = layers.text("board");
  ScenarioPtr scenario;
  try {
    scenario = boards(name);
  } catch (const InputError& error) {
    board.fail(error.what());
  }
  Setup setup = *scenario;
  for (const auto& table : {layers.defaults, std::optional(layers.own)}) {
    const auto rules = table ? table->find("rules") : std::nullopt;
    if (!rules) continue;
    if (const auto first = rules->find("first_proposer"))
      first->fail("set first_proposer in the condition itself, not in its rules");
    setup.rules = parseRules(*rules, setup.rules, UnknownKeys::Refuse);
  }
  return setup.rules == scenario->rules ? scenario : makeScenario(std::move(setup));
}

coach::Settings parseCoach(const Layers& layers) {
  coach::Settings settings;
  if (const auto condition = layers.find("coach"))
    settings.condition =
        static_cast<coach::Condition>(condition->choice({"none", "static", "dynamic"}));
  settings.whatToDo = layers.flag("what_to_do", false);
  settings.reasoner = layers.text("coach_reasoner", settings.reasoner);
  settings.model = layers.text("coach_model");
  settings.wordLists = layers.text("coach_word_lists");
  settings.examples = layers.text("coach_examples");
  return settings;
}

Condition parseCondition(const Layers& layers, const BoardSource& boards) {
  Condition condition;
  if (const auto weight = layers.own.find("weight")) condition.weight = weight->integer(1, 100);
  condition.scenario = parseBoard(layers, boards);
  condition.seat = seatOrAlternate(layers.find("seat"));
  condition.firstProposer = seatOrAlternate(layers.find("first_proposer"));
  const Field partner = layers["partner"];
  condition.agent = layers.text("partner");
  if (condition.agent.empty()) partner.fail("must be \"person\" or an agent, such as \"pal\"");
  if (const std::string word = lowerCase(condition.agent); word == "person" || word == "human")
    condition.agent.clear();
  condition.hidePartner = layers.flag("hide_partner", false);
  condition.chat = layers.flag("chat", false);
  condition.pathFinder = layers.flag("path_finder", true);
  condition.language = lowerCase(layers.text("language", "en"));
  condition.coach = parseCoach(layers);
  if (condition.coach.condition != coach::Condition::None && !condition.chat)
    layers["coach"].fail("a coach of wording needs chat = true");
  return condition;
}

/// Why subjects of two conditions cannot share a game, if they cannot.
std::optional<std::string> clash(const Condition& a, const Condition& b) {
  if (!a.agent.empty() || !b.agent.empty()) return "both need partner = \"person\"";
  if (static_cast<const Setup&>(*a.scenario) != *b.scenario) return "their boards or rules differ";
  if (a.chat != b.chat) return "only one has chat";
  if (a.firstProposer != b.firstProposer) return "their first proposers differ";
  if (a.seat && a.seat == b.seat)
    return "both would sit in seat " + std::to_string(number(*a.seat));
  return std::nullopt;
}

void link(std::vector<Condition>& all, std::size_t a, std::size_t b, const Field& where) {
  if (const auto why = clash(all[a], all[b]))
    where.fail("subjects of " + inQuotes(all[a].name) + " cannot play those of " +
               inQuotes(all[b].name) + ": " + *why);
  if (!all[a].mayMeet(b)) all[a].pairsWith.push_back(b);
  if (!all[b].mayMeet(a)) all[b].pairsWith.push_back(a);
}

void linkPeople(std::vector<Condition>& all, const std::vector<Field>& tables) {
  for (std::size_t a = 0; a < all.size(); ++a)
    if (const auto list = tables[a].find("pairs_with"))
      for (const std::size_t b : conditionsNamed(*list, all)) link(all, a, b, *list);
  for (std::size_t a = 0; a < all.size(); ++a)
    if (all[a].agent.empty() && all[a].pairsWith.empty()) link(all, a, a, tables[a]);
}

}  // namespace

std::string parseName(const Field& field, const std::vector<std::string>& taken) {
  std::string name(trimmed(field.text()));
  if (name.empty() || printable(clipped(name, kMaxNameLength)) != name)
    field.fail("a name is one line of 1 to " + std::to_string(kMaxNameLength) + " characters");
  for (const std::string& earlier : taken)
    if (lowerCase(earlier) == lowerCase(name)) field.fail(inQuotes(name) + " is used twice");
  return name;
}

std::vector<std::size_t> conditionsNamed(const Field& list, const std::vector<Condition>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Condition& condition : all) names.push_back(lowerCase(condition.name));
  std::vector<std::size_t> found;
  for (const Field& item : list.isText() ? std::vector{list} : list.items())
    found.push_back(item.choice({names.begin(), names.end()}));
  if (found.empty()) list.fail("must name at least one condition");
  return found;
}

std::vector<Condition> parseConditions(const Field& document, const BoardSource& boards) {
  const auto defaults = document.find("defaults");
  std::vector<std::string_view> keys = sharedKeys();
  if (defaults) defaults->allowOnly(keys);
  keys.insert(keys.end(), {"name", "weight", "pairs_with"});

  const std::vector<Field> tables = document["conditions"].items();
  if (tables.empty() || tables.size() > kMaxConditions)
    document["conditions"].fail("a study has 1 to " + std::to_string(kMaxConditions) +
                                " conditions");
  std::vector<Condition> all;
  std::vector<std::string> names;
  for (const Field& table : tables) {
    table.allowOnly(keys);
    names.push_back(parseName(table["name"], names));
    all.push_back(parseCondition({table, defaults}, boards));
    all.back().name = names.back();
  }
  linkPeople(all, tables);
  return all;
}

}  // namespace trails::lab
