#pragma once

#include <memory>

#include "agents/reasoner.h"
#include "learned/policy.h"

namespace trails {

struct PlannerSettings {
  /// The most offers that it weighs for one proposal. The default is more than its menu holds.
  int samples = 400;
  /// A policy that was trained to be honest is so in any case.
  bool honest = false;
};

/// An agent that looks one deal ahead, to positions whose worth it has learned by playing.
std::unique_ptr<Reasoner> makePlanner(PolicyPtr policy, const PlannerSettings& settings = {});

}  // namespace trails
