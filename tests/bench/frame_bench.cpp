// The time of a frame of the game screen with 1,000 chat lines, from the input to the display.
// Needs a display: xvfb-run -s "-screen 0 1920x1080x24" build/bin/frame_bench

#include <benchmark/benchmark.h>

#include <iostream>

#include "tests/desktop/support/fixtures.h"
#include "ui/desktop/display_check.h"
#include "ui/desktop/screens/game_screen.h"
#include "ui/desktop/window.h"

namespace trails::desktop {
namespace {

/// A window `height` high on a game with a long chat.
struct Stage {
  Stage(int height, int lines) : window(app, {.width = height * 16 / 9, .height = height}) {
    for (int line = 0; line < lines; ++line) say();
    app.show(gameScreen(seat, {}));
    show({});
  }
  void say() {
    const std::array<const char*, 3> texts{
        " I can spare two gray chips if you send me three yellow.",
        " أحتاج إلى ثلاث قطع صفراء لأصل إلى الهدف.", " אשלח לך את האסימונים בסיבוב הבא."};
    const std::size_t line = seat->state.events.size();
    seat->table.chat(kSeats[line % 2], std::to_string(line) + texts[line % 3]);
  }
  void show(const Input& input) {
    app.update(input);
    window.present();
  }
  Point middleOf(const std::string& id) {
    return std::ranges::find(app.ui().controls(), id, &Control::id)->box.center();
  }

  std::shared_ptr<test::ScriptedSeat> seat = std::make_shared<test::ScriptedSeat>();
  App app;
  Window window;
};

template <class Frame>
void measure(benchmark::State& state, Frame frame) {
  Stage stage(static_cast<int>(state.range(0)), static_cast<int>(state.range(1)));
  int count = 0;
  for ([[maybe_unused]] auto turn : state) frame(stage, count++);
}

/// The baseline: the renderer alone, filling the window with a picture that is already painted.
void fillOnly(benchmark::State& state) {
  measure(state, [](Stage& stage, int) { stage.window.present(true); });
}

void scrolling(benchmark::State& state) {
  measure(state, [](Stage& stage, int count) {
    stage.show(WheelTurned{stage.middleOf("chat.scroll"), count / 500 % 2 == 0 ? 1.0 : -1.0});
  });
}

void newLine(benchmark::State& state) {
  measure(state, [](Stage& stage, int) {
    stage.say();
    stage.show({});
  });
}

/// Each frame changes the offer, and with it the paths across the board.
void composing(benchmark::State& state) {
  measure(state, [](Stage& stage, int count) {
    stage.app.ui().focus("get.yellow");
    stage.show(KeyPressed{count / 3 % 2 == 0 ? Key::Up : Key::Down});
  });
}

/// Each frame repaints every pixel, as a dialog does when it opens or closes.
void wholeWindow(benchmark::State& state) {
  measure(state, [](Stage& stage, int count) {
    stage.show(KeyPressed{count % 2 == 0 ? Key::Help : Key::Escape});
  });
}

void sizes(benchmark::internal::Benchmark* run) {
  // The process's time counts the software renderer's threads.
  run->ArgNames({"height", "lines"})->Args({720, 1000})->Args({1080, 1000});
  run->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->Iterations(200);
}

BENCHMARK(fillOnly)->Apply(sizes);
BENCHMARK(scrolling)->Apply(sizes);
BENCHMARK(newLine)->Apply(sizes)->Args({1080, 20});
BENCHMARK(composing)->Apply(sizes);
BENCHMARK(wholeWindow)->Apply(sizes);

}  // namespace
}  // namespace trails::desktop

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (!trails::desktop::displayAvailable()) {
    std::cerr << "frame_bench needs a display: run it under xvfb-run\n";
    return 1;
  }
  benchmark::RunSpecifiedBenchmarks();
}
