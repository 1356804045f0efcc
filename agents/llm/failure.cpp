#include "agents/llm/failure.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/document.h"
#include "engine/text.h"

namespace trails::llm {
namespace {

using Kind = Failure::Kind;
using Phrases = std::initializer_list<std::string_view>;

constexpr std::size_t kLongestMessage = 500;

bool mentions(const std::string& text, Phrases phrases) {
  return std::ranges::any_of(
      phrases, [&](std::string_view phrase) { return text.find(phrase) != std::string::npos; });
}

/// Null where there is nothing.
const Json& valueAt(const Json& json, const char* path) {
  static const Json kNothing;
  const Json::json_pointer pointer(path);
  return json.contains(pointer) ? json[pointer] : kNothing;
}

std::string textOf(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : jsonLine(value);
}

Json parsed(const std::string& body) {
  try {
    const Json json = Field::fromJson(body, "the response").json();
    // Gemini puts its error in a list.
    return json.is_array() && !json.empty() ? json[0] : json;
  } catch (const InputError&) {
    return std::string(trimmed(body));
  }
}

/// The rest of an error is left out, as it may repeat the prompt.
std::string messageOf(const Json& error) {
  for (const char* key : {"/error", "/message", "/detail"})
    if (const Json& inner = valueAt(error, key); !inner.is_null()) {
      // OpenRouter's own message is only "Provider returned error".
      const std::string providers = textOf(valueAt(error, "/metadata/raw"));
      return messageOf(inner) + (providers.empty() ? "" : ": " + providers);
    }
  return textOf(error);
}

/// The parts of an error that say what kind it is.
std::string signsOf(const Json& error) {
  std::string signs = messageOf(error);
  for (const char* path : {"/code", "/type", "/error/code", "/error/type", "/error/details"})
    signs += " " + textOf(valueAt(error, path));
  return lowerCase(signs);
}

/// Servers share no codes for this. A word such as "quota" or "billing" is not enough, since rate
/// limits of a minute have them too.
bool lacksCredit(const std::string& text, long retryAfter) {
  if (mentions(text, {"insufficient_quota", "exceeded_current_quota", "insufficient balance",
                      "insufficient credit", "credit balance", "credit_balance", "out of credit",
                      "spend_limit", "spending limit", "budget has been exceeded"}))
    return true;
  return retryAfter == 0 &&
         (mentions(text, {"perday", "per day", "per-day"}) ||
          (mentions(text, {"exceeded your current quota"}) && !mentions(text, {"retry"})));
}

/// One that is missed here passes for a filter, and costs the model its chat.
bool lacksRoom(const std::string& text) {
  return mentions(text, {"context length", "context_length", "context size", "context window",
                         "context_window", "model_length", "model token limit", "prompt length",
                         "input length", "length of the messages", "prompt is too long",
                         "input is too long", "request too large", "maximum number of tokens",
                         "`inputs` tokens", "`inputs` must have less"});
}

Kind kindOf(long status, const std::string& text, long retryAfter) {
  if (status == 402 || lacksCredit(text, retryAfter)) return Kind::NoCredit;
  if (status == 413 || lacksRoom(text)) return Kind::TooLong;
  if (status == 429 || retryAfter > 0) return Kind::RateLimit;
  if (status == 408 || status >= 500) return Kind::Passing;
  return status == 400 || status == 403 || status == 422 || status == 451 ? Kind::Objection
                                                                          : Kind::Other;
}

std::string wordsOf(long status, std::string message) {
  std::ranges::replace_if(
      message, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return fmt::format("HTTP {}: {}", status, printable(clipped(message, kLongestMessage)));
}

/// A gateway has sent its 200 before the model starts, and so tells of a failure in the body.
std::optional<Failure> failureInSuccess(const Json& body) {
  constexpr long kBadGateway = 502;
  for (const char* path : {"/error", "/choices/0/error"})
    if (const Json& error = valueAt(body, path); !error.empty() && error != "" && error != false) {
      const Json& code = valueAt(error, "/code");
      const bool isStatus = code.is_number_integer() && code >= 400 && code < 600;
      return Failure{kindOf(isStatus ? code.get<long>() : kBadGateway, signsOf(error), 0),
                     wordsOf(200, messageOf(error))};
    }
  if (const std::string refusal = textOf(valueAt(body, "/choices/0/message/refusal"));
      !refusal.empty())
    return Failure{Kind::Objection, wordsOf(200, refusal)};

  const std::string reason = lowerCase(textOf(valueAt(body, "/choices/0/finish_reason")));
  const std::string words = wordsOf(200, "finish_reason is " + inQuotes(reason));
  if (mentions(reason, {"content_filter", "sensitive", "safety", "prohibited", "refusal"}))
    return Failure{Kind::Objection, words};
  if (mentions(reason, {"error", "abort", "insufficient", "context_window", "model_length"}))
    return Failure{kindOf(kBadGateway, reason, 0), words};
  return std::nullopt;
}

}  // namespace

std::optional<Failure> failureIn(const HttpResponse& response) {
  if (response.status == 0) return Failure{Kind::Passing, response.body};
  const Json body = parsed(response.body);
  if (response.status == 200) return failureInSuccess(body);
  return Failure{kindOf(response.status, signsOf(body), response.retryAfter),
                 wordsOf(response.status, messageOf(body))};
}

}  // namespace trails::llm
