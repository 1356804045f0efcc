#include "engine/event.h"

namespace trails {

bool visibleTo(const Event& event, Seat seat) {
  if (const auto* advice = std::get_if<Advice>(&event)) return advice->seat == seat;
  if (const auto* uptake = std::get_if<Uptake>(&event)) return uptake->seat == seat;
  if (const auto* fault = std::get_if<Fault>(&event)) return fault->seat == seat;
  return true;
}

}  // namespace trails
