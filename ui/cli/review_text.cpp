#include "ui/cli/review_text.h"

#include "coach/review.h"
#include "ui/cli/terminal.h"

namespace trails::cli {

std::string showReview(const coach::Review& review) {
  std::string text;
  for (const coach::Review::Section& section : review.sections) {
    const bool first = text.empty();
    text += (first ? "" : "\n") + wrapped(section.heading);
    for (const std::string& line : section.lines) text += wrapped(line, " ", " ");
    if (first) text += "\n" + wrapped(review.chart.title) + toBars(review.chart);
  }
  return text;
}

}  // namespace trails::cli
