#include "agents/exec/child.h"

// Boost 1.74's Asio needs <utility> first.
#include <utility>

#include <sys/ioctl.h>
#include <sys/socket.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/search_path.hpp>
#include <cstring>
#include <fstream>
#include <mutex>

#include "agents/exec/keeper.h"
#include "engine/text.h"

namespace trails::exec {
namespace {

namespace asio = boost::asio;
namespace process = boost::process;
using Stream = asio::posix::stream_descriptor;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Waiting is done in slices this long, so that each can be charged or forgiven.
constexpr Seconds kSlice{0.005};
/// A program that is kept off the processor is still late after this many times its limit.
constexpr double kMostStretch = 10;
constexpr std::size_t kLongestLogLine = 2000;

/// The two ends of a pipe, or of a pair of sockets.
struct Channel {
  explicit Channel(asio::io_context& io, bool sockets = false) : reader(io), writer(io) {
    std::array<int, 2> ends{};
    if ((sockets ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                 : pipe2(ends.data(), O_CLOEXEC)) != 0)
      throw Error("cannot open a pipe to a program: " + std::system_category().message(errno));
    reader.assign(ends[0]);
    writer.assign(ends[1]);
  }
  Stream reader;
  Stream writer;
};

std::string locate(const std::string& program) {
  if (program.find('/') != std::string::npos) return program;
  std::string found = process::search_path(program).string();
  if (!found.empty()) return found;
  throw InputError("cannot start " + inQuotes(program) +
                   ": it is not on the PATH (write ./ before a program in this folder)");
}

/// How long a process has stood ready while others had the processor.
Seconds timeKeptWaiting(pid_t pid) {
  std::int64_t running = 0;
  std::int64_t waiting = 0;
  std::ifstream("/proc/" + std::to_string(pid) + "/schedstat") >> running >> waiting;
  return std::chrono::nanoseconds(waiting);
}

}  // namespace

class Child::Running {
 public:
  Running(const std::vector<std::string>& words, const ProgramSettings& settings)
      : log_(settings.log) {
    launch(words);
    readOutput();
    readErrors();
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() { stop(); }

  void send(std::string_view bytes) {
    unsent_ += bytes;
    write();
  }

  Reply receive(double seconds, double allowance) {
    Seconds passed{};
    Seconds forgiven{};
    std::optional<Seconds> waitingAtFirst;
    while (!runUntil([this] { return hasReply(); })) {
      write();
      if (allowance > 0 && (!unsent_.empty() || unread() > 0)) {
        allowance -= kSlice.count();
        continue;
      }
      // A slice that overran did so because Trails was held up, so it still counts as one.
      passed += kSlice;
      const Seconds waiting = timeKeptWaiting(program_);
      if (!waitingAtFirst) waitingAtFirst = waiting;
      forgiven = std::max(forgiven, waiting - *waitingAtFirst);
      if ((passed - forgiven).count() >= seconds || passed.count() >= kMostStretch * seconds)
        return {Reply::Kind::Late, {}};
    }
    const std::size_t end = output_.find('\n');
    if (std::min(end, output_.size()) > kMaxAnswerBytes) return {Reply::Kind::TooLong, {}};
    if (end == std::string::npos) return {Reply::Kind::Closed, {}};
    Reply reply{Reply::Kind::Line, output_.substr(0, end)};
    output_.erase(0, end + 1);
    readOutput();
    return reply;
  }

  bool finish(double seconds) {
    holding_ = false;
    write();
    input_.writer.close();
    for (Seconds passed{}; passed.count() < seconds; passed += kSlice) {
      output_.clear();
      readOutput();
      if (runUntil([this] { return outputClosed_ && errorsClosed_; })) return true;
    }
    return false;
  }

  std::string ending() {
    // A process closes its files a moment before it can be seen to have exited.
    const bool exited = finish(0.2);
    stop();
    if (!exited || !status_) return "closed its stdout";
    if (WIFEXITED(*status_)) return "exited with status " + std::to_string(WEXITSTATUS(*status_));
    const int signal = WTERMSIG(*status_);
    return "was ended by signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
  }

  const std::string& lastError() const { return lastError_; }

 private:
  void launch(const std::vector<std::string>& words) {
    const int lifeline = lifeline_.writer.native_handle();
    std::error_code error;
    {
      // Boost.Process opens a pipe of its own that a fork on another thread must not inherit.
      static std::mutex launching;
      const std::lock_guard lock(launching);
      process::child keeper(
          process::exe = locate(words[0]),
          process::args = std::vector<std::string>(words.begin() + 1, words.end()),
          process::posix::fd.bind(STDIN_FILENO, input_.reader.native_handle()),
          process::posix::fd.bind(STDOUT_FILENO, out_.writer.native_handle()),
          process::posix::fd.bind(STDERR_FILENO, errors_.writer.native_handle()),
          process::extend::on_exec_setup = [lifeline](auto&) { forkUnderKeeper(lifeline); },
          process::extend::on_error = [this](auto& launcher, auto&) { keeper_ = launcher.pid; },
          error);
      if (!error) keeper_ = keeper.id();
      keeper.detach();
    }
    // The reading end of its stdin stays open here too, so that writing never raises SIGPIPE.
    out_.writer.close();
    errors_.writer.close();
    lifeline_.writer.close();
    input_.writer.non_blocking(true);
    program_ = keepersReport().value_or(0);
    if (!error && program_ > 0) return;

    stop();
    const std::string failure = "cannot start " + inQuotes(words[0]) + ": ";
    if (program_ <= 0) throw Error(failure + "the system has no room for another process");
    throw InputError(failure + error.message());
  }

  std::optional<int> keepersReport() {
    int value = 0;
    ssize_t size = 0;
    do size = recv(lifeline_.reader.native_handle(), &value, sizeof value, MSG_WAITALL);
    while (size < 0 && errno == EINTR);
    return size == sizeof value ? std::optional(value) : std::nullopt;
  }

  void stop() {
    if (keeper_ <= 0) return;
    shutdown(lifeline_.reader.native_handle(), SHUT_WR);
    status_ = keepersReport();
    if (!status_ && program_ > 0) kill(-program_, SIGKILL);
    while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) continue;
    keeper_ = 0;
    if (program_ > 0) runUntil([this] { return errorsClosed_; });
  }

