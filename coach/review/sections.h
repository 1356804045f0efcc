#pragma once

#include <vector>

#include "coach/review.h"

namespace trails::coach {

/// Puts a review's findings into the words of assets/translations/*/review.toml.
std::vector<Review::Section> sectionsOf(const Review& review, const Transcript& transcript,
                                        const Strings& strings);
/// The first of them.
Review::Section resultOf(const Review& review, const Transcript& transcript,
                         const Strings& strings);

}  // namespace trails::coach
