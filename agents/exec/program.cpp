#include "agents/exec/program.h"

#include <mutex>

#include "agents/exec/program_agent.h"
#include "agents/exec/words.h"

namespace trails {

AgentFactory programFactory(const std::string& command, const ProgramSettings& settings) {
  struct Spare {
    std::mutex mutex;
    std::unique_ptr<Agent> agent;
  };
  const std::vector<std::string> words = exec::commandWords(command);
  const auto spare = std::make_shared<Spare>();
  spare->agent = std::make_unique<exec::ProgramAgent>(words, settings);
  return [spare, words, settings]() -> std::unique_ptr<Agent> {
    if (const std::lock_guard lock(spare->mutex); spare->agent) return std::move(spare->agent);
    return std::make_unique<exec::ProgramAgent>(words, settings);
  };
}

}  // namespace trails
