#include "ui/desktop/display_check.h"

// Xlib has a file to itself, because its macros take names such as None and Status.
#include <X11/Xlib.h>

namespace trails::desktop {

bool displayAvailable() {
  // It stays open: an X server may reset, and refuse connections, when its last client leaves.
  static const Display* const kDisplay = XOpenDisplay(nullptr);
  return kDisplay != nullptr;
}

}  // namespace trails::desktop
