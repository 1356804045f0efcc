#include "lab/net/workers.h"

#include <sys/resource.h>
#include <unistd.h>

namespace trails::lab {
namespace {

constexpr int kNiceness = 10;

}  // namespace

Workers::Workers(unsigned threads, std::function<void()> finished)
    : finished_(std::move(finished)) {
  while (threads_.size() < threads) threads_.emplace_back([this] { work(); });
}

Workers::~Workers() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::run(std::function<void()> job) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  changed_.notify_one();
}

void Workers::work() {
  // On Linux each thread has a niceness of its own.
  ::setpriority(PRIO_PROCESS, static_cast<id_t>(::gettid()), kNiceness);
  for (;;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
    if (stopping_) return;
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
    finished_();
  }
}

}  // namespace trails::lab
