#include "coach/phrase/realiser.h"

#include <algorithm>
#include <tuple>

namespace trails::coach {
namespace {

/// Jaccard's index.
double likeness(TacticSet a, TacticSet b) {
  return static_cast<double>((a & b).size()) / (a | b).size();
}

/// Whether it answers something that has just happened, and so cannot wait for a later turn.
bool isTimely(const Phrase& instruction) {
  return std::any_of(instruction.when.begin(), instruction.when.end(), [](const std::string& fact) {
    return fact == "question" || fact == "let_down" || fact == "fell_short" || fact == "kept";
  });
}

/// Whether an example is about a fact that an instruction rests on, if it rests on any.
bool related(const Phrase& example, const Phrase& instruction) {
  return instruction.when.empty() ||
         std::find_first_of(example.when.begin(), example.when.end(), instruction.when.begin(),
                            instruction.when.end()) != example.when.end();
}

/// Whether it rests on the offer that is to be made or answered, or on the pass.
bool isAboutDecision(const Phrase& phrase) {
  return std::ranges::any_of(phrase.when, [](const std::string& fact) {
    return fact == "give" || fact == "get" || fact == "proposing" || fact == "good_offer" ||
           fact == "poor_offer" || fact == "unsafe_offer" || fact == "passing";
  });
}

bool isLexical(const Phrase& instruction) { return kLexicalTactics.contains(instruction.tactics); }

class Realiser {
 public:
  Realiser(const Phrasebook::Part& phrases, const Facts& facts, const std::vector<Told>& told)
      : phrases_(phrases), facts_(facts), told_(told) {}

  /// The first fresh instruction for just these tactics. Phrasebooks put the most specific first.
  const Phrase* instruction(TacticSet tactics) const {
    for (const Phrase& phrase : phrases_.instructions)
      if (phrase.tactics == tactics && fresh(phrase)) return &phrase;
    return nullptr;
  }

  /// An example that shows the instruction's tactics. The best is about the same facts, then does
  /// least that was not advised, then has the set of tactics closest to `wanted`.
  const Phrase* closestExample(const Phrase& instruction, TacticSet wanted) const {
    const Phrase* best = nullptr;
    std::tuple<bool, int, double> highest;
    for (const Phrase& example : phrases_.examples) {
      if (!example.tactics.contains(instruction.tactics)) continue;
      // A "could" in a sentence about something else shows nothing. A lab's quotations name no
      // facts.
      if (isLexical(instruction) && !example.when.empty() && !related(example, instruction))
        continue;
      const std::tuple rank{related(example, instruction),
                            -(example.tactics - wanted - kLexicalTactics).size(),
                            likeness(example.tactics, wanted)};
      if ((best == nullptr || rank > highest) && fresh(example)) {
        highest = rank;
        best = &example;
      }
    }
    return best;
  }

  std::string text(const Phrase& phrase) const { return *phrase.filled(facts_); }

 private:
  bool fresh(const Phrase& phrase) const {
    // Beside advice on what to do, words must go with the deed. A lab's quotations name no facts.
    if (facts_.contains("advised") && !isAboutDecision(phrase) && !isTimely(phrase) &&
        !phrase.when.empty())
      return false;
    const std::optional<std::string> text = phrase.filled(facts_);
    const auto holdsIt = [&](const Told& told) {
      return told.text.find(*text) != std::string::npos;
    };
    return text && std::none_of(told_.begin(), told_.end(), holdsIt);
  }

  const Phrasebook::Part& phrases_;
  const Facts& facts_;
  const std::vector<Told>& told_;
};

}  // namespace

std::string Wording::text() const {
  const std::string advice = reason.empty() ? instruction : instruction + " " + reason;
  return example.empty() ? advice : advice + "\nFor example: \"" + example + "\"";
}

std::optional<Wording> realise(const std::vector<Tactic>& selected, const Phrasebook::Part& phrases,
                               const Facts& facts, const std::vector<Told>& told) {
  const Realiser realiser(phrases, facts, told);
  // An open question is worth answering however lately the last one was.
  const TacticSet resting =
      told.empty() ? TacticSet() : told.back().tactics - TacticSet{Tactic::AddressConcerns};
  std::vector<const Phrase*> usable;
  TacticSet wanted;
  for (const Tactic tactic : selected) {
    const Phrase* instruction = realiser.instruction({tactic});
    if (resting.has(tactic) || instruction == nullptr) continue;
    usable.push_back(instruction);
    wanted.add(tactic);
  }
  if (usable.empty()) return std::nullopt;
  // An answer comes first, then what else cannot wait, and what to say before how to say it.
  const auto urgency = [](const Phrase* phrase) {
    return std::tuple(phrase->tactics.has(Tactic::AddressConcerns), isTimely(*phrase),
                      !isLexical(*phrase));
  };
  std::stable_sort(usable.begin(), usable.end(),
                   [&](const Phrase* a, const Phrase* b) { return urgency(a) > urgency(b); });

  const Phrase& first = *usable[0];
  Wording wording{first.tactics, realiser.text(first), {}};
  const Phrase* example = realiser.closestExample(first, wanted);
  if (example == nullptr) return wording;
  wording.example = realiser.text(*example);

  // A second tactic is advised if the example shows it too, and either the pair has a template or
  // one says what to write and the other how. Other pairs can contradict each other.
  for (const Phrase* second : usable) {
    if (second == &first || !example->tactics.contains(second->tactics)) continue;
    const Phrase* pair = realiser.instruction(first.tactics | second->tactics);
    if (pair == nullptr && (isLexical(first) || !isLexical(*second) || !related(*example, *second)))
      continue;
    wording.tactics = first.tactics | second->tactics;
    wording.instruction =
        pair ? realiser.text(*pair) : wording.instruction + " " + realiser.text(*second);
    break;
  }
  return wording;
}

}  // namespace trails::coach
