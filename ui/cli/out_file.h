#pragma once

#include <filesystem>
#include <vector>

namespace trails::cli {

/// For a command that writes `file` after long work. Throws InputError if that is sure to fail.
void requirePlaceFor(const std::filesystem::path& file);
/// Whether writing one would replace the other. Neither has to exist.
bool sameFile(const std::filesystem::path& one, const std::filesystem::path& other);

/// Throws InputError if `out` is one of the inputs, or would be read with a folder among them.
void requireApart(const std::filesystem::path& out,
                  const std::vector<std::filesystem::path>& inputs);

}  // namespace trails::cli
