#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lab/study/blocks.h"

namespace trails::lab {

/// What subjects read: one wording for all, or one for each language.
struct Text {
  std::string forAll;
  std::map<std::string, std::string> byLanguage;

  const std::string& in(const std::string& language) const;
  /// For the experimenter: in English if there is such a wording.
  const std::string& any() const;
  std::vector<std::string> wordings() const;
  bool empty() const { return forAll.empty() && byLanguage.empty(); }
};

/// "image/png", "image/jpeg", or nothing for other bytes.
std::string_view mediaType(std::string_view picture);

std::string toBase64(std::string_view bytes);
std::string fromBase64(const std::string& text);

}  // namespace trails::lab
