#include "ui/desktop/screens/game_screen.h"

#include "ui/desktop/views/game_view.h"

namespace trails::desktop {
namespace {

class GameScreen : public Screen {
 public:
  GameScreen(std::shared_ptr<GameSeat> seat, GameExits exits)
      : seat_(std::move(seat)), view_(std::move(exits)) {}

  void frame(Ui& ui) override { view_.frame(ui, *seat_); }

 private:
  std::shared_ptr<GameSeat> seat_;
  GameView view_;
};

}  // namespace

std::unique_ptr<Screen> gameScreen(std::shared_ptr<GameSeat> seat, GameExits exits) {
  return std::make_unique<GameScreen>(std::move(seat), std::move(exits));
}

}  // namespace trails::desktop
