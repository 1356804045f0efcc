#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace trails::cli {

// A narrow front to CLI11, whose header takes longer to compile than most commands do.

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}
  Option required();
  /// How many values a list takes.
  Option count(int least, int most);
  Option range(double low, double high);
  Option choices(const std::vector<std::string>& names);
  /// What stands for the value in the help, such as "FILE".
  Option valueName(const std::string& name);

 private:
  CLI::Option* option_;
};

class Command {
 public:
  explicit Command(CLI::App* app) : app_(app) {}

  /// `example` is a whole command line, which ends the help.
  Command subcommand(const std::string& name, const std::string& summary,
                     const std::string& example);
  /// "--name" is a flag with a value, and a bare name is positional. T is std::string, a path, int,
  /// std::uint64_t or double, an optional of one, or a vector of strings or paths.
  template <class T>
  Option option(const std::string& name, T& value, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);

  // The flags that mean the same in every command.
  void jsonFlag(bool& json);
  void seedOption(std::optional<std::uint64_t>& seed);
  void timeoutOption(double& seconds);

  /// What the command does when no subcommand of it is named. It returns the exit status.
  void action(std::function<int()> run);

 private:
  CLI::App* app_;
};

/// Each file in commands/ defines one of these, which adds its commands to `trails`.
struct Registration {
  explicit Registration(void (*add)(Command trails));
};

/// Runs `trails`. An InputError gives status 2 and any other exception 1, each with its message.
int run(int argc, const char* const* argv);

}  // namespace trails::cli
