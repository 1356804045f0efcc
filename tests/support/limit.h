#pragma once

#include <sys/resource.h>

#include <csignal>

namespace trails::test {

/// Lowers one of the process's limits while it lives. One on files' size stands for a tight disk.
class Limit {
 public:
  Limit(int resource, rlim_t most) : resource_(resource) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(resource_, &before_);
    const rlimit lower{most, before_.rlim_max};
    setrlimit(resource_, &lower);
  }
  Limit(const Limit&) = delete;
  Limit& operator=(const Limit&) = delete;
  ~Limit() { setrlimit(resource_, &before_); }

 private:
  int resource_;
  rlimit before_{};
};

}  // namespace trails::test
