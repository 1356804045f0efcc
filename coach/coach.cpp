#include "coach/coach.h"

#include <algorithm>

#include "agents/catalog.h"
#include "agents/chat/reader.h"
#include "agents/reasoner.h"
#include "coach/dialogue/corpus.h"
#include "engine/text.h"

namespace trails::coach {
namespace {

const std::vector<std::string> kConditionNames{"none", "static", "dynamic"};

// What was learned on other kinds of dialogue is weak evidence, and held to its own thresholds it
// leaves the coach silent through most of a game. So a borrowed predictor needs only this share of
// its threshold, and a borrowed selector drops only what lowers the chance of success by this much.
constexpr float kBorrowedThresholdShare = 0.4F;
constexpr double kBorrowedHarm = 0.015;
/// A game has many rounds, and a player who has heard of a tactic this often knows it.
constexpr int kMostTellings = 2;

std::size_t choose(const std::vector<std::string>& names, std::string_view name,
                   const std::string& what) {
  const auto found = std::find(names.begin(), names.end(), lowerCase(trimmed(name)));
  if (found == names.end())
    throw InputError(inQuotes(name) + " is not " + what + "; there are " + joined(names, ", "));
  return static_cast<std::size_t>(found - names.begin());
}

Strings stringsFor(const Settings& settings) {
  return Strings(settings.language,
                 settings.translations.empty() ? Strings::shipped() : settings.translations);
}

Phrasebook ownPhrases(const Coach& coach, const std::filesystem::path& path) {
  if (lowerCase(path.extension().string()) == ".toml") return Phrasebook::read(path);
  std::vector<Dialogue> dialogues = readDialogues({path});
  for (Dialogue& dialogue : dialogues) coach.read(dialogue);
  return Phrasebook::quoting(dialogues);
}

const Turn* latestMessage(const Dialogue& dialogue, Seat speaker) {
  const auto found =
      std::find_if(dialogue.turns.rbegin(), dialogue.turns.rend(),
                   [&](const Turn& turn) { return turn.spoken() && turn.speaker == speaker; });
  return found == dialogue.turns.rend() ? nullptr : &*found;
}

/// A number or a lone word does not bring a conversation back to English.
bool writesForeign(const Dialogue& dialogue, Seat speaker) {
  for (auto turn = dialogue.turns.rbegin(); turn != dialogue.turns.rend(); ++turn) {
    if (!turn->spoken() || turn->speaker != speaker) continue;
    const Tokens& terms = turn->reading.terms;
    if (turn->reading.foreign) return true;
    if (std::count_if(terms.begin(), terms.end(), isWord) > 2) return false;
  }
  return false;
}

bool raisesTrust(const Turn& turn) {
  const chat::Message message = chat::Reader(commonColors()).read(turn.text);
  return message.has(chat::Act::Doubt) || message.has(chat::Act::Complaint);
}

void addDialogueFacts(const Dialogue& dialogue, Seat side, Stage stage, int round, Facts& facts) {
  const Turn* theirs = latestMessage(dialogue, other(side));
  if (latestMessage(dialogue, side) == nullptr && round == 1) facts["opening"];
  if (stage == Stage::Opening) facts["no_offer_yet"];
  if (questionOpen(dialogue, side, round)) {
    facts["question"];
    if (raisesTrust(*theirs)) facts["doubted"];
    if (theirs->reading.tactics.has(Tactic::AskPreferences)) facts["asked_needs"];
  }
  if (theirs == nullptr || theirs->round != round) return;
  if (theirs->reading.tactics.has(Tactic::CommunicateInterests)) facts["they_stated"];
  // In a game the rules say who is responding.
  if (dialogue.domain != Domain::Game && theirs == &dialogue.turns.back() &&
      theirs->reading.tactics.has(Tactic::Propose))
    facts["responding"];
}

}  // namespace

std::string_view name(Condition condition) {
  return kConditionNames[static_cast<std::size_t>(condition)];
}

Condition parseCondition(std::string_view name) {
  return static_cast<Condition>(choose(kConditionNames, name, "a coaching condition"));
}

std::vector<std::string> staysEnglish(const Settings& settings) {
  if (settings.language == "en") return {};
  std::vector<std::string> warnings;
  if (settings.condition == Condition::Static && settings.examples.empty())
    warnings.emplace_back("the coach's tips stay in English: give it a phrasebook of your own");
  if (settings.condition == Condition::Dynamic)
    warnings.emplace_back(
        "the coach reads only English chat, and its advice on wording stays in English");
  std::vector<std::string> keys = stringsFor(settings).untranslated();
  std::erase_if(keys, [](const std::string& key) { return !key.starts_with("advice."); });
  if (!keys.empty() && (settings.whatToDo || settings.condition == Condition::Dynamic))
    warnings.push_back(std::to_string(keys.size()) + " of the coach's sentences, such as " +
                       keys[0] + ", have no translation and stay in English");
  return warnings;
}

CoachPtr loadCoach(const Settings& settings) {
  // Made once now, so that a bad name or model is found before any game.
  if (settings.whatToDo) makeReasoner(settings.reasoner);
  return std::make_shared<const Coach>(settings);
}

Coach::Coach(Settings chosen)
    : settings(std::move(chosen)),
      lists(settings.wordLists),
      model(readModel(settings.model)),
      phrasebook(Phrasebook::shipped()),
      strings(stringsFor(settings)) {
  if (!settings.predictor.empty())
    model.chosen =
        static_cast<Predictor::Kind>(choose(predictorNames(), settings.predictor, "a predictor"));
  if (!settings.examples.empty()) phrasebook.replaceWith(ownPhrases(*this, settings.examples));
  for (const Domain domain : kDomains) {
    for (Phrase& example : phrasebook.parts[domain].examples) {
      const Tokens tokens = tokenize(example.text);
      for (const Tactic tactic : lists.find(tokens)) example.tactics.add(tactic);
      if (lists.dominant(tokens)) example.tactics.add(Tactic::Dominance);
    }
  }
}

std::vector<Tactic> Coach::select(const Dialogue& dialogue, Seat side, Stage stage) const {
  const bool borrows = !model.selectors[dialogue.domain].trained();
  const Predictor& predictor = model.predictor(model.chosen);
  PerTactic<float> likelihood;
  PerTactic<double> gain;
  for (const Domain domain : kDomains) {
    const Selector& selector = model.selectors[domain];
    if (!selector.trained() || (domain != dialogue.domain && !borrows)) continue;
    const Chances chances = predictor.next(dialogue, side, domain, model.lexicon);
    const PerTactic<double> gains = selector.gains(dialogue, side, stage);
    for (const Tactic tactic : kAllTactics) {
      gain[tactic] += gains[tactic];
      if (chances[tactic] <
          predictor.thresholds[domain][tactic] * (borrows ? kBorrowedThresholdShare : 1))
        continue;
      const bool merged = dialogue.domain != Domain::Sale && kProductTactics.has(tactic);
      float& best = likelihood[merged ? Tactic::Describe : tactic];
      best = std::max(best, chances[tactic]);
    }
  }

  std::vector<Tactic> selected;
  for (const Tactic tactic : kAllTactics) {
    // The data do not settle the sign for answering a question, and to ignore one is no advice.
    const bool helps =
        gain[tactic] > (borrows ? -kBorrowedHarm : 0) || tactic == Tactic::AddressConcerns;
    if (likelihood[tactic] > 0 && helps) selected.push_back(tactic);
  }
  std::stable_sort(selected.begin(), selected.end(),
                   [&](Tactic a, Tactic b) { return likelihood[a] > likelihood[b]; });
  return selected;
}

std::optional<Wording> Coach::suggest(const Dialogue& dialogue, Seat side,
                                      const std::vector<Told>& told, Facts facts, int round) const {
  if (writesForeign(dialogue, side) || writesForeign(dialogue, other(side))) return std::nullopt;
  const bool begun = !dialogue.turns.empty() && dialogue.turns.back().round == round;
  const Stage stage = begun ? dialogue.turns.back().reading.stage : Stage::Opening;
  addDialogueFacts(dialogue, side, stage, round, facts);
  std::vector<Tactic> selected = select(dialogue, side, stage);
  // The predictor has seen no talk of promises, and a doubt is the question that most needs an
  // answer.
  if (facts.contains("doubted") &&
      std::count(selected.begin(), selected.end(), Tactic::AddressConcerns) == 0)
    selected.push_back(Tactic::AddressConcerns);
  const auto timesTold = [&](Tactic tactic) {
    return std::ranges::count_if(told, [&](const Told& each) { return each.tactics.has(tactic); });
  };
  if (dialogue.domain == Domain::Game)
    std::erase_if(selected, [&](Tactic tactic) {
      return tactic != Tactic::AddressConcerns && timesTold(tactic) >= kMostTellings;
    });
  std::optional<Wording> wording =
      realise(selected, phrasebook.parts[dialogue.domain], facts, told);
  if (!wording) return std::nullopt;
  // Of two tactics, the one that the player has heard less of.
  Tactic explained = *wording->tactics.begin();
  for (const Tactic tactic : wording->tactics)
    if (timesTold(tactic) <= timesTold(explained)) explained = tactic;
  wording->reason = phrasebook.reasons[explained];
  return wording;
}

std::unique_ptr<Shadow> Coach::shadow(const Transcript& transcript, std::uint64_t seed) const {
  return std::make_unique<Shadow>(makeReasoner(settings.reasoner),
                                  agentTraits(settings.reasoner).honest, transcript, seed);
}

std::string Coach::tips(Domain domain) const { return joined(phrasebook.parts[domain].tips, "\n"); }

bool questionOpen(const Dialogue& dialogue, Seat side, int round) {
  const Turn* theirs = latestMessage(dialogue, other(side));
  const Turn* mine = latestMessage(dialogue, side);
  if (theirs == nullptr || (mine != nullptr && mine > theirs)) return false;
  // A question lapses with its round, unless nothing has happened since.
  if (theirs->round != round && theirs != &dialogue.turns.back()) return false;
  // "Would you take 40?" is an offer to answer, not a concern.
  const Reading& reading = theirs->reading;
  return reading.question && (!reading.tactics.has(Tactic::Propose) || raisesTrust(*theirs));
}

std::vector<std::optional<Wording>> adviseThrough(const Coach& coach, const Dialogue& dialogue) {
  Dialogue soFar = dialogue;
  soFar.turns.clear();
  soFar.turnsRead = 0;
  PerSeat<std::vector<Told>> told;
  std::vector<std::optional<Wording>> advice;
  for (const Turn& turn : dialogue.turns) {
    std::optional<Wording>& wording = advice.emplace_back();
    if (isTarget(dialogue, turn))
      wording = coach.suggest(soFar, turn.speaker, told[turn.speaker], {}, turn.round);
    if (wording) told[turn.speaker].push_back({wording->text(), wording->tactics});
    soFar.turns.push_back(turn);
    coach.read(soFar);
  }
  return advice;
}

}  // namespace trails::coach
