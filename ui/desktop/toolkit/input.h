#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "ui/desktop/toolkit/geometry.h"

namespace trails::desktop {

enum class Key : std::uint8_t {
  Tab,
  Enter,
  Space,
  Escape,
  Backspace,
  Delete,
  Left,
  Right,
  Up,
  Down,
  Home,
  End,
  PageUp,
  PageDown,
  SelectAll,
  Copy,
  Cut,
  Paste,
  Help,
};

// Positions are in the window's pixels.
struct PointerMoved {
  Point at;
};
struct PointerPressed {
  Point at;
};
struct PointerReleased {
  Point at;
};
struct WheelTurned {
  Point at;
  double notches = 0;  ///< Upwards.
};
struct KeyPressed {
  Key key = Key::Tab;
  bool shift = false;
  bool control = false;
  bool repeated = false;  ///< The key is being held down.
};
struct TextTyped {
  std::string text;
};

/// What the user did, with no trace of the window system. A frame sees at most one.
using Input = std::variant<std::monostate, PointerMoved, PointerPressed, PointerReleased,
                           WheelTurned, KeyPressed, TextTyped>;

}  // namespace trails::desktop
