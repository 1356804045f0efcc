#include "ui/desktop/toolkit/app.h"

#include <condition_variable>
#include <mutex>
#include <utility>

namespace trails::desktop {
namespace {

/// A screen that has not settled after this many frames is shown as it is.
constexpr int kMostPasses = 8;

}  // namespace

struct App::Alarm {
  std::mutex mutex;
  std::condition_variable changed;
  bool rung = false;
};

App::App(const std::string& language, const std::filesystem::path& translations)
    : translations_(translations),
      languages_(Strings::languages(translations)),
      strings_(language, translations),
      alarm_(std::make_shared<Alarm>()),
      ui_(strings_) {}

App::~App() = default;

void App::show(std::unique_ptr<Screen> screen) {
  nextScreen_ = std::move(screen);
  waker()();
}

void App::setLanguage(const std::string& code) {
  nextStrings_.emplace(code, translations_);
  waker()();
}

Waker App::waker() const {
  return [alarm = alarm_] {
    const std::lock_guard lock(alarm->mutex);
    alarm->rung = true;
    alarm->changed.notify_one();
  };
}

void App::resize(int width, int height) {
  width_ = std::max(width, 1);
  height_ = std::max(height, 1);
}

bool App::runFrame(const Input& input) {
  if (nextStrings_) strings_ = *std::exchange(nextStrings_, std::nullopt);
  if (nextScreen_) {
    screen_ = std::move(nextScreen_);
    ui_.focus({});
  }
  ui_.beginFrame(width_, height_, input);
  if (screen_) screen_->frame(ui_);
  return ui_.endFrame() || nextScreen_ || nextStrings_;
}

void App::update(const Input& input) {
  bool again = runFrame(input);
  for (int pass = 1; again && pass < kMostPasses; ++pass) again = runFrame({});
}

bool App::wait(std::chrono::milliseconds most) {
  const Clock::time_point due = ui_.nextFrame().value_or(Clock::time_point::max());
  std::unique_lock lock(alarm_->mutex);
  alarm_->changed.wait_until(lock, std::min(due, Clock::now() + most),
                             [&] { return alarm_->rung; });
  return std::exchange(alarm_->rung, false) || Clock::now() >= due;
}

}  // namespace trails::desktop
