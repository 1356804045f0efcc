#pragma once

#include <map>
#include <string>
#include <variant>

#include "lab/net/token_bucket.h"
#include "lab/session/session.h"

namespace trails::lab {

/// What one IP address may try at once. A whole lecture hall may be behind it.
struct TryLimits {
  int wrongCodes = 300;
  int newIds = 1000;
  Millis interval{1000};  ///< Each gives back one try of either kind.
};

/// Lets clients into a session, as far as their address has tries left, and counts the refusals.
/// Addresses stay in memory only.
class Gate {
 public:
  using Clock = TokenBucket::Clock;

  struct Refusals {
    int count = 0;
    Millis latest{};  ///< On the session's steady clock.
  };

  explicit Gate(const TryLimits& limits) : limits_(limits) {}

  std::variant<SubjectId, Rejection> admit(Session& session, const Hello& hello,
                                           const std::string& address);
  /// The subject is at that address, and may always come back from there.
  void note(SubjectId subject, const std::string& address);
  /// For a refusal that comes later than `admit`, as when the last seat goes before a consent.
  void count(Rejection reason, const Session& session);
  /// Since the server started.
  const std::map<Rejection, Refusals>& refusals() const { return refusals_; }

 private:
  std::variant<SubjectId, Rejection> decide(Session& session, const Hello& hello,
                                            const std::string& address);

  TryLimits limits_;
  std::map<std::string, TokenBucket> wrongCodes_;
  std::map<std::string, TokenBucket> newIds_;
  std::map<SubjectId, std::string> lastAddress_;
  std::map<Rejection, Refusals> refusals_;
};

}  // namespace trails::lab
