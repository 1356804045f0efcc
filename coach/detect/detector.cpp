#include "coach/detect/detector.h"

#include <algorithm>
#include <set>

#include "coach/detect/features.h"
#include "coach/train/metrics.h"
#include "coach/train/parallel.h"
#include "engine/random.h"

namespace trails::coach {

namespace {

/// With fewer labelled uses in a domain, a tuned threshold would be noise.
constexpr int kFewestToTune = 10;
constexpr float kDefaultThreshold = 0.5F;
/// The tactics that CaSiNo's annotators have labelled.
constexpr TacticSet kCampsiteTactics =
    TacticSet{Tactic::CommunicateInterests} | (kAllTactics - kPaperTactics);

bool isQuestionWord(const std::string& token) {
  static const std::set<std::string> kWords{
      "what", "whats", "how", "hows", "why", "when", "where", "which", "who",  "is",
      "are",  "does",  "do",  "did",  "can", "has",  "could", "would", "will", "any"};
  return kWords.contains(token);
}

/// Whether a sentence ends in a question mark or, as in hasty chat, just starts like a question.
bool asks(const Tokens& tokens) {
  if (std::find(tokens.begin(), tokens.end(), "?") != tokens.end()) return true;
  if (tokens.empty() || endsSentence(tokens.back())) return false;
  const auto start = std::find_if(tokens.rbegin(), tokens.rend(), endsSentence).base();
  return tokens.end() - start > 2 && isQuestionWord(*start);
}

/// Fewer than half of its words are known. One unknown word in Latin letters may be a name or a
/// slip.
bool isForeign(const Tokens& tokens, const Tokens& terms, const Vocabulary& vocabulary,
               const WordLists& lists) {
  int words = 0;
  int known = 0;
  bool latin = true;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!isWord(tokens[i])) continue;
    ++words;
    latin = latin && static_cast<unsigned char>(tokens[i][0]) < 0x80;
    if (vocabulary.find(terms[i]) || terms[i] == kGood || lists.knows(tokens[i])) ++known;
  }
  return 2 * known < words && (words > 1 || !latin);
}

/// All of a reading that needs no regression.
Reading readWords(const Turn& turn, const Dialogue& dialogue, const WordVectors& vectors,
                  const WordLists& lists) {
  const Tokens tokens = tokenize(turn.text);
  Reading reading{.terms = termsOf(tokens, dialogue.goods)};
  if (turn.kind == Turn::Kind::Offer) reading.tactics.add(Tactic::Propose);
  if (!turn.spoken()) return reading;
  reading.inOrder = lists.find(tokens);
  for (const Tactic tactic : reading.inOrder) reading.tactics.add(tactic);
  if (lists.dominant(tokens)) reading.tactics.add(Tactic::Dominance);
  reading.question = asks(tokens);
  reading.foreign = isForeign(tokens, reading.terms, vectors.vocabulary, lists);
  return reading;
}

