#pragma once

#include <cairo.h>

#include <algorithm>
#include <initializer_list>
#include <numbers>

#include "ui/desktop/toolkit/geometry.h"
#include "ui/desktop/toolkit/theme.h"

namespace trails::desktop {

/// Cairo's drawing calls in this program's types. It leaves the context as it found it.
class Pen {
 public:
  explicit Pen(cairo_t* cairo) : cairo_(cairo) {
    cairo_save(cairo_);
    cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
  }
  /// Draws in a square of 100 by 100 that is stretched over `box`.
  Pen(cairo_t* cairo, const Rect& box) : Pen(cairo) {
    cairo_translate(cairo_, box.x, box.y);
    cairo_scale(cairo_, box.w / 100, box.h / 100);
  }
  Pen(const Pen&) = delete;
  Pen& operator=(const Pen&) = delete;
  ~Pen() { cairo_restore(cairo_); }

  cairo_t* cairo() const { return cairo_; }

  template <class Points = std::initializer_list<Point>>
  Pen& through(const Points& points) {
    cairo_new_sub_path(cairo_);
    for (const Point& point : points) cairo_line_to(cairo_, point.x, point.y);
    return *this;
  }
  Pen& curve(Point first, Point second, Point end) {
    cairo_curve_to(cairo_, first.x, first.y, second.x, second.y, end.x, end.y);
    return *this;
  }
  Pen& close() {
    cairo_close_path(cairo_);
    return *this;
  }
  Pen& circle(Point center, double radius) {
    cairo_new_sub_path(cairo_);
    cairo_arc(cairo_, center.x, center.y, radius, 0, 4 * kQuarter);
    return close();
  }
  Pen& rounded(const Rect& box, double radius) {
    const double r = std::max(0.0, std::min({radius, box.w / 2, box.h / 2}));
    cairo_new_sub_path(cairo_);
    cairo_arc(cairo_, box.right() - r, box.y + r, r, -kQuarter, 0);
    cairo_arc(cairo_, box.right() - r, box.bottom() - r, r, 0, kQuarter);
    cairo_arc(cairo_, box.x + r, box.bottom() - r, r, kQuarter, 2 * kQuarter);
    cairo_arc(cairo_, box.x + r, box.y + r, r, 2 * kQuarter, 3 * kQuarter);
    return close();
  }

  Pen& ink(Rgba color) {
    cairo_set_source_rgba(cairo_, color.red(), color.green(), color.blue(), color.alpha);
    return *this;
  }
  Pen& gradient(Point from, Point to, Rgba first, Rgba last) {
    return blend(cairo_pattern_create_linear(from.x, from.y, to.x, to.y), first, last);
  }
  Pen& glow(Point center, double radius, Rgba inner, Rgba outer) {
    return blend(cairo_pattern_create_radial(center.x, center.y, 0, center.x, center.y, radius),
                 inner, outer);
  }

  void fill() { cairo_fill(cairo_); }
  void stroke(double width) {
    cairo_set_line_width(cairo_, width);
    cairo_stroke(cairo_);
  }
  void fillAndOutline(Rgba outline, double width) {
    cairo_fill_preserve(cairo_);
    ink(outline).stroke(width);
  }
  Pen& dashed(double on, double off) {
    const double dashes[] = {on, off};
    cairo_set_dash(cairo_, dashes, 2, 0);
    return *this;
  }
  void clip() { cairo_clip(cairo_); }

 private:
  static constexpr double kQuarter = std::numbers::pi / 2;

  Pen& blend(cairo_pattern_t* pattern, Rgba first, Rgba last) {
    cairo_pattern_add_color_stop_rgba(pattern, 0, first.red(), first.green(), first.blue(),
                                      first.alpha);
    cairo_pattern_add_color_stop_rgba(pattern, 1, last.red(), last.green(), last.blue(),
                                      last.alpha);
    cairo_set_source(cairo_, pattern);
    cairo_pattern_destroy(pattern);
    return *this;
  }

  cairo_t* cairo_;
};

}  // namespace trails::desktop
