#pragma once

#include <optional>
#include <span>
#include <string>

#include "agents/seat_driver.h"
#include "engine/record.h"

// "Play the rest for me": outside a study, a person may hand their seat to an agent, the delegate.

namespace trails {

inline constexpr int kStalledRounds = 2;

/// Whether the game goes on although no chip has changed hands in its last `kStalledRounds` rounds.
bool stalled(std::span<const Event> events);

/// For the driver of the agent `spec` in a person's seat. Show that driver the game so far. It says
/// nothing, writes a note that names the agent, and has each action marked as `defaulted`, so that
/// training and reviews do not take it for the person's.
SeatDriver::Settings delegateFor(const RecordHeader& header, Seat seat, const std::string& spec);

Note delegateNote(int round, Seat seat, const std::string& spec);
/// The agent that a line of a record hands a seat to, or nothing.
std::optional<std::string> delegateIn(const Note& note);
/// How many of the events come before the seat was handed to a delegate: all, if it never was.
std::size_t handoverIn(std::span<const Event> events, Seat seat);

}  // namespace trails
