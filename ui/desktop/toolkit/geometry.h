#pragma once

#include <algorithm>

namespace trails::desktop {

// Screens are laid out from left to right on a canvas of at least 1280x720 units. The canvas scales
// that to the window, and mirrors it for a right-to-left language: "start" is where reading starts.

struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

struct Rect {
  double x = 0;
  double y = 0;
  double w = 0;
  double h = 0;

  double right() const { return x + w; }
  double bottom() const { return y + h; }
  Point center() const { return {x + w / 2, y + h / 2}; }
  bool empty() const { return w <= 0 || h <= 0; }
  bool contains(Point p) const { return p.x >= x && p.y >= y && p.x < right() && p.y < bottom(); }

  Rect inset(double dx, double dy) const { return {x + dx, y + dy, w - 2 * dx, h - 2 * dy}; }
  Rect inset(double by) const { return inset(by, by); }
  Rect moved(double dx, double dy) const { return {x + dx, y + dy, w, h}; }
  Rect centered(double width, double height) const {
    return {x + (w - width) / 2, y + (h - height) / 2, width, height};
  }
  Rect within(const Rect& outer) const {
    const double left = std::max(x, outer.x);
    const double top = std::max(y, outer.y);
    return {left, top, std::min(right(), outer.right()) - left,
            std::min(bottom(), outer.bottom()) - top};
  }
  /// One of `count` equal columns.
  Rect column(int index, int count, double gap) const {
    const double width = (w - gap * (count - 1)) / count;
    return {x + index * (width + gap), y, width, h};
  }

  /// Each cut takes a strip off one side and returns it. `gap` more is dropped after it.
  Rect cutTop(double size, double gap = 0) {
    const Rect strip{x, y, w, size};
    y += size + gap;
    h -= size + gap;
    return strip;
  }
  Rect cutBottom(double size, double gap = 0) {
    const Rect strip{x, bottom() - size, w, size};
    h -= size + gap;
    return strip;
  }
  Rect cutStart(double size, double gap = 0) {
    const Rect strip{x, y, size, h};
    x += size + gap;
    w -= size + gap;
    return strip;
  }
  Rect cutEnd(double size, double gap = 0) {
    const Rect strip{right() - size, y, size, h};
    w -= size + gap;
    return strip;
  }
  bool operator==(const Rect&) const = default;
};

}  // namespace trails::desktop
