#include "arena/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

#include "engine/error.h"

namespace trails::arena {

FolderLock::FolderLock(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) descriptor_ = open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    if (!error) error.assign(errno, std::generic_category());
    const std::string message = "cannot write in " + folder.string() + ": " + error.message();
    if (error == std::errc::no_space_on_device) throw Error(message);
    throw InputError(message);
  }
  // A run that has just been killed takes a moment to let go. A file system without locks, as on
  // some clusters, gives another error, and the run goes ahead.
  for (int tries = 0; flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++tries) {
    if (tries == 100) {
      close(descriptor_);
      throw InputError(folder.string(), 0, "another run is using this folder");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace trails::arena
