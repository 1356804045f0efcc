#include "ui/desktop/views/colors.h"

#include <bitset>

namespace trails::desktop {
namespace {

struct Shade {
  std::string_view name;
  ColorLook look;
};

/// Searched for within each name, so that every pair stays apart with protanopia, deuteranopia and
/// tritanopia. A test holds them to it.
constexpr std::array<Shade, 12> kShades{{
    {"red", {{0xb83a1b}, Icon::Heart}},
    {"yellow", {{0xffdf45}, Icon::Star}},
    {"gray", {{0xa6aaa2}, Icon::Square}},
    {"green", {{0x0fa156}, Icon::Triangle}},
    {"blue", {{0x3f6fe6}, Icon::Drop}},
    {"purple", {{0x621d8e}, Icon::Diamond}},
    {"orange", {{0xe18414}, Icon::Moon}},
    {"white", {{0xeef7f0}, Icon::Cross}},
    {"pink", {{0xde8ccb}, Icon::Cross}},
    {"cyan", {{0x6dd5fe}, Icon::Moon}},
    {"brown", {{0x6c342a}, Icon::Cross}},
    {"black", {{0x242636}, Icon::Moon}},
}};

/// Gives each colour the item that it prefers if that is free, and the rest what is left.
template <std::size_t Items, class Prefer>
std::array<std::size_t, kMaxColors> shareOut(std::size_t colors, Prefer prefer) {
  std::array<std::size_t, kMaxColors> given{};
  std::bitset<Items> taken;
  std::bitset<kMaxColors> served;
  const auto give = [&](std::size_t color, std::size_t item) {
    if (served[color] || item >= Items || taken[item]) return;
    given[color] = item;
    served.set(color);
    taken.set(item);
  };
  for (std::size_t color = 0; color < colors; ++color) give(color, prefer(color));
  for (std::size_t color = 0; color < colors; ++color)
    for (std::size_t item = 0; item < Items; ++item) give(color, item);
  return given;
}

}  // namespace

ColorLooks::ColorLooks(const Palette& palette) {
  const std::size_t count = palette.entries.size();
  const auto shades = shareOut<kShades.size()>(count, [&](std::size_t color) {
    std::string_view name = palette.entries[color].name;
    if (name == "grey") name = "gray";
    return static_cast<std::size_t>(std::ranges::find(kShades, name, &Shade::name) -
                                    kShades.begin());
  });
  const auto symbols = shareOut<kMaxColors>(count, [&](std::size_t color) {
    return static_cast<std::size_t>(kShades[shades[color]].look.symbol);
  });
  for (std::size_t color = 0; color < count; ++color)
    looks_[color] = {kShades[shades[color]].look.color, static_cast<Icon>(symbols[color])};
}

}  // namespace trails::desktop
