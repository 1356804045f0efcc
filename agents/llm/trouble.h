#pragma once

#include <chrono>
#include <string>

#include "engine/event.h"

namespace trails::llm {

// What the host of a game with people must know of a server's trouble.

/// The key of a note that counts the chat lines which a filter kept from the model.
inline constexpr const char* kWithheldLines = "withheld_lines";
/// The key of a note that says why a line went out without the model's wording.
inline constexpr const char* kUnavailable = "unavailable";

/// What a note has under those keys.
struct Trouble {
  bool filtered = false;
  std::string unavailable;
};
Trouble troubleIn(const Event& event);

/// How long a person may be kept waiting for one decision of this agent. It is a minute more than
/// one request may take.
std::chrono::milliseconds longestWaitFor(const std::string& spec);

}  // namespace trails::llm
