#include "agents/talk/talker.h"

#include <utility>
#include <vector>

#include "agents/seated_agent.h"
#include "agents/talk/answers.h"
#include "agents/talk/remarks.h"
#include "agents/talk/wording.h"
#include "engine/game.h"

namespace trails::talk {
namespace {

constexpr std::size_t kChatRemembered = 16;
/// The chances that it says anything with a decision, and to small talk.
constexpr double kChanceWithOffer = 0.85;
constexpr double kChanceWithOtherDecision = 0.6;
constexpr double kChanceOfSmallTalk = 0.8;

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
    reader_.emplace(view.scenario().palette);
    game_ = {.seed = deriveSeed(seed, "talk")};
  }

  void observe(const View& before, const Event& event) override {
    player_->observe(before, event);
    game_.dealings.observe(before, event);
    if (const auto* line = std::get_if<Chat>(&event)) return hear(*line, before.seat);
    const bool byPartner = actionIn(before.state, event, other(before.seat)).has_value();
    if (!byPartner && !actionIn(before.state, event, before.seat)) return;
    ++game_.events;
    if (byPartner) game_.partnerHasActed = true;
    followWordedOffer(before, event);
  }

  Decision makeDecision(const View& view) override {
    const std::optional<Action> takenUp = takeUpWordedOffer(view);
    Decision decision = takenUp ? Decision{*takenUp} : player_->makeDecision(view);
    if (!decision.say.empty()) return decision;

    Remarks remarks = remarksOn(decision.action, view, game_.dealings);
    const auto* proposal = std::get_if<Propose>(&decision.action);
    if (takenUp && proposal) remarks = {{"offer_as_said", proposal->offer}};
    if (game_.offerWasSwitched && decision.action == Action(Respond{false}))
      remarks = {{"reject_switched"}};
    // Thanks for a transfer come with the next move: too late, once the chat has gone on.
    if (!game_.partnerHasActed)
      std::erase_if(remarks, [](const Remark& remark) { return remark.key == "got_all"; });

    Rng rng = rngFor("decision");
    const bool sealed = isSealed(view.state.phase);
    const Wording wording = word(remarks, *strings_, view, game_.chat, rng);
    const bool speaks = (!sealed && !game_.hasSpoken) ||
                        rng.chance(proposal ? kChanceWithOffer : kChanceWithOtherDecision);
    if (!speaks || wording.stale) return decision;
    if (sealed) {
      // The reader could not tell whether a voice had kept such a line true.
      decision.say = wording.text;
      return decision;
    }
    ChatAnswer words = voiced({greeted(wording.text, view, rng), decision.action}, view, rng);
    decision.say = std::move(words.say);
    if (decision.note.empty()) decision.note = std::move(words.note);
    return decision;
  }

  ChatAnswer answerChat(const View& view, const std::string& text) override {
    const chat::Message message = reader_->read(text);
    Rng rng = rngFor("answer");
    const auto say = [&](const Remarks& remarks) {
      return word(remarks, *strings_, view, game_.chat, rng);
    };
    // Words that came with an action are about that action, which gets its own answer.
    TradeAnswer trade;
    if (!game_.partnerHasActed) {
      if (const std::optional<Offer> offer = offerIn(message, view))
        game_.worded = WordedOffer{*offer};
      trade = answerTrade(message, view, [&](const Offer& offer) { return accepts(view, offer); });
    }
    const Wording concern = say(answerConcern(message, view, game_.dealings));
    if (!concern.text.empty() && !trade.agreed && !offerIn(message, view)) trade = {};

    // It does not repeat itself to a partner who does.
    std::string line = concern.stale && (message.rude || game_.partnerHasActed) ? "" : concern.text;
    if (!trade.remarks.empty()) line += (line.empty() ? "" : " ") + say(trade.remarks).text;
    if (line.empty() && !game_.partnerHasActed && rng.chance(kChanceOfSmallTalk))
      if (const Wording small = say(answerSmallTalk(message, view, game_.dealings)); !small.stale)
        line = small.text;
    if (message.has(chat::Act::Greeting) && !game_.partnerHasActed) line = greeted(line, view, rng);
    if (line.empty()) return {};

    const bool aboutItsRecord = message.has(chat::Act::Complaint) || message.has(chat::Act::Doubt);
    const bool keepsItsWords = aboutItsRecord || message.topic == chat::Topic::Reason;
    ChatAnswer answer = keepsItsWords ? ChatAnswer{line} : voiced({line}, view, rng);
    if (trade.agreed) game_.worded = {*trade.agreed, true};
    game_.hasSpoken = true;
    return answer;
  }

