#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace trails::lab {

/// Changes a folder's files all together, or else not at all. It works inside the folder, which may
/// be a mount point or the current directory, and leaves its other files alone.
class FolderUpdate {
 public:
  /// Makes the folder if need be, and clears away what a killed update left in it.
  explicit FolderUpdate(std::filesystem::path folder);
  FolderUpdate(const FolderUpdate&) = delete;
  FolderUpdate& operator=(const FolderUpdate&) = delete;
  ~FolderUpdate();

  /// Whether the folder holds the drafts of an update that was killed.
  static bool wasCutShort(const std::filesystem::path& folder);

  // Paths are relative to the folder. Nothing shows before `commit`.
  void write(const std::filesystem::path& file, std::string_view bytes);
  /// Unless it is also written.
  void remove(const std::filesystem::path& file) { removed_.push_back(file); }
  /// Only renames, and undoes that if it throws. Every old file goes before any new one comes, so
  /// not even a power cut mixes the two. The file that was written last goes first and comes last.
  void commit();

 private:
  std::filesystem::path folder_;
  std::filesystem::path drafts_;
  std::vector<std::filesystem::path> written_;
  std::vector<std::filesystem::path> removed_;
};

}  // namespace trails::lab
