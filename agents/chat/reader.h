#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board.h"

namespace trails::chat {

/// What a line of chat does, in rising importance. A request names only what the speaker would get,
/// and an offer names something that the speaker would give.
enum class Act : std::uint8_t {
  Other,
  Greeting,
  Thanks,
  Apology,
  Question,
  Promise,
  Accept,
  Reject,
  Request,
  Offer,
  Doubt,
  Complaint,
  Threat,
};
/// What a line asks of the listener.
enum class Topic : std::uint8_t {
  None,
  Needs,        ///< "What do you need?"
  Holdings,     ///< "Do you have any yellow?"
  Goal,         ///< "Where is your goal?"
  Reason,       ///< "Why not?"
  Intent,       ///< "Will you send them?"
  Identity,     ///< "Are you a bot?"
  Wellbeing,    ///< "How are you?"
  Delivery,     ///< "Did you send them?"
  Movement,     ///< "Will you move?"
  Price,        ///< "How much for 3 yellow?"
  Proposal,     ///< "Make me an offer."
  Discount,     ///< "Can you go lower?"
  Instalments,  ///< "One at a time?"
  Verdict,      ///< "Is that okay with you?"
  Order,        ///< "You send first."
  Stay,         ///< "Please do not move."
  Pause,        ///< "Hold on."
  Turn,         ///< "Whose turn is it?"
  Rules,        ///< "How does this work?"
  Score,        ///< "What is your score?"
  Clock,        ///< "How many rounds are left?"
  Play,         ///< "Why did you move?"
  Presence,     ///< "Are you there?"
  Repeat,       ///< "What do you mean?"
  Check,        ///< "Do you mean 2 gray?"
  Farewell,     ///< "Good game."
};

/// Such as "offer" and "needs".
std::string_view name(Act act);
std::string_view name(Topic topic);

struct Item {
  std::size_t good = 0;      ///< Its place among the reader's goods: for a palette, the colour.
  std::optional<int> count;  ///< Empty if it was not said.
  bool all = false;          ///< "All my blue", which has a count only in a game.
  bool operator==(const Item&) const = default;
};
using Items = std::vector<Item>;

/// Stands for the good in "make it 2".
inline constexpr std::size_t kUnnamed = SIZE_MAX - 1;

/// Goods that would change hands. Both sides are one speaker's, and name each good at most once.
struct Terms {
  Items give;
  Items get;

  bool empty() const { return give.empty() && get.empty(); }
  bool twoSided() const { return !give.empty() && !get.empty(); }
  Terms flipped() const { return {get, give}; }
  bool operator==(const Terms&) const = default;
};

/// How far a line's own words show which way its goods go.
enum class Siding : std::uint8_t {
  Said,
  /// A bare "red for gray" is read as giving red, but some people mean it the other way round.
  Reversible,
  Unsaid,  ///< A bare "3 yellow".
};

/// How a line leans on the lines before it.
struct Cues {
  Terms terms;  ///< What it proposes. Its goods may be kUnnamed.
  Siding siding = Siding::Said;
  bool adds = false;      ///< "And a red."
  bool replaces = false;  ///< "Blue instead of gray."
  bool either = false;    ///< "2 gray or 3 red."
  bool each = false;      ///< "2 of each."
  bool free = false;      ///< "For nothing."
  bool needs = false;     ///< "I need 3 yellow", which is no bid.
  bool holds = false;     ///< "I have 3 gray", which may be no bid.
  bool turns = false;     ///< "The other way round."
  bool again = false;     ///< "Same as before."
  bool firm = false;      ///< "Deal", which can only be about a trade, unlike "ok".
  bool informs = false;   ///< "I have no red", and "I sent them".
  bool idle = false;      ///< "Hmm", or words that are not English.
};

struct Message {
  Act act = Act::Other;  ///< The most important of `acts`.
  std::vector<Act> acts;
  Topic topic = Topic::None;
  Items give;  ///< Both sides are the speaker's, and name each good at most once.
  Items get;
  bool rude = false;
  Cues cues;

  // A Conversation sets these two.
  bool unsure = false;           ///< `give` and `get` are a guess: ask before acting on them.
  std::optional<Offer> refused;  ///< The listener's terms that it turns down, from its own side.

  bool has(Act one) const;
  /// Adds the act, or takes it away.
  void set(Act one, bool holds);
  bool proposes() const { return has(Act::Offer) || has(Act::Request); }
};

/// A thing that is traded, and the letter that stands for it after a count, as in "2r".
struct Good {
  std::string name;
  char letter = 0;
};

/// Reads one line of English chat, by rules. It is cheap to make, and safe to share between
/// threads.
class Reader {
 public:
  explicit Reader(const Palette& palette);
  /// A letter stands for the first of the goods that start with it.
  explicit Reader(const std::vector<std::string>& goods);

  /// Any bytes will do. The first kMaxChatLength characters are read.
  Message read(std::string_view text) const;

 private:
  std::vector<Good> goods_;
};

// These are for the messages of a reader of a palette.

/// `unsaid` stands for a count that was not said.
ChipSet chipsOf(const Items& items, int unsaid = 1);
Items itemsOf(const ChipSet& chips);
/// If the terms name both sides and every count.
std::optional<Offer> exactOffer(const Terms& terms);
/// The same, from the speaker's side, of a message that surely offers or accepts its terms.
std::optional<Offer> exactOffer(const Message& message);
/// Whether each colour and count that the message names is so in `offer`, from the speaker's side.
bool agrees(const Message& message, const Offer& offer);

}  // namespace trails::chat
