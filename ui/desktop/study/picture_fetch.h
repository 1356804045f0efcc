#pragma once

#include <future>
#include <optional>
#include <string>
#include <thread>

#include "ui/desktop/toolkit/app.h"
#include "ui/desktop/toolkit/picture.h"

namespace trails::desktop {

/// Fetches one of a study's pictures on a thread of its own, again and again until it has come.
class PictureFetch {
 public:
  PictureFetch(const std::string& url, const Waker& waker);

  /// Null while it is on its way.
  const Picture* picture();

 private:
  std::promise<std::string> promised_;
  std::future<std::string> bytes_ = promised_.get_future();
  std::optional<Picture> picture_;
  std::jthread thread_;
};

}  // namespace trails::desktop
