#include "lab/net/gate.h"

#include "lab/session/seating.h"

namespace trails::lab {

std::variant<SubjectId, Rejection> Gate::admit(Session& session, const Hello& hello,
                                               const std::string& address) {
  const auto admission = decide(session, hello, address);
  if (const auto* subject = std::get_if<SubjectId>(&admission)) {
    note(*subject, address);
  } else {
    count(std::get<Rejection>(admission), session);
  }
  return admission;
}

void Gate::count(Rejection reason, const Session& session) {
  if (reason == Rejection::Replaced) return;  // The subject is in, at another tab.
  Refusals& refused = refusals_[reason];
  refused = {refused.count + 1, session.clock().steady()};
}

void Gate::note(SubjectId subject, const std::string& address) {
  if (!isVisitor(subject)) lastAddress_[subject] = address;
}

std::variant<SubjectId, Rejection> Gate::decide(Session& session, const Hello& hello,
                                                const std::string& address) {
  const Clock::time_point now(session.clock().steady());
  const std::optional<SubjectId> seat = seatNamed(session.roster(), hello);
  // A neighbour who guesses must not keep a subject from coming back, in the same tab or a new one.
  const bool returns = seat && (session.recognises(hello) || lastAddress_[*seat] == address);
  auto& buckets = hello.recruit ? newIds_ : wrongCodes_;
  if (const auto tries = buckets.find(address);
      !returns && tries != buckets.end() && tries->second.left(now) < 1)
    return Rejection::TooManyTries;

  const auto admission = session.admit(hello);
  // An open link takes any id, so a new one is a try, or a script could search for those in use.
  const auto* reason = std::get_if<Rejection>(&admission);
  const bool tried = reason != nullptr
                         ? *reason == Rejection::UnknownCode || *reason == Rejection::StudyFull
                         : !seat && !hello.simulated;
  if (tried) {
    std::erase_if(buckets, [&](const auto& entry) { return entry.second.full(now); });
    buckets
        .try_emplace(address, hello.recruit ? limits_.newIds : limits_.wrongCodes,
                     1 / seconds(limits_.interval))
        .first->second.spend(1, now);
  }
  return admission;
}

}  // namespace trails::lab
