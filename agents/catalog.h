#pragma once

#include <string>
#include <vector>

namespace trails {

struct AgentOption {
  std::string key;
  std::string values;  ///< Such as "us|lebanon|israel" or "FILE".
  std::string help;
};

struct AgentInfo {
  std::string name;
  std::string summary;
  std::vector<AgentOption> options;
};

/// Every agent that `agentFactory` knows by name.
std::vector<AgentInfo> builtInAgents();

}  // namespace trails
