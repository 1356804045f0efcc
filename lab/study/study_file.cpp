#include "lab/study/study_file.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "boards/shipped.h"
#include "engine/files.h"
#include "engine/random.h"
#include "engine/scenario_format.h"
#include "engine/text.h"
#include "lab/study/conditions_file.h"

namespace trails::lab {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::size_t kMaxItems = 50;
constexpr std::size_t kMaxWrittenAnswers = 10;  // So that a page's answers fit in one message.
constexpr int kMaxScalePoints = 11;

std::vector<Field> itemsOf(const Field& list, std::size_t least) {
  std::vector<Field> items = list.items();
  if (items.size() < least || items.size() > kMaxItems)
    list.fail("needs " + std::to_string(least) + " to " + std::to_string(kMaxItems) + " entries");
  return items;
}

std::vector<Field> optionalItems(const Field& table, std::string_view key) {
  const auto list = table.find(key);
  return list ? itemsOf(*list, 0) : std::vector<Field>();
}

/// Reads texts, and requires a wording in each language that their readers have.
class Wording {
 public:
  Wording(const Study& study, const std::vector<std::size_t>& readers) {
    for (const std::size_t reader : readers)
      languages_.push_back(study.conditions[reader].language);
  }

  Text text(const Field& field) const {
    if (!field.isTable()) return {notBlank(field), {}};
    Text text;
    for (const Field& member : field.members())
      text.byLanguage[lowerCase(member.key())] = notBlank(member);
    for (const std::string& language : languages_)
      if (!text.byLanguage.contains(language))
        field.fail("has no wording in " + inQuotes(language) + ", which a condition uses");
    return text;
  }
  Text optional(const Field& table, std::string_view key) const {
    const auto field = table.find(key);
    const bool blank = !field || (field->isText() && trimmed(field->text()).empty());
    return blank ? Text() : text(*field);
  }
  std::vector<Text> choices(const Field& list) const {
    std::vector<Text> texts;
    for (const Field& item : itemsOf(list, 2)) texts.push_back(text(item));
    return texts;
  }
  Notice notice(const Field& table) const {
    return {optional(table, "title"), text(table["text"])};
  }

 private:
  static std::string notBlank(const Field& field) {
    std::string text(trimmed(field.text()));
    if (text.empty()) field.fail("is blank");
    return text;
  }

