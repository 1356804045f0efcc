#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/record.h"

namespace trails::coach {

/// The conditions of the study by Zhou and others (2019): no advice on wording, four fixed tips at
/// the start, or advice that follows the conversation.
enum class Condition : std::uint8_t { None, Static, Dynamic };
/// "none", "static" or "dynamic".
std::string_view name(Condition condition);
/// In any letter case. Throws InputError for any other name.
Condition parseCondition(std::string_view name);

/// The default. A coach that follows any honest agent never advises breaking a promise.
inline constexpr std::string_view kHonestReasoner = "planner:honest=true";

struct Settings {
  Condition condition = Condition::None;
  /// Also says what to do: an offer worth making, its chance, and how far to trust the partner. It
  /// works under every condition, so that a study can cross the two.
  bool whatToDo = false;
  /// The agent whose models say what to do. See agents/reasoner.h.
  std::string reasoner{kHonestReasoner};
  /// A lab's own model from `trails coach train`, file of word lists, and phrasebook or corpus to
  /// take examples from. Each is the shipped one when empty.
  std::filesystem::path model;
  std::filesystem::path wordLists;
  std::filesystem::path examples;
  /// Which of the model's predictors to use. When empty, the best on its development split.
  std::string predictor;
  /// Of what to do and of answers to the chat, with a lab's own folder of translations if it has
  /// one.
  std::string language = "en";
  std::filesystem::path translations;
  /// Whether an estimate says what it goes by, such as simulated people. Advice::simulated says so
  /// either way.
  bool nameBasis = true;
  /// Whether the screen lets the player ask, if the coach says what to do.
  bool questions = true;

  bool takesQuestions() const { return whatToDo && questions; }
};

/// Warnings of what a coach with these settings would show in English, if its language is another.
std::vector<std::string> staysEnglish(const Settings& settings);

/// The models and texts that a Settings names. Load it once and share it between threads.
struct Coach;
using CoachPtr = std::shared_ptr<const Coach>;
/// Throws InputError for a bad file, or a reasoner that is not one.
CoachPtr loadCoach(const Settings& settings);

/// What a player may ask its coach: what if it made an offer, or else why it should do as advised.
struct Question {
  std::optional<Offer> whatIf;
};

/// What the coach would have the seat do, with the chances that it quotes for that.
struct Plan {
  Action action;
  std::optional<double> acceptance;  ///< That the partner says yes.
  std::optional<double> keeping;     ///< That it then sends all that it promised.
};

/// Advises one seat through one game.
///
/// What it says depends only on the events that it has observed, and its own lines count as said
/// only once they come back through `observe`. So a result that has gone stale while it was worked
/// out can be dropped, and an advisor rebuilt from a record carries on as the first would have.
/// It may be used on any thread, by one at a time. The scenario must outlive it.
class Advisor {
 public:
  /// `seed` is the seat's own: seatSeed(header.seed, seat).
  Advisor(CoachPtr coach, const Scenario& scenario, Seat seat, std::uint64_t seed);
  /// Has observed the record so far, which may be a header alone.
  Advisor(CoachPtr coach, const Record& record, Seat seat);
  Advisor(Advisor&&) noexcept;
  Advisor& operator=(Advisor&&) noexcept;
  ~Advisor();

  /// Takes each line of the record with the state before it, as a Table::Listener hears them. Lines
  /// and facts that the seat may not see are dropped at once.
  void observe(const State& before, const Event& event);

  /// The Uptake lines and the one piece of advice that are due at `now`, for Table::note; often
  /// none. Only the static condition's tips may come with a second piece. Ask at the start and
  /// after each action or chat line of either seat. Wording takes about a millisecond, and what to
  /// do as long as one of the reasoner's decisions. Nothing is due once the game is over.
  std::vector<Event> advise(const State& now);

  // Each of these is empty unless the coach says what to do, and the seat has a decision to take.

  /// The line that answers a question, for Table::note.
  std::optional<Advice> answer(const State& now, const Question& question);
  /// What it advises for the present decision, also where it keeps quiet.
  std::optional<Plan> plan(const State& now);

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

/// The action that a piece of what-to-do advice names, if it fits the decision that `view` awaits.
std::optional<Action> advisedAction(const Advice& advice, const View& view);

/// The values of Advice::topic. `Advice::text` is plain text, with one '\n' between paragraphs.
namespace topic {
inline constexpr std::string_view kTips = "tips";        ///< The static condition's four.
inline constexpr std::string_view kWording = "wording";  ///< With Advice::tactics.
inline constexpr std::string_view kOffer = "offer";      ///< With Advice::offer.
inline constexpr std::string_view kPass = "pass";
inline constexpr std::string_view kAccept = "accept";
inline constexpr std::string_view kReject = "reject";
inline constexpr std::string_view kSend = "send";  ///< The chips in Advice::offer's `give`.
inline constexpr std::string_view kStep = "step";  ///< To Advice::square.
inline constexpr std::string_view kWait = "wait";
inline constexpr std::string_view kHeard = "heard";     ///< On Advice::offer, which the chat named.
inline constexpr std::string_view kNote = "note";       ///< A fact that bears on the chat.
inline constexpr std::string_view kWhy = "why";         ///< The answer to "why?".
inline constexpr std::string_view kWhatIf = "what_if";  ///< To "what if I offer Advice::offer?".
}  // namespace topic

}  // namespace trails::coach
