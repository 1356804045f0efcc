#include "ui/desktop/game/path_finder.h"

#include "engine/error.h"

namespace trails::desktop {
namespace {

constexpr std::size_t kMostRoutes = 5;
/// Most searches end within this, and then no placeholder flickers by.
constexpr std::chrono::milliseconds kPatience{4};

Outlook search(const ScenarioPtr& scenario, Seat seat, Square from, const ChipSet& chips) {
  const Paths& paths = scenario->paths(seat);
  Outlook outlook{from, chips};
  try {
    outlook.settlement = paths.settle(from, chips);
    outlook.routes = paths.routes(from, chips, kMostRoutes);
  } catch (const InputError&) {
    return outlook;  // An offer that is only being tried out must not end the game.
  }
  std::vector<Route>& routes = outlook.routes;
  while (!routes.empty() && routes.back().missing.total() > routes.front().missing.total())
    routes.pop_back();
  return outlook;
}

}  // namespace

const Outlook* PathFinder::find(const ScenarioPtr& scenario, Seat seat, Square from,
                                const ChipSet& chips) {
  while (!known_ || known_->from != from || known_->chips != chips) {
    if (scenario->paths(seat).tabulated(from)) {
      known_ = search(scenario, seat, from, chips);
      break;
    }
    if (!search_.valid())
      search_ = std::async(std::launch::async, search, scenario, seat, from, chips);
    if (search_.wait_for(kPatience) != std::future_status::ready) return nullptr;
    known_ = search_.get();
  }
  return &*known_;
}

}  // namespace trails::desktop
