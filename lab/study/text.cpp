#include "lab/study/text.h"

#include <cereal/external/base64.hpp>

namespace trails::lab {

const std::string& Text::in(const std::string& language) const {
  const auto found = byLanguage.find(language);
  return found == byLanguage.end() ? forAll : found->second;
}

const std::string& Text::any() const {
  return byLanguage.empty() || byLanguage.contains("en") ? in("en") : byLanguage.begin()->second;
}

std::vector<std::string> Text::wordings() const {
  std::vector<std::string> all;
  if (!forAll.empty()) all.push_back(forAll);
  for (const auto& [language, wording] : byLanguage) all.push_back(wording);
  return all;
}

std::string_view mediaType(std::string_view picture) {
  if (picture.starts_with("\x89PNG\r\n\x1a\n")) return "image/png";
  return picture.starts_with("\xff\xd8\xff") ? "image/jpeg" : "";
}

std::string toBase64(std::string_view bytes) {
  return cereal::base64::encode(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::string fromBase64(const std::string& text) { return cereal::base64::decode(text); }

}  // namespace trails::lab
