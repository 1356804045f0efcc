#include "storage/database.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <set>

#include "engine/error.h"
#include "tests/support/limit.h"
#include "tests/support/support.h"

namespace trails::storage {
namespace {

namespace fs = std::filesystem;
using test::inputErrorOf;
using test::Limit;
using test::TempFolder;
using testing::HasSubstr;

constexpr Format kNotes{"book of notes", 7, 2, "CREATE TABLE notes (body)", "it is in use"};

void addNote(Database& file, const std::string& value = "1") {
  file.use([&] {
    file.upgrade();
    file.sql().exec("INSERT INTO notes VALUES (" + value + ")");
  });
}

int notesIn(const fs::path& path) {
  Database file(path, kNotes, Access::Read);
  return file.use([&] { return file.sql().execAndGet("SELECT count(*) FROM notes").getInt(); });
}

std::set<fs::path> filesIn(const fs::path& folder) {
  return {fs::directory_iterator(folder), fs::directory_iterator()};
}

/// Permissions do not bind root, so root is nobody for a while.
struct Unprivileged {
  Unprivileged() : root(geteuid() == 0 && seteuid(65534) == 0) {}
  ~Unprivileged() { EXPECT_TRUE(!root || seteuid(0) == 0); }
  bool root;
};

std::string errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Database, KeepsASecondWriterOutByAnyNameAndLetsReadersIn) {
  const TempFolder folder;
  Database first(folder / "a.db", kNotes, Access::Create);
  addNote(first);
  fs::create_symlink(folder / "a.db", folder / "link.db");
  EXPECT_THAT(inputErrorOf([&] { Database(folder / "link.db", kNotes, Access::Write).name(); }),
              HasSubstr("it is in use"));
  EXPECT_EQ(notesIn(folder / "a.db"), 1);
  // The database itself has no lock but SQLite's.
  EXPECT_TRUE(FileLock::take(folder / "a.db"));
}

TEST(Database, RefusesAMissingNewerOrForeignFile) {
  const TempFolder folder;
  const auto refusal = [&](const Format& format) {
    return inputErrorOf([&] { Database(folder / "a.db", format, Access::Read).name(); });
  };
  EXPECT_THAT(refusal(kNotes), HasSubstr("no such store"));
  {
    Database file(folder / "a.db", kNotes, Access::Create);
    addNote(file);
  }
  EXPECT_THAT(refusal({"book of notes", 7, 1}), HasSubstr("its version, 2, is newer"));
  EXPECT_THAT(refusal({"diary", 8, 2}), HasSubstr("not a diary"));
}

TEST(Database, IsReadWhereNothingMayBeWrittenAndNothingIsLeft) {
  const Unprivileged user;
  const TempFolder folder;
  Database live(folder / "a.db", kNotes, Access::Create);
  addNote(live);
  const auto readCopy = [&](const std::vector<std::string>& names, fs::perms folderMode) {
    const TempFolder copy;
    const fs::path odd = copy / "100% sure?";
    fs::create_directory(odd);
    for (const std::string& name : names) {
      fs::copy(folder / name, odd / name);
      fs::permissions(odd / name, fs::perms{0444});
    }
    const std::set<fs::path> before = filesIn(odd);
    fs::permissions(odd, folderMode);
    EXPECT_EQ(notesIn(odd / "a.db"), 1);
    EXPECT_EQ(filesIn(odd), before);
    fs::permissions(odd, fs::perms::owner_all);
  };
  for (const fs::perms mode : {fs::perms{0555}, fs::perms{0755}}) {
    readCopy({"a.db", "a.db-wal", "a.db-shm"}, mode);
    readCopy({"a.db", "a.db-wal"}, mode);
  }
  live.sql().exec("PRAGMA wal_checkpoint(TRUNCATE)");
  for (const fs::perms mode : {fs::perms{0555}, fs::perms{0755}}) readCopy({"a.db"}, mode);
}

TEST(Database, NamesTheLimitThatStoppedIt) {
  const TempFolder folder;
  Database file(folder / "a.db", kNotes, Access::Create);
  addNote(file);
  EXPECT_THAT(errorOf([&] {
                const Limit size(RLIMIT_FSIZE, 100'000);
                addNote(file, "zeroblob(200000)");
              }),
              HasSubstr("file size limit"));

  const int lowestFree = dup(0);
  close(lowestFree);
  for (int spare = 0; spare < 4; ++spare)
    EXPECT_THAT(errorOf([&] {
                  const Limit files(RLIMIT_NOFILE, static_cast<rlim_t>(lowestFree + spare));
                  Database other(folder / std::to_string(spare), kNotes, Access::Create);
                  addNote(other);
                }),
                HasSubstr("Too many open files"));
}

}  // namespace
}  // namespace trails::storage
