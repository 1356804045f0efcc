#include <cmath>

#include "ui/desktop/paint/artwork.h"
#include "ui/desktop/paint/pen.h"

namespace trails::desktop {
namespace {

constexpr double kBold = 15;
constexpr double kFine = 9;

void star(Pen& pen) {
  std::vector<Point> points;
  for (int i = 0; i < 10; ++i) {
    const double angle = i * std::numbers::pi / 5;
    const double radius = i % 2 == 0 ? 53 : 23;
    points.push_back({50 + radius * std::sin(angle), 54 - radius * std::cos(angle)});
  }
  pen.through(points).fill();
}

}  // namespace

void drawIcon(cairo_t* cairo, const Rect& box, Icon icon, Rgba color) {
  Pen pen(cairo, box);
  pen.ink(color);
  switch (icon) {
    case Icon::Heart:
      pen.through({{50, 94}}).curve({-30, 40}, {16, -16}, {50, 26});
      return pen.curve({84, -16}, {130, 40}, {50, 94}).fill();
    case Icon::Star:
      return star(pen);
    case Icon::Square:
      return pen.rounded({13, 13, 74, 74}, 6).fill();
    case Icon::Triangle:
      return pen.through({{50, 4}, {97, 86}, {3, 86}}).fill();
    case Icon::Drop:
      pen.through({{50, 0}}).curve({62, 24}, {84, 42}, {84, 64});
      return pen.curve({84, 109}, {16, 109}, {16, 64}).curve({16, 42}, {38, 24}, {50, 0}).fill();
    case Icon::Diamond:
      return pen.through({{50, 0}, {88, 50}, {50, 100}, {12, 50}}).fill();
    case Icon::Moon:
      pen.through({{58, 4}}).curve({-2, 0}, {-14, 88}, {48, 96});
      return pen.curve({68, 98}, {86, 88}, {94, 70}).curve({48, 84}, {26, 34}, {58, 4}).fill();
    case Icon::Cross:
      return pen.rounded({35, 4, 30, 92}, 4).rounded({4, 35, 92, 30}, 4).fill();
    case Icon::Plus:
      return pen.through({{12, 50}, {88, 50}}).through({{50, 12}, {50, 88}}).stroke(kBold + 3);
    case Icon::Minus:
      return pen.through({{12, 50}, {88, 50}}).stroke(kBold + 3);
    case Icon::Check:
      return pen.through({{10, 54}, {38, 82}, {90, 20}}).stroke(kBold + 3);
    case Icon::Close:
      return pen.through({{16, 16}, {84, 84}}).through({{84, 16}, {16, 84}}).stroke(kBold + 3);
    case Icon::Back:
      return pen.through({{66, 12}, {28, 50}, {66, 88}}).stroke(kBold);
    case Icon::Next:
      return pen.through({{34, 12}, {72, 50}, {34, 88}}).stroke(kBold);
    case Icon::First:
      return pen.through({{84, 14}, {48, 50}, {84, 86}})
          .through({{18, 14}, {18, 86}})
          .stroke(kBold);
    case Icon::Last:
      return pen.through({{16, 14}, {52, 50}, {16, 86}})
          .through({{82, 14}, {82, 86}})
          .stroke(kBold);
    case Icon::Play:
      return pen.through({{20, 6}, {92, 50}, {20, 94}}).fill();
    case Icon::Pause:
      return pen.rounded({16, 8, 24, 84}, 5).rounded({60, 8, 24, 84}, 5).fill();
    case Icon::Warning:
      pen.through({{50, 8}, {95, 90}, {5, 90}}).close().through({{50, 40}, {50, 60}}).stroke(kFine);
      return pen.circle({50, 75}, 6).fill();
    case Icon::Bulb:
      pen.through({{36, 72}})
          .curve({34, 58}, {20, 52}, {20, 35})
          .curve({20, -4}, {80, -4}, {80, 35});
      pen.curve({80, 52}, {66, 58}, {64, 72}).close();
      return pen.through({{40, 91}, {60, 91}}).stroke(kFine);
    case Icon::Folder:
      pen.through({{6, 16}, {38, 16}, {48, 30}, {94, 30}, {94, 84}, {6, 84}});
      return pen.close().stroke(kFine);
    case Icon::Eye:
      pen.through({{5, 50}}).curve({30, 8}, {70, 8}, {95, 50}).curve({70, 92}, {30, 92}, {5, 50});
      pen.stroke(kFine);
      return pen.circle({50, 50}, 15).fill();
    case Icon::Book:
      pen.through({{50, 26}, {6, 14}, {6, 76}, {50, 88}, {94, 76}, {94, 14}, {50, 26}, {50, 88}});
      return pen.stroke(kFine);
    case Icon::Speech:
      pen.through({{8, 14}, {92, 14}, {92, 70}, {46, 70}, {24, 92}, {24, 70}, {8, 70}});
      return pen.close().stroke(kFine);
    case Icon::Arrow:
      return pen.through({{7, 50}, {92, 50}})
          .through({{60, 20}, {92, 50}, {60, 80}})
          .stroke(kFine + 2);
    case Icon::Clock:
      return pen.circle({50, 50}, 43).through({{50, 24}, {50, 52}, {68, 62}}).stroke(kFine);
  }
}

}  // namespace trails::desktop