  /// Serves the pipes for one slice at most.
  bool runUntil(const std::function<bool()>& done) {
    const auto end = Clock::now() + std::chrono::duration_cast<Clock::duration>(kSlice);
    while (!done() && Clock::now() < end) io_.run_one_until(end);
    if (!done()) io_.poll_one();
    return done();
  }

  int unread() {
    int bytes = 0;
    ioctl(input_.reader.native_handle(), FIONREAD, &bytes);
    return bytes;
  }

  /// The first message goes alone, so that the time a program takes over it is start-up too.
  void write() {
    if (holding_ && unread() > 0) return;
    if (unsent_.empty() || !input_.writer.is_open()) return;
    boost::system::error_code full;
    unsent_.erase(0, input_.writer.write_some(asio::buffer(unsent_), full));
    holding_ = std::exchange(fresh_, false);
    if (unsent_.empty() || std::exchange(awaitingRoom_, true)) return;
    input_.writer.async_wait(Stream::wait_write, [this](const boost::system::error_code&) {
      awaitingRoom_ = false;
      write();
    });
  }

  bool hasReply() const {
    return outputClosed_ || output_.size() > kMaxAnswerBytes ||
           output_.find('\n') != std::string::npos;
  }

  /// Reads no further than the next reply, so a flood fills the pipe and not the memory.
  void readOutput() {
    if (hasReply() || std::exchange(readingOutput_, true)) return;
    out_.reader.async_read_some(asio::buffer(outputChunk_),
                                [this](const boost::system::error_code& error, std::size_t size) {
                                  readingOutput_ = false;
                                  outputClosed_ = error.failed();
                                  output_.append(outputChunk_.data(), size);
                                  readOutput();
                                });
  }

  void readErrors() {
    errors_.reader.async_read_some(
        asio::buffer(errorChunk_),
        [this](const boost::system::error_code& error, std::size_t size) {
          errorsClosed_ = error.failed();
          keepErrors(errorsClosed_ ? "\n" : std::string_view(errorChunk_.data(), size));
          if (!errorsClosed_) readErrors();
        });
  }

  void keepErrors(std::string_view bytes) {
    for (;;) {
      const std::size_t end = bytes.find('\n');
      errorLine_ += bytes.substr(0, std::min(end, kLongestLogLine - errorLine_.size()));
      if (end == std::string_view::npos) return;
      bytes.remove_prefix(end + 1);
      if (!trimmed(errorLine_).empty()) {
        lastError_ = errorLine_;
        log(errorLine_);
      }
      errorLine_.clear();
    }
  }

  void log(const std::string& line) {
    if (!log_ || logged_ > kMaxLogBytes) return;
    logged_ += line.size() + 1;
    log_(logged_ > kMaxLogBytes ? "(the rest of this program's stderr is left out)"
                                : printable(line));
  }

  asio::io_context io_{1};
  /// Without it, the context stops once every pipe is closed or full, and waiting would spin.
  asio::io_context::work work_{io_};
  Channel input_{io_};
  Channel out_{io_};
  Channel errors_{io_};
  Channel lifeline_{io_, true};
  pid_t keeper_ = 0;
  pid_t program_ = 0;
  std::optional<int> status_;

  std::string unsent_;
  bool fresh_ = true;
  bool holding_ = false;
  bool awaitingRoom_ = false;

  std::array<char, 4096> outputChunk_{};
  std::string output_;
  bool readingOutput_ = false;
  bool outputClosed_ = false;

  std::array<char, 16384> errorChunk_{};
  std::string errorLine_;
  std::string lastError_;
  bool errorsClosed_ = false;
  std::function<void(const std::string&)> log_;
  std::size_t logged_ = 0;
};

Child::Child(const std::vector<std::string>& words, const ProgramSettings& settings) try
    : running_(std::make_unique<Running>(words, settings)) {
} catch (const boost::system::system_error& error) {
  throw Error("cannot start " + inQuotes(words[0]) + ": " + error.what());
}
Child::~Child() = default;

void Child::send(std::string_view bytes) { running_->send(bytes); }
Child::Reply Child::receive(double seconds, double allowance) {
  return running_->receive(seconds, allowance);
}
bool Child::finish(double seconds) { return running_->finish(seconds); }
std::string Child::ending() { return running_->ending(); }
const std::string& Child::lastError() const { return running_->lastError(); }

}  // namespace trails::exec
