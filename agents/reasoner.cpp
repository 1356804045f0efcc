#include "agents/reasoner.h"

#include "agents/match.h"
#include "agents/registry.h"
#include "engine/text.h"

namespace trails {
namespace {

std::unique_ptr<Reasoner> reasonerOrNull(const std::string& spec) {
  const std::size_t colon = spec.find(':');
  const std::string name = lowerCase(trimmed(std::string_view(spec).substr(0, colon)));
  if (name != "pal" && name != "planner") return nullptr;
  // The wrapper that talks would hide the reasoner.
  std::vector<std::string> options =
      split(colon == std::string::npos ? "" : spec.substr(colon + 1), ',');
  std::erase_if(options, [](const std::string& pair) {
    return lowerCase(trimmed(pair)).starts_with("talk");
  });
  return std::unique_ptr<Reasoner>(
      &dynamic_cast<Reasoner&>(*makeAgent(name + ":" + joined(options, ",")).release()));
}

bool holdsDecisionOf(const State& before, const Event& event, Seat seat) {
  if (const auto* passed = std::get_if<Passed>(&event)) return passed->seat == seat;
  if (const auto* offered = std::get_if<Offered>(&event)) return offered->seat == seat;
  if (const auto* responded = std::get_if<Responded>(&event)) return responded->seat == seat;
  if (std::holds_alternative<Transferred>(event)) return !before.rules().binding;
  return std::holds_alternative<Moved>(event);
}

}  // namespace

bool givesReasons(const std::string& spec) {
  try {
    return reasonerOrNull(spec) != nullptr;
  } catch (const InputError&) {
    return false;  // A record may name a model file that is not on this machine.
  }
}

std::unique_ptr<Reasoner> makeReasoner(const std::string& spec) {
  if (std::unique_ptr<Reasoner> reasoner = reasonerOrNull(spec)) return reasoner;
  throw InputError(inQuotes(spec) + " cannot give reasons: pal and planner can");
}

std::vector<Choice> explain(Reasoner& reasoner, const Record& record, std::size_t event, Seat seat,
                            std::size_t most) {
  if (event >= record.events.size()) return {};
  const Record earlier{
      record.header,
      {record.events.begin(), record.events.begin() + static_cast<std::ptrdiff_t>(event)}};
  const State before = walk(earlier).state();
  if (!holdsDecisionOf(before, record.events[event], seat)) return {};
  catchUp(reasoner, seat, earlier);
  return reasoner.choices({seat, before}, most);
}

}  // namespace trails
