#include "ui/desktop/toolkit/canvas.h"

#include <cmath>

#include "engine/types.h"

namespace trails::desktop {
namespace {

constexpr double kLeastWidth = 1280;
constexpr double kLeastHeight = 720;
/// How far accents and tails may reach beyond their line.
constexpr double kInkOverhang = 6;
constexpr double kEndlessLine = 4000;

bool pointsAlongText(Icon icon) {
  return icon == Icon::Back || icon == Icon::Next || icon == Icon::First || icon == Icon::Last ||
         icon == Icon::Arrow;
}

}  // namespace

void Canvas::begin(int width, int height, const std::string& language, bool rightToLeft) {
  pixels_ = {0, 0, static_cast<double>(width), static_cast<double>(height)};
  scale_ = std::min(width / kLeastWidth, height / kLeastHeight);
  mapping_ = {rightToLeft, rightToLeft ? bounds().w : 0};
  clip_ = pixels_;
  marks_.clear();
  typesetter_.configure(scale_, language, rightToLeft);
}

Point Canvas::toPixels(Point point) const {
  return {(mapping_.shift + (mapping_.mirrored ? -point.x : point.x)) * scale_, point.y * scale_};
}

Point Canvas::fromPixels(Point pixel) const {
  const double x = pixel.x / scale_ - mapping_.shift;
  return {mapping_.mirrored ? -x : x, pixel.y / scale_};
}

Rect Canvas::toPixels(const Rect& box) const {
  const Point corner = toPixels(Point{mapping_.mirrored ? box.right() : box.x, box.y});
  return {std::round(corner.x), std::round(corner.y), std::round(box.w * scale_),
          std::round(box.h * scale_)};
}

void Canvas::draw(const Rect& box, Shape shape) {
  const Rect placed = toPixels(box);
  if (placed.within(clip_).empty()) return;
  Rect reach = placed;
  std::visit(Overloaded{[&](mark::Box& drawn) {
                          drawn.radius *= scale_;
                          drawn.edgeWidth = std::max(1.0, std::round(drawn.edgeWidth * scale_));
                        },
                        [&](mark::Shadow& shadow) { shadow.blur *= scale_; },
                        [&](mark::Wood& wood) { wood.rim *= scale_; },
                        [&](mark::Line& drawn) {
                          drawn.width *= scale_;
                          drawn.dotSpacing *= scale_;
                          for (Point& point : drawn.points) point = toPixels(point);
                        },
                        [&](mark::Text& drawn) {
                          const Rect& extent = drawn.block->extent();
                          drawn.origin = {placed.x - std::round(extent.x * scale_),
                                          placed.y - std::round(extent.y * scale_)};
                          reach = placed.inset(-std::round(kInkOverhang * scale_));
                        },
                        [](auto&) {}},
             shape);
  marks_.push_back({std::move(shape), placed, reach.within(clip_)});
}

void Canvas::icon(const Rect& box, Icon icon, Rgba color) {
  draw(box, mark::Glyph{icon, color, mapping_.mirrored && pointsAlongText(icon)});
}

void Canvas::line(std::vector<Point> points, Rgba color, double width, double dotSpacing) {
  if (points.size() < 2) return;
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  draw(Rect{left.x, top.y, right.x - left.x, bottom.y - top.y}.inset(-width),
       mark::Line{std::move(points), color, width, dotSpacing});
}

void Canvas::text(const Rect& box, const TextBlockPtr& block, Rgba color) {
  unmirrored(box, [&] { tightText(block->extent().moved(box.x, box.y), block, color); });
}

void Canvas::tightText(const Rect& box, const TextBlockPtr& block, Rgba color) {
  draw(box, mark::Text{block, {}, color});
}

double Canvas::widthOf(std::string_view text, const TextStyle& style) {
  return typesetter_.set(text, style, kEndlessLine, Flow::OneLine)->width() + 1;
}

}  // namespace trails::desktop
