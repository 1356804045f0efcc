#include "storage/database.h"

#include <SQLiteCpp/Statement.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cstdio>

#include "engine/error.h"
#include "engine/random.h"

namespace trails::storage {
namespace {

namespace fs = std::filesystem;

constexpr int kBusyMilliseconds = 10'000;

bool writable(const fs::path& path) {
  return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

std::string uriOf(const fs::path& file, const char* options) {
  std::string uri = "file:";
  for (const char byte : file.string())
    uri += fmt::format("%{:02x}", static_cast<unsigned char>(byte));
  return uri + "?" + options;
}

/// SQLite's own words for these are "disk I/O error" and "unable to open database file".
std::string explain(int cause) {
  std::string text = std::generic_category().message(cause);
  if (cause == EFBIG) return text + ". The file size limit (ulimit -f) is reached: raise it";
  if (cause == EMFILE) return text + ". Raise the limit (ulimit -n)";
  if (cause == ENOSPC || cause == EDQUOT) return text + ". The disk or a quota is full: make room";
  return text;
}

std::string causeOf(const SQLite::Exception& error, int cause) {
  const int code = error.getErrorCode();
  if (code == SQLITE_FULL) return explain(ENOSPC);
  const bool system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
  return system && cause != 0 ? explain(cause) : error.what();
}

}  // namespace

Database::Database(const fs::path& file, const Format& format, Access access)
    : name_(file.empty() ? "a temporary store" : file.string()), format_(format), access_(access) {
  std::error_code ignored;
  if (access != Access::Create && !fs::exists(file, ignored))
    throw InputError(name_, 0, "no such store");
  if (fs::is_directory(file, ignored)) throw InputError(name_, 0, "this is a folder, not a store");
  // Every name of a store must lead to the same lock.
  const fs::path real = file.empty() ? file : fs::weakly_canonical(fs::absolute(file));
  if (access != Access::Read && !file.empty()) lock(real);
  use([&] {
    open(real);
    checkFormat();
    if (version_ == 0) sql_->exec(fmt::format("PRAGMA page_size = {}", format_.pageSize));
    // With a write-ahead log, a commit survives a kill without waiting for the disk.
    sql_->exec(access == Access::Read ? "PRAGMA query_only = ON"
                                      : "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
  });
}

Database::~Database() {
  if (access_ == Access::Read) return;
  // With a reader still there this fails, and the last to close folds the log in.
  sqlite3_busy_timeout(sql_->getHandle(), 0);
  if (sqlite3_get_autocommit(sql_->getHandle()) == 0) sql_->tryExec("ROLLBACK");
  sql_->tryExec("PRAGMA journal_mode = DELETE");
}

void Database::lock(const fs::path& file) {
  lock_ = FileLock::take(format_.lockFile ? file.parent_path() / format_.lockFile
                                          : fs::path(file.string() + ".lock"));
  if (!lock_) throw InputError(name_, 0, format_.inUse);
  // Closing a descriptor would drop the locks that SQLite holds on that file in this process.
  if (!fs::exists(file)) close(openToWrite(file, format_.mode));
  for (const char* suffix : {"", "-wal", "-shm"})
    if (const std::string part = file.string() + suffix; fs::exists(part) && !writable(part))
      throw InputError(part, 0, "it is read-only: make it writable");
}

void Database::open(const fs::path& file) {
  // Even a reader may have to finish what a killed writer left in the journal.
  if (access_ != Access::Read || (writable(file) && writable(file.parent_path()))) {
    sql_.emplace(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kBusyMilliseconds);
    return;
  }
  // An ordinary reader would make the -wal and -shm files that are missing, and leave them.
  const bool logged = fs::exists(file.string() + "-wal");
  const bool shared = logged && fs::exists(file.string() + "-shm");
  const char* options = shared ? "mode=ro" : logged ? "vfs=unix-none" : "immutable=1";
  sql_.emplace(uriOf(file, options), SQLite::OPEN_READONLY | SQLite::OPEN_URI, kBusyMilliseconds);
  if (!shared) sql_->exec("PRAGMA locking_mode = EXCLUSIVE");
}

void Database::checkFormat() {
  const auto value = [&](const char* query) { return sql_->execAndGet(query).getInt(); };
  if (access_ != Access::Write && value("SELECT count(*) FROM sqlite_schema") == 0) return;
  if (value("PRAGMA application_id") != format_.applicationId)
    throw InputError(name_, 0, fmt::format("not a {}", format_.name));
  version_ = value("PRAGMA user_version");
  if (version_ > format_.version)
    throw InputError(
        name_, 0,
        fmt::format("its version, {}, is newer than this release of Trails reads", version_));
}

void Database::upgrade() {
  if (version_ == 0) sql_->exec(format_.schema);
  sql_->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                         format_.applicationId, format_.version));
  version_ = format_.version;
}

void Database::copyTo(const fs::path& copy) {
  if (fs::exists(fs::symlink_status(copy)))
    throw InputError(copy, 0, "it exists, and a copy replaces nothing: name a new file");
  const fs::path draft = fs::absolute(copy) += fmt::format(".{:x}.part", drawSeed());
  const int descriptor = openToWrite(draft, format_.mode);
  std::string failure;
  try {
    errno = 0;
    sql_->exec("PRAGMA query_only = OFF");
    SQLite::Statement vacuum(*sql_, "VACUUM INTO ?");
    vacuum.bind(1, draft.string());
    vacuum.exec();
    if (fsync(descriptor) != 0 || std::rename(draft.c_str(), copy.c_str()) != 0)
      failure = explain(errno);
  } catch (const SQLite::Exception& error) {
    failure = causeOf(error, errno);
  }
  close(descriptor);
  if (access_ == Access::Read) sql_->tryExec("PRAGMA query_only = ON");
  if (failure.empty()) return;
  fs::remove(draft);
  throw Error(fmt::format("cannot copy {} to {}: {}", name_, copy.string(), failure));
}

void Database::fail(const SQLite::Exception& error, int cause) const {
  const int code = error.getErrorCode();
  if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT || code == SQLITE_ERROR)
    throw InputError(name_, 0, fmt::format("not a whole {}: {}", format_.name, error.what()));
  const std::string why = causeOf(error, cause);
  if (access_ == Access::Read) throw Error(fmt::format("cannot read {}: {}", name_, why));
  throw Error(fmt::format("cannot write {}: {}.{}{}", name_, why,
                          *format_.afterFailure == '\0' ? "" : " ", format_.afterFailure));
}

}  // namespace trails::storage
