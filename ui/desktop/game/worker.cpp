#include "ui/desktop/game/worker.h"

namespace trails::desktop {

Worker::Worker(std::function<void()> wake) : wake_(std::move(wake)), thread_([this] { run(); }) {}

Worker::~Worker() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Worker::post(std::function<Reply()> job) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  changed_.notify_all();
}

void Worker::deliver() {
  std::vector<Reply> due;
  {
    const std::lock_guard lock(mutex_);
    due.swap(replies_);
  }
  for (const Reply& reply : due) reply();
}

void Worker::restUntil(std::chrono::steady_clock::time_point time) {
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, time, [&] { return ending_; });
}

void Worker::run() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] { return ending_ || !jobs_.empty(); });
    if (ending_) return;
    const std::function<Reply()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    Reply reply = job();
    lock.lock();
    if (!reply) continue;
    replies_.push_back(std::move(reply));
    wake_();
  }
}

}  // namespace trails::desktop
