#pragma once

#include <string>

#include "coach/advisor.h"
#include "ui/cli/command.h"

// What the commands that use a coach share.

namespace trails::cli {

/// `trails coach`, under which its commands go.
Command coachCommand(Command trails);

/// The flags that name a lab's own model, word lists and examples. `prefix` is "--" or "--coach-".
void addCoachFiles(Command command, coach::Settings& settings, const std::string& prefix = "--");
void addReasoner(Command command, coach::Settings& settings);

/// Advice under a "coach:" margin, wrapped and made printable.
std::string showAdvice(const std::string& text);

}  // namespace trails::cli
