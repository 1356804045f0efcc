#pragma once

#include <cstdint>
#include <initializer_list>

namespace trails::desktop {

struct Rgba {
  std::uint32_t rgb = 0;
  double alpha = 1;

  constexpr double channel(int shift) const { return ((rgb >> shift) & 0xff) / 255.0; }
  constexpr double red() const { return channel(16); }
  constexpr double green() const { return channel(8); }
  constexpr double blue() const { return channel(0); }
  /// Whether dark ink shows on it better than light.
  constexpr bool light() const { return 0.3 * red() + 0.59 * green() + 0.11 * blue() > 0.55; }

  constexpr Rgba faded(double by) const { return {rgb, alpha * by}; }
  /// `share` of the way to another colour.
  constexpr Rgba mixed(Rgba with, double share) const {
    Rgba mix{0, alpha + (with.alpha - alpha) * share};
    for (const int shift : {16, 8, 0}) {
      const double level = channel(shift) + (with.channel(shift) - channel(shift)) * share;
      mix.rgb |= static_cast<std::uint32_t>(level * 255) << shift;
    }
    return mix;
  }
  Rgba lighter(double share) const { return mixed({0xffffff, alpha}, share); }
  Rgba darker(double share) const { return mixed({0x000000, alpha}, share); }
};

enum class Face : std::uint8_t { Regular, Bold, Display };
enum class Align : std::uint8_t { Start, Center, End };

struct TextStyle {
  double size = 15;
  Face face = Face::Regular;
  Rgba color;
  Align align = Align::Start;

  constexpr TextStyle in(Rgba other) const { return {size, face, other, align}; }
  constexpr TextStyle sized(double other) const { return {other, face, color, align}; }
  constexpr TextStyle bold() const { return {size, Face::Bold, color, align}; }
  constexpr TextStyle centered() const { return {size, face, color, Align::Center}; }
  constexpr TextStyle atEnd() const { return {size, face, color, Align::End}; }
};

/// Paper cards on a felt table.
namespace theme {

inline constexpr Rgba kClear{0, 0};
inline constexpr Rgba kWhite{0xffffff};
inline constexpr Rgba kBlack{0x000000};
inline constexpr Rgba kFelt{0x17414a};
inline constexpr Rgba kPaper{0xfaf5e9};
inline constexpr Rgba kWell{0xefe7d4};  ///< A sunken area of a card.
inline constexpr Rgba kRule{0xd8ccb0};
inline constexpr Rgba kInk{0x22303a};
inline constexpr Rgba kMuted{0x5f6668};
inline constexpr Rgba kChalk{0xf3ecd9};  ///< Text on the felt.
inline constexpr Rgba kAccent{0x1c6470};
inline constexpr Rgba kGold{0xf0bc4c};
inline constexpr Rgba kGood{0x1d7044};
inline constexpr Rgba kBad{0xab3524};

inline constexpr TextStyle kTitle{30, Face::Display, kInk};
inline constexpr TextStyle kHeading{18, Face::Display, kInk};
inline constexpr TextStyle kProse{17, Face::Regular, kInk};
inline constexpr TextStyle kBody{14, Face::Regular, kInk};
inline constexpr TextStyle kNote{13, Face::Regular, kMuted};

inline constexpr double kGap = 12;
inline constexpr double kButtonHeight = 42;

}  // namespace theme
}  // namespace trails::desktop
