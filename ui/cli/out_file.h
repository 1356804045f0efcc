#pragma once

#include <filesystem>

namespace trails::cli {

/// For a command that writes `file` after long work. Throws InputError if that is sure to fail.
void requirePlaceFor(const std::filesystem::path& file);
/// Whether writing one would replace the other. Neither has to exist.
bool sameFile(const std::filesystem::path& one, const std::filesystem::path& other);

}  // namespace trails::cli
