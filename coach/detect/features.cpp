#include "coach/detect/features.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace trails::coach {

using sparse::keyOf;

namespace {

// A feature's scale sets how hard the penalty bears on it. The few measured features are trusted
// more than any one word, and a game's own words more than borrowed ones.
constexpr float kHintScale = 0.27F;
constexpr float kSubjectScale = 0.4F;
constexpr float kWordScale = 0.5F;
constexpr float kGameWordScale = 1.5F;
constexpr float kMeasureScale = 2;

bool isFirstPerson(const std::string& term) {
  static const std::set<std::string> kWords{"i", "im", "ive", "me", "my", "we", "us", "our"};
  return kWords.contains(term);
}

bool isSecondPerson(const std::string& term) { return term == "you" || term == "your"; }

bool namesNumber(const Tokens& terms) {
  return std::any_of(terms.begin(), terms.end(), [](const std::string& term) {
    return term == kSmallNumber || term == kLargeNumber;
  });
}

bool namesPrice(const Tokens& terms) {
  return std::any_of(terms.begin(), terms.end(),
                     [](const std::string& term) { return term == "$" || term == kLargeNumber; });
}

/// How often a number stands just before a good, as in "2 red".
int amountsOfGoods(const Tokens& terms) {
  int count = 0;
  for (std::size_t i = 1; i < terms.size(); ++i)
    if (terms[i] == kGood && (terms[i - 1] == kSmallNumber || terms[i - 1] == "one")) ++count;
  return count;
}

/// Words too common to show that a message draws on the listing.
bool isFunctionWord(const std::string& term) {
  static const std::set<std::string> kWords{
      "the",  "and",   "for",      "you",   "your",  "this", "that",  "with",
      "have", "has",   "are",      "was",   "can",   "will", "but",   "not",
      "from", "pleas", "interest", "price", "offer", "sell", "sale",  "pick",
      "cash", "thank", "would",    "there", "just",  "out",  "about", "look"};
  return term.size() < 3 || !isWord(term) || kWords.contains(term);
}

void measure(sparse::Features& all, std::string_view what, double value) {
  all.push_back({keyOf(what, keyOf("measure")), kMeasureScale * static_cast<float>(value)});
}

/// Each with the mark that ends it, if it has one.
std::vector<Tokens> sentencesOf(const Tokens& terms) {
  std::vector<Tokens> sentences;
  for (const std::string& term : terms) {
    if (sentences.empty() || endsSentence(sentences.back().back())) sentences.emplace_back();
    sentences.back().push_back(term);
  }
  return sentences;
}

/// Runs of four letters tie a rare or mistyped word to a common one.
void addSpelling(sparse::Features& all, const Tokens& terms) {
  constexpr std::size_t kRun = 4;
  Tokens runs;
  for (const std::string& term : terms) {
    const std::string padded = " " + term + " ";
    for (std::size_t at = 0; isWord(term) && at + kRun <= padded.size(); ++at)
      runs.push_back(padded.substr(at, kRun));
  }
  addNgrams(all, runs, 1, keyOf("letters"), kHintScale);
}

/// Each word with the side that its sentence last named, which tells "I need" from "you need" over
/// any distance.
void addSubjects(sparse::Features& all, const Tokens& terms) {
  static const std::set<std::string> kThirdPerson{"he", "she", "they", "her", "his"};
  Tokens marked;
  for (const Tokens& sentence : sentencesOf(terms)) {
    std::string side = "nobody";
    for (const std::string& term : sentence) {
      // In a negotiation, the people whom one speaks of are on one's own side.
      if (isFirstPerson(term) || kThirdPerson.contains(term)) side = "own";
      if (isSecondPerson(term) || term == "youll" || term == "both") side = "other";
      marked.push_back(side + (sentence.back() == "?" ? "? " : " "));
      marked.back() += term;
    }
  }
  addNgrams(all, marked, 1, keyOf("subject"), kSubjectScale);
}

/// The kinds of word in which people give a reason. Most are too rare to be learned one by one.
/// Model-written.
const std::map<std::string, Tokens>& reasonWords() {
  const auto terms = [](const char* words) { return termsOf(tokenize(words)); };
  static const std::map<std::string, Tokens> kKinds{
      {"cause", terms("because since so as due cause reason otherwise why")},
      {"need", terms("need must require essential important priority necessary vital want use "
                     "help extra additional more")},
      {"people", terms("kid child children son daughter wife husband family baby dog pet grandma "
                       "grandmother mother father mom dad parents friends people group teenagers "
                       "boys girls elderly brother sister spouse")},
      {"hardship", terms("cold warm hot heat dry desert chilly freeze night thirsty hungry starve "
                         "dehydrated hydrated diabetic sick medical condition health medicine "
                         "pregnant doctor injured kidney sugar blood energy survive die")},
      {"activity", terms("hike cook eat drink boil wash clean exercise burn light walk climb "
                         "forgot lost ran stay")}};
  return kKinds;
}

/// How often each kind occurs, in what form of sentence, and with which other kinds.
void addReasons(sparse::Features& all, const Tokens& terms) {
  const auto uses = [](const Tokens& text, const Tokens& words) {
    return std::ranges::count_if(
        text, [&](const std::string& term) { return std::ranges::count(words, term) > 0; });
  };
  for (const auto& [kind, words] : reasonWords())
    measure(all, "reason " + kind, std::log1p(static_cast<double>(uses(terms, words))));
  Tokens patterns;
  for (const Tokens& sentence : sentencesOf(terms)) {
    std::string form = std::ranges::any_of(sentence, isFirstPerson) ? " I" : "";
    if (std::ranges::any_of(sentence, isSecondPerson)) form += " you";
    if (uses(sentence, {"not", "dont", "no"}) > 0) form += " not";
    if (sentence.back() == "?") form += " ?";
    Tokens kinds;
    for (const auto& [kind, words] : reasonWords()) {
      if (uses(sentence, words) == 0) continue;
      patterns.push_back(kind + form);
      kinds.push_back(kind + " with ");
      for (const std::string& earlier : kinds) patterns.push_back(earlier + kind);
    }
  }
  addNgrams(all, patterns, 1, keyOf("reason"), 1);
}

}  // namespace

