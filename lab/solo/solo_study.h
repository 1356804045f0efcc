#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "lab/study/study.h"

namespace trails::lab {

/// What one person plays outside any study.
struct SoloSettings {
  std::string board = "co-dependent";  ///< A file, a shipped board or generated:DESIGN.
  std::string agent = "pal";
  Seat seat = Seat::Zero;
  std::uint64_t seed = 0;
  Aids aids;
  std::string language = "en";
  bool tutorial = false;
  std::optional<std::filesystem::path> translations;  ///< A folder of the player's own.
};

/// A study of one subject, with game after game, and no consent, time limit or pay. Throws
/// InputError for a board, an agent or a language that is not there.
Study soloStudy(const SoloSettings& settings);

}  // namespace trails::lab
