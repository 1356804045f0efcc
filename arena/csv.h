#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trails::arena {

struct Column {
  std::string name;
  std::string meaning;  ///< For a codebook.
};
using Columns = std::vector<Column>;

/// Builds CSV that R, pandas and Excel open as it is: UTF-8 with a byte order mark, commas, CRLF,
/// and an empty cell for a missing value.
class Csv {
 public:
  /// Rows without a header, to follow others.
  Csv() = default;
  explicit Csv(const Columns& header);

  /// Text that a spreadsheet would run as a formula gets a leading apostrophe.
  Csv& text(std::string_view value);
  Csv& integer(std::int64_t value);
  /// The shortest digits that read back exactly. What is absent or not finite is left empty.
  Csv& real(std::optional<double> value);
  /// 1 or 0, so that a column's mean is a rate.
  Csv& flag(bool value) { return integer(value ? 1 : 0); }
  Csv& blank();
  void endRow();

  /// Hands over the bytes written since the last call.
  std::string take();

 private:
  void separate();

  std::string bytes_;
  bool inRow_ = false;
};

}  // namespace trails::arena
