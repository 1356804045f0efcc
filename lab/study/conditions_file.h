#pragma once

#include <functional>
#include <vector>

#include "engine/document.h"
#include "lab/study/study.h"

namespace trails::lab {

using BoardSource = std::function<ScenarioPtr(const std::string& board)>;

/// A study file's [[conditions]], laid over its [defaults], without their flows.
std::vector<Condition> parseConditions(const Field& document, const BoardSource& boards);

/// The indices of the conditions that a list names.
std::vector<std::size_t> conditionsNamed(const Field& list, const std::vector<Condition>& all);

/// A name for use in data: not blank, at most 60 characters, and none of `taken`.
std::string parseName(const Field& field, const std::vector<std::string>& taken = {});

}  // namespace trails::lab
