// What a study's pages hold: tables, links, pictures, the quiz's attempts and a lab's own language.

#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "engine/shades.h"
#include "lab/check/check.h"
#include "lab/net/site.h"
#include "lab/solo/solo_study.h"
#include "tests/lab/support/socket.h"
#include "tests/support/positions.h"

namespace trails::lab {
namespace {

using namespace test;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<Block> blocksSent(const std::string& markdown) {
  Room room(designText("subjects = 1",
                       oneCondition("fair") + "[[instructions]]\ntext = '''" + markdown + "'''"));
  room.enter(1);
  return room[1].page()->blocks;
}

TEST(Markdown, ALinkKeepsItsAddressInSight) {
  const auto blocks = blocksSent(
      "See [our *terms*](https://example.org/t), [us](mailto:a@example.org), <b@example.org>, "
      "<https://example.org> or [this](javascript:go()).");
  EXPECT_EQ(plainText(blocks),
            "See our terms (https://example.org/t), us (a@example.org), b@example.org, "
            "https://example.org or this (javascript:go()).");
  std::vector<std::string> linked;
  for (const Span& span : blocks.at(0).spans)
    if (!span.link.empty()) linked.push_back(span.text + ">" + span.link);
  EXPECT_THAT(linked, ElementsAre("our >https://example.org/t", "terms>https://example.org/t",
                                  "https://example.org/t>https://example.org/t",
                                  "us>mailto:a@example.org", "a@example.org>mailto:a@example.org",
                                  "b@example.org>mailto:b@example.org",
                                  "https://example.org>https://example.org"));
}

TEST(Markdown, ATableKeepsItsCellsHoweverItWasTyped) {
  for (const char* table : {"| Score | Pay |\n|---|--:|\n| **5** | a\\|b |\n| 6 | |",
                            "Score | Pay\r\n:-- | --:\r\n**5** | a\\|b | extra\r\n| 6 |"}) {
    const auto blocks = blocksSent("Before\n\n" + std::string(table) + "\n\nAfter");
    ASSERT_EQ(blocks.size(), 3U);
    EXPECT_EQ(blocks[1].kind, Block::Kind::Table);
    EXPECT_THAT(blocks[1].align, ElementsAre(ColumnAlign::Start, ColumnAlign::End));
    EXPECT_THAT(blocks[1].rows.at(1).at(0), ElementsAre(Span{"5", true}));
    EXPECT_EQ(plainText(blocks), "Before\n\nScore | Pay\n5 | a|b\n6 | \n\nAfter");
  }
}

TEST(Markdown, APictureInACellStandsUnderTheTable) {
  const auto blocks = parseMarkdown("| Sign | Meaning |\n|-|-|\n| ![A flag](f.png) | Goal |");
  EXPECT_EQ(plainText(blocks), "Sign | Meaning\nA flag | Goal\n\nA flag");
  EXPECT_EQ(blocks.at(1).file, "f.png");
}

TEST(Pictures, GoOverHttpToThoseAloneWhoWereSentTheirAddress) {
  const TempFolder folder;
  const std::string png("\x89PNG\r\n\x1a\n", 8);
  std::string design;
  for (const std::string arm : {"gain", "loss"})
    design += "[[conditions]]\nname = '" + arm + "'\nboard = 'tutorial'\npartner = 'fair'\n" +
              "[[instructions]]\nconditions = ['" + arm + "']\ntext = '![A chart](" +
              folder.write(arm + ".png", png + arm + std::string(100'000, 'x')) + ")'\n";
  Room room(designText("subjects = 2", design));
  const auto get = [&](const std::string& url) {
    return serveSite(room.study(), {.target = "/" + url});
  };
  for (const int id : {1, 2}) room.enter(id);
  for (const int id : {1, 2}) {
    const std::string url = room[id].page()->blocks.at(0).url;
    const std::string arm = room.study().conditions[*room.subject(id).condition].name;
    EXPECT_THAT(get(url).body, testing::StartsWith(png + arm));
    EXPECT_EQ(get(url).type, "image/png");
    EXPECT_EQ(get(url).etag, "") << "a shared computer must not keep it";
    for (const std::string& message : room.heard(3 - id)) {
      EXPECT_THAT(message, AllOf(Not(HasSubstr(url)), Not(HasSubstr(".png"))));
      EXPECT_LT(message.size(), 2000U);
    }
    for (const std::string& wrong : std::vector<std::string>{
             "pictures/", "pictures/0", "pictures/" + arm + ".png", url.substr(0, url.size() - 1)})
      EXPECT_EQ(get(wrong).status, 404) << wrong;
  }
}

TEST(Shades, ReachTheBrowserAndOutliveTheBoardsFile) {
  const TempFolder folder;
  const std::string board = folder.write("b.toml", tinyToml() + "\n[shades]\nred = '#aa00ff'");
  Room room(designText("subjects = 1",
                       "[[conditions]]\nname = 'c'\npartner = 'passive'\nboard = '" + board + "'"));
  room.aids = true;
  room.enter(1);
  EXPECT_THAT(room.heard(1), Contains(HasSubstr(R"("label":"red","fill":"#aa00ff")")));
  std::filesystem::remove(board);
  EXPECT_EQ(describe(shadesOf(room.games().at(0)->scenario()->palette)[1]), "#aa00ff");
}

}  // namespace
}  // namespace trails::lab