 private:
  /// An offer that has only been made in the chat, from this seat's side.
  struct WordedOffer {
    Offer offer;
    bool agreed = false;  ///< It has said yes in this round's talks, and stands by that.
  };
  struct Memory {
    std::uint64_t seed = 0;
    std::uint64_t events = 0;
    Dealings dealings;
    std::vector<Chat> chat;
    std::optional<WordedOffer> worded;
    bool hasSpoken = false;
    bool partnerHasActed = false;   ///< Since its last line.
    bool offerWasSwitched = false;  ///< The offer on the table is not the one that was agreed to.
  };

  Rng rngFor(std::string_view purpose) const {
    return Rng(deriveSeed(deriveSeed(game_.seed, purpose), game_.events));
  }

  void hear(const Chat& line, Seat seat) {
    ++game_.events;
    if (game_.chat.size() == kChatRemembered) game_.chat.erase(game_.chat.begin());
    game_.chat.push_back(line);
    if (line.seat == seat)
      game_.hasSpoken = true;
    else
      game_.partnerHasActed = false;
  }

  /// A worded offer lasts until it is made, the partner makes another, or this seat lets it go by.
  void followWordedOffer(const View& before, const Event& event) {
    std::optional<WordedOffer>& worded = game_.worded;
    game_.offerWasSwitched = false;
    if (!worded) return;
    const auto* offered = std::get_if<Offered>(&event);
    bool lasts = true;
    if (offered && offered->seat != before.seat) {
      lasts = worded->agreed && offered->offer.flipped() == worded->offer;
      game_.offerWasSwitched = worded->agreed && !lasts;
    } else if (before.state.phase == Phase::Propose && before.state.turn == before.seat) {
      lasts = worded->agreed && !(offered && offered->offer == worded->offer);
    } else if (const auto* response = std::get_if<Responded>(&event)) {
      lasts = !response->accept;
    } else if (unseals(event)) {
      worded->agreed = false;
    }
    if (!lasts) worded.reset();
  }

  std::optional<Action> takeUpWordedOffer(const View& view) {
    if (!game_.worded) return std::nullopt;
    const auto [offer, agreed] = *game_.worded;
    if (view.state.phase == Phase::Respond && agreed && view.offer() == offer) return Respond{true};
    if (view.state.phase != Phase::Propose || Game(view.state).check(view.seat, Propose{offer}))
      return std::nullopt;
    return agreed || accepts(view, offer) ? std::optional<Action>(Propose{offer}) : std::nullopt;
  }

  /// What the player would answer if the partner made the offer now.
  bool accepts(View view, const Offer& offer) {
    view.state.phase = Phase::Respond;
    view.state.turn = view.seat;
    view.state.offer = offer.flipped();
    view.state.afterPass = false;
    ++view.state.offersMade;
    return player_->makeDecision(view).action == Action(Respond{true});
  }

  std::string greeted(const std::string& line, const View& view, Rng& rng) const {
    if (game_.hasSpoken) return line;
    return word({{"greeting"}}, *strings_, view, {}, rng).text + (line.empty() ? "" : " ") + line;
  }

  ChatAnswer voiced(const Draft& draft, const View& view, Rng& rng) {
    return voice_ ? voice_->reword(draft, view, game_.chat, rng.next()) : ChatAnswer{draft.text};
  }

  std::unique_ptr<Agent> player_;
  std::shared_ptr<const Strings> strings_;
  std::unique_ptr<Voice> voice_;
  std::optional<chat::Reader> reader_;
  Memory game_;
};

}  // namespace

std::unique_ptr<Agent> makeTalker(std::unique_ptr<Agent> player,
                                  std::shared_ptr<const Strings> strings,
                                  std::unique_ptr<Voice> voice) {
  return std::make_unique<Talker>(std::move(player), std::move(strings), std::move(voice));
}

}  // namespace trails::talk
