#include "agents/chat/context.h"

#include <algorithm>
#include <utility>

#include "engine/scenario.h"

namespace trails::chat {
namespace {

const Item* find(const Items& items, std::size_t good) {
  const auto found = std::ranges::find(items, good, &Item::good);
  return found == items.end() ? nullptr : &*found;
}

int sign(int number) { return std::clamp(number, -1, 1); }

// A lean is 1 if the speaker would give a good, -1 if it would get it, and 0 if nothing shows.

int leanOnBoard(std::size_t good, const Context& context) {
  if (good == kUnnamed) return 0;
  const Color color = kColors.at(good);
  const auto lacks = [&](const Hand& hand) {
    return hand.held && (*hand.held)[color] == 0 ? 1 : 0;
  };
  const int needs = sign(context.listener.need[color]) - sign(context.speaker.need[color]);
  return needs != 0 ? needs : lacks(context.listener) - lacks(context.speaker);
}

int leanInTalk(std::size_t good, const Context& context) {
  return (find(context.earlier.give, good) ? 1 : 0) - (find(context.earlier.get, good) ? 1 : 0);
}

/// Of a line that names chips and no side, by what was asked or left open before it.
int leanOfAnswer(const Context& context) {
  const auto& [give, get] = context.earlier;
  if (context.earlier.twoSided()) return 0;
  if (context.asked == Topic::Holdings) return 1;
  const bool forTheRest = context.asked == Topic::Price || (context.own && context.prompted);
  if (forTheRest && give.empty() != get.empty()) return give.empty() ? 1 : -1;
  return context.asked == Topic::Needs ? -1 : 0;
}

bool canSupply(const Hand& hand, const Item& item) {
  return item.good == kUnnamed || !hand.held ||
         (*hand.held)[kColors.at(item.good)] >= item.count.value_or(1);
}

bool canBeKept(const Terms& terms, const Context& context) {
  const auto supplies = [](const Hand& hand, const Items& items) {
    return std::ranges::all_of(items, [&](const Item& item) { return canSupply(hand, item); });
  };
  return supplies(context.speaker, terms.give) && supplies(context.listener, terms.get);
}

Guess either(const Terms& terms) { return {terms, true, terms.flipped()}; }

/// Words that have a player give chips that it needs may have been misread.
Guess checked(const Terms& said, const Context& context) {
  const auto allLean = [&](const Items& items, int lean) {
    return std::ranges::all_of(
        items, [&](const Item& item) { return leanOnBoard(item.good, context) == lean; });
  };
  if (said.twoSided() && allLean(said.give, -1) && allLean(said.get, 1))
    return either(said.flipped());
  Terms moved;
  for (const Item& item : said.give) {
    const bool lacked = !canSupply(context.speaker, item) && canSupply(context.listener, item);
    (lacked && leanOnBoard(item.good, context) < 0 ? moved.get : moved.give).push_back(item);
  }
  for (const Item& item : said.get) {
    const bool lacked = !canSupply(context.listener, item) && canSupply(context.speaker, item);
    const bool moves = lacked && leanOnBoard(item.good, context) > 0;
    (moves && !find(moved.give, item.good) ? moved.give : moved.get).push_back(item);
  }
  if (moved == said || std::ranges::any_of(said.give, [&](const Item& item) {
        return find(said.get, item.good) != nullptr && item.good != kUnnamed;
      }))
    return {said};
  return {said.twoSided() && !moved.twoSided() ? said.flipped() : moved, true, said};
}

/// How many of the bare counts in "3 for 2" are as they were.
int countsKept(const Terms& terms, const Terms& earlier) {
  const auto kept = [](const Items& now, const Items& before) {
    return now[0].good == kUnnamed && now[0].count == chipsOf(before, 0).total() ? 1 : 0;
  };
  return kept(terms.give, earlier.give) + kept(terms.get, earlier.get);
}

/// "Red for gray".
Guess oriented(const Terms& said, const Context& context) {
  const Terms turned = said.flipped();
  if (said == turned || !said.twoSided()) return {said};
  const auto lean = [&](int (*of)(std::size_t, const Context&)) {
    int sum = 0;
    for (const Item& item : said.give) sum += of(item.good, context);
    for (const Item& item : said.get) sum -= of(item.good, context);
    return sum;
  };
  const int kept = (canBeKept(said, context) ? 1 : 0) - (canBeKept(turned, context) ? 1 : 0);
  // One who turns their own words round may mean to turn the trade round.
  const int talk = context.own ? std::max(0, lean(leanInTalk)) : lean(leanInTalk);
  const int counts = countsKept(said, context.earlier) - countsKept(turned, context.earlier);
  for (const int evidence : {lean(leanOnBoard), kept, talk, counts})
    if (evidence != 0) return {evidence > 0 ? said : turned};
  return either(said);
}

/// "Make it 2".
Guess recounted(const Item& bare, bool each, const Context& context) {
  const auto& [give, get] = context.earlier;
  const auto open = [](const Items& items) { return !items.empty() && !items[0].count; };
  const Terms given{{bare}, {}};
  if (each || (open(give) && open(get))) return {{{bare}, {bare}}, !each};
  if (open(give) || open(get)) return {open(give) ? given : given.flipped()};
  if (const int lean = leanOfAnswer(context)) return {lean > 0 ? given : given.flipped()};
  if (context.earlier.empty()) return {};
  if (chipsOf(give).total() == chipsOf(get).total()) return {{{bare}, {bare}}, true};
  // People haggle in their own favour with the other's terms, and give way with their own.
  const int count = bare.count.value_or(1);
  const int toGive = sign(count - chipsOf(give).total()) * (context.own ? 1 : -1);
  const int toGet = sign(chipsOf(get).total() - count) * (context.own ? 1 : -1);
  return either(!give.empty() && toGive >= toGet ? given : given.flipped());
}

/// "3 yellow".
Guess placed(const Terms& said, const Cues& cues, const Context& context) {
  const Items& items = said.give.empty() ? said.get : said.give;
  if (items.size() == 1 && items[0].good == kUnnamed)
    return recounted(items[0], cues.each, context);
  Guess guess;
  for (const Item& item : items) {
    const int board = leanOnBoard(item.good, context);
    const int answer = cues.adds ? 0 : leanOfAnswer(context);
    int lean = leanInTalk(item.good, context);
    if (lean == 0) {
      guess.unsure = guess.unsure || board + answer == 0;
      lean = board != 0 ? board : answer;
    }
    const bool given = lean == 0 ? cues.adds || !said.give.empty() : lean > 0;
    (given ? guess.terms.give : guess.terms.get).push_back(item);
  }
  // Two colours with no side are more likely a trade than a list.
  if (guess.unsure && items.size() > 1 && !guess.terms.twoSided() && !cues.adds)
    guess.terms = {{items.front()}, {items.begin() + 1, items.end()}};
  if (guess.unsure) guess.otherwise = guess.terms.flipped();
  return guess;
}

/// Gives a side its colours and counts. Returns whether a colour had to be guessed.
bool complete(Items& side, const Items& earlier, const Hand& giver, const Hand& receiver) {
  for (Item& item : side)
    if (std::exchange(item.all, false) && giver.held && (*giver.held)[kColors.at(item.good)] > 0)
      item.count = (*giver.held)[kColors.at(item.good)];
  const Item* bare = find(side, kUnnamed);
  if (bare == nullptr) return false;
  const std::optional<int> count = bare->count;
  std::erase_if(side, [](const Item& item) { return item.good == kUnnamed; });
  if (side.size() == 1 && !side[0].count) side[0].count = count;
  if (!side.empty()) return false;
  const Items meant = earlier.empty() ? itemsOf(receiver.need) : earlier;
  if (meant.empty()) return false;
  const bool whole = count == chipsOf(meant, 0).total();
  side = whole ? meant : Items{{std::ranges::max(meant, {}, &Item::count).good, count}};
  return !whole && meant.size() > 1;
}

bool complete(Terms& terms, const Context& context) {
  const bool give = complete(terms.give, context.earlier.give, context.speaker, context.listener);
  return complete(terms.get, context.earlier.get, context.listener, context.speaker) || give;
}

/// One side of a trade, once a line has named `said` for it and `opposite` for the other.
Items amended(const Items& said, const Items& opposite, const Cues& cues, Items side) {
  std::erase_if(side, [&](const Item& item) { return find(opposite, item.good) != nullptr; });
  if (said.empty()) return side;
  const bool recounts =
      cues.siding == Siding::Unsaid && !cues.replaces &&
      std::ranges::all_of(said, [&](const Item& item) { return find(side, item.good) != nullptr; });
  Items result = (cues.adds && opposite.empty()) || recounts ? side : Items();
  for (Item item : said) {
    const Item* before = find(side, item.good);
    if (before && cues.adds && opposite.empty() && before->count)
      item.count = std::min(*before->count + item.count.value_or(1), kMaxChips);
    if (before && !item.count && !cues.needs) item.count = before->count;
    std::erase_if(result, [&](const Item& old) { return old.good == item.good; });
    result.push_back(item);
  }
  return result;
}

}  // namespace

Guess chipsNamed(const Cues& cues, const Context& context) {
  if (cues.terms.empty()) return {};
  Guess guess = cues.siding == Siding::Said         ? checked(cues.terms, context)
                : cues.siding == Siding::Reversible ? oriented(cues.terms, context)
                                                    : placed(cues.terms, cues, context);
  if (complete(guess.terms, context)) guess.unsure = true;
  if (guess.otherwise) complete(*guess.otherwise, context);
  // A choice of chips is not all of them.
  for (Items* side : {&guess.terms.give, &guess.terms.get})
    if (cues.either && side->size() > 1) {
      side->resize(1);
      guess.unsure = true;
      guess.otherwise.reset();
    }
  return guess;
}

Terms carriedOn(const Terms& said, const Cues& cues, const Terms& earlier) {
  if (cues.free || (said.twoSided() && exactOffer(said))) return said;
  return {amended(said.give, said.get, cues, earlier.give),
          amended(said.get, said.give, cues, earlier.get)};
}

ChipSet chipsMeant(const Items& items, const ChipSet& needed) {
  ChipSet chips;
  for (const auto& [good, count, all] : items)
    chips.set(kColors.at(good), count.value_or(std::max(1, needed[kColors.at(good)])));
  return chips;
}

}  // namespace trails::chat
