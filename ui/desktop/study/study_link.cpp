#include "ui/desktop/study/study_link.h"

namespace trails::desktop {
namespace {

constexpr lab::Millis kLongestSleep{200};

}  // namespace

StudyLink::StudyLink(const lab::Address& address, const std::string& code, Waker waker)
    : address_(address),
      waker_(std::move(waker)),
      client_(code),
      link_(network_, address, client_),
      thread_([this] { run(); }) {}

StudyLink::~StudyLink() {
  stopping_ = true;
  network_.wake();
  thread_.join();
}

void StudyLink::run() {
  for (std::vector<lab::NetEvent> events; !stopping_; events = network_.wait(kLongestSleep)) {
    const std::lock_guard lock(mutex_);
    for (const lab::NetEvent& event : events) link_.handle(event);
    link_.pump();
    if (events.empty()) continue;
    ++version_;
    waker_();
  }
}

void StudyLink::refresh() {
  const std::lock_guard lock(mutex_);
  if (shown_.version == version_) return;
  shown_ = {version_,          client_.seated(),    client_.busy(),
            client_.awaited(), client_.rejection(), link_.trouble(),
            client_.page(),    client_.game(),      client_.deadline(),
            client_.asked(),   client_.heldBack()};
}

void StudyLink::send(decltype(lab::Request::body) body) {
  const std::lock_guard lock(mutex_);
  client_.send(shown_.page->index, std::move(body));
  shown_.busy = true;
  ++version_;
  network_.wake();
  waker_();
}

}  // namespace trails::desktop
