#pragma once

#include <functional>
#include <memory>
#include <string>

#include "ui/desktop/game/seat.h"
#include "ui/desktop/toolkit/app.h"

namespace trails::desktop {

/// The ways out of a game. A button shows only for those that are set.
struct GameExits {
  std::function<void()> done;    ///< "Continue" on the end screen, with the id "end.done".
  std::function<void()> leave;   ///< "Menu" during the game.
  std::function<void()> replay;  ///< "Replay" on the end screen.
  std::function<void()> giveUp;  ///< With `leave`: ends the game for good.
  std::string savedAs;           ///< The record's file, to name on the end screen.
};

/// A game from one seat, and then its end screen.
std::unique_ptr<Screen> gameScreen(std::shared_ptr<GameSeat> seat, GameExits exits);

}  // namespace trails::desktop
