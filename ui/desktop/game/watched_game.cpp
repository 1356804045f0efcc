#include "ui/desktop/game/watched_game.h"

#include <utility>

namespace trails::desktop {

WatchedGame::WatchedGame(std::unique_ptr<SavedGame> saved, PerSeat<std::unique_ptr<Agent>> agents,
                         std::function<void()> wake)
    : saved_(std::move(saved)),
      header_(saved_->record().header),
      agents_(std::move(agents)),
      worker_(std::move(wake)) {
  step();
}

const Record& WatchedGame::poll() {
  worker_.deliver();
  return saved_->record();
}

void WatchedGame::step() {
  worker_.post([this]() -> Worker::Reply {
    try {
      if (!match_)
        match_.emplace(*header_.scenario,
                       PerSeat<Agent*>{{agents_[Seat::Zero].get(), agents_[Seat::One].get()}},
                       header_.seed,
                       [this](const State&, const Event& event) { fresh_.push_back(event); });
      match_->step();
    } catch (const std::exception& error) {
      return [this, why = std::string(error.what())] { failure_ = why; };
    }
    return [this, events = std::exchange(fresh_, {})] {
      for (const Event& event : events) saved_->add(event);
      if (!saved_->record().finished()) step();
    };
  });
}

}  // namespace trails::desktop
