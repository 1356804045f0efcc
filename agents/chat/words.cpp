#include "agents/chat/words.h"

#include <algorithm>
#include <array>
#include <map>

#include "engine/text.h"

namespace trails::chat {
namespace {

constexpr int kLargestCount = 999;
constexpr std::size_t kLongestGap = 4;

/// Each plain spelling, and the ways in which people type it. Apostrophes are already gone.
constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"you", "u|ya|yu|yall"},
    {"your", "ur|yours|yr"},
    {"i will", "ill"},
    {"i would", "id"},
    {"i am", "im"},
    {"i have", "ive"},
    {"you will", "youll"},
    {"you would", "youd"},
    {"you are", "youre"},
    {"you have", "youve"},
    {"they would", "theyd"},
    {"that is", "thats"},
    {"it is", "its"},
    {"what is", "whats"},
    {"where is", "wheres"},
    {"how is", "hows"},
    {"who is", "whos"},
    {"let us", "lets"},
    {"do not", "dont|doesnt|dnt"},
    {"did not", "didnt"},
    {"can not", "cant|cannot|couldnt"},
    {"will not", "wont"},
    {"would not", "wouldnt"},
    {"is not", "isnt|arent|aint|wasnt"},
    {"have not", "havent|hasnt"},
    {"give me", "gimme"},
    {"want to", "wanna"},
    {"going to", "gonna"},
    {"anyone", "anybody|someone|somebody|nobody|noone|anyones|everyone"},
    {"what", "wat|wut|wht"},
    {"do", "does"},
    {"have", "has|hav|having"},
    {"need", "needs|needing|ned|nead|require|requires"},
    {"want", "wants|wanting|wnat|fancy|fancies"},
    {"give", "gives|giv|gve|gibe|gvie"},
    {"send", "sends|snd|sned"},
    {"offer", "offers|ofer"},
    {"trade", "trades|swap|swaps|swop|exchange|switch"},
    {"trading", "swapping|exchanging"},
    {"get", "gets|getting|receive|recieve"},
    {"take", "takes|taking"},
    {"keep", "keeps|keeping"},
    {"work", "works"},
    {"sound", "sounds"},
    {"chips", "chip|tokens|token"},
    {"color", "colour|colors|colours"},
    {"for", "fro|fr|against|vs|per"},
    {"please", "pls|plz|plis"},
    {"thanks", "thank|thx|thanx|ty|thnx|cheers|tnx"},
    {"sorry", "sry|soz|sory|apologies|apologise|apologize|oops"},
    // A partner's yes or no counts in each shipped language.
    {"yes", "yeah|yea|yep|yup|ye|yess|aye|כן|نعم"},
    {"ok", "okay|k|kk|oki|okey|alright|allright|בסדר|حسنًا"},
    {"no", "nope|nah|naw|לא|لا"},
    {"hmm", "hm|mm|mhm"},
    {"haha", "ha|hah|hahaha|hehe|lmao"},
    {"do not know", "idk|dunno"},
    {"never mind", "nvm|nevermind"},
    {"hello", "hi|hey|hiya|heya|howdy|yo|greetings|hallo"},
    {"lie", "lied|lying|lies|liar|lier"},
    {"cheat", "cheated|cheating|cheater|cheats|scam|scammed|scammer|scamming"},
    {"betray", "betrayed|tricked|robbed|screwed|stole|thief"},
    {"owe", "owes|owed"},
    {"promise", "promises|promse"},
    {"believe", "beleive|belive"},
    {"really", "rly|actually|realy"},
    {"some", "few|several|som"},
    {"1", "one|single"},
    {"2", "two|couple|pair"},
    {"3", "three"},
    {"4", "four"},
    {"5", "five"},
    {"6", "six"},
    {"7", "seven"},
    {"8", "eight"},
    {"9", "nine"},
    {"10", "ten"},
    {"11", "eleven"},
    {"12", "twelve|dozen"},
});

/// Words that are one slip away from the name of a good, and are meant as they stand.
constexpr std::string_view kNoSlips =
    "what|while|write|whine|back|block|blank|greed|greet|grown|brow|sheet|steep|sleep|sweep|read|"
    "ready|grab|great|word|would|pick|blur";

bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
bool isLetter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte & 0x80) != 0; }

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

/// Runs of letters, runs of digits, and marks. Signs that stand for words are spelled out.
std::vector<std::string> piecesOf(std::string_view line) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 16> kSigns{
      {{"'", ""},
       {"’", ""},
       {"`", ""},
       {"\xef\xbb\xbf", ""},
       {"\xe2\x80\x8f", ""},
       {"،", ","},
       {"…", "."},
       {"<->", " for "},
       {"<=>", " for "},
       {"->", " for "},
       {"=>", " for "},
       {"→", " for "},
       {"↔", " for "},
       {"=", " for "},
       {"+", " and "},
       {"&", " and "}}};
  std::string text = lowerCase(clipped(line, kMaxChatLength));
  for (const auto& [sign, word] : kSigns) replaceAll(text, sign, word);
  std::vector<std::string> pieces;
  for (auto at = text.begin(); at != text.end();) {
    const auto end = std::find_if_not(at, text.end(), isDigit(*at) ? isDigit : isLetter);
    if (end != at)
      pieces.emplace_back(at, end);
    else if (std::string_view(".!?,;\n").find(*at) != std::string_view::npos)
      pieces.emplace_back(*at == '?' ? "?" : *at == ',' || *at == ';' ? "," : ".");
    at = std::max(end, at + 1);
  }
  return pieces;
}

/// "yellooow" and "yelow" both give "yelow".
std::string squeezed(std::string word) {
  word.erase(std::unique(word.begin(), word.end()), word.end());
  return word;
}

/// The two words without the start and the end that they share.
std::pair<std::string_view, std::string_view> difference(std::string_view a, std::string_view b) {
  for (; !a.empty() && !b.empty() && a.front() == b.front(); a.remove_prefix(1)) b.remove_prefix(1);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); a.remove_suffix(1)) b.remove_suffix(1);
  return {a, b};
}

/// Whether `word` is a mistyped `name`. After a count a good is expected, so more is forgiven.
bool isSlipFor(const std::string& word, const std::string& name, bool counted) {
  if (word.size() < 3 || word[0] != name[0] || Word{word}.is(kNoSlips)) return false;
  if (squeezed(word) == squeezed(name) || (counted && name.starts_with(word))) return true;
  const auto [typed, meant] = difference(word, name);
  if (typed.size() == 2 && meant.size() == 2) return typed[0] == meant[1] && typed[1] == meant[0];
  return typed.size() <= 1 && meant.size() <= 1 && (counted || name.size() > 4);
}

class GoodFinder {
 public:
  explicit GoodFinder(const std::vector<Good>& goods) : goods_(goods) {
    for (const Good& good : goods) names_.push_back(piecesOf(good.name));
  }

  /// The good, and the number of pieces that name it. The longest name wins.
  std::optional<std::pair<int, std::size_t>> named(const std::vector<std::string>& pieces,
                                                   std::size_t at) const {
    std::optional<std::pair<int, std::size_t>> found;
    for (std::size_t good = 0; good < names_.size(); ++good) {
      const std::vector<std::string>& name = names_[good];
      if (name.size() > (found ? found->second : 0) && name.size() <= pieces.size() - at &&
          std::equal(name.begin(), name.end(), &pieces[at], isNameOrPlural))
        found = {static_cast<int>(good), name.size()};
    }
    return found;
  }

  /// For a word that is no name as it stands.
  std::optional<int> guessed(const std::string& word, bool counted) const {
    const std::string singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    for (std::size_t good = 0; good < names_.size(); ++good) {
      if (counted && word == std::string(1, goods_[good].letter)) return static_cast<int>(good);
      if (names_[good].size() != 1) continue;
      const std::string& name = names_[good][0];
      for (const std::string& spelling :
           Word{name}.is("gray|grey") ? split("gray|grey", '|') : std::vector{name})
        if (const bool lenient = counted && spelling == name;
            isSlipFor(word, spelling, lenient) || isSlipFor(singular, spelling, lenient))
          return static_cast<int>(good);
    }
    return std::nullopt;
  }

