#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/scenario.h"

namespace trails::test {

/// A file of the source tree, and a program of the build tree.
std::filesystem::path sourcePath(const std::string& relative);
std::filesystem::path programPath(const std::string& name);

/// A new folder that is removed with all it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }
  /// Writes a file and returns its path.
  std::string write(const std::string& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

std::string contents(const std::filesystem::path& path);

struct Run {
  int status = 0;  ///< 128 + the signal, if one ended it.
  std::string out;
  std::string err;
};

/// A running program, killed if it outlives this object. `command[0]` is a path or on the PATH.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, const std::string& input = {});
  ~Process();

  int pid() const;
  bool running();
  void signal(int number);
  /// What it has printed so far.
  std::string out() const;
  std::string err() const;
  Run wait();

 private:
  struct Child;
  TempFolder folder_;
  std::unique_ptr<Child> child_;
};

Run runTrails(std::vector<std::string> arguments, const std::string& input = {});

/// Polls until `ready` holds, and says whether it did in time.
bool eventually(const std::function<bool()>& ready, double seconds = 30);

/// The message of the InputError that `action` throws, or "no error".
std::string inputErrorOf(const std::function<void()>& action);

/// Chips by letter, as in "RRY".
ChipSet chips(const Setup& setup, const std::string& letters);

}  // namespace trails::test
