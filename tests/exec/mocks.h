#pragma once

#include <string>

#include "tests/support/support.h"

namespace trails::test {

/// The agent that mock_agent.py is with these arguments.
inline std::string mockAgent(const std::string& arguments) {
  return "exec:python3 '" + sourcePath("tests/exec/mock_agent.py").string() + "' " + arguments;
}

inline std::string pythonExample() {
  return "exec:python3 '" + sourcePath("examples/python/agent.py").string() + "'";
}

}  // namespace trails::test
