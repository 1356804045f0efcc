#pragma once

#include <filesystem>
#include <string>

#include "engine/document.h"
#include "engine/scenario.h"

namespace trails {

inline constexpr int kScenarioVersion = 1;

/// People type scenario files, so there a key that is not known is a mistake. Programs write
/// records and messages, and later ones may add keys.
enum class UnknownKeys : std::uint8_t { Refuse, Ignore };

ScenarioPtr readScenario(const std::filesystem::path& path);
Setup parseSetup(const Field& document, UnknownKeys unknown);
/// `rules` with the keys of a [rules] table laid over it.
Rules parseRules(const Field& table, Rules rules, UnknownKeys unknown);

/// The TOML file's shape, with every rule filled in.
Json toJson(const Setup& setup);
std::string toToml(const Setup& setup);

}  // namespace trails
