#pragma once

#include <filesystem>

namespace trails::arena {

/// Makes a folder if need be, and keeps other runs out of it until this one ends or is killed.
class FolderLock {
 public:
  /// Throws InputError if the folder cannot be made, or another run has it.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

}  // namespace trails::arena
