#include "lab/session/visitors.h"

#include <algorithm>
#include <utility>

#include "engine/text.h"
#include "lab/session/seating.h"

namespace trails::lab {

std::variant<SubjectId, Rejection> Visitors::admit(const Hello& hello) {
  const std::string recruitId(trimmed(hello.recruit.value()));
  if (const auto fault = faultOfNewId(roster_, recruitId)) return *fault;
  const auto [known, fresh] = byRecruitId_.try_emplace(lowerCase(recruitId), lastId_ - 1);
  Visitor& visitor = byId_[known->second];
  if (fresh) {
    visitor = {recruitId, {.id = --lastId_}};
    roster_.greet(visitor.subject);
  } else if (hello.resume && !sameSecret(visitor.subject.device, hello.device)) {
    return Rejection::Replaced;
  }
  visitor.subject.device = hello.device;
  visitor.subject.simulated = hello.simulated;
  return visitor.subject.id;
}

Verdict Visitors::chooseLanguage(SubjectId id, const std::string& code) {
  if (std::ranges::count(roster_.study().languages, code) == 0) return Verdict::Invalid;
  byId_.at(id).subject.language = code;
  return Verdict::Done;
}

std::optional<SubjectId> Visitors::seat(SubjectId id, bool consents) {
  const std::optional<SubjectId> claimed = claimSeat(roster_, consents);
  if (!claimed) return std::nullopt;
  const auto& [recruitId, visitor] = byId_.at(id);
  Subject& seat = roster_.edit(*claimed);
  const Subject unused = std::exchange(seat, visitor);
  seat.id = unused.id;
  seat.code = unused.code;
  seat.sitting = unused.sitting;
  seat.beyondCap = unused.beyondCap;
  roster_.setRecruitId(seat.id, recruitId);
  roster_.connect(seat.id);
  forget(id);
  return claimed;
}

void Visitors::disconnect(SubjectId id) {
  if (byId_.contains(id) && (*this)[id].language == roster_.study().unassigned.language) forget(id);
}

void Visitors::forget(SubjectId id) {
  byRecruitId_.erase(lowerCase(byId_.at(id).recruitId));
  byId_.erase(id);
}

}  // namespace trails::lab
