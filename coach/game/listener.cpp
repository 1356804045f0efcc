#include "coach/game/listener.h"

#include <algorithm>

#include "coach/game/counsel.h"
#include "coach/game/situation.h"

namespace trails::coach {
namespace {

using chat::Act;

/// The coach looks no further back for a line to answer, so that a flood of chat costs little.
constexpr std::size_t kMostLinesAnswered = 20;

/// A count that was not said is taken to be what the receiver needs of that colour, or 1.
ChipSet chipsMeant(const chat::Items& items, const ChipSet& needed) {
  ChipSet chips;
  for (const auto& [good, count, all] : items)
    chips.set(kColors.at(good), count.value_or(std::max(1, needed[kColors.at(good)])));
  return chips;
}

bool namesBothSides(const chat::Message& message) {
  return message.has(Act::Offer) && !message.get.empty();
}

bool isReversible(const chat::Message& message) {
  return message.cues.siding == chat::Siding::Reversible;
}

class Listener {
 public:
  Listener(Shadow* shadow, const Transcript& transcript, const View& view, bool onWording)
      : shadow_(shadow),
        transcript_(transcript),
        view_(view),
        partner_(other(view.seat)),
        onWording_(onWording),
        need_(needOf(view, view.seat)),
        theirNeed_(needOf(view, partner_)) {}

  std::optional<Point> toPartner(const chat::Message& message) const {
    const int score = view_.state.finalScore(view_.seat);
    if (message.has(Act::Threat)) return Point{.reason = Reason::Threatened, .number = score};
    if (onWording_ && questionsTrust(message))
      return record(view_.seat, Reason::DoubtedUntested, Reason::DoubtedKept,
                    Reason::DoubtedBroken);
    if (namesBothSides(message)) return appraised(message.get, message.give, isReversible(message));
    if (message.has(Act::Promise) && transcript_.delivery[partner_].poor())
      return Point{Reason::PartnerBroke};
    if (!onWording_) return std::nullopt;
    if (message.rude) return Point{Reason::Insulted};
    if (message.topic == chat::Topic::Needs)
      return Point{
          need_.empty() ? Reason::AskedNeedsIndependent : Reason::AskedNeeds, {}, {}, {{}, need_}};
    if (message.act != Act::Request || message.has(Act::Reject) || need_.empty() ||
        view_.state.phase != Phase::Propose)
      return std::nullopt;
    const ChipSet asked = chipsMeant(message.get, theirNeed_);
    if (!view_.me().chips.contains(asked)) return std::nullopt;
    return Point{Reason::Requested, {}, {}, {asked, need_}};
  }

  /// `refused` says that the partner has since answered no.
  std::optional<Point> toPlayer(const chat::Message& message, bool refused) const {
    if (message.has(Act::Threat) || (onWording_ && message.rude && !questionsTrust(message)))
      return Point{.reason = Reason::OwnThreat, .number = view_.state.finalScore(view_.seat)};
    if (questionsTrust(message) && !view_.state.rules().binding)
      return record(partner_, Reason::PartnerUntested, Reason::PartnerKept, Reason::PartnerBroke);
    if (namesBothSides(message)) {
      const std::optional<Point> point =
          appraised(message.give, message.get, isReversible(message));
      if (!point || point->reason != Reason::WorthOffering) return point;
      if (refused) return Point{Reason::TurnedDown, {}, {}, point->said, point->outlook->kept};
      if (point->outlook->partnerGain >= 0) return point;
      return Point{Reason::PartnerLoses, {}, {}, point->said, -point->outlook->partnerGain};
    }
    if (message.topic != chat::Topic::Needs || !view_.state.knowsScore(partner_))
      return std::nullopt;
    return Point{theirNeed_.empty() ? Reason::PartnerIndependent : Reason::PartnerNeeds,
                 {},
                 {},
                 {theirNeed_, {}}};
  }

 private:
  static bool questionsTrust(const chat::Message& message) {
    return message.has(Act::Doubt) || message.has(Act::Complaint);
  }

