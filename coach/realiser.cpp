#include "coach/realiser.h"

#include <algorithm>

namespace trails::coach {
namespace {

/// Jaccard's index.
double likeness(TacticSet a, TacticSet b) {
  return static_cast<double>((a & b).size()) / (a | b).size();
}

class Realiser {
 public:
  Realiser(const Phrasebook::Part& phrases, const Facts& facts, const std::vector<Told>& told)
      : phrases_(phrases), facts_(facts), told_(told) {}

  /// The first fresh instruction for just these tactics. Phrasebooks put the most specific first.
  std::optional<std::string> instruction(TacticSet tactics) const {
    for (const Phrase& phrase : phrases_.instructions)
      if (phrase.tactics == tactics)
        if (auto text = fresh(phrase)) return text;
    return std::nullopt;
  }

  /// The example that shows `tactic` and whose tactics are closest to `wanted`.
  const Phrase* closestExample(Tactic tactic, TacticSet wanted) const {
    const Phrase* best = nullptr;
    double highest = 0;
    for (const Phrase& example : phrases_.examples) {
      if (!example.tactics.has(tactic)) continue;
      // Among equals, the one that says most about this moment.
      const double score =
          likeness(example.tactics, wanted) + 1e-3 * static_cast<double>(example.when.size());
      if (score > highest && fresh(example)) {
        highest = score;
        best = &example;
      }
    }
    return best;
  }

  /// Adds a second tactic, by the template for the pair if there is one.
  void combine(Wording& wording, Tactic second) const {
    wording.tactics.add(second);
    wording.instruction =
        instruction(wording.tactics).value_or(wording.instruction + " " + *instruction({second}));
  }

 private:
  std::optional<std::string> fresh(const Phrase& phrase) const {
    std::optional<std::string> text = phrase.filled(facts_);
    const auto holdsIt = [&](const Told& told) {
      return told.text.find(*text) != std::string::npos;
    };
    if (text && std::any_of(told_.begin(), told_.end(), holdsIt)) return std::nullopt;
    return text;
  }

  const Phrasebook::Part& phrases_;
  const Facts& facts_;
  const std::vector<Told>& told_;
};

}  // namespace

std::string Wording::text() const {
  return example.empty() ? instruction : instruction + "\nFor example: \"" + example + "\"";
}

std::optional<Wording> realise(const std::vector<Tactic>& selected, const Phrasebook::Part& phrases,
                               const Facts& facts, const std::vector<Told>& told) {
  const Realiser realiser(phrases, facts, told);
  // An open question is worth answering however lately the last one was.
  const TacticSet resting =
      told.empty() ? TacticSet() : told.back().tactics - TacticSet{Tactic::AddressConcerns};
  std::vector<Tactic> usable;
  TacticSet wanted;
  for (const Tactic tactic : selected) {
    if (resting.has(tactic) || !realiser.instruction({tactic})) continue;
    usable.push_back(tactic);
    wanted.add(tactic);
  }
  if (usable.empty()) return std::nullopt;
  // What to say comes before how to say it.
  std::stable_partition(usable.begin(), usable.end(),
                        [](Tactic tactic) { return !kLexicalTactics.has(tactic); });

  const Tactic first = usable[0];
  Wording wording{{first}, *realiser.instruction({first}), {}};
  const Phrase* example = realiser.closestExample(first, wanted);
  if (example == nullptr) return wording;
  wording.example = *example->filled(facts);
  const auto shown = std::find_if(usable.begin() + 1, usable.end(),
                                  [&](Tactic tactic) { return example->tactics.has(tactic); });
  if (shown != usable.end()) realiser.combine(wording, *shown);
  return wording;
}

}  // namespace trails::coach
