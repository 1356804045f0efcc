#pragma once

#include <string>

namespace trails::coach {
struct Review;
}

namespace trails::cli {

/// A review for a terminal: wrapped, printable, and with bars for its chart.
std::string showReview(const coach::Review& review);

}  // namespace trails::cli
