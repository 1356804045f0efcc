#pragma once

#include <filesystem>

#include "agents/sim/recipe.h"
#include "engine/document.h"
#include "learned/training.h"

namespace trails::cli {

/// Writes the model, and returns how well it fits. Without `json` it also prints that.
Json saveModel(const Trained& trained, const std::filesystem::path& file, bool json);
/// The same for each of them, by its name.
Json saveModels(const sim::ShippedModels& models, const std::filesystem::path& folder, bool json);

}  // namespace trails::cli
