#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "lab/client/link.h"
#include "ui/desktop/toolkit/app.h"

namespace trails::desktop {

/// The drawing thread's end of a connection to a study. A thread of its own keeps the connection
/// alive while the window sleeps.
class StudyLink {
 public:
  struct Snapshot {
    int version = 0;  ///< Changes whenever the rest may have.
    bool seated = false;
    bool busy = false;
    bool awaited = false;
    std::optional<lab::Rejection> rejection;
    std::string trouble;
    std::optional<lab::ShownPage> page;
    std::optional<lab::GameNews> game;
    std::optional<Clock::time_point> deadline;
    bool asked = false;  ///< The game's form awaits its answers.
    bool heldBack = false;
  };

  StudyLink(const lab::Address& address, const std::string& code, Waker waker);
  ~StudyLink();

  const lab::Address& address() const { return address_; }
  /// Takes in the news.
  void refresh();
  /// As of the latest `refresh`, so that a click answers what was drawn and nothing newer.
  const Snapshot& shown() const { return shown_; }
  /// A request about the page that is shown.
  void send(decltype(lab::Request::body) body);

 private:
  void run();

  lab::Address address_;
  Waker waker_;
  lab::Network network_;
  Snapshot shown_;
  std::mutex mutex_;  ///< Guards the next three.
  lab::Client client_;
  lab::Link link_;
  int version_ = 1;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace trails::desktop
