#include "tests/support/support.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include "engine/error.h"
#include "engine/files.h"

namespace trails::test {

namespace fs = std::filesystem;

fs::path sourcePath(const std::string& relative) { return fs::path(TRAILS_SOURCE_DIR) / relative; }
fs::path programPath(const std::string& name) { return fs::path(TRAILS_PROGRAM_DIR) / name; }

TempFolder::TempFolder() {
  std::string pattern = fs::temp_directory_path() / "trails-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw Error("no temporary folder");
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::string contents(const fs::path& path) { return readFile(path, std::size_t{1} << 30); }

struct Process::Child {
  pid_t pid = 0;
  std::optional<int> status;

  void reap(int options) {
    int raw = 0;
    if (!status && waitpid(pid, &raw, options) == pid)
      status = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
  }
};

Process::Process(const std::vector<std::string>& command, const std::string& input)
    : child_(std::make_unique<Child>()) {
  const std::array<std::string, 3> streams{folder_.write("in", input), folder_.write("out", ""),
                                           folder_.write("err", "")};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (std::size_t fd = 0; fd < streams.size(); ++fd)
    posix_spawn_file_actions_addopen(&actions, static_cast<int>(fd), streams[fd].c_str(),
                                     fd == 0 ? O_RDONLY : O_WRONLY | O_APPEND, 0);
  // A shell starts background jobs with SIGINT ignored, and children would inherit that.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> words = command;
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  const int failure = posix_spawnp(&child_->pid, words.front().c_str(), &actions, &attributes,
                                   argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (failure != 0) throw Error("cannot start " + command.front());
}

Process::~Process() {
  signal(SIGKILL);
  child_->reap(0);
}

int Process::pid() const { return child_->pid; }

bool Process::running() {
  child_->reap(WNOHANG);
  return !child_->status;
}

void Process::signal(int number) {
  if (running()) kill(child_->pid, number);
}

std::string Process::out() const { return contents(folder_ / "out"); }
std::string Process::err() const { return contents(folder_ / "err"); }

Run Process::wait() {
  while (!child_->status) child_->reap(0);
  return {*child_->status, out(), err()};
}

Run runTrails(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin(), programPath("trails"));
  return Process(arguments, input).wait();
}

bool eventually(const std::function<bool()>& ready, double seconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (!ready()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

std::string inputErrorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

ChipSet chips(const Setup& setup, const std::string& letters) {
  ChipSet bag;
  for (const char letter : letters)
    for (const Color color : setup.palette.colors())
      if (setup.palette.letter(color) == letter) bag.add(color);
  if (static_cast<std::size_t>(bag.total()) != letters.size())
    throw Error("unknown letter in " + letters);
  return bag;
}

}  // namespace trails::test