  Point record(Seat seat, Reason untested, Reason kept, Reason broken) const {
    const Delivery& delivery = transcript_.delivery[seat];
    return {delivery.promised == 0 ? untested : delivery.sent == delivery.promised ? kept : broken};
  }

  /// "Red for gray" can be meant either way. It is turned round if only then could it be kept.
  std::optional<Point> appraised(const chat::Items& give, const chat::Items& get,
                                 bool reversible) const {
    const auto held = [&](const Offer& deal) {
      return view_.me().chips.contains(deal.give) &&
             view_.state.askable(partner_).contains(deal.get);
    };
    Offer deal{chipsMeant(give, theirNeed_), chipsMeant(get, need_)};
    const Offer turned{chipsMeant(get, theirNeed_), chipsMeant(give, need_)};
    if (reversible && !held(deal) && held(turned)) deal = turned;
    // Words that only repeat the terms in hand need no second opinion.
    const bool inHand =
        view_.state.phase == Phase::Respond ? deal == view_.offer() : deal == view_.agreement();
    if (inHand || deal == advisedOffer()) return std::nullopt;
    return appraise(shadow_, transcript_, view_, deal);
  }

  std::optional<Offer> advisedOffer() const {
    if (transcript_.advice.empty() || transcript_.advice.back() < transcript_.decisionStart)
      return std::nullopt;
    return transcript_.adviceAt(transcript_.advice.back()).offer;
  }

  Shadow* shadow_;
  const Transcript& transcript_;
  const View& view_;
  Seat partner_;
  bool onWording_;
  ChipSet need_;
  ChipSet theirNeed_;
};

}  // namespace

std::optional<Point> reactToChat(Shadow* shadow, const Transcript& transcript, const View& view,
                                 bool onWording) {
  const std::size_t end = transcript.lines.size();
  const std::size_t first = std::max(transcript.advice.empty() ? 0 : transcript.advice.back() + 1,
                                     end - std::min(end, kMostLinesAnswered));
  const Listener listener(shadow, transcript, view, onWording);
  bool answered = false;
  bool overtaken = false;
  bool refused = false;
  for (std::size_t at = end; at-- > first;) {
    const Transcript::Line& line = transcript.lines[at];
    const auto* said = std::get_if<Chat>(&line.event);
    // Terms in words give way to whatever is then offered or decided.
    if (isGameEvent(line.event) && !std::holds_alternative<Passed>(line.event)) overtaken = true;
    if (said == nullptr || said->round + 1 < view.state.round) continue;
    const bool own = said->seat == view.seat;
    const bool stale = own ? at < transcript.decisionStart
                           : answered || (overtaken && line.message.act == Act::Offer);
    if (const std::optional<Point> point = stale ? std::nullopt
                                           : own ? listener.toPlayer(line.message, refused)
                                                 : listener.toPartner(line.message))
      return point;
    answered = answered || own;
    refused = !own && (refused || line.message.has(Act::Reject));
  }
  return std::nullopt;
}

std::optional<Point> wordsDiffer(const Transcript& transcript, const View& view) {
  if (view.state.phase != Phase::Respond || view.state.turn != view.seat) return std::nullopt;
  const Offer& formal = view.state.offer;
  const bool advised =
      !transcript.advice.empty() && transcript.advice.back() >= transcript.decisionStart;
  for (std::size_t at = transcript.lines.size(); at-- > (advised ? transcript.advice.back() : 0);) {
    const auto& [before, event, message] = transcript.lines[at];
    if (isGameEvent(event) && at + 1 < transcript.decisionStart) break;
    const auto* said = std::get_if<Chat>(&event);
    if (said == nullptr || said->seat == view.seat || !namesBothSides(message)) continue;
    const Offer words{chipsMeant(message.give, formal.give), chipsMeant(message.get, formal.get)};
    const bool turned = isReversible(message) && agrees(message, formal.flipped());
    if (words == formal || turned) break;
    return Point{Reason::WordsDiffer, {}, {}, words.flipped()};
  }
  return std::nullopt;
}

}  // namespace trails::coach
