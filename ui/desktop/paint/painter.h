#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "ui/desktop/toolkit/canvas.h"

using cairo_surface_t = struct _cairo_surface;
using cairo_t = struct _cairo;

namespace trails::desktop {

/// Adds an area to a list of them, merged with any that it touches or nearly does.
void addArea(std::vector<Rect>& areas, Rect area);

/// Turns frames into pixels. It repaints only where a frame differs from the one before, and needs
/// no display.
class Painter {
 public:
  /// Returns the parts of the picture that changed.
  std::vector<Rect> paint(const Canvas& canvas);
  /// The next frame is painted in full.
  void forget() { painted_.clear(); }

  /// A part of the picture, row by row, as red, green, blue and alpha bytes.
  void read(const Rect& part, std::vector<std::uint8_t>& bytes) const;
  void savePng(const std::string& path) const;

 private:
  using Surface = std::shared_ptr<cairo_surface_t>;
  struct Painted {
    std::uint64_t hash = 0;
    Rect area;
  };

  std::vector<Rect> changes(const Canvas& canvas);
  void paintMark(cairo_t* cairo, const Mark& mark);

  Surface picture_;
  Rect size_;
  std::vector<Painted> painted_;  ///< In the order of their hashes.
  std::unordered_map<std::uint64_t, Surface> sprites_;
};

}  // namespace trails::desktop
