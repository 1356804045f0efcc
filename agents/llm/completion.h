#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "agents/llm/http.h"
#include "engine/document.h"

namespace trails::llm {

/// What a model wrote.
struct Completion {
  std::string content;
  std::string reasoning;  ///< If the server gives it apart.
  std::string model;      ///< As the server names it.
  bool cutOff = false;    ///< By a limit on tokens.
  std::uint64_t promptTokens = 0;
  std::uint64_t completionTokens = 0;
};

/// Reads a response of the chat completions interface. Throws InputError if it is none, or if the
/// model has written nothing at all.
Completion readCompletion(std::string_view body);

/// Groq checks an answer's JSON once it is written, and sends a bad one back inside an error.
std::optional<Completion> rejectedCompletion(const HttpResponse& response);

/// The last JSON object that the model wrote after its thinking, whatever prose or code fence
/// surrounds it. Throws InputError, in words for the model, if there is none.
Field answerIn(const Completion& completion);

}  // namespace trails::llm
