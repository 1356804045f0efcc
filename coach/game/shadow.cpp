#include "coach/game/shadow.h"

#include <algorithm>

namespace trails::coach {

Shadow::Shadow(std::unique_ptr<Reasoner> reasoner, bool keepsPromises, const Transcript& transcript,
               std::uint64_t seed)
    : reasoner_(std::move(reasoner)), keepsPromises_(keepsPromises), transcript_(transcript) {
  reasoner_->start(transcript.opening, seed);
}

void Shadow::catchUp(std::size_t lines) {
  for (; seen_ < std::min(lines, transcript_.lines.size()); ++seen_)
    if (const Transcript::Line& line = transcript_.lines[seen_]; isGameEvent(line.event))
      reasoner_->observe(viewOf(line.before, transcript_.seat), line.event);
}

std::optional<Choice> Shadow::weigh(const View& view, const Action& action, std::size_t lines) {
  catchUp(lines);
  return reasoner_->weigh(view, action);
}

std::vector<Choice> Shadow::choices(const View& view, std::size_t lines) {
  catchUp(lines);
  std::vector<Choice> all = reasoner_->choices(view, SIZE_MAX);
  const ChipSet promise = view.agreement().value_or(Offer()).give;
  std::erase_if(all, [&](const Choice& choice) {
    const auto* transfer = std::get_if<Transfer>(&choice.action);
    return Game(view.state).check(view.seat, choice.action) ||
           (keepsPromises_ && transfer != nullptr && !transfer->send.contains(promise));
  });
  return all;
}

}  // namespace trails::coach
