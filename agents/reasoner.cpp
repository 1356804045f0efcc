#include "agents/reasoner.h"

#include <algorithm>

#include "agents/catalog.h"
#include "agents/match.h"
#include "agents/registry.h"
#include "engine/text.h"

namespace trails {
namespace {

std::unique_ptr<Reasoner> reasonerOrNull(const std::string& spec) {
  if (!agentTraits(spec).givesReasons) return nullptr;
  // The wrapper that talks would hide the reasoner.
  return std::unique_ptr<Reasoner>(
      &dynamic_cast<Reasoner&>(*makeAgent(withoutTalk(spec)).release()));
}

}  // namespace

std::optional<Choice> Reasoner::weigh(const View& view, const Action& action) {
  const std::vector<Choice> all = choices(view, SIZE_MAX);
  const auto found = std::ranges::find(all, action, &Choice::action);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::optional<Offer> Reasoner::propose(const View& view) {
  const Action action = choices(view, 1).front().action;
  const auto* proposal = std::get_if<Propose>(&action);
  return proposal ? std::optional(proposal->offer) : std::nullopt;
}

bool Reasoner::respond(const View& view, const Offer& /*offer*/) {
  return std::get<Respond>(choices(view, 1).front().action).accept;
}

ChipSet Reasoner::transfer(const View& view) {
  return view.agreement() ? std::get<Transfer>(choices(view, 1).front().action).send : ChipSet();
}

std::optional<Square> Reasoner::move(const View& view) {
  return std::get<Move>(choices(view, 1).front().action).to;
}

std::vector<Choice> bestFirst(std::vector<Choice> choices, std::size_t most) {
  std::stable_sort(choices.begin(), choices.end(), [](const Choice& a, const Choice& b) {
    return a.expectedScore > b.expectedScore;
  });
  choices.resize(std::min(most, choices.size()));
  return choices;
}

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

std::optional<Action> decisionIn(const State& before, const Event& event, Seat seat) {
  const std::optional<TakenAction> taken = actionIn(before, event, seat);
  return taken && taken->asked ? std::optional(taken->action) : std::nullopt;
}

std::vector<Choice> explain(Reasoner& reasoner, const Record& record, std::size_t event, Seat seat,
                            std::size_t most) {
  if (event >= record.events.size()) return {};
  const Record earlier{
      record.header,
      {record.events.begin(), record.events.begin() + static_cast<std::ptrdiff_t>(event)}};
  const State before = walk(earlier).state();
  if (!decisionIn(before, record.events[event], seat)) return {};
  catchUp(reasoner, seat, earlier);
  return reasoner.choices(viewOf(before, seat), most);
}

}  // namespace trails
