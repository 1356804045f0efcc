#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace trails::lab {

/// Threads of low priority, so that a busy agent never takes the processor from the thread
/// that acknowledges. Jobs may block, as outside programs do, which rules out a TBB arena.
class Workers {
 public:
  /// `finished` is called after each job, on its thread.
  Workers(unsigned threads, std::function<void()> finished);
  /// Waits for the jobs that have started, and drops the rest.
  ~Workers();

  /// The job must not throw.
  void run(std::function<void()> job);

 private:
  void work();

  std::function<void()> finished_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> jobs_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace trails::lab
