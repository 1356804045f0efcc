#include "agents/exec/child.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include "agents/exec/error_log.h"
#include "agents/exec/own_time.h"
#include "agents/exec/process.h"

namespace trails::exec {
namespace {

/// A program's time is sampled about 20 times within its limit, in slices between these lengths.
constexpr Seconds kShortestSlice{0.005};
constexpr Seconds kLongestSlice{0.25};
constexpr double kSlicesInLimit = 20;

}  // namespace

/// Lines to and from a process.
class Child::Running {
 public:
  Running(const std::vector<std::string>& words, const ProgramSettings& settings)
      : process_(words), errors_(settings.log) {}
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() { stop(); }

  void send(std::string_view bytes) {
    unsent_ += bytes;
    write();
  }

  void mark() {
    mark_ = written_ + unsent_.size();
    holdsAtMark_ = true;
  }

  bool hasReadPastMark() const { return written_ - process_.unreadInput() > mark_; }

  Reply receive(Seconds limit, Seconds allowance) {
    OwnTime time(process_.id());
    Seconds startUp{};
    for (bool starting = allowance > Seconds();;) {
      const Seconds slice = input_ == Input::FirstUnread
                                ? kShortestSlice
                                : std::clamp(limit / kSlicesInLimit, kShortestSlice, kLongestSlice);
      if (serveUntil(slice, [this] { return hasReply(); })) return takeReply();
      time.sample(slice);
      starting =
          starting && startUp < allowance && (!unsent_.empty() || process_.unreadInput() > 0);
      if (starting) startUp = time.charged();
      if (time.charged() - startUp >= limit) return {Reply::Kind::Late, {}};
    }
  }

  bool finish(Seconds limit) {
    input_ = Input::Flowing;
    holdsAtMark_ = false;
    write();
    process_.closeInput();
    return serveUntil(limit, [this] {
      output_.clear();
      return process_.outputClosed() && process_.errorsClosed();
    });
  }

  std::string ending() {
    // A process closes its files a moment before it can be seen to have exited.
    const bool exited = finish(Seconds(0.2));
    const std::optional<int> status = stop();
    if (!exited || !status) return "closed its stdout";
    status_ = status;
    if (WIFEXITED(*status)) return "exited with status " + std::to_string(WEXITSTATUS(*status));
    const int signal = WTERMSIG(*status);
    return "was ended by signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
  }

  bool signalled() const { return status_ && !WIFEXITED(*status_); }
  bool exitedNormally() const { return status_ == 0; }
  ErrorLog& errors() { return errors_; }

 private:
  /// The first message goes alone, so that the time a program takes over it is start-up too.
  enum class Input : std::uint8_t { Empty, FirstUnread, Flowing };

  bool held() const { return holdsAtMark_ && written_ == mark_; }

  void write() {
    if (input_ == Input::FirstUnread && process_.unreadInput() == 0) input_ = Input::Flowing;
    if (held() && process_.unreadInput() == 0) holdsAtMark_ = false;
    if (input_ == Input::FirstUnread || held() || unsent_.empty()) return;
    const std::size_t most = holdsAtMark_ ? mark_ - written_ : unsent_.size();
    const std::size_t size = process_.write(std::string_view(unsent_).substr(0, most));
    unsent_.erase(0, size);
    written_ += size;
    if (input_ == Input::Empty) input_ = Input::FirstUnread;
  }

  /// Reads no further than the next reply, so a flood fills the pipe and not the memory.
  template <class Done>
  bool serveUntil(Seconds most, const Done& done) {
    const auto end = std::chrono::steady_clock::now() + most;
    for (bool late = false; !done() && !late;) {
      write();
      const Seconds left = end - std::chrono::steady_clock::now();
      late = left <= Seconds();
      const Process::Received received =
          process_.wait(left, {.room = !unsent_.empty() && input_ == Input::Flowing && !held(),
                               .drained = held(),
                               .output = !hasReply()});
      output_ += received.output;
      errors_.add(received.errors);
      if (process_.errorsClosed()) errors_.endLine();
    }
    return done();
  }

  bool hasReply() const {
    return process_.outputClosed() || output_.size() > kMaxAnswerBytes ||
           output_.find('\n') != std::string::npos;
  }

  Reply takeReply() {
    const std::size_t end = output_.find('\n');
    if (std::min(end, output_.size()) > kMaxAnswerBytes) return {Reply::Kind::TooLong, {}};
    if (end == std::string::npos) return {Reply::Kind::Closed, {}};
    Reply reply{Reply::Kind::Line, output_.substr(0, end)};
    output_.erase(0, end + 1);
    return reply;
  }

  std::optional<int> stop() {
    const std::optional<int> status = process_.stop();
    serveUntil(kShortestSlice, [this] { return process_.errorsClosed(); });
    return status;
  }

  Process process_;
  ErrorLog errors_;
  Input input_ = Input::Empty;
  std::optional<int> status_;  ///< Its wait status, once it has ended by itself.
  std::size_t written_ = 0;
  std::size_t mark_ = 0;  ///< As a count of bytes written.
  bool holdsAtMark_ = false;
  std::string unsent_;
  std::string output_;
};

Child::Child(const std::vector<std::string>& words, const ProgramSettings& settings)
    : running_(std::make_unique<Running>(words, settings)) {}
Child::~Child() = default;

void Child::send(std::string_view bytes) { running_->send(bytes); }
void Child::mark() { running_->mark(); }
bool Child::hasReadPastMark() const { return running_->hasReadPastMark(); }
Child::Reply Child::receive(double seconds, double allowance) {
  return running_->receive(Seconds(seconds), Seconds(allowance));
}
bool Child::finish(double seconds) { return running_->finish(Seconds(seconds)); }
std::string Child::ending() { return running_->ending(); }
bool Child::endedBySignal() const { return running_->signalled(); }
bool Child::exitedNormally() const { return running_->exitedNormally(); }
const std::string& Child::lastError() const { return running_->errors().headline(); }
std::string Child::lastErrors() const { return running_->errors().tail(); }
void Child::forgetErrors() { running_->errors().forget(); }

}  // namespace trails::exec
