#include "ui/cli/out_file.h"

#include "engine/error.h"

namespace trails::cli {

void requirePlaceFor(const std::filesystem::path& file) {
  if (std::filesystem::is_directory(file)) throw InputError(file, 0, "is a folder, not a file");
  if (!std::filesystem::is_directory(std::filesystem::absolute(file).parent_path()))
    throw InputError(file, 0, "its folder does not exist");
}

bool sameFile(const std::filesystem::path& one, const std::filesystem::path& other) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(one)) ==
         std::filesystem::weakly_canonical(std::filesystem::absolute(other));
}

}  // namespace trails::cli
