#include "coach/phrase/phrasebook.h"

#include <algorithm>

#include "coach/detect/detector.h"
#include "engine/document.h"
#include "engine/files.h"
#include "engine/text.h"

namespace trails::coach {
namespace {

constexpr std::size_t kLongestQuote = 200;

const std::vector<std::string_view> kSlots{"need", "their_need", "spare", "give",
                                           "get",  "offered",    "asked", "owed"};
const std::vector<std::string_view> kConditions{
    "opening",    "question",    "no_offer_yet", "proposing",   "responding", "good_offer",
    "poor_offer", "refused",     "kept",         "let_down",    "fell_short", "independent",
    "advised",    "frees_them",  "frees_me",     "they_stated", "passing",    "goes_first",
    "doubted",    "asked_needs", "unsafe_offer"};

std::string slotFor(std::string_view fact) { return "{" + std::string(fact) + "}"; }

std::vector<std::string> readFacts(const std::optional<Field>& list) {
  std::vector<std::string_view> known = kSlots;
  known.insert(known.end(), kConditions.begin(), kConditions.end());
  std::vector<std::string> facts;
  if (list)
    for (const Field& item : list->items()) facts.emplace_back(known[item.choice(known)]);
  return facts;
}

Phrase readPhrase(const Field& source) {
  source.allowOnly({"text", "tactics", "when", "unless", "after"});
  Phrase phrase{source["text"].text(), parseTactics(source["tactics"]),
                readFacts(source.find("when")), readFacts(source.find("unless"))};
  if (const auto after = source.find("after")) phrase.after = after->text();
  if (trimmed(phrase.text).empty()) source["text"].fail("the text is empty");
  const std::string_view text = phrase.text;
  for (auto open = text.find('{'); open != std::string::npos; open = text.find('{', open + 1)) {
    const auto slot = std::find_if(kSlots.begin(), kSlots.end(), [&](std::string_view fact) {
      return text.substr(open).starts_with(slotFor(fact));
    });
    if (slot == kSlots.end())
      source["text"].fail("no slot is named as in " + inQuotes(text.substr(open)) + "; there are " +
                          joined({kSlots.begin(), kSlots.end()}, ", "));
    phrase.when.emplace_back(*slot);
  }
  return phrase;
}

void readPart(const Field& source, Phrasebook::Part& part) {
  source.allowOnly({"tips", "instructions", "examples"});
  const auto each = [&](std::string_view key) {
    const auto list = source.find(key);
    return list ? list->items() : std::vector<Field>();
  };
  for (const Field& tip : each("tips")) part.tips.push_back(tip.text());
  for (const Field& phrase : each("examples")) part.examples.push_back(readPhrase(phrase));
  for (const Field& phrase : each("instructions")) {
    part.instructions.push_back(readPhrase(phrase));
    if (part.instructions.back().tactics.empty()) phrase.fail("an instruction needs a tactic");
  }
}

bool quotable(const Turn& turn, Domain domain) {
  const Tokens& terms = turn.reading.terms;
  const auto particular = [](const std::string& term) {
    return term == kGood || term == kSmallNumber || term == kLargeNumber;
  };
  return turn.spoken() && !turn.reading.foreign && turn.text.size() <= kLongestQuote &&
         (domain != Domain::Game || std::none_of(terms.begin(), terms.end(), particular));
}

}  // namespace

std::optional<std::string> Phrase::filled(const Facts& facts) const {
  const auto holds = [&](const std::string& fact) { return facts.contains(fact); };
  if (!std::all_of(when.begin(), when.end(), holds) ||
      std::any_of(unless.begin(), unless.end(), holds))
    return std::nullopt;
  std::string result = text;
  for (const std::string& fact : when) {
    const std::string slot = slotFor(fact);
    const std::string& value = facts.at(fact);
    for (auto at = result.find(slot); at != std::string::npos;
         at = result.find(slot, at + value.size()))
      result.replace(at, slot.size(), value);
  }
  return result;
}

Phrasebook Phrasebook::read(const std::filesystem::path& path) {
  const Field file = Field::fromTomlFile(path);
  file.version(kPhrasebookVersion);
  file.allowOnly({"version", "source", "reasons", "talk", "sale", "campsite", "game"});
  Phrasebook book;
  if (const auto reasons = file.find("reasons")) {
    for (const Field& reason : reasons->members()) {
      const TacticSet named = tacticsNamed({lowerCase(reason.key())});
      if (named.empty()) reason.fail("there is no such tactic");
      book.reasons[*named.begin()] = reason.text();
    }
  }
  for (const Domain domain : kDomains) {
    if (const auto part = file.find(name(domain))) readPart(*part, book.parts[domain]);
    if (const auto shared = file.find("talk"); shared && domain != Domain::Game)
      readPart(*shared, book.parts[domain]);
  }
  return book;
}

Phrasebook Phrasebook::shipped() { return read(assetPath("coach/phrasebook.toml")); }

Phrasebook Phrasebook::quoting(const std::vector<Dialogue>& dialogues) {
  Phrasebook book;
  for (const Dialogue& dialogue : dialogues)
    for (const Turn& turn : dialogue.turns)
      if (dialogue.coached[turn.speaker] && quotable(turn, dialogue.domain))
        book.parts[dialogue.domain].examples.push_back({turn.text, turn.reading.tactics});
  return book;
}

void Phrasebook::replaceWith(Phrasebook own) {
  const bool instructs = std::ranges::any_of(
      kDomains, [&](Domain domain) { return !own.parts[domain].instructions.empty(); });
  for (const Tactic tactic : kAllTactics)
    if (instructs || !own.reasons[tactic].empty()) reasons[tactic] = std::move(own.reasons[tactic]);
  for (const Domain domain : kDomains) {
    Part& theirs = own.parts[domain];
    if (!theirs.tips.empty()) parts[domain].tips = std::move(theirs.tips);
    if (!theirs.instructions.empty()) parts[domain].instructions = std::move(theirs.instructions);
    if (!theirs.examples.empty()) parts[domain].examples = std::move(theirs.examples);
  }
}

std::vector<Dialogue> Phrasebook::labelledGameLines() const {
  std::vector<Dialogue> lines;
  for (const Phrase& example : parts[Domain::Game].examples) {
    Facts facts;
    for (const std::string& fact : example.when) facts[fact] = "2 red";
    Dialogue line{.id = example.text,
                  .domain = Domain::Game,
                  .goods = commonColors(),
                  .labelled = kLearnedTactics};
    if (!example.after.empty()) line.say(Seat::Zero, example.after);
    line.say(Seat::One, example.filled(facts).value_or(example.text));
    line.turns.back().labels = example.tactics;
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace trails::coach
