#pragma once

#include <optional>
#include <vector>

#include "lab/session/protocol.h"
#include "lab/session/study_game.h"

namespace trails::lab {

/// What one connection has been shown. It alone decides what leaves the server for a subject, and
/// stays silent unless something that the subject may know has changed.
class Feed {
 public:
  /// Adds what brings the client up to date. `game` is the one on the subject's page, if any.
  void update(const Study& study, const Subject& subject, const StudyGame* game, Millis now,
              bool paused, std::vector<ServerMessage>& out);

 private:
  struct Status {
    int decision = 0;
    bool awaited = false;
    std::optional<Millis> deadline;
    bool paused = false;
    std::optional<PlayerKind> partner;
    bool operator==(const Status&) const = default;
  };

  std::optional<std::size_t> page_;
  std::size_t quizAttempts_ = 0;
  Ending ending_ = Ending::None;
  std::size_t linesSeen_ = 0;
  std::size_t eventsSent_ = 0;
  Status status_;
};

}  // namespace trails::lab
