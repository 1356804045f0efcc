#pragma once

#include "coach/review.h"
#include "ui/desktop/toolkit/ui.h"

namespace trails::desktop {

/// The coach's review with its chart, cut off the top of `column`.
void drawReview(Ui& ui, Rect& column, const coach::Review& review);

}  // namespace trails::desktop
