#include "boards/shipped.h"

#include <array>

#include "engine/scenario_format.h"
#include "engine/text.h"

namespace trails {
namespace {

struct ShippedBoard {
  std::string_view name;
  std::string_view toml;
};

constexpr std::array kShipped{
#include "shipped_boards.inc"
};

}  // namespace

std::vector<std::string> shippedBoards() {
  std::vector<std::string> names;
  names.reserve(kShipped.size());
  for (const ShippedBoard& board : kShipped) names.emplace_back(board.name);
  return names;
}

ScenarioPtr loadScenario(const std::string& nameOrPath) {
  for (const ShippedBoard& board : kShipped)
    if (board.name == lowerCase(nameOrPath))
      return makeScenario(parseSetup(Field::fromToml(board.toml, nameOrPath), UnknownKeys::Refuse));
  std::error_code unreadable;
  if (!std::filesystem::exists(nameOrPath, unreadable) && !unreadable)
    throw InputError(
        nameOrPath, 0,
        "no such file, and no such shipped board (" + joined(shippedBoards(), ", ") + ")");
  return readScenario(nameOrPath);
}

}  // namespace trails