 private:
  static bool isNameOrPlural(const std::string& name, const std::string& word) {
    return word == name || word == name + "s" || word == name + "es";
  }

  const std::vector<Good>& goods_;
  std::vector<std::vector<std::string>> names_;
};

const std::string_view* plainSpelling(const std::string& piece) {
  static const auto kPlain = [] {
    std::map<std::string, std::string_view> plain;
    for (const auto& [spelling, typed] : kSpellings) {
      for (const std::string& word : split(typed, '|')) plain[word] = spelling;
      if (!isDigit(spelling[0])) plain[std::string(spelling)] = spelling;
    }
    return plain;
  }();
  auto found = kPlain.find(piece);
  // "nooo" and "okk", but not "off" or "too".
  if (found == kPlain.end() && piece.size() > 2) found = kPlain.find(squeezed(piece));
  return found == kPlain.end() ? nullptr : &found->second;
}

Word wordOf(const std::string& piece) {
  if (!isDigit(piece[0])) return {piece};
  return {"#", piece.size() > 3 ? kLargestCount : std::stoi(piece)};
}

}  // namespace

bool Word::is(std::string_view choices) const {
  for (auto at = choices.find(text); at != std::string_view::npos;
       at = choices.find(text, at + 1)) {
    const std::size_t end = at + text.size();
    if ((at == 0 || choices[at - 1] == '|') && (end == choices.size() || choices[end] == '|'))
      return true;
  }
  return false;
}

Words wordsOf(std::string_view text, const std::vector<Good>& goods) {
  const std::vector<std::string> pieces = piecesOf(text);
  const GoodFinder finder(goods);
  Words words;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const std::string& piece = pieces[at];
    const bool counted = !words.empty() && words.back().is("#");
    if (const auto good = finder.named(pieces, at)) {
      words.push_back({"@", good->first});
      at += good->second - 1;
    } else if (const std::string_view* plain = plainSpelling(piece)) {
      for (const std::string& part : split(*plain, ' ')) words.push_back(wordOf(part));
    } else if (const auto guess = finder.guessed(piece, counted)) {
      words.push_back({"@", *guess});
    } else if (!Word{piece}.is(".|?|,") || (!words.empty() && !words.back().is(".|?|,"))) {
      words.push_back(wordOf(piece));
    } else if (piece == "?" && !words.empty()) {
      words.back().text = piece;
    }
  }
  if (words.empty() || !words.back().is(".|?")) words.push_back({"."});
  // "2 red 4 3 gray", and "4 u".
  for (std::size_t at = 1; at < words.size(); ++at)
    if (words[at].value == 4 && fitsAt(words, at - 1, "@ # #|a|an|your|my|you"))
      words[at] = {"for"};
  return words;
}

bool fitsAt(const Words& words, std::size_t at, std::string_view pattern) {
  if (pattern.empty()) return true;
  const std::string_view part = pattern.substr(0, pattern.find(' '));
  const std::string_view rest = pattern.substr(std::min(part.size() + 1, pattern.size()));
  if (at >= words.size()) return false;
  if (part == "^")
    return (at == 0 ||
            words[at - 1].is(".|?|,|but|so|and|ok|well|then|hello|sorry|hmm|oh|um|haha|lol")) &&
           fitsAt(words, at, rest);
  if (part != "_") return words[at].is(part) && fitsAt(words, at + 1, rest);
  for (std::size_t next = at; next <= at + kLongestGap && next < words.size(); ++next) {
    if (fitsAt(words, next, rest)) return true;
    if (words[next].is(".|?")) break;
  }
  return false;
}

bool holdsAny(const Words& words, std::initializer_list<std::string_view> patterns) {
  for (const std::string_view pattern : patterns) {
    // Most places are ruled out by the first word, without taking the pattern apart.
    const std::string_view from = pattern.substr(pattern.starts_with("^ ") ? 2 : 0);
    const std::string_view first = from.substr(0, from.find(' '));
    for (std::size_t at = 0; at < words.size(); ++at)
      if (words[at].is(first) && fitsAt(words, at, pattern)) return true;
  }
  return false;
}

}  // namespace trails::chat
