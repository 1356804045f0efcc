#include "agents/llm/schema.h"

#include <nlohmann/json.hpp>

#include "engine/text.h"

namespace trails::llm {
namespace {

/// In characters.
constexpr std::size_t kLongestText = 600;

}  // namespace

Json objectSchema(const Json& properties) {
  Json required = Json::array();
  for (const auto& property : properties.items()) required.push_back(property.key());
  return {{"type", "object"},
          {"properties", properties},
          {"required", required},
          {"additionalProperties", false}};
}

Json actionProperties(Phase phase) {
  const Json boolean{{"type", "boolean"}};
  const Json integer{{"type", "integer"}};
  // Named colours would have to come in their declared order, and a maximum would cut 12 to 1.
  const Json chips{{"type", "object"}, {"additionalProperties", integer}};
  if (phase == Phase::Propose) return {{"pass", boolean}, {"give", chips}, {"get", chips}};
  if (phase == Phase::Respond) return {{"accept", boolean}};
  if (phase == Phase::Transfer) return {{"send", chips}};
  const Json square{{"type", "array"}, {"items", integer}, {"minItems", 2}, {"maxItems", 2}};
  return {{"to", {{"anyOf", Json::array({square, Json{{"type", "null"}}})}}}};
}

Json textSchema() { return {{"type", "string"}, {"maxLength", kLongestText}}; }

void requireWhole(const std::string& text) {
  if (clipped(text, kLongestText) == text && clipped(text, kLongestText - 1) != text)
    throw InputError("the line is too long");
}

}  // namespace trails::llm
