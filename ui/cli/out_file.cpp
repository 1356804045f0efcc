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

void requireApart(const std::filesystem::path& out,
                  const std::vector<std::filesystem::path>& inputs) {
  const bool readInFolders = out.extension() == ".jsonl" || out.extension() == ".json";
  const std::filesystem::path file =
      std::filesystem::weakly_canonical(std::filesystem::absolute(out));
  for (const std::filesystem::path& input : inputs) {
    const std::filesystem::path within = file.lexically_relative(
        std::filesystem::weakly_canonical(std::filesystem::absolute(input)));
    if (sameFile(input, out) || (readInFolders && *within.begin() != ".."))
      throw InputError(out, 0, "--out would overwrite what is to be learned from");
  }
}

}  // namespace trails::cli