  std::vector<std::string> languages_;
};

std::vector<std::size_t> everyone(const Study& study) {
  std::vector<std::size_t> all(study.conditions.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<std::size_t> readersOf(const Field& table, const Study& study) {
  const auto list = table.find("conditions");
  if (!list) return everyone(study);
  std::vector<std::size_t> readers = conditionsNamed(*list, study.conditions);
  std::sort(readers.begin(), readers.end());
  readers.erase(std::unique(readers.begin(), readers.end()), readers.end());
  return readers;
}

void addPage(Study& study, const std::vector<std::size_t>& readers, const Page& page) {
  for (const std::size_t reader : readers) study.conditions[reader].flow.push_back(page);
}

void parseQuiz(const Field& quiz, Study& study) {
  quiz.allowOnly({"attempts", "questions"});
  const auto attempts = quiz.find("attempts");
  study.quizAttempts = attempts ? attempts->integer(1, 100) : 10;
  const Wording wording(study, everyone(study));
  for (const Field& table : itemsOf(quiz["questions"], 1)) {
    table.allowOnly({"text", "choices", "correct", "hint"});
    QuizItem item{wording.text(table["text"]), wording.choices(table["choices"]), 0,
                  wording.optional(table, "hint")};
    item.correct = table["correct"].integer(1, static_cast<int>(item.choices.size())) - 1;
    study.quiz.push_back(std::move(item));
  }
}

Question parseQuestion(const Field& table, const Wording& wording) {
  constexpr int kMostNumber = 1'000'000'000;
  Question question;
  ReplyRule& rule = question.rule;
  rule.kind = static_cast<QuestionKind>(table["kind"].choice(questionKindNames()));
  std::vector<std::string_view> keys{"name", "kind", "text", "required"};
  if (rule.kind == QuestionKind::Choice) keys.emplace_back("choices");
  if (rule.kind == QuestionKind::Scale) keys.insert(keys.end(), {"low_label", "high_label"});
  if (rule.numeric()) keys.insert(keys.end(), {"low", "high"});
  table.allowOnly(keys);

  question.text = wording.text(table["text"]);
  if (const auto required = table.find("required")) rule.required = required->boolean();
  if (rule.kind == QuestionKind::Choice) {
    question.choices = wording.choices(table["choices"]);
    rule.high = static_cast<int>(question.choices.size()) - 1;
  } else if (rule.numeric()) {
    rule.low = table["low"].integer(-kMostNumber, kMostNumber - 1);
    rule.high = table["high"].integer(rule.low + 1, rule.kind == QuestionKind::Scale
                                                        ? rule.low + kMaxScalePoints - 1
                                                        : kMostNumber);
    question.lowLabel = wording.optional(table, "low_label");
    question.highLabel = wording.optional(table, "high_label");
  }
  return question;
}

enum class When : std::uint8_t { Before, AfterEachGame, After };
struct Placement {
  When when = When::After;
  std::vector<std::size_t> readers;
};

std::vector<Placement> parseQuestionnaires(const Field& document, Study& study) {
  std::vector<Placement> placements;
  std::vector<std::string> names;
  for (const Field& table : optionalItems(document, "questionnaires")) {
    table.allowOnly({"name", "title", "when", "conditions", "questions"});
    Placement placement{When::After, readersOf(table, study)};
    if (const auto when = table.find("when"))
      placement.when = static_cast<When>(when->choice({"before", "after_each_game", "after"}));
    const Wording wording(study, placement.readers);
    names.push_back(parseName(table["name"], names));
    Questionnaire questionnaire{names.back(), wording.optional(table, "title"), {}};
    std::vector<std::string> questionNames;
    std::size_t written = 0;
    for (const Field& item : itemsOf(table["questions"], 1)) {
      Question& question = questionnaire.questions.emplace_back(parseQuestion(item, wording));
      question.name = questionNames.emplace_back(parseName(item["name"], questionNames));
      if (question.rule.kind == QuestionKind::Text && ++written > kMaxWrittenAnswers)
        item.fail("a questionnaire has at most " + std::to_string(kMaxWrittenAnswers) +
                  " questions of kind \"text\": start another");
    }
    study.questionnaires.push_back(std::move(questionnaire));
    placements.push_back(std::move(placement));
  }
  return placements;
}

/// Reads all that subjects see, and lays it out as each condition's flow.
void parsePages(const Field& document, Study& study) {
  const std::vector<std::size_t> all = everyone(study);
  document["consent"].allowOnly({"title", "text"});
  study.consent = Wording(study, all).notice(document["consent"]);
  addPage(study, all, {Stage::Consent});

  for (const Field& table : optionalItems(document, "instructions")) {
    table.allowOnly({"title", "text", "conditions"});
    const std::vector<std::size_t> readers = readersOf(table, study);
    addPage(study, readers, {Stage::Instructions, study.instructions.size()});
    study.instructions.push_back(Wording(study, readers).notice(table));
  }
  if (const auto tutorial = document.find("tutorial"); !tutorial || tutorial->boolean())
    addPage(study, all, {Stage::Tutorial});
  if (const auto quiz = document.find("quiz")) {
    parseQuiz(*quiz, study);
    addPage(study, all, {Stage::Quiz});
  }

  const std::vector<Placement> placements = parseQuestionnaires(document, study);
  const auto ask = [&](When when, int game) {
    for (std::size_t index = 0; index < placements.size(); ++index)
      if (placements[index].when == when)
        addPage(study, placements[index].readers, {Stage::Questionnaire, index, game});
  };
  ask(When::Before, 0);
  for (int game = 1; game <= study.games; ++game) {
    addPage(study, all, {Stage::Lobby, 0, game});
    addPage(study, all, {Stage::Game, 0, game});
    ask(When::AfterEachGame, game);
  }
  ask(When::After, 0);

  if (const auto table = document.find("debriefing")) {
    table->allowOnly({"title", "text", "reveal_partners"});
    study.debriefing = Wording(study, all).notice(*table);
    if (const auto reveal = table->find("reveal_partners"))
      study.revealPartners = reveal->boolean();
    addPage(study, all, {Stage::Debriefing});
  }
  addPage(study, all, {Stage::Payment});
}

Matching parseMatching(const Field& table) {
  table.allowOnly({"rematch", "unmatched", "on_leave", "stand_in"});
  Matching matching;
  if (const auto rematch = table.find("rematch"))
    matching.rematch = static_cast<Rematch>(rematch->choice({"strangers", "partners", "any"}));
  if (const auto rule = table.find("unmatched"))
    matching.standInWhenUnmatched = rule->choice({"dismiss", "agent"}) == 1;
  if (const auto rule = table.find("on_leave"))
    matching.standInWhenLeft = rule->choice({"end", "agent"}) == 1;
  if (matching.standInWhenUnmatched || matching.standInWhenLeft) {
    matching.standIn = trimmed(table["stand_in"].text());
    if (matching.standIn.empty()) table["stand_in"].fail("must name an agent");
  } else if (const auto unused = table.find("stand_in")) {
    unused->fail("is never used: set unmatched or on_leave to \"agent\"");
  }
  return matching;
}

Millis parseSeconds(const Field& field) {
  return Millis(std::llround(field.real(0, 86400) * 1000));
}

void parseTimes(const Field& document, Study& study) {
  std::vector<std::string_view> keys{"propose", "respond", "transfer", "move", "lobby"};
  study.pace = {{20s, 8s, 8s, 4s, 15s}};
  if (const auto table = document.find("pace")) {
    table->allowOnly(keys);
    for (std::size_t wait = 0; wait < kWaits; ++wait)
      if (const auto field = table->find(keys[wait]))
        study.pace.values[wait] = parseSeconds(*field);
  }

  study.limits[Wait::Lobby] = 10min;
  study.absenceLimit = 3min;
  const auto table = document.find("time_limits");
  if (!table) return;
  keys.emplace_back("absence");
  table->allowOnly(keys);
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const auto field = table->find(keys[key]);
    if (!field) continue;
    const Millis limit = parseSeconds(*field);
    (key < kWaits ? study.limits.values[key] : study.absenceLimit) =
        limit > 0ms ? std::optional(limit) : std::nullopt;
  }
}

/// TOML hands over a double. It is exact again once it is a whole number of `coin`.
Money parseMoney(const Field& field, Money coin) {
  const double units = field.real(0, 1e9);
  const Money amount = std::llround(units * kUnit);
  if (static_cast<double>(amount) / kUnit != units || amount % coin != 0)
    field.fail(coin == 1 ? "has more than 6 decimals" : "has more decimals than the currency");
  return amount;
}

PaymentRule parsePayment(const Field& table) {
  table.allowOnly({"currency", "decimals", "show_up", "per_point", "max_bonus", "round_to",
                   "rounding", "games", "aborted_points"});
  PaymentRule rule;
  rule.currency = parseName(table["currency"]);
  if (const auto decimals = table.find("decimals")) rule.decimals = decimals->integer(0, 4);
  const Money coin = smallestCoin(rule.decimals);
  rule.roundTo = coin;
  if (const auto field = table.find("show_up")) rule.showUp = parseMoney(*field, coin);
  if (const auto field = table.find("per_point")) rule.perPoint = parseMoney(*field, 1);
  if (const auto field = table.find("max_bonus")) rule.maxBonus = parseMoney(*field, coin);
  if (const auto field = table.find("round_to")) {
    rule.roundTo = parseMoney(*field, coin);
    if (rule.roundTo == 0) field->fail("must be above 0");
  }
  if (const auto field = table.find("rounding"))
    rule.rounding = static_cast<Rounding>(field->choice({"up", "nearest", "down"}));
  if (const auto field = table.find("games"))
    rule.games = static_cast<PaidGames>(field->choice({"all", "random", "best"}));
  if (const auto field = table.find("aborted_points"))
    rule.abortedPoints = field->integer(0, 1'000'000);
  return rule;
}

Study parseDocument(const Field& document, const std::string& file, const BoardSource& source) {
  document.version(kStudyVersion);
  document.allowOnly({"version", "name", "seed", "subjects", "games", "tutorial", "consent",
                      "instructions", "quiz", "defaults", "conditions", "matching", "time_limits",
                      "pace", "questionnaires", "debriefing", "payment"});
  Study study;
  study.file = file;
  study.folder = fs::path(file).parent_path();
  study.name = parseName(document["name"]);
  if (const auto seed = document.find("seed")) {
    study.seed = seed->natural();
    if (*study.seed > kSeedMask) seed->fail("must be below 2^53");
  }
  study.subjects = document["subjects"].integer(1, kMaxSubjects);
  if (const auto games = document.find("games")) study.games = games->integer(1, 100);

  std::map<std::string, ScenarioPtr> boards;
  study.conditions = parseConditions(document, [&](const std::string& board) {
    if (!boards.contains(board)) boards[board] = source(board);
    return boards[board];
  });
  parsePages(document, study);
  if (const auto table = document.find("matching")) study.matching = parseMatching(*table);
  parseTimes(document, study);
  if (const auto table = document.find("payment")) study.payment = parsePayment(*table);

  Json snapshot{{"study", document.json()}, {"boards", Json::array()}};
  for (const auto& [board, scenario] : boards)
    snapshot["boards"].push_back({{"board", board}, {"scenario", toJson(*scenario)}});
  study.snapshot = jsonLine(snapshot);
  return study;
}

bool among(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), lowerCase(name)) != names.end();
}

