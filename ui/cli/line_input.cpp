#include "ui/cli/line_input.h"

#include <cstdio>

namespace trails::cli {

std::optional<InputLine> readLine(std::size_t most) {
  std::fflush(stdout);
  int byte = std::getchar();
  if (byte == EOF) return std::nullopt;
  InputLine line;
  for (; byte != EOF && byte != '\n'; byte = std::getchar()) {
    line.tooLong = line.text.size() == most;
    if (!line.tooLong) line.text += static_cast<char>(byte);
  }
  if (line.text.ends_with('\r')) line.text.pop_back();
  if (line.text.starts_with("\xEF\xBB\xBF")) line.text.erase(0, 3);
  return line;
}

}  // namespace trails::cli
