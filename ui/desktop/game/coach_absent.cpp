// Lets the desktop link in a tree that has the coach's headers and not yet its code. With no coach
// to load, a game has no coach's panel and never calls the rest.
#if !__has_include("coach/advisor.cpp") || !__has_include("coach/review.cpp")
#include "coach/review.h"

namespace trails::coach {

class Advisor::Session {};
CoachPtr loadCoach(const Settings&) { return nullptr; }
Advisor::Advisor(CoachPtr, const Record&, Seat) {}
Advisor::~Advisor() = default;
void Advisor::observe(const State&, const Event&) {}
std::vector<Event> Advisor::advise(const State&) { return {}; }
Review review(const Coach&, const Record&, Seat) { return {}; }

}  // namespace trails::coach
#endif
