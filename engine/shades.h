#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/board.h"

// What a scenario's colours look like, on every screen and in the report.

namespace trails {

/// The shade of a colour's name in lower case, such as "red", "rojo" or "light blue".
std::optional<Shade> shadeNamed(std::string_view name);
/// The same, or from "#b83a1b" or "#b31".
std::optional<Shade> parseShade(std::string_view text);
/// "#b83a1b"
std::string describe(Shade shade);
/// Whether white reads better on it than black.
bool isDark(Shade shade);

/// In the palette's order: the scenario's own shade, or else that of the name. A name that is not
/// known may be any colour's, so it gets a plain tone with no hue to contradict it.
std::array<Shade, kMaxColors> shadesOf(const Palette& palette);

}  // namespace trails
