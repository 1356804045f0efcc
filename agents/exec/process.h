#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace trails::exec {

using Seconds = std::chrono::duration<double>;

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  bool isOpen() const { return number_ >= 0; }

 private:
  int number_;
};

/// A program under a keeper, and its three pipes. It knows nothing of lines or time limits.
class Process {
 public:
  /// Throws InputError if the program cannot be run, and Error if the system has no room for it.
  explicit Process(const std::vector<std::string>& words);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(); }

  pid_t id() const { return program_; }

  /// Writes as much as its stdin takes now, and returns how much that was.
  std::size_t write(std::string_view bytes);
  /// How many of the bytes written it has not read.
  std::size_t unreadInput() const;
  void closeInput() { input_ = Descriptor(); }

  struct Interest {
    bool room = false;     ///< In its stdin.
    bool drained = false;  ///< It has read all that was written.
    bool output = false;   ///< Its stderr is always read.
  };
  struct Received {
    std::string_view output;  ///< Both last until the next call.
    std::string_view errors;
  };
  /// Waits up to `most` for something of interest, and reads what has come.
  Received wait(Seconds most, Interest interest);
  bool outputClosed() const { return !output_.isOpen(); }
  bool errorsClosed() const { return !errors_.isOpen(); }

  /// Kills it and all that it started. Returns its wait status, if the keeper lived to tell it.
  std::optional<int> stop();

 private:
  std::optional<int> keepersReport();

  Descriptor input_;
  Descriptor inputReader_;  ///< Stays open here too, so that writing never raises SIGPIPE.
  Descriptor output_;
  Descriptor errors_;
  Descriptor lifeline_;
  pid_t keeper_ = 0;
  pid_t program_ = 0;
  std::array<char, 4096> outputChunk_{};
  std::array<char, 16384> errorChunk_{};
};

}  // namespace trails::exec
