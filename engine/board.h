#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/chips.h"

namespace trails {

inline constexpr int kMaxBoardSide = 16;

struct Board {
  int width = 0;
  int height = 0;
  std::vector<Color> squares;  ///< Row by row, top row first.

  bool contains(Square s) const { return s.x >= 0 && s.y >= 0 && s.x < width && s.y < height; }
  std::size_t index(Square s) const { return static_cast<std::size_t>(s.y * width + s.x); }
  Square square(std::size_t index) const {
    return {static_cast<int>(index) % width, static_cast<int>(index) / width};
  }
  Color at(Square s) const { return squares[index(s)]; }
  bool operator==(const Board&) const = default;
};

/// What a colour is painted in.
struct Shade {
  std::uint32_t rgb = 0;  ///< 0xRRGGBB
  bool operator==(const Shade&) const = default;
};

/// A scenario's colours. Files may list them in any order: they load sorted by name.
struct Palette {
  struct Entry {
    char letter = '?';
    std::string name;            ///< Lower case.
    std::optional<Shade> shade;  ///< If the scenario gives one. Screens ask `shadesOf`.
    bool operator==(const Entry&) const = default;
  };
  std::vector<Entry> entries;

  std::span<const Color> colors() const { return {kColors.data(), entries.size()}; }
  const std::string& name(Color color) const { return entry(color).name; }
  char letter(Color color) const { return entry(color).letter; }
  /// Looks a name up in any letter case.
  std::optional<Color> find(std::string_view name) const;
  /// "2 red, 1 yellow", or "nothing".
  std::string describe(const ChipSet& chips) const;
  bool operator==(const Palette&) const = default;

 private:
  const Entry& entry(Color color) const { return entries[static_cast<std::size_t>(color)]; }
};

/// "[3,2]"
std::string describe(Square square);

}  // namespace trails
