#pragma once

#include <string>
#include <string_view>

namespace trails::coach {

/// Text that stays text in HTML and SVG, also inside an attribute.
inline std::string asMarkup(std::string_view text) {
  std::string safe;
  for (const char byte : text)
    if (std::string_view("<>&\"'").find(byte) == std::string_view::npos)
      safe += byte;
    else
      safe += "&#" + std::to_string(byte) + ";";
  return safe;
}

}  // namespace trails::coach
