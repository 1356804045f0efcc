#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "agents/llm/http.h"

namespace trails::llm {

/// A request that a server has not answered. It is never the model's play.
struct Failure {
  enum class Kind : std::uint8_t {
    Passing,    ///< The same request may well succeed later.
    RateLimit,  ///< It will succeed after a wait.
    NoCredit,
    TooLong,    ///< The prompt does not fit into the model's context.
    Objection,  ///< To something in the request: a field, or text that a filter stops.
    Other,      ///< Such as a wrong key or address.
  };

  Kind kind = Kind::Passing;
  std::string words;  ///< The status, and the server's own message.
};

/// Nothing if the response is a success, and does not tell of an error in its body either.
std::optional<Failure> failureIn(const HttpResponse& response);

}  // namespace trails::llm
