#include "agents/llm/completion.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "engine/text.h"

namespace trails::llm {
namespace {

constexpr std::array kThinkingStarts{"<think>", "<thinking>", "<thought>", "[THINK]"};
constexpr std::array kThinkingEnds{"</think>", "</thinking>", "</thought>", "[/THINK]"};

/// The length of the text up to the brace that closes its first, or 0.
std::size_t bracedLength(std::string_view text) {
  int depth = 0;
  bool inString = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (inString && text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      inString = !inString;
    } else if (!inString) {
      if (text[at] == '{') ++depth;
      if (text[at] == '}' && --depth == 0) return at + 1;
    }
  }
  return 0;
}

std::string textAt(const Field& table, std::string_view key) {
  const std::optional<Field> value = table.find(key);
  return value && value->isText() ? value->text() : "";
}

/// Content is a text, or a list of parts. A part with thinking may again hold such content.
void addContent(const Field& content, std::string& text, std::string& reasoning) {
  if (content.isText()) text += content.text();
  if (content.isList())
    for (const Field& part : content.items()) addContent(part, text, reasoning);
  if (!content.isTable()) return;
  const std::string type = textAt(content, "type");
  const bool thinks = type == "thinking" || type == "reasoning";
  for (const char* key : {"text", "thinking"})
    if (const std::optional<Field> inner = content.find(key))
      addContent(*inner, thinks ? reasoning : text, reasoning);
}

/// The last JSON object after the thinking, or nothing. Objects are stepped over whole, so a tag
/// that one quotes from the partner's chat neither starts thinking nor ends it.
std::string_view lastObject(std::string_view text) {
  // A brace that is never closed costs a pass over the rest of the text.
  constexpr std::size_t kMostPasses = 32;
  const std::size_t mostWasted = kMostPasses * text.size();
  const auto comesNext = [&](const char* tag) { return text.starts_with(tag); };
  std::string_view last;
  bool thinking = false;
  for (std::size_t wasted = 0; !text.empty();) {
    std::size_t step = 1;
    if (text.front() == '{') {
      const std::string_view object = text.substr(0, bracedLength(text));
      if (Json::accept(object)) {
        last = object;
        step = object.size();
      } else {
        wasted += object.empty() ? text.size() : object.size();
        if (wasted > mostWasted) return {};
      }
    } else if (std::ranges::any_of(kThinkingStarts, comesNext)) {
      thinking = true;
    } else if (std::ranges::any_of(kThinkingEnds, comesNext)) {
      thinking = false;
      last = {};
    }
    text.remove_prefix(step);
  }
  if (thinking) throw InputError("the thinking never ends, so there is no answer");
  return last;
}

/// Some servers file a whole answer as reasoning. An object that more words follow is only a draft.
std::string_view objectAtEnd(std::string_view reasoning) {
  const std::string_view last = lastObject(reasoning);
  const std::string_view rest = reasoning.substr(0, reasoning.find_last_not_of(" \t\r\n`") + 1);
  return rest.ends_with(last) ? last : std::string_view();
}

}  // namespace

Completion readCompletion(std::string_view body) {
  const Field response = Field::fromJson(body, "the response");
  const std::vector<Field> choices = response["choices"].items();
  if (choices.empty()) response.fail("there are no choices");
  const Field message = choices[0]["message"];
  Completion completion{.reasoning = textAt(message, "reasoning_content"),
                        .model = textAt(response, "model"),
                        .cutOff = textAt(choices[0], "finish_reason") == "length"};
  if (completion.reasoning.empty()) completion.reasoning = textAt(message, "reasoning");
  if (const std::optional<Field> content = message.find("content"))
    addContent(*content, completion.content, completion.reasoning);
  if (const std::optional<Field> usage = response.find("usage")) {
    if (const auto count = usage->find("prompt_tokens")) completion.promptTokens = count->natural();
    if (const auto count = usage->find("completion_tokens"))
      completion.completionTokens = count->natural();
    // Gemini counts the tokens of thinking in the total alone.
    if (const auto total = usage->find("total_tokens");
        total && completion.promptTokens > 0 && total->natural() > completion.promptTokens)
      completion.completionTokens =
          std::max(completion.completionTokens, total->natural() - completion.promptTokens);
  }
  if (completion.content.empty() && completion.reasoning.empty() && !completion.cutOff &&
      completion.completionTokens == 0)
    response.fail("it has no text and no tokens");
  return completion;
}

std::optional<Completion> rejectedCompletion(const HttpResponse& response) {
  if (response.status != 400) return std::nullopt;
  try {
    const Field error = Field::fromJson(response.body, "the response")["error"];
    const std::string text = textAt(error, "failed_generation");
    if (textAt(error, "code") != "json_validate_failed" || text.empty()) return std::nullopt;
    if (text.starts_with("max completion tokens reached")) return Completion{.cutOff = true};
    return Completion{.content = text};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Field answerIn(const Completion& completion) {
  if (completion.cutOff) throw InputError("the answer was cut off, so keep it shorter");
  const std::string_view object = trimmed(completion.content).empty()
                                      ? objectAtEnd(completion.reasoning)
                                      : lastObject(completion.content);
  if (object.empty()) throw InputError("the answer holds no JSON object");
  return Field::fromJson(object, "the answer");
}

}  // namespace trails::llm
