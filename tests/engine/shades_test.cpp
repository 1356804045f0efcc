#include "engine/shades.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/record_format.h"
#include "engine/scenario_format.h"
#include "engine/text.h"
#include "tests/support/positions.h"
#include "tests/support/support.h"

namespace trails::test {
namespace {

std::vector<std::string> paints(const std::string& names) {
  Palette palette;
  for (const std::string& name : split(names, ',')) palette.entries.push_back({'A', name});
  std::vector<std::string> shades;
  for (const Shade shade : shadesOf(palette)) shades.push_back(describe(shade));
  shades.resize(palette.entries.size());
  return shades;
}

TEST(Shades, ANameInAnotherLanguageIsPaintedAsItsColour) {
  const auto english = paints("yellow,blue,red,green");
  EXPECT_EQ(paints("amarillo,azul,rojo,verde"), english);
  EXPECT_EQ(paints("gelb,bleu,אדום,أخضر"), english);
  EXPECT_EQ(paints("yellow_1,sky blue,brick-red,green2"), english);
}

TEST(Shades, LightAndDarkAndASecondNameKeepTheHue) {
  EXPECT_THAT(paints("dark blue,hellblau,blue"),
              testing::ElementsAre("#26438a", "#95aff1", "#3f6fe6"));
  EXPECT_THAT(paints("gray,grey"), testing::ElementsAre("#a6aaa2", "#6c6f6a"));
}

TEST(Shades, AnUnknownNameGetsNoHueAndAToneOfItsOwn) {
  const auto shades = paints("punainen,sininen,keltainen,vihreä,wood,ore,a,1");
  EXPECT_EQ(std::set(shades.begin(), shades.end()).size(), 8U);
  for (const std::string& shade : shades) {
    const auto part = [&](std::size_t at) { return std::stoi(shade.substr(at, 2), nullptr, 16); };
    const auto [least, most] = std::minmax({part(1), part(3), part(5)});
    EXPECT_LT(most - least, 55) << shade;
  }
}

TEST(Shades, AScenariosOwnWinAndSurviveARecord) {
  const ScenarioPtr scenario =
      scenarioFrom(tinyToml() + "\n[Shades]\nRED = \" #A0F \"\ngray = \"Azul\"\n");
  Record record = parseRecord(contents(sourcePath("tests/fixtures/v1/record.jsonl")), "r");
  record.header.scenario = scenario;
  const auto shades = shadesOf(parseRecord(formatRecord(record), "r").header.scenario->palette);
  EXPECT_EQ(describe(shades[0]), "#3f6fe6");
  EXPECT_EQ(describe(shades[1]), "#aa00ff");
  EXPECT_EQ(shades[2], shadeNamed("yellow"));
  EXPECT_EQ(parseSeenSetup(Field::fromJson(jsonLine(toMessage(*scenario)), "m")).palette,
            scenario->palette);
}

TEST(Shades, AScenarioWithoutThemIsWrittenWithoutThem) {
  const ScenarioPtr scenario = scenarioFrom(tinyToml());
  EXPECT_FALSE(toMessage(*scenario).contains("shades"));
  EXPECT_THAT(toToml(*scenario), testing::Not(testing::HasSubstr("shades")));
}

}  // namespace
}  // namespace trails::test
