#pragma once

#include <filesystem>
#include <memory>

#include "ui/desktop/toolkit/app.h"

namespace trails::desktop {

struct WindowOptions {
  int width = 0;  ///< 0 for a size that suits the display.
  int height = 0;
  bool fullscreen = false;
  /// If it is set, this file describes each frame, for scripts that drive the window.
  std::filesystem::path description;
};

/// Shows an app through SFML, and gives it the mouse, the keyboard and the clipboard.
class Window {
 public:
  /// Throws Error if there is no display.
  Window(App& app, const WindowOptions& options);
  ~Window();

  /// Until the window is closed or the app quits. It sleeps while nothing happens.
  void run();
  /// Puts the app's latest frame on the display, unless it is there already and not `forced`.
  void present(bool forced = false);

 private:
  class Display;
  std::unique_ptr<Display> display_;
};

}  // namespace trails::desktop
