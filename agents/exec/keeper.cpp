#include "agents/exec/keeper.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>

// This is a copy of a program with threads, whose locks may be held for ever: nothing here may
// allocate.

namespace trails::exec {
namespace {

constexpr int kLifeline = 0;

void report(int value) { send(kLifeline, &value, sizeof value, MSG_NOSIGNAL); }

/// Reaps orphans that have ended, but not the program, whose id must stay its own until its
/// process group has been killed.
bool hasExited(pid_t program) {
  for (;;) {
    siginfo_t ended{};
    if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0) return true;
    if (ended.si_pid == 0 || ended.si_pid == program) return ended.si_pid == program;
    waitpid(ended.si_pid, nullptr, 0);
  }
}

void watch(pid_t program) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  const int exits = signalfd(-1, &signals, SFD_NONBLOCK);
  std::array<pollfd, 2> sources{{{kLifeline, POLLIN, 0}, {exits, POLLIN, 0}}};
  signalfd_siginfo signal{};
  while (sources[0].revents == 0 && !hasExited(program)) {
    poll(sources.data(), sources.size(), -1);
    while (read(exits, &signal, sizeof signal) > 0) continue;
  }
}

/// Kills some of the keeper's children, and says whether it could. Theirs then become its own.
bool killChildren() {
  std::array<char, 4096> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY);
  const ssize_t size = read(file, list.data(), list.size());
  close(file);
  const char* const end = list.data() + (size > 0 ? size : 0);
  bool killed = false;
  for (const char* at = list.data(); at < end; ++at) {
    pid_t child = 0;
    at = std::from_chars(at, end, child).ptr;
    // Each id is followed by a space, so one that reaches the end was cut short.
    if (at == end || child <= 0 || kill(child, SIGKILL) != 0) continue;
    waitpid(child, nullptr, 0);
    killed = true;
  }
  return killed;
}

[[noreturn]] void keep(pid_t program, int lifeline) {
  prctl(PR_SET_NAME, "agent-keeper");
  dup2(lifeline, kLifeline);
  closefrom(kLifeline + 1);
  report(program);
  watch(program);
  kill(-program, SIGKILL);
  kill(program, SIGKILL);
  int status = 0;
  waitpid(program, &status, 0);
  while (killChildren()) continue;
  report(status);
  _exit(0);
}

}  // namespace

void forkUnderKeeper(int lifeline) {
  sigset_t signals;
  sigfillset(&signals);
  sigprocmask(SIG_SETMASK, &signals, nullptr);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  // In a session of their own, Ctrl-C reaches neither, and so cannot be mistaken for a crash.
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  const pid_t program = fork();
  if (program < 0) _exit(1);
  if (program > 0) keep(program, lifeline);

  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
  sigemptyset(&signals);
  sigprocmask(SIG_SETMASK, &signals, nullptr);
}

}  // namespace trails::exec
