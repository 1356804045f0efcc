#include "agents/talk/talker.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "agents/seated_agent.h"
#include "agents/talk/answers.h"
#include "agents/talk/remarks.h"
#include "agents/talk/trades.h"
#include "agents/talk/wording.h"
#include "engine/game.h"

namespace trails::talk {
namespace {

constexpr std::size_t kChatRemembered = 16;
/// The chances that it says anything with a decision.
constexpr double kChanceWithOffer = 0.85;
constexpr double kChanceWithOtherDecision = 0.6;

/// Several lines that get one answer. The latest terms and the latest topic count.
chat::Message together(const chat::Message& earlier, const chat::Message& later) {
  using chat::Act;
  const bool replaces = later.proposes() || later.has(Act::Reject) || !later.give.empty() ||
                        !(earlier.proposes() || chat::exactOffer(earlier));
  chat::Message both = replaces ? later : earlier;
  for (const Act act : {Act::Greeting, Act::Doubt, Act::Complaint, Act::Threat})
    both.set(act, earlier.has(act) || later.has(act));
  both.topic = later.topic != chat::Topic::None ? later.topic : earlier.topic;
  both.rude = earlier.rude || later.rude;
  return both;
}

/// What it says is worked out from shown events, and never from a transfer or move of its own that
/// is still sealed: such a decision leaves no trace in this object.
class Talker : public WholeDecisionAgent {
 public:
  Talker(std::unique_ptr<Agent> player, std::shared_ptr<const Strings> strings,
         std::unique_ptr<Voice> voice)
      : player_(std::move(player)), strings_(std::move(strings)), voice_(std::move(voice)) {}

  void nameGame(const std::string& id) override { player_->nameGame(id); }
  void dismiss() override { player_->dismiss(); }
  Chats chatsWhen() const override { return Chats::Always; }

  void start(const View& view, std::uint64_t seed) override {
    player_->start(view, seed);
    conversation_.emplace(view.scenario().palette, chat::Conversation::Facts::Public);
    game_ = {.seed = deriveSeed(seed, "talk")};
  }

  void observe(const View& before, const Event& event) override {
    player_->observe(before, event);
    if (const auto* line = std::get_if<Chat>(&event)) {
      remember(*line);
      return line->seat == before.seat ? hearItself(before, *line) : hearPartner(before, *line);
    }
    conversation_->observe(before, event);
    game_.dealings.observe(before, event);
    game_.commitments.observe(before, event);
    const auto* response = std::get_if<Responded>(&event);
    if ((response && response->accept) || std::holds_alternative<Moved>(event))
      game_.objection.reset();
    const bool byPartner = actionIn(before.state, event, other(before.seat)).has_value();
    if (!byPartner && !actionIn(before.state, event, before.seat)) return;
    ++game_.events;
    if (byPartner) game_.partnerHasActed = true;
  }

  Decision makeDecision(const View& view) override {
    const std::optional<Action> promised = keepWord(view);
    Decision decision = promised ? Decision{*promised} : player_->makeDecision(view);
    if (!decision.say.empty()) return decision;
    const Remarks remarks = remarksWith(decision.action, promised.has_value(), view);

    Rng rng = rngFor("decision");
    const bool sealed = isSealed(view.state.phase);
    const bool offers = std::holds_alternative<Propose>(decision.action);
    const Wording wording = worded(remarks, view, rng);
    const bool speaks = (!sealed && !game_.hasSpoken) ||
                        rng.chance(offers ? kChanceWithOffer : kChanceWithOtherDecision);
    if (!speaks || wording.stale) return decision;
    if (sealed) {
      // The reader could not tell whether a voice had kept such a line true.
      decision.say = wording.text;
      return decision;
    }
    ChatAnswer words = voiced({greeted(wording, view, rng).text, decision.action}, view, rng);
    decision.say = std::move(words.say);
    if (decision.note.empty()) decision.note = std::move(words.note);
    game_.decisionLine = decision.say;
    return decision;
  }

  ChatAnswer answerChat(const View& view, const std::string& text) override {
    const chat::Message message = takeHeard(text);
    Rng rng = rngFor("answer");
    // Words that came with an action are about that action, which gets its own answer.
    const bool alone = !game_.partnerHasActed;
    const Pricer pricer(*player_, view, game_.commitments);
    const Wording concern =
        worded(answerConcern(message, view, game_.dealings, game_.objection), view, rng);
    TradeAnswer trade;
    if (alone && (concern.text.empty() || message.cues.terms.twoSided()))
      trade =
          answerTrade(message, {view, pricer, game_.dealings, game_.commitments, *conversation_});

    // It does not repeat itself to a partner who does.
    Wording line = concern.stale && (message.rude || !alone) ? Wording() : concern;
    for (const Remark& sentence : trade.sentences) line.append(worded({sentence}, view, rng));
    if (const Wording aside = worded(trade.aside, view, rng); !aside.stale) line.append(aside);
    const bool greets = alone && message.has(chat::Act::Greeting) && !game_.hasSpoken;
    if (line.text.empty() && alone && !greets && !message.rude)
      if (const Wording small = worded(answerSmallTalk(message, view, game_.dealings), view, rng);
          !small.stale)
        line = small;
    if (greets) line = greeted(line, view, rng);
    if (line.text.empty()) return {};

    // A voice could blur a reason or a record, and nothing would show that it had.
    const bool keepsItsWords = message.has(chat::Act::Complaint) || message.has(chat::Act::Doubt) ||
                               message.topic == chat::Topic::Reason || message.unsure ||
                               trade.objection;
    ChatAnswer answer = keepsItsWords ? ChatAnswer{line.text} : voiced({line.text}, view, rng);
    if (trade.objection) game_.commitments.refuse(trade.objection->offer);
    if (trade.objection || trade.agreed) game_.objection = trade.objection;
    if (trade.agreed) game_.commitments.agree(*trade.agreed, view.state.round);
    keep(game_.answers, {answer.say, line.english});
    game_.hasSpoken = true;
    return answer;
  }

