#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "agents/registry.h"

namespace trails::exec {

inline constexpr std::size_t kMaxAnswerBytes = std::size_t{64} << 10;
/// How much of one process's stderr is passed on. The rest is read and dropped.
inline constexpr std::size_t kMaxLogBytes = std::size_t{64} << 10;

/// A running program and its three pipes. No call blocks for longer than it says, whatever the
/// program does, and the program and all that it started end with this object.
class Child {
 public:
  /// Throws InputError if the program cannot be run, and Error if the system has no room for it.
  Child(const std::vector<std::string>& words, const ProgramSettings& settings);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Writes what the pipe takes now, and the rest during later calls.
  void send(std::string_view bytes);

  /// What is sent from now on waits until the program has read all that was sent so far.
  void mark();
  /// Whether it has read anything that was sent after the last mark.
  bool hasReadPastMark() const;

  struct Reply {
    enum class Kind : std::uint8_t { Line, Late, Closed, TooLong };
    Kind kind = Kind::Line;
    std::string line;
  };
  /// Waits for a line on its stdout for `seconds` of the program's own time. Up to `allowance`
  /// seconds more are free for as long as the program has not read all that it was sent.
  Reply receive(double seconds, double allowance);

  /// Closes its stdin, and says whether it then exited within `seconds`.
  bool finish(double seconds);
  /// Stops it, if need be, and says how it had ended: "exited with status 3", for one.
  std::string ending();
  /// Both once `ending` has been asked for.
  bool endedBySignal() const;
  bool exitedNormally() const;
  /// The line on its stderr that most likely names an error.
  const std::string& lastError() const;
  /// The last lines on its stderr since `forgetErrors`.
  std::string lastErrors() const;
  void forgetErrors();

 private:
  class Running;
  std::unique_ptr<Running> running_;
};

}  // namespace trails::exec
