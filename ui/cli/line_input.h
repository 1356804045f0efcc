#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace trails::cli {

struct InputLine {
  std::string text;      ///< Without its line ending.
  bool tooLong = false;  ///< If so, the text is only its start.
};

/// The next line of stdin, of which at most `most` bytes are kept. Empty at the end of input.
/// Whatever has been printed is flushed first, since the other end may be waiting for it.
std::optional<InputLine> readLine(std::size_t most);

}  // namespace trails::cli
