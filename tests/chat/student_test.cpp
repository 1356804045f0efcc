// What a talking partner makes of the lines that a student would type.

#include <algorithm>
#include <iostream>

#include "engine/files.h"
#include "engine/text.h"
#include "tests/chat/chatting.h"
#include "tests/support/support.h"

namespace trails::chat {
namespace {

/// "2 gray, ? red".
Items itemsIn(const std::string& cell, const Palette& palette) {
  Items items;
  for (const std::string& part : split(cell, ',')) {
    const std::vector<std::string> words = split(std::string(trimmed(part)), ' ');
    if (words.size() < 2) continue;
    const auto color = std::ranges::find(palette.entries, words[1], &Palette::Entry::name);
    items.push_back({static_cast<std::size_t>(color - palette.entries.begin()),
                     words[0] == "?" ? std::nullopt : std::optional(std::stoi(words[0]))});
  }
  return items;
}

struct Marks {
  int rows = 0;
  int silent = 0;
  int notUnderstood = 0;
  int trades = 0;
  int right = 0;
  int checked = 0;
  int wrongSide = 0;
  std::string misread;

  void addTrade(const Message& read, const Terms& meant, const std::string& row) {
    const auto share = [](const Items& a, const Items& b) {
      return !common(chipsOf(a), chipsOf(b)).empty();
    };
    const auto same = [](const Items& a, const Items& b) {
      return std::ranges::is_permutation(a, b);
    };
    ++trades;
    if (read.unsure) {
      ++checked;
    } else if (same(read.give, meant.give) && same(read.get, meant.get)) {
      ++right;
    } else {
      wrongSide += share(read.give, meant.get) || share(read.get, meant.give) ? 1 : 0;
      misread += row + "\n";
    }
  }
};

Marks marksOf(const std::string& file) {
  Marks sum;
  for (const std::string& row : split(readText(test::sourcePath(file), 1 << 20), '\n')) {
    if (row.empty() || row[0] == '#') continue;
    const std::vector<std::string> cells = split(row + " ", '|');
    test::Chatting with("fair:talk=true", static_cast<std::uint64_t>(++sum.rows));
    std::string answer;
    for (const std::string& line : split(cells.at(0), '/'))
      answer = with.say(std::string(trimmed(line)));
    sum.silent += answer.empty() ? 1 : 0;
    for (const char* words : {"not sure what you mean", "did not follow"})
      sum.notUnderstood += answer.find(words) == std::string::npos ? 0 : 1;
    const Palette& palette = with.scenario->palette;
    if (cells.size() > 2)
      sum.addTrade(with.read, {itemsIn(cells[1], palette), itemsIn(cells[2], palette)}, row);
  }
  return sum;
}

TEST(Students, AreUnderstoodInEachExample) {
  const Marks sum = marksOf("tests/chat/student_lines.txt");
  EXPECT_GT(sum.trades, 30);
  EXPECT_EQ(sum.misread, "");
  EXPECT_EQ(sum.checked, 0);
  EXPECT_EQ(sum.notUnderstood, 0);
  EXPECT_EQ(sum.silent, 3);  // "lol", "hmm" and "nice".
}

TEST(Students, AreMostlyUnderstoodInTheLinesThatWereSetAside) {
  const Marks sum = marksOf("tests/chat/student_lines_set_aside.txt");
  std::cout << sum.rows << " rows: " << sum.silent << " silent, " << sum.notUnderstood
            << " not understood; " << sum.trades << " trades: " << sum.right << " right, "
            << sum.checked << " checked, " << sum.wrongSide << " with a chip on the wrong side\n";
  EXPECT_LE(sum.silent + sum.notUnderstood, 0.2 * sum.rows);
  EXPECT_EQ(sum.wrongSide, 0);
}

}  // namespace
}  // namespace trails::chat