 private:
  struct Heard {
    std::string text;
    chat::Message message;
  };
  struct Memory {
    std::uint64_t seed = 0;
    std::uint64_t events = 0;
    Dealings dealings;
    Commitments commitments;
    std::optional<Objection> objection;  ///< To the offer that it turned down last, in this round.
    std::vector<Chat> chat;
    std::vector<Heard> heard;      ///< The partner's lines since its last answer.
    std::vector<Wording> answers;  ///< Its own that are not yet in the chat.
    std::string decisionLine;
    bool hasSpoken = false;
    bool partnerHasActed = false;  ///< Since its last line.
  };

  template <class Item>
  static void keep(std::vector<Item>& latest, Item item) {
    if (latest.size() == kChatRemembered) latest.erase(latest.begin());
    latest.push_back(std::move(item));
  }

  Rng rngFor(std::string_view purpose) const {
    return Rng(deriveSeed(deriveSeed(game_.seed, purpose), game_.events));
  }

  void remember(const Chat& line) {
    ++game_.events;
    keep(game_.chat, line);
  }

  void hearPartner(const View& view, const Chat& line) {
    chat::Message message = conversation_->observe(view, line);
    if (message.refused && message.has(chat::Act::Reject))
      game_.commitments.spare(message.refused->flipped());
    keep(game_.heard, {line.text, std::move(message)});
    game_.partnerHasActed = false;
  }

  void hearItself(const View& view, Chat line) {
    game_.hasSpoken = true;
    const auto answer = std::ranges::find(game_.answers, line.text, &Wording::text);
    const bool known = answer != game_.answers.end() || line.text == game_.decisionLine;
    if (answer != game_.answers.end()) {
      line.text = answer->english;
      game_.answers.erase(answer);
    }
    const std::optional<Offer> terms = chat::exactOffer(conversation_->observe(view, line));
    // In a resumed game it learns from the chat what it had agreed to.
    if (!known && terms && !isSealed(view.state.phase)) game_.commitments.agree(*terms, line.round);
  }

  /// What the lines in `text` say. Those heard before them were not to be answered.
  chat::Message takeHeard(std::string_view text) {
    const std::vector<Heard> heard = std::exchange(game_.heard, {});
    auto first = heard.end();
    for (; first != heard.begin() && text.ends_with(first[-1].text); --first)
      text.remove_suffix(std::min(first[-1].text.size() + 1, text.size()));
    chat::Message message;
    for (; first != heard.end(); ++first) message = together(message, first->message);
    return message;
  }

  /// The action that the chat calls for: what it has said, or else terms that it would accept.
  std::optional<Action> keepWord(const View& view) {
    const Commitments& said = game_.commitments;
    if (view.state.phase == Phase::Respond) {
      const std::optional<bool> answer = said.answerTo(view.offer());
      if (answer && view.state.canAccept()) return Respond{*answer};
    }
    if (view.state.phase != Phase::Propose) return std::nullopt;
    for (const std::optional<Offer>& terms : {said.toOffer(), conversation_->willing()})
      if (terms && Pricer(*player_, view, said).accepts(*terms) &&
          !Game(view.state).check(view.seat, Propose{*terms}))
        return Propose{*terms};
    return std::nullopt;
  }

  Remarks remarksWith(const Action& action, bool promised, const View& view) {
    const Commitments& said = game_.commitments;
    if (const auto* proposal = std::get_if<Propose>(&action)) {
      if (promised) return {{"offer_as_said", proposal->offer}};
      if (said.answerTo(proposal->offer) == false) return {{"offer_after_all", proposal->offer}};
    }
    if (action == Action(Respond{false}) && !view.state.rules().hides(view.seat)) {
      game_.objection = Pricer(*player_, view, said).objectionTo(view.offer(), game_.dealings);
      const bool switched = said.toOffer() && !promised;
      return {switched ? Remark{"reject_switched"} : refusalFor(*game_.objection)};
    }
    Remarks remarks = remarksOn(action, view, game_.dealings);
    // Thanks for a transfer come with the next move: too late, once the chat has gone on.
    if (!game_.partnerHasActed)
      std::erase_if(remarks, [](const Remark& remark) { return remark.key == "got_all"; });
    return remarks;
  }

  Wording worded(const Remarks& remarks, const View& view, Rng& rng) const {
    return word(remarks, *strings_, view, game_.chat, rng);
  }

  Wording greeted(const Wording& line, const View& view, Rng& rng) const {
    if (game_.hasSpoken) return line;
    Wording greeting = word({{"greeting"}}, *strings_, view, {}, rng);
    greeting.append(line);
    return greeting;
  }

  ChatAnswer voiced(const Draft& draft, const View& view, Rng& rng) {
    return voice_ ? voice_->reword(draft, view, game_.chat, rng.next()) : ChatAnswer{draft.text};
  }

  std::unique_ptr<Agent> player_;
  std::shared_ptr<const Strings> strings_;
  std::unique_ptr<Voice> voice_;
  std::optional<chat::Conversation> conversation_;
  Memory game_;
};

}  // namespace

std::unique_ptr<Agent> makeTalker(std::unique_ptr<Agent> player,
                                  std::shared_ptr<const Strings> strings,
                                  std::unique_ptr<Voice> voice) {
  return std::make_unique<Talker>(std::move(player), std::move(strings), std::move(voice));
}

}  // namespace trails::talk
