#pragma once

#include <optional>
#include <vector>

#include "agents/chat/conversation.h"
#include "coach/dialogue/dialogue.h"
#include "engine/record.h"

namespace trails::coach {

/// How far a player has kept its promises.
struct Delivery {
  int promised = 0;        ///< Chips, over the whole game.
  int sent = 0;            ///< Of those, on time or late.
  int unpaid = 0;          ///< Its latest promises in a row of which it sent nothing.
  bool brokeLast = false;  ///< It sent less than its latest promise.

  ChipSet owed;

  /// Takes one transfer.
  void add(const ChipSet& promise, const ChipSet& transfer);
  bool poor() const { return 2 * sent < promised || unpaid >= 2; }
};

/// What one seat has seen of a game. All that the coach says in a game is worked out from it, and
/// it holds nothing that the rules hide from the seat.
struct Transcript {
  struct Line {
    State before;
    Event event;
    chat::Message message;  ///< What a line of chat says.
  };

  /// The scenario must outlive it.
  Transcript(const Scenario& scenario, Seat own);
  /// The record so far.
  Transcript(const Record& record, Seat own);

  /// Ignores a line that the seat may not see.
  void add(const State& before, const Event& event);

  const Advice& adviceAt(std::size_t line) const { return std::get<Advice>(lines[line].event); }
  /// Whether the coach has said what to do for this reason, as in Advice::reason.
  bool hasAdvised(std::string_view reason) const;
  /// How many pieces of advice have held these words. Answers to questions do not count.
  int timesSaid(const std::string& words) const;
  /// Whether the seat has written, offered, passed or responded since a line.
  bool tookTurnAfter(std::size_t line) const;
  /// Whether the seat followed the advice at `line`, or nothing if it has not had the chance.
  ///
  /// What to do is followed if the seat's next decision is the one advised. Wording is followed if
  /// a message shows any of its tactics before the round ends or other wording is advised, which
  /// `superseded` says is about to happen. The dialogue must have been read.
  std::optional<bool> followed(std::size_t line, bool superseded = false) const;

  Seat seat;
  View opening;  ///< Before the first line.
  std::vector<Line> lines;
  std::vector<std::size_t> advice;  ///< The lines that hold it.
  std::size_t decisionStart = 0;    ///< The line after the rules' latest event.
  /// The line after the latest agreement or gift. What was said of offers before it is out of date.
  std::size_t talksStart = 0;
  PerSeat<Delivery> delivery;
  bool forfeited = false;
  chat::Conversation conversation;
  Dialogue dialogue;  ///< A turn's `event` is its line.
};

/// What `seat` chose to do in an event, unless that was by default.
std::optional<Action> chosenIn(const State& before, const Event& event, Seat seat);
/// Whether it is about what to do, not how to put it.
bool isAboutAction(const Advice& advice);
/// Whether the seat asked for it.
bool isAnswer(const Advice& advice);

}  // namespace trails::coach
