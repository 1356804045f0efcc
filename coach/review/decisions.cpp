#include "coach/review/decisions.h"

#include <algorithm>
#include <utility>

#include "coach/advisor.h"

namespace trails::coach {
namespace {

bool reachedScreen(const Transcript& transcript, const Advice& advice) {
  return std::ranges::none_of(transcript.lines, [&](const Transcript::Line& line) {
    const auto* uptake = std::get_if<Uptake>(&line.event);
    return uptake != nullptr && uptake->advice == advice.id && !uptake->shown;
  });
}

void weighInto(PastDecision& decision, Shadow& shadow, const View& view) {
  const std::vector<Choice> choices = shadow.choices(view, decision.line);
  const std::optional<Choice> own = shadow.weigh(view, decision.taken, decision.line);
  if (!own) return;
  decision.worth = own->expectedScore;
  const auto best =
      std::ranges::find_if(choices, [&](const Choice& one) { return one.action != own->action; });
  std::optional<Choice> other = best == choices.end() ? std::nullopt : std::optional(*best);
  const bool clearlyBetter =
      other && other->expectedScore - own->expectedScore >= notablePoints(view.state.rules());
  if (!clearlyBetter && std::holds_alternative<Propose>(decision.taken))
    other = shadow.weigh(view, Pass{}, decision.line);
  if (other) decision.other = {other->action, other->expectedScore};
}

}  // namespace

int notablePoints(const Rules& rules) { return 2 * std::max(1, rules.chipValue); }

std::vector<PastDecision> decisionsIn(const Transcript& transcript, Shadow* shadow) {
  std::vector<PastDecision> decisions;
  std::optional<Action> advice;
  for (std::size_t at = 0; at < transcript.lines.size(); ++at) {
    const Transcript::Line& line = transcript.lines[at];
    const View view{transcript.seat, line.before};
    if (const auto* given = std::get_if<Advice>(&line.event))
      if (const auto action = advisedAction(*given, view);
          action && reachedScreen(transcript, *given))
        advice = action;
    if (!isGameEvent(line.event)) continue;
    const std::optional<Action> advised = std::exchange(advice, std::nullopt);
    const std::optional<Action> taken = chosenIn(line.before, line.event, view.seat);
    if (!taken) continue;
    PastDecision& decision = decisions.emplace_back(
        PastDecision{.line = at, .round = line.before.round, .taken = *taken, .advised = advised});
    if (line.before.phase == Phase::Respond) decision.onTable = view.offer();
    if (shadow != nullptr) weighInto(decision, *shadow, view);
  }
  return decisions;
}

std::vector<PastDecision> costliest(std::vector<PastDecision> decisions, const Rules& rules) {
  std::ranges::stable_sort(decisions, std::greater(), &PastDecision::loss);
  std::vector<PastDecision> kept;
  for (const PastDecision& decision : decisions)
    if (!decision.followed() && decision.loss() >= notablePoints(rules) &&
        std::ranges::none_of(kept, [&](const PastDecision& earlier) {
          return earlier.taken == decision.taken && earlier.onTable == decision.onTable;
        }))
      kept.push_back(decision);
  return kept;
}

}  // namespace trails::coach
