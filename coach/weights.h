#pragma once

#include <vector>

namespace trails::coach {

/// Learned numbers. A model file keeps the upper 16 bits of each, which halves its size.
struct Weights : std::vector<float> {
  using std::vector<float>::vector;
};

}  // namespace trails::coach
