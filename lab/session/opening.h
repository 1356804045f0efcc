#pragma once

#include <optional>
#include <string>

#include "lab/session/store.h"

namespace trails::lab {

struct Opening {
  bool rehearsal = false;
  std::optional<std::string> sitting;  ///< By default the open one, or else the study's first.
  std::optional<int> subjects;         ///< The sitting's codes, if not as many as the study says.
  bool acceptChangedAgents = false;    ///< Go on with agents that another release played otherwise.
};

/// Readies a store for serving: it takes in the study or its corrections, opens the sitting, and
/// makes its codes. Throws InputError if the design or an agent has changed since the first subject
/// came, or if only one of the two is a rehearsal.
StoreHeader prepareStore(Store& store, const Study& study, const Opening& opening = {});

}  // namespace trails::lab
