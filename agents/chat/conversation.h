#pragma once

#include "agents/chat/context.h"
#include "engine/event.h"

namespace trails::chat {

/// The chat of one game as one seat follows it. It reads each line in the light of the last few
/// and of the board, and keeps track of the terms that each player has agreed to or turned down.
class Conversation {
 public:
  /// The facts about the players' chips and goals that a reading may rest on. One who answers must
  /// use the public ones, or the way in which it took a line could give the others away.
  enum class Facts : std::uint8_t { Seen, Public };

  explicit Conversation(const Palette& palette, Facts facts = Facts::Seen)
      : reader_(palette), facts_(facts) {}

  /// Takes each event that the seat may see, with its view just before. For a line of chat, returns
  /// what it says: `give` and `get` are the whole trade that it proposes or accepts.
  Message observe(const View& before, const Event& event);

  // What is said in one round counts in the next too. Offers are from the seat's side.

  /// Whether the partner has said no to these terms, or to ones that were better for it, since
  /// chips last changed hands.
  bool refused(const Offer& deal) const;
  /// The latest terms that the partner has named or said yes to, and not taken back.
  std::optional<Offer> willing() const;

 private:
  /// The trade that is being talked of.
  struct Draft {
    Seat by = Seat::Zero;
    Guess guess;       ///< From its side.
    bool bid = false;  ///< It proposed all of this, and did not only say what it needs or holds.
    bool open = true;  ///< A plain yes or no is about it.
    Terms countered;   ///< The other's terms that it answers in the chat, from the other's side.
    int round = 0;
    int age = 0;  ///< In lines.
  };
  /// Terms that the partner has agreed to or turned down.
  struct Stance {
    Offer deal;
    int round = 0;
  };

  Message hear(const View& view, const Chat& line);
  void follow(const View& before, const Event& event);
  Context contextFor(const View& view, Seat speaker) const;
  Hand handOf(const View& view, Seat seat) const;

  /// Each returns the draft that the line leaves, if it makes a new one.
  std::optional<Draft> named(Message& message, const Context& context) const;
  std::optional<Draft> answered(Message& message, const Context& context) const;
  std::optional<Draft> recalled(Message& message, const Context& context, Seat speaker) const;

  void note(const View& view, Seat speaker, const Message& message);

  Reader reader_;
  Facts facts_;
  std::optional<Draft> draft_;
  std::optional<Agreement> lastDeal_;
  PerSeat<Topic> asked_;    ///< By each seat's latest line, until the other has written.
  PerSeat<bool> prompted_;  ///< That line was a question.
  std::vector<Stance> refusals_;
  std::optional<Stance> willing_;
};

}  // namespace trails::chat