Describer::Describer(const Dialogue& dialogue, const WordVectors& vectors)
    : dialogue_(dialogue),
      vectors_(vectors),
      listing_(termsOf(tokenize(dialogue.listing))),
      listed_(listing_.begin(), listing_.end()),
      listingVector_(vectors.mean(listing_)) {}

sparse::Features Describer::ofMessage(std::size_t turn) const {
  const Reading& reading = dialogue_.turns[turn].reading;
  const sparse::Key domain = keyOf(name(dialogue_.domain));
  sparse::Features all{{domain, kMeasureScale}};
  // Each word counts once for all domains and once for its own (Daumé, 2007), so that the many
  // labels of one domain help the few of another. CaSiNo has enough to need no copy.
  addNgrams(all, reading.terms, 2, keyOf("word"), kWordScale);
  if (dialogue_.domain != Domain::Campsite)
    addNgrams(all, reading.terms, 2, domain,
              dialogue_.domain == Domain::Game ? kGameWordScale : kWordScale);

  const WordVector meaning = vectors_.mean(reading.terms);
  for (std::size_t i = 0; i < kVectorSize; ++i)
    all.push_back({keyOf("meaning") + static_cast<sparse::Key>(i), kMeasureScale * meaning[i]});
  measure(all, "length", std::log1p(static_cast<double>(reading.terms.size())) / 2);
  measure(all, "number", namesNumber(reading.terms));
  measure(all, "price", namesPrice(reading.terms));
  measure(all, "amounts", std::log1p(amountsOfGoods(reading.terms)));
  measure(all, "asks", reading.question);
  measure(all, "praise", reading.tactics.has(Tactic::Positive));
  addSpeaker(all, reading);
  addSpelling(all, reading.terms);
  return all;
}

