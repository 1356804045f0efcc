#pragma once

#include <cairo.h>

#include "ui/desktop/toolkit/canvas.h"

namespace trails::desktop {

// Everything on the screen is drawn from curves, so it is sharp at any size.

void drawIcon(cairo_t* cairo, const Rect& box, Icon icon, Rgba color);
void drawShape(cairo_t* cairo, const Rect& box, const Shape& shape);

}  // namespace trails::desktop
