#include "agents/chat/reader.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>

#include "engine/files.h"
#include "engine/random.h"
#include "engine/text.h"
#include "tests/support/support.h"

namespace trails::chat {
namespace {

const Palette kPalette{
    {{'G', "gray"}, {'N', "green"}, {'L', "light blue"}, {'R', "red"}, {'Y', "yellow"}}};

Message read(std::string_view text) { return Reader(kPalette).read(text); }

/// "2 red, ? gray", in any order.
std::vector<std::string> sorted(const std::string& side) {
  std::vector<std::string> parts;
  for (const std::string& part : split(side, ','))
    if (!trimmed(part).empty()) parts.emplace_back(trimmed(part));
  std::ranges::sort(parts);
  return parts;
}

std::string shown(const Items& items) {
  std::vector<std::string> parts;
  for (const auto& [good, count, all] : items)
    parts.push_back((count ? std::to_string(*count) : "?") + " " + kPalette.entries[good].name);
  return joined(parts, ", ");
}

struct Tally {
  int lines = 0;
  int acts = 0;
  int trades = 0;
  int sides = 0;
  std::string misread;
};

Tally tally(const std::string& file) {
  Tally sum;
  for (const std::string& line : split(readText(test::sourcePath(file), 1 << 20), '\n')) {
    if (line.empty() || line[0] == '#') continue;
    const std::vector<std::string> cells = split(line + " ", '|');
    const Message message = read(cells.at(0));
    const std::string_view act = trimmed(cells.at(1));
    const bool trade = act == "offer" || act == "request";
    const bool sides = sorted(cells.at(2)) == sorted(shown(message.give)) &&
                       sorted(cells.at(3)) == sorted(shown(message.get));
    ++sum.lines;
    sum.acts += act == name(message.act) ? 1 : 0;
    sum.trades += trade ? 1 : 0;
    sum.sides += trade && sides ? 1 : 0;
    if (act != name(message.act) || (trade && !sides))
      sum.misread += line + "  => " + std::string(name(message.act)) + " | " + shown(message.give) +
                     " | " + shown(message.get) + "\n";
  }
  return sum;
}

TEST(Reader, ReadsEachExample) {
  const Tally sum = tally("tests/chat/examples.txt");
  EXPECT_GT(sum.lines, 50);
  EXPECT_EQ(sum.misread, "");
}

TEST(Reader, ReadsMostOfTheChatThatWasSetAside) {
  const Tally sum = tally("tests/chat/set_aside.txt");
  std::cout << "acts: " << sum.acts << " of " << sum.lines << "; sides and counts: " << sum.sides
            << " of " << sum.trades << "\n";
  EXPECT_GE(sum.acts, 0.8 * sum.lines);
  EXPECT_GE(sum.sides, 0.8 * sum.trades);
}

TEST(Reader, TellsWhatAQuestionIsAbout) {
  EXPECT_EQ(read("what do you need?").topic, Topic::Needs);
  EXPECT_EQ(read("whats your plan").topic, Topic::Needs);
  EXPECT_EQ(read("give me another chance?").topic, Topic::Proposal);
  EXPECT_EQ(read("which chips have you got").topic, Topic::Holdings);
  EXPECT_EQ(read("wheres ur goal").topic, Topic::Goal);
  EXPECT_EQ(read("why did you say no?").topic, Topic::Reason);
  EXPECT_EQ(read("are you going to send them?").topic, Topic::Intent);
  EXPECT_EQ(read("did you send everything?").topic, Topic::Delivery);
  EXPECT_EQ(read("will you stay?").topic, Topic::Movement);
  EXPECT_EQ(read("what do you want for 1 yellow?").topic, Topic::Price);
  EXPECT_EQ(read("are u a bot").topic, Topic::Identity);
  EXPECT_EQ(read("hi, how are you").topic, Topic::Wellbeing);
  EXPECT_EQ(read("I know what you need.").topic, Topic::None);
}

TEST(Reader, KeepsEveryActOfALine) {
  const Message lied = read("you lied to me, why should I trust you?");
  EXPECT_TRUE(lied.has(Act::Complaint) && lied.has(Act::Doubt) && lied.has(Act::Question));
  EXPECT_FALSE(lied.rude);
  EXPECT_TRUE(read("send me your chips or I end the game, idiot").rude);
  EXPECT_TRUE(read("no, but 2 red for 1 gray?").has(Act::Reject));
}

TEST(Reader, ComparesWordsWithAnOffer) {
  const Offer offer{{Color{3}, 2}, {Color{0}, 1}};
  EXPECT_EQ(exactOffer(read("2 red for 1 gray")), offer);
  EXPECT_EQ(read("2 red for 1 gray").cues.siding, Siding::Reversible);
  EXPECT_EQ(read("my 2 red for 1 gray").cues.siding, Siding::Said);
  EXPECT_FALSE(exactOffer(read("2 red for some gray")));
  EXPECT_TRUE(agrees(read("2 red for some gray"), offer));
  EXPECT_TRUE(agrees(read("what do you say?"), offer));
  EXPECT_FALSE(agrees(read("3 red for 1 gray"), offer));
  EXPECT_FALSE(agrees(read("1 gray for 2 red"), offer));
}

TEST(Reader, TakesAnyWordsAndBytes) {
  const std::vector<std::string> words = split(
      "i you for red gray light 2 4 0 99999999999 x not no give get have with it me ? . , \xff '",
      ' ');
  Rng rng(1);
  for (int round = 0; round < 1000; ++round) {
    std::string text;
    for (auto left = rng.index(10); left > 0; --left) text += words[rng.index(words.size())] + " ";
    for (const std::string& line : {text, "for 0 red " + text, "i have 0 red " + text}) {
      const Message message = read(line);
      EXPECT_TRUE(agrees(message, {chipsOf(message.give), chipsOf(message.get)})) << line;
    }
  }
}

}  // namespace
}  // namespace trails::chat
