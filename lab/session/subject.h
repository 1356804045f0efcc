#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/record.h"
#include "lab/study/study.h"

namespace trails::lab {

/// Counts a store's subjects from 1. Nobody is 0.
using SubjectId = int;
/// Counts a store's games from 1.
using GameId = int;

/// How a subject's part in a study ended.
enum class Ending : std::uint8_t {
  None,
  Completed,
  Declined,
  FailedQuiz,
  Unmatched,
  Absent,
  Removed,
  Erased,
};
const std::vector<std::string_view>& endingNames();
std::string_view name(Ending ending);

struct Played {
  GameId game = 0;  ///< 0 once the partner's erasure has taken the game with it.
  Seat seat = Seat::Zero;
  SubjectId partner = 0;
  PlayerKind partnerKind = PlayerKind::Agent;  ///< Agent if one played any of the game.
  Millis waited{};                             ///< In the lobby.
  std::optional<int> points;  ///< Absent while it runs, and if the subject left it.
};

struct FilledForm {
  std::size_t page = 0;
  std::vector<Reply> replies;
};

struct Subject {
  SubjectId id = 0;
  std::string code;
  std::optional<std::size_t> condition;  ///< Assigned on arrival.
  int ordinal = 0;                       ///< How many came to the same condition before.
  bool simulated = false;
  std::string arrived;  ///< UTC, in ISO 8601.

  std::string device;  ///< The secret of the client that last entered the code.
  int lastRequest = 0;

  std::size_t page = 0;  ///< In the condition's flow.
  Millis pageSince{};
  Millis extraWait{};             ///< Granted in this lobby.
  std::vector<Millis> pageTimes;  ///< Spent on each page that was finished in the ordinary way.
  Ending ending = Ending::None;

  std::vector<std::vector<int>> quizAttempts;
  std::vector<FilledForm> forms;
  std::vector<Played> games;
  std::set<std::string> flags;
  std::optional<Payout> payout;  ///< Fixed at the ending.

  bool taking() const { return condition && ending == Ending::None; }
  PlayerKind kind() const { return simulated ? PlayerKind::Simulated : PlayerKind::Person; }
};

/// The page that a subject who has arrived is on.
const Page& pageOf(const Study& study, const Subject& subject);
bool passedQuiz(const Study& study, const Subject& subject);
/// The fixed payout, or else what has been earned so far.
Payout earnings(const Study& study, const Subject& subject, std::uint64_t studySeed);

/// A seat code from the system's random source, such as "K7QM-2XPD".
std::string drawCode();
/// A code as it was typed, in any letter case and with any spaces or dashes, as `drawCode` gives
/// it.
std::string normalCode(std::string_view typed);
/// 128 bits from the system's random source, in hexadecimal.
std::string drawSecret();
/// Compares in a time that does not depend on where the two differ.
bool sameSecret(std::string_view a, std::string_view b);

}  // namespace trails::lab