Study parseWithFiles(const Field& document, const std::string& file) {
  return parseDocument(document, file, [&](const std::string& board) {
    if (among(shippedBoards(), board)) return loadScenario(lowerCase(board));
    return loadScenario(fs::path(file).parent_path() / board);
  });
}

}  // namespace

std::vector<std::string> shippedStudies() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(assetPath("studies")))
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem());
  std::sort(names.begin(), names.end());
  return names;
}

fs::path studyPath(const std::string& nameOrPath) {
  if (fs::exists(nameOrPath) && !fs::is_directory(nameOrPath)) return nameOrPath;
  if (among(shippedStudies(), nameOrPath))
    return assetPath("studies") / (lowerCase(nameOrPath) + ".toml");
  throw InputError(
      nameOrPath, 0,
      "no such file, and no such shipped study (" + joined(shippedStudies(), ", ") + ")");
}

Study loadStudy(const std::string& nameOrPath) {
  const fs::path path = studyPath(nameOrPath);
  return parseWithFiles(Field::fromTomlFile(path), path);
}

Study parseStudy(std::string_view toml, const std::string& file) {
  return parseWithFiles(Field::fromToml(toml, file), file);
}

Study restoreStudy(std::string_view snapshot, const std::string& file) {
  const Field root = Field::fromJson(snapshot, file);
  return parseDocument(root["study"], file, [&](const std::string& board) {
    for (const Field& item : root["boards"].items())
      if (item["board"].text() == board)
        return makeScenario(parseSetup(item["scenario"], UnknownKeys::Ignore));
    throw InputError("the board is missing from the store");
  });
}

}  // namespace trails::lab
