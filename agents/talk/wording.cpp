#include "agents/talk/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace trails::talk {

const std::shared_ptr<const Strings>& englishStrings() {
  static const auto kEnglish = std::make_shared<const Strings>();
  return kEnglish;
}

Wording word(const Remarks& remarks, const Strings& strings, const View& view,
             std::span<const Chat> chat, Rng& rng) {
  const Palette& palette = view.scenario().palette;
  std::vector<Wording> wordings;
  for (const Remark& remark : remarks) {
    const auto key = [&](char letter) { return fmt::format("talk.{}.{}", remark.key, letter); };
    const auto text = [&](const Strings& language, char letter) {
      return language(key(letter), {{"give", language.describe(remark.offer.give, palette)},
                                    {"get", language.describe(remark.offer.get, palette)},
                                    {"chips", language.describe(remark.chips, palette)},
                                    {"sent", remark.sent},
                                    {"promised", remark.promised},
                                    {"number", numeral(remark.number)}});
    };
    for (char letter = 'a'; strings.has(key(letter)); ++letter)
      wordings.push_back({text(strings, letter), text(*englishStrings(), letter)});
  }
  if (wordings.empty()) return {};
  rng.shuffle(wordings);
  const auto linesSince = [&](const Wording& wording) {
    const auto uses = [&](const Chat& line) {
      return line.seat == view.seat && line.text.find(wording.text) != std::string::npos;
    };
    return std::find_if(chat.rbegin(), chat.rend(), uses) - chat.rbegin();
  };
  Wording freshest = *std::ranges::max_element(wordings, {}, linesSince);
  freshest.stale = linesSince(freshest) < std::ssize(chat);
  return freshest;
}

void Wording::append(const Wording& next) {
  if (next.text.empty()) return;
  text += (text.empty() ? "" : " ") + next.text;
  english += (english.empty() ? "" : " ") + next.english;
}

}  // namespace trails::talk