sparse::Features together(std::initializer_list<sparse::Features> groups) {
  sparse::Features all;
  for (const sparse::Features& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

/// The same keys, to which a fit gives no weight.
sparse::Features muted(sparse::Features features) {
  for (sparse::Feature& feature : features) feature.value = 0;
  return features;
}

/// From the terms of a line that was read as a game's. Where nothing shows the domain, it is the
/// one that has most of the labels.
Domain likelyDomain(const Tokens& terms) {
  const auto names = [&](std::string_view term) { return std::ranges::count(terms, term) > 0; };
  if (names("$")) return Domain::Sale;
  return names(kGood) || names("chip") || names("goal") || names("squar") ? Domain::Game
                                                                          : Domain::Campsite;
}

/// Sets a turn's stage. At a round's first proposal, credits the partner for having waited.
void placeInStage(std::vector<Turn>& turns, std::size_t at) {
  Turn& turn = turns[at];
  const bool begun = at > 0 && turns[at - 1].round == turn.round &&
                     turns[at - 1].reading.stage == Stage::Bargaining;
  if (!begun && !turn.reading.tactics.has(Tactic::Propose)) return;
  turn.reading.stage = Stage::Bargaining;
  for (std::size_t i = at; !begun && i-- > 0 && turns[i].round == turn.round;) {
    if (turns[i].speaker == turn.speaker) continue;
    turns[i].reading.tactics.add(Tactic::NotFirst);
    return;
  }
}

/// The labelled turns, as rows for the regressions.
struct LabelledRows {
  std::vector<sparse::Features> features;
  /// With the reasons in place of the context, which does not help to find interests.
  std::vector<sparse::Features> forInterests;
  std::vector<Domain> domains;
  std::vector<int> folds;
  PerTactic<sparse::Labels> labels;

  void add(Dialogue dialogue, int fold, const WordVectors& vectors, const WordLists& lists) {
    const Describer describer(dialogue, vectors);
    for (std::size_t at = 0; at < dialogue.turns.size(); ++at) {
      Turn& turn = dialogue.turns[at];
      turn.reading = readWords(turn, dialogue, vectors, lists);
      if (!turn.labels) continue;
      const sparse::Features message = describer.ofMessage(at);
      const sparse::Features reasons = describer.ofReasons(at);
      const sparse::Features context = describer.ofContext(at);
      features.push_back(together({message, muted(reasons), context}));
      forInterests.push_back(together({message, reasons, muted(context)}));
      domains.push_back(dialogue.domain);
      folds.push_back(fold);
      const TacticSet known = dialogue.labelled & learnedIn(dialogue.domain, turn.speaker);
      for (const Tactic tactic : kLearnedTactics)
        labels[tactic].push_back(known.has(tactic) ? std::optional(turn.labels->has(tactic))
                                                   : std::nullopt);
    }
  }

  float threshold(Tactic tactic, Domain domain, const std::vector<double>& chances) const {
    const sparse::Labels& known = labels[tactic];
    if (std::find(known.begin(), known.end(), std::optional(true)) == known.end()) return kNever;
    std::vector<Scored> cases;
    int uses = 0;
    for (std::size_t row = 0; row < known.size(); ++row) {
      if (!known[row] || domains[row] != domain) continue;
      cases.push_back({chances[row], *known[row]});
      uses += *known[row] ? 1 : 0;
    }
    return uses < kFewestToTune ? kDefaultThreshold : bestThreshold(cases);
  }
};

}  // namespace

TacticSet learnedIn(Domain domain, Seat speaker) {
  if (domain == Domain::Game)
    return kLearnedTactics - TacticSet{Tactic::Rephrase, Tactic::Embellish};
  if (domain == Domain::Campsite) return kLearnedTactics - kProductTactics;
  const TacticSet sellers = kProductTactics | TacticSet{Tactic::AddressConcerns};
  return speaker == kSeller ? kLearnedTactics : kLearnedTactics - sellers;
}

const std::vector<std::string>& commonColors() {
  static const std::vector<std::string> kNames{"red",   "yellow", "gray",   "grey",
                                               "green", "blue",   "orange", "purple",
                                               "pink",  "brown",  "white",  "black"};
  return kNames;
}

const std::vector<std::string>& campingSupplies() {
  static const std::vector<std::string> kNames{"food", "water", "firewood", "wood"};
  return kNames;
}

void Detector::read(Dialogue& dialogue, const WordLists& lists) const {
  const Describer describer(dialogue, vectors);
  for (std::size_t& at = dialogue.turnsRead; at < dialogue.turns.size(); ++at) {
    Turn& turn = dialogue.turns[at];
    Reading& reading = turn.reading = readWords(turn, dialogue, vectors, lists);
    if (turn.spoken() && !reading.foreign && !reading.terms.empty()) {
      const std::vector<double> chances = regression.chances(
          together({describer.ofMessage(at), describer.ofReasons(at), describer.ofContext(at)}));
      const TacticSet possible = learnedIn(dialogue.domain, turn.speaker);
      std::size_t output = 0;
      for (const Tactic tactic : kLearnedTactics)
        if (chances[output++] >= thresholds[dialogue.domain][tactic] && possible.has(tactic))
          reading.tactics.add(tactic);
    }
    placeInStage(dialogue.turns, at);
  }
}

Reading Detector::readMessage(std::string text, Domain domain, const WordLists& lists,
                              const std::string& previous, const std::string& listing) const {
  Dialogue dialogue{.domain = domain, .listing = listing};
  if (domain == Domain::Game) dialogue.goods = commonColors();
  if (domain == Domain::Campsite) dialogue.goods = campingSupplies();
  if (!previous.empty()) dialogue.say(kBuyer, previous);
  dialogue.say(kSeller, std::move(text));
  read(dialogue, lists);
  return std::move(dialogue.turns.back().reading);
}

Reading Detector::readAlone(const std::string& text, const WordLists& lists,
                            const std::string& previous) const {
  PerDomain<Reading> as;
  for (const Domain domain : kDomains) as[domain] = readMessage(text, domain, lists, previous);
  // Taken from every domain, the campsite's tactics would be found far too often.
  TacticSet tactics = ((as[Domain::Game].tactics | as[Domain::Sale].tactics) - kCampsiteTactics) |
                      (as[likelyDomain(as[Domain::Game].terms)].tactics & kCampsiteTactics);
  if (std::ranges::count(as[Domain::Campsite].terms, kGood) > 0)
    tactics = tactics | (as[Domain::Campsite].tactics - kCampsiteTactics);
  Reading reading = std::move(as[Domain::Game]);
  reading.tactics = tactics;
  return reading;
}

Detector trainDetector(const Dialogues& dialogues, WordVectors vectors, const WordLists& lists,
                       std::uint64_t seed) {
  LabelledRows rows;
  for (const Dialogue* dialogue : dialogues)
    if (!dialogue->labelled.empty())
      rows.add(*dialogue, static_cast<int>(deriveSeed(seed, dialogue->id) % sparse::kFolds),
               vectors, lists);
  const sparse::Design forOthers(rows.features, 2);
  const sparse::Design forInterests(rows.forInterests, 2);

  Detector detector{.vectors = std::move(vectors), .regression = {forOthers.keys(), {}}};
  std::vector<Tactic> learned;
  for (const Tactic tactic : kLearnedTactics) learned.push_back(tactic);
  detector.regression.outputs.resize(learned.size());
  inParallel(learned.size(), [&](std::size_t output) {
    const Tactic tactic = learned[output];
    const sparse::Design& design =
        tactic == Tactic::CommunicateInterests ? forInterests : forOthers;
    const sparse::Design::Validation best =
        design.validate(rows.labels[tactic], rows.folds, {8, 4, 2, 1, 0.5, 0.25});
    detector.regression.outputs[output] = design.fit(rows.labels[tactic], best.penalty);
    for (const Domain domain : kDomains)
      detector.thresholds[domain][tactic] = rows.threshold(tactic, domain, best.chances);
  });
  return detector;
}

}  // namespace trails::coach
