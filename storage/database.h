#pragma once

#include <SQLiteCpp/Database.h>

#include <cerrno>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "storage/file_lock.h"

namespace trails::storage {

/// A kind of store.
struct Format {
  const char* name = "";  ///< As in "not a NAME".
  int applicationId = 0;
  int version = 0;  ///< The newest.
  const char* schema = "";
  const char* inUse = "";             ///< What to say when another writer has it.
  const char* lockFile = nullptr;     ///< In the store's folder. By default it is FILE.lock.
  std::filesystem::perms mode{0600};  ///< Of a new file.
  int pageSize = 4096;
  const char* afterFailure = "";  ///< What to do once the cause of a failed write is put right.
};

/// Create and Write shut out other writers. Any number may read beside a writer.
enum class Access : std::uint8_t { Create, Write, Read };

/// An SQLite file of a known format. A writer keeps a write-ahead log while it is open, and leaves
/// one plain file. A reader that may not write leaves nothing behind.
class Database {
 public:
  /// An empty path gives a temporary one. Throws InputError for a file that is missing, in use,
  /// newer, or of another format. Only under Write is a blank file an error too.
  Database(const std::filesystem::path& file, const Format& format, Access access);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  SQLite::Database& sql() { return *sql_; }
  const std::string& name() const { return name_; }
  /// 0 while it holds nothing, as after a kill in its first moments.
  int version() const { return version_; }
  /// Within the caller's transaction: gives a blank file its schema, and any the newest version.
  void upgrade();
  /// Writes the database as it is at one moment to a new file, which appears whole or not at all.
  /// Not within a transaction. Throws InputError if the file exists.
  void copyTo(const std::filesystem::path& copy);

  /// Runs `action`, and puts what SQLite throws in the user's terms: InputError for a damaged file,
  /// and otherwise Error.
  template <class Action>
  auto use(Action action) {
    try {
      errno = 0;
      return action();
    } catch (const SQLite::Exception& error) {
      fail(error, errno);
    }
  }

 private:
  void lock(const std::filesystem::path& file);
  void open(const std::filesystem::path& file);
  void checkFormat();
  [[noreturn]] void fail(const SQLite::Exception& error, int cause) const;

  std::string name_;
  Format format_;
  Access access_;
  int version_ = 0;
  std::unique_ptr<FileLock> lock_;
  std::optional<SQLite::Database> sql_;
};

}  // namespace trails::storage
