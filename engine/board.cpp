#include "engine/board.h"

#include "engine/text.h"

namespace trails {

std::optional<Color> Palette::find(std::string_view name) const {
  for (const Color color : colors())
    if (entry(color).name == name) return color;
  const std::string wanted = lowerCase(trimmed(name));
  for (const Color color : colors())
    if (entry(color).name == wanted) return color;
  return std::nullopt;
}

std::string Palette::describe(const ChipSet& chips) const {
  std::vector<std::string> parts;
  for (const Color color : colors())
    if (chips[color] != 0) parts.push_back(std::to_string(chips[color]) + " " + name(color));
  return parts.empty() ? "nothing" : joined(parts, ", ");
}

std::string describe(Square square) {
  return "[" + std::to_string(square.x) + "," + std::to_string(square.y) + "]";
}

}  // namespace trails
