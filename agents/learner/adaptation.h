#pragma once

#include <vector>

#include "engine/record.h"
#include "learned/people_model.h"

// A planner for one population of people.

namespace trails::learner {

/// The shipped policy, with its forecasts of acceptance and payment fitted to the people in these
/// games, for as long as that improves them on games that are held out.
Policy adaptedPolicy(const std::vector<Record>& games, const Provenance& provenance, bool honest);

/// The policy that the model holds. For a model that holds none, it is the shipped one, and its
/// provenance says so.
PolicyPtr policyIn(const PeopleModelPtr& model, bool honest);

}  // namespace trails::learner
