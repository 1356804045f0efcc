#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace trails::desktop {

/// Runs jobs in order on a thread of its own, so that the window never waits for one. Declare it
/// after whatever its jobs use: its end drops those that are queued and waits for the running one.
class Worker {
 public:
  /// What a job leaves for the drawing thread to do, if anything.
  using Reply = std::function<void()>;

  /// `wake` is called when there is a reply.
  explicit Worker(std::function<void()> wake);
  ~Worker();

  /// The job must not throw.
  void post(std::function<Reply()> job);
  /// Runs the replies that have come, on the calling thread.
  void deliver();
  /// For a job: sleeps, unless the worker is ending.
  void restUntil(std::chrono::steady_clock::time_point time);

 private:
  void run();

  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<Reply()>> jobs_;
  std::vector<Reply> replies_;
  bool ending_ = false;
  std::thread thread_;
};

}  // namespace trails::desktop
