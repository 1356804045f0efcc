#include "arena/csv.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "engine/text.h"

namespace trails::arena {
namespace {

template <class Number>
void append(std::string& bytes, Number value) {
  std::array<char, 32> digits{};
  bytes.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

/// Line breaks stay. Other control characters, at which some readers stop, are spelled out.
std::string withoutControls(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
    return std::string(text);
  std::vector<std::string> lines = split(text, '\n');
  for (std::string& line : lines) line = printable(line);
  return joined(lines, "\n");
}

bool looksLikeFormula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \n");
  return first != std::string_view::npos && text.find_first_of("=+-@") == first;
}

}  // namespace

Csv::Csv(const Columns& header) : bytes_("\xEF\xBB\xBF") {
  for (const Column& column : header) text(column.name);
  endRow();
}

Csv& Csv::text(std::string_view value) {
  separate();
  std::string cell = withoutControls(value);
  if (looksLikeFormula(cell)) cell.insert(0, "'");
  // Some spreadsheets split at semicolons too.
  if (cell.find_first_of(",;\"\n") == std::string::npos) {
    bytes_ += cell;
    return *this;
  }
  bytes_ += '"';
  for (const char byte : cell) bytes_.append(byte == '"' ? 2 : 1, byte);
  bytes_ += '"';
  return *this;
}

Csv& Csv::integer(std::int64_t value) {
  separate();
  append(bytes_, value);
  return *this;
}

Csv& Csv::real(std::optional<double> value) {
  separate();
  if (value && std::isfinite(*value)) append(bytes_, *value);
  return *this;
}

Csv& Csv::blank() {
  separate();
  return *this;
}

void Csv::endRow() {
  bytes_ += "\r\n";
  inRow_ = false;
}

std::string Csv::take() { return std::exchange(bytes_, {}); }

void Csv::separate() {
  if (std::exchange(inRow_, true)) bytes_ += ',';
}

}  // namespace trails::arena
