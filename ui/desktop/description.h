#pragma once

#include <string>

#include "ui/desktop/toolkit/ui.h"

namespace trails::desktop {

inline constexpr int kDescriptionVersion = 1;

/// The latest frame's controls, texts, focus and pointer as a line of JSON.
std::string describeFrame(const Ui& ui);

}  // namespace trails::desktop
