#include "storage/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

#include "engine/error.h"

namespace trails::storage {

int openToWrite(const std::filesystem::path& file, std::filesystem::perms mode) {
  const int descriptor =
      open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, static_cast<mode_t>(mode));
  if (descriptor >= 0) return descriptor;
  const int cause = errno;
  const std::string message =
      "cannot write " + file.string() + ": " + std::generic_category().message(cause);
  if (cause == ENOSPC || cause == EDQUOT || cause == EMFILE || cause == ENFILE)
    throw Error(message);
  throw InputError(message);
}

std::unique_ptr<FileLock> FileLock::take(const std::filesystem::path& file) {
  std::unique_ptr<FileLock> lock(new FileLock(openToWrite(file, std::filesystem::perms{0666})));
  // A process that has just been killed takes a moment to let go. A file system without locks, as
  // on some clusters, gives another error, and the work goes ahead.
  for (int tries = 0; flock(lock->descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       ++tries) {
    if (tries == 100) return nullptr;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return lock;
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace trails::storage
