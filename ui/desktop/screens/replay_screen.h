#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/record.h"
#include "ui/desktop/toolkit/app.h"

namespace trails::desktop {

class WatchedGame;

/// Steps both ways through one or more games, with the reasons of the agents that give any.
std::unique_ptr<Screen> replayScreen(std::vector<Record> games, Waker wake,
                                     std::function<void()> leave);
/// The same for a game that is still being played, which it follows at a pace for people.
std::unique_ptr<Screen> watchScreen(std::unique_ptr<WatchedGame> game, Waker wake,
                                    std::function<void()> leave);

}  // namespace trails::desktop
