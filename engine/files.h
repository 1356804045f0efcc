#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace trails {

/// A file's bytes. Throws InputError if it cannot be read or has more than `most`.
std::string readFile(const std::filesystem::path& path, std::size_t most);
/// The same for UTF-8 text, less its byte order mark.
std::string readText(const std::filesystem::path& path, std::size_t most);

/// Replaces a file in one step, so that a failure leaves the old one whole. Throws Error.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// The shipped file or folder assets/RELATIVE, built or installed. TRAILS_ASSETS, if it is set,
/// names the folder to use in place of assets/.
std::filesystem::path assetPath(const std::filesystem::path& relative);
/// For programs that live outside the installation. The CMake package calls it for them.
void setAssetFolder(const std::filesystem::path& folder);

}  // namespace trails
