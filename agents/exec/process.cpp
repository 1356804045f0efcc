#include "agents/exec/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <span>

// Boost 1.86 moved this interface to a folder of its own.
#if __has_include(<boost/process/v1/child.hpp>)
#define BOOST_PROCESS_VERSION 1
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/posix.hpp>
#include <boost/process/v1/search_path.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/search_path.hpp>
#endif

#include "agents/exec/keeper.h"
#include "engine/error.h"
#include "engine/text.h"

namespace trails::exec {
namespace {

namespace process = boost::process;

/// The two ends of a pipe, or of a pair of sockets.
struct Channel {
  explicit Channel(bool sockets = false) {
    std::array<int, 2> ends{};
    if ((sockets ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                 : pipe2(ends.data(), O_CLOEXEC)) != 0)
      throw Error("cannot open a pipe to a program: " + std::system_category().message(errno));
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }
  Descriptor reader;
  Descriptor writer;
};

std::string locate(const std::string& program) {
  if (program.find('/') != std::string::npos) return program;
  std::string found = process::search_path(program).string();
  if (!found.empty()) return found;
  throw InputError("cannot start " + inQuotes(program) +
                   ": it is not on the PATH (write ./ before a program in this folder, or an "
                   "interpreter such as python3 before a script)");
}

/// Closes the pipe at its end.
std::string_view readFrom(Descriptor& pipe, std::span<char> chunk) {
  const ssize_t size = read(pipe.number(), chunk.data(), chunk.size());
  if (size > 0) return {chunk.data(), static_cast<std::size_t>(size)};
  if (size == 0 || errno != EINTR) pipe = Descriptor();
  return {};
}

}  // namespace

Descriptor::~Descriptor() {
  if (isOpen()) close(number_);
}

Process::Process(const std::vector<std::string>& words) {
  std::error_code error;
  {
    // Other threads may launch meanwhile: `forkUnderKeeper` closes the pipes that a fork inherits.
    Channel input;
    Channel output;
    Channel errors;
    Channel lifeline(true);
    process::child keeper(
        process::exe = locate(words[0]),
        process::args = std::vector<std::string>(words.begin() + 1, words.end()),
        process::posix::fd.bind(STDIN_FILENO, input.reader.number()),
        process::posix::fd.bind(STDOUT_FILENO, output.writer.number()),
        process::posix::fd.bind(STDERR_FILENO, errors.writer.number()),
        process::extend::on_exec_setup = [&](auto&) { forkUnderKeeper(lifeline.writer.number()); },
        process::extend::on_error = [this](auto& launcher, auto&) { keeper_ = launcher.pid; },
        error);
    if (!error) keeper_ = keeper.id();
    keeper.detach();
    input_ = std::move(input.writer);
    inputReader_ = std::move(input.reader);
    output_ = std::move(output.reader);
    errors_ = std::move(errors.reader);
    lifeline_ = std::move(lifeline.reader);
  }
  fcntl(input_.number(), F_SETFL, O_NONBLOCK);
  program_ = keepersReport().value_or(0);
  if (!error && program_ > 0) return;

  stop();
  const std::string failure = "cannot start " + inQuotes(words[0]) + ": ";
  if (program_ <= 0) throw Error(failure + "the system has no room for another process");
  if (error == std::errc::permission_denied)
    throw InputError(failure + error.message() +
                     " (make it executable, or write an interpreter such as python3 before it)");
  throw InputError(failure + error.message());
}

std::size_t Process::write(std::string_view bytes) {
  const ssize_t size = ::write(input_.number(), bytes.data(), bytes.size());
  return size > 0 ? static_cast<std::size_t>(size) : 0;
}

std::size_t Process::unreadInput() const {
  int bytes = 0;
  ioctl(inputReader_.number(), FIONREAD, &bytes);
  return static_cast<std::size_t>(bytes);
}

Process::Received Process::wait(Seconds most, Interest interest) {
  // A pipe of the least size has room only when it is empty.
  const int size = interest.drained ? fcntl(input_.number(), F_GETPIPE_SZ) : 0;
  const bool shrunk = interest.drained && fcntl(input_.number(), F_SETPIPE_SZ, 1) > 0;
  // A negative descriptor is left out.
  std::array<pollfd, 3> pipes{{{interest.output ? output_.number() : -1, POLLIN, 0},
                               {errors_.number(), POLLIN, 0},
                               {interest.room || shrunk ? input_.number() : -1, POLLOUT, 0}}};
  const auto millis = std::chrono::ceil<std::chrono::milliseconds>(std::max(most, Seconds()));
  poll(pipes.data(), pipes.size(), static_cast<int>(millis.count()));
  if (shrunk) fcntl(input_.number(), F_SETPIPE_SZ, size);
  Received received;
  if (pipes[0].revents != 0) received.output = readFrom(output_, outputChunk_);
  if (pipes[1].revents != 0) received.errors = readFrom(errors_, errorChunk_);
  return received;
}

std::optional<int> Process::keepersReport() {
  int value = 0;
  ssize_t size = 0;
  do size = recv(lifeline_.number(), &value, sizeof value, MSG_WAITALL);
  while (size < 0 && errno == EINTR);
  return size == sizeof value ? std::optional(value) : std::nullopt;
}

std::optional<int> Process::stop() {
  if (keeper_ <= 0) return std::nullopt;
  shutdown(lifeline_.number(), SHUT_WR);
  const std::optional<int> status = keepersReport();
  if (!status && program_ > 0) kill(-program_, SIGKILL);
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) continue;
  keeper_ = 0;
  return status;
}

}  // namespace trails::exec