sparse::Features Describer::ofReasons(std::size_t turn) const {
  sparse::Features all;
  addSubjects(all, dialogue_.turns[turn].reading.terms);
  addReasons(all, dialogue_.turns[turn].reading.terms);
  return all;
}

sparse::Features Describer::ofContext(std::size_t turn) const {
  sparse::Features all;
  if (!listing_.empty()) addListing(all, dialogue_.turns[turn].reading.terms);
  if (const Reading* previous = answered(turn)) addPrevious(all, *previous);
  return all;
}

/// The partner's message that this one follows, with at most an action or two between them.
const Reading* Describer::answered(std::size_t turn) const {
  for (std::size_t back = 1; back <= std::min<std::size_t>(turn, 3); ++back) {
    const Turn& earlier = dialogue_.turns[turn - back];
    if (earlier.spoken())
      return earlier.speaker == dialogue_.turns[turn].speaker ? nullptr : &earlier.reading;
  }
  return nullptr;
}

/// People give their reasons in the first person and in rare words, outside questions and offers.
void Describer::addSpeaker(sparse::Features& all, const Reading& reading) const {
  const Tokens& terms = reading.terms;
  const auto count = [&](std::string_view what, const auto& counts) {
    measure(all, what, std::log1p(static_cast<double>(std::ranges::count_if(terms, counts))));
  };
  count("first person", isFirstPerson);
  count("second person", isSecondPerson);
  count("goods", [](const std::string& term) { return term == kGood; });
  count("rare", [&](const std::string& term) { return !vectors_.vocabulary.find(term); });
  measure(all, "family", reading.tactics.has(Tactic::Family));

  Tokens own;
  for (const Tokens& sentence : sentencesOf(terms))
    if (std::ranges::any_of(sentence, isFirstPerson) && !namesNumber(sentence) &&
        sentence.back() != "?")
      std::ranges::remove_copy_if(sentence, std::back_inserter(own), endsSentence);
  measure(all, "own length", std::log1p(static_cast<double>(own.size())) / 2);
  addNgrams(all, own, 1, keyOf("own"), kWordScale);
}

void Describer::addListing(sparse::Features& all, const Tokens& terms) const {
  double shared = 0;
  double fresh = 0;
  for (const std::string& term : terms)
    if (!isFunctionWord(term)) ++(listed_.contains(term) ? shared : fresh);
  measure(all, "overlap", std::log1p(shared));
  measure(all, "overlap share", shared / (shared + fresh + 1));
  measure(all, "meteor", std::sqrt(meteor(terms, listing_)));
  measure(all, "cosine", dot(vectors_.mean(terms), listingVector_));
}

void Describer::addPrevious(sparse::Features& all, const Reading& previous) const {
  addNgrams(all, previous.terms, 1, keyOf("previous"), kHintScale);
  if (!previous.question) return;
  measure(all, namesNumber(previous.terms) ? "asked a price" : "asked", 1);
  if (dialogue_.domain != Domain::Campsite)
    addNgrams(all, previous.terms, 1, keyOf("question"), kWordScale);
}

double meteor(const Tokens& candidate, const Tokens& reference) {
  std::unordered_map<std::string_view, std::set<std::size_t>> unmatched;
  for (std::size_t i = 0; i < reference.size(); ++i) unmatched[reference[i]].insert(i);
  double matches = 0;
  double chunks = 0;
  std::size_t next = reference.size();  // The place that would lengthen the present chunk.
  for (const std::string& term : candidate) {
    const auto places = unmatched.find(term);
    if (places == unmatched.end() || places->second.empty()) {
      next = reference.size();
      continue;
    }
    if (!places->second.contains(next)) {
      next = *places->second.begin();
      ++chunks;
    }
    places->second.erase(next++);
    ++matches;
  }
  if (matches == 0) return 0;
  const double precision = matches / static_cast<double>(candidate.size());
  const double recall = matches / static_cast<double>(reference.size());
  return 10 * precision * recall / (recall + 9 * precision) *
         (1 - 0.5 * std::pow(chunks / matches, 3));
}

}  // namespace trails::coach
