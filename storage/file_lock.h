#pragma once

#include <filesystem>
#include <memory>

namespace trails::storage {

/// Keeps other processes out until it is destroyed, or its own process ends in any way. The file is
/// for nothing else: on NFS and SMB, a lock on a database would collide with SQLite's own.
class FileLock {
 public:
  /// Makes the file if need be. Null if another has the lock.
  static std::unique_ptr<FileLock> take(const std::filesystem::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  explicit FileLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

/// Opens a file to write, making it with `mode` if need be, and returns its descriptor. Throws
/// Error if room or descriptors have run out, and InputError for any other cause.
int openToWrite(const std::filesystem::path& file, std::filesystem::perms mode);

}  // namespace trails::storage
