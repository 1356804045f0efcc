#pragma once

#include <string>

#include "engine/agent_spec.h"
#include "engine/text.h"

namespace trails::desktop {

/// The name in `spec` as the registry reads it: "pal" in "PAL:culture=us".
inline std::string agentName(const std::string& spec) { return AgentSpec(spec).name; }

/// What people call the agent that `spec` names, such as "PAL", or a program's file name.
inline std::string agentTitle(const std::string& spec) {
  std::string name = agentName(spec);
  if (name == "pal") return "PAL";
  if (name == "purb") return "PURB";
  if (name == "exec") return spec.substr(spec.find_last_of(":/ ") + 1);
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') name[0] += 'A' - 'a';
  return name;
}

}  // namespace trails::desktop
