#pragma once

#include <string>
#include <string_view>

#include "engine/text.h"

namespace trails {

/// The two parts of a spec such as "pal:culture=us" or "exec:COMMAND".
struct AgentSpec {
  std::string name;  ///< Lower case.
  std::string rest;  ///< What follows the first colon, as it was typed.

  explicit AgentSpec(std::string_view spec) {
    const std::size_t colon = spec.find(':');
    name = lowerCase(trimmed(spec.substr(0, colon)));
    if (colon != std::string_view::npos) rest = spec.substr(colon + 1);
  }
};

}  // namespace trails
