#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "engine/agent_spec.h"
#include "engine/text.h"

namespace trails {

/// A built-in agent's spec as it was typed, for reading and changing without checking it.
class TypedSpec {
 public:
  explicit TypedSpec(const std::string& spec) : name_(spec.substr(0, spec.find(':'))) {
    for (const std::string& pair : split(AgentSpec(spec).rest, ','))
      if (!trimmed(pair).empty()) pairs_.push_back(pair);
  }

  /// Empty if the key is not given.
  std::string operator[](const std::string& key) const {
    const auto found = std::ranges::find(pairs_, key, keyOf);
    return found == pairs_.end() ? "" : std::string(trimmed(found->substr(found->find('=') + 1)));
  }
  void remove(const std::string& key) {
    std::erase_if(pairs_, [&](const std::string& pair) { return keyOf(pair) == key; });
  }
  void set(const std::string& key, const std::string& value) {
    remove(key);
    pairs_.push_back(key + "=" + value);
  }
  /// Hands over the options whose keys start with `prefix`.
  void moveTo(TypedSpec& other, const std::string& prefix) {
    const auto matches = [&](const std::string& pair) { return keyOf(pair).starts_with(prefix); };
    std::ranges::copy_if(pairs_, std::back_inserter(other.pairs_), matches);
    std::erase_if(pairs_, matches);
  }
  std::string options() const { return joined(pairs_, ","); }
  std::string text() const { return pairs_.empty() ? name_ : name_ + ":" + options(); }

 private:
  static std::string keyOf(const std::string& pair) {
    return lowerCase(trimmed(pair.substr(0, pair.find('='))));
  }

  std::string name_;
  std::vector<std::string> pairs_;
};

}  // namespace trails
