#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace trails::coach {

/// The ideas that the coach teaches. Advice and the review name them in the same words: those under
/// `advice.principle` in assets/translations/*/coach.toml. `advice.lesson` explains each.
enum class Principle : std::uint8_t {
  Leverage,   ///< A side that is needed can ask for more.
  LastChip,   ///< A side that has all it needs has no more reason to pay.
  SmallTest,  ///< A small deal shows cheaply whether the partner pays.
  Sweetener,  ///< Spare chips are cheap, and can buy a yes.
  Clock,      ///< The game ends when a player stays too long, or arrives.
};
inline constexpr std::array kPrinciples{Principle::Leverage, Principle::LastChip,
                                        Principle::SmallTest, Principle::Sweetener,
                                        Principle::Clock};

/// Such as "last_chip".
constexpr std::string_view name(Principle principle) {
  constexpr std::array<std::string_view, kPrinciples.size()> kNames{
      "leverage", "last_chip", "small_test", "sweetener", "clock"};
  return kNames[static_cast<std::size_t>(principle)];
}

}  // namespace trails::coach
