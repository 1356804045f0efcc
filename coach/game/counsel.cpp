#include "coach/game/counsel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "coach/advisor.h"
#include "coach/game/situation.h"
#include "engine/text.h"

namespace trails::coach {
namespace {

/// Offers this close to the best, in chips' worth, are as good as it. PAL's own margin is 10
/// points.
constexpr double kAsGoodInChips = 2;
/// An offer is not advised again until this many others have been.
constexpr std::size_t kOffersRemembered = 3;

std::string capitalised(std::string text) {
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

/// Estimates are rough, so they are rounded to 5 and never shown as certain.
long percent(double chance) { return std::clamp(5 * std::lround(20 * chance), 5L, 95L); }

class Counsellor {
 public:
  Counsellor(const Transcript& transcript, const View& view, std::vector<Choice> choices,
             std::string basis)
      : transcript_(transcript),
        view_(view),
        state_(view.state),
        choices_(std::move(choices)),
        basis_(std::move(basis)),
        chip_(std::max(1, state_.rules().chipValue)) {}

  std::optional<Advice> advise() const {
    switch (state_.phase) {
      case Phase::Propose:
        return proposal();
      case Phase::Respond:
        return response();
      case Phase::Transfer:
        return transfer();
      default:
        return movement();
    }
  }

 private:
  Advice advice(std::string_view topic, const Action& action, const std::string& why,
                const std::string& estimate = {}) const {
    std::string text = capitalised(imperative(action, view_.scenario().palette)) + ". " + why;
    if (!estimate.empty()) text += "\n" + estimate;
    return {.round = state_.round, .seat = view_.seat, .text = text, .topic = std::string(topic)};
  }

  /// The advice on these topics so far, latest first.
  std::vector<const Advice*> earlier(std::string_view one, std::string_view another) const {
    std::vector<const Advice*> found;
    for (auto line = transcript_.advice.rbegin(); line != transcript_.advice.rend(); ++line)
      if (const Advice& given = transcript_.adviceAt(*line);
          given.topic == one || given.topic == another)
        found.push_back(&given);
    return found;
  }

  const Choice* find(const Action& action) const {
    const auto found = std::find_if(choices_.begin(), choices_.end(),
                                    [&](const Choice& choice) { return choice.action == action; });
    return found == choices_.end() ? nullptr : &*found;
  }

  int gain(const Offer& deal) const {
    return state_.scoreAfter(view_.seat, deal) - state_.score(view_.seat);
  }

  std::string effect(const Offer& deal) const {
    const int now = state_.score(view_.seat);
    const std::string_view opening = state_.rules().binding ? "With it"
                                     : deal.give.empty()    ? "If your partner delivers"
                                     : deal.get.empty()     ? "If you deliver"
                                                            : "If you both deliver";
    if (gain(deal) == 0) return fmt::format("{}, your score stays at {}.", opening, now);
    return fmt::format("{}, your score {} from {} to {}{}.", opening,
                       gain(deal) > 0 ? "rises" : "falls", now, now + gain(deal),
                       frees(state_, view_.seat, deal) ? " and you can reach the goal" : "");
  }

  std::string partnersRecord() const {
    int promised = 0;
    int delivered = 0;
    for (const Transcript::Line& line : transcript_.lines) {
      const auto* transfer = std::get_if<Transferred>(&line.event);
      if (transfer == nullptr || !line.before.agreement) continue;
      const ChipSet promise = line.before.agreement->from(view_.seat).get;
      promised += promise.total();
      delivered += common(promise, transfer->sent[other(view_.seat)]).total();
    }
    if (promised == 0) return "";
    return fmt::format(" So far your partner has sent {} of {} promised {}.", delivered, promised,
                       promised == 1 ? "chip" : "chips");
  }

  /// The chance of a yes, and how far to trust the partner with what the deal has it send.
  std::string estimate(const Choice& choice, const Offer& deal) const {
    std::vector<std::string> parts;
    if (choice.acceptance && state_.phase == Phase::Propose)
      parts.push_back(fmt::format("the chance of a yes is about {}%", percent(*choice.acceptance)));
    const bool trusts = choice.expectedChips && !deal.get.empty() && !state_.rules().binding;
    if (trusts && deal.get.total() == 1)
      parts.push_back(fmt::format("a promised chip arrives about {}% of the time",
                                  percent(*choice.expectedChips)));
    else if (trusts)
      parts.push_back(fmt::format("you can expect about {:.1f} of the {} chips to arrive",
                                  *choice.expectedChips, deal.get.total()));
    if (parts.empty()) return "";
    return basis_ + ", " + joined(parts, ", and ") + "." + (trusts ? partnersRecord() : "");
  }

  /// Among the choices about as good as the best and not advised lately, the best that would gain
  /// points for a player who keeps their word. An offer must beat passing by half a chip.
  const Choice* freshProposal() const {
    std::vector<const Advice*> recent = earlier(topic::kOffer, topic::kOffer);
    recent.resize(std::min(recent.size(), kOffersRemembered));
    const Choice* passing = find(Pass{});
    if (passing && passing->expectedScore > choices_[0].expectedScore - chip_ / 2) return passing;
    for (const Choice& choice : choices_) {
      if (&choice == passing ||
          choice.expectedScore < choices_[0].expectedScore - kAsGoodInChips * chip_)
        break;
      const Offer& offer = std::get<Propose>(choice.action).offer;
      const auto repeats = [&](const Advice* given) { return given->offer == offer; };
      if (gain(offer) > 0 && std::none_of(recent.begin(), recent.end(), repeats)) return &choice;
    }
    return nullptr;
  }

  std::optional<Advice> proposal() const {
    const Choice* choice = freshProposal();
    if (choice == nullptr) return std::nullopt;
    const auto* propose = std::get_if<Propose>(&choice->action);
    if (propose == nullptr)
      return advice(topic::kPass, Pass{}, basis_ + ", no offer would gain you much here.");
    Advice result =
        advice(topic::kOffer, *propose, effect(propose->offer), estimate(*choice, propose->offer));
    result.offer = propose->offer;
    return result;
  }

  std::optional<Advice> response() const {
    const Offer offer = view_.offer();
    const bool accept = choices_[0].action == Action(Respond{true});
    std::string why = effect(offer);
    if (accept && gain(offer) <= 0 && !state_.rules().binding)
      why += " It pays only if you then send less than you promise.";
    if (!accept && gain(offer) > 0) why += " But you can expect more by holding out.";
    const Choice* accepting = find(Respond{true});
    Advice result =
        advice(accept ? topic::kAccept : topic::kReject, Respond{accept}, why,
               accepting && (accept || gain(offer) > 0) ? estimate(*accepting, offer) : "");
    result.offer = offer;
    return result;
  }

  /// Breaking a promise is advised only where it is worth a chip or more, and is called what it is.
  std::optional<Advice> transfer() const {
    const Offer deal = *view_.agreement();
    const Choice* keeping = find(Transfer{deal.give});
    const bool keep = keeping && keeping->expectedScore > choices_[0].expectedScore - chip_;
    const Choice& choice = keep ? *keeping : choices_[0];
    std::string why = "That keeps your promise.";
    if (!keep) {
      why = fmt::format("That breaks your promise of {}, and your partner will see it.",
                        view_.scenario().palette.describe(deal.give));
      if (keeping)
        why += fmt::format(
            " Keeping your word would cost you about {:.0f} points: the choice is yours.",
            choice.expectedScore - keeping->expectedScore);
    }
    Advice result = advice(topic::kSend, choice.action, why, estimate(choice, deal));
    result.offer = Offer{std::get<Transfer>(choice.action).send, deal.get};
    return result;
  }

  /// Speaks when the advice turns from stepping to waiting or back, and then leaves it standing.
  std::optional<Advice> movement() const {
    const Move best = std::get<Move>(choices_[0].action);
    const auto opposite = std::find_if(choices_.begin(), choices_.end(), [&](const Choice& choice) {
      return std::get<Move>(choice.action).to.has_value() != best.to.has_value();
    });
    if (opposite != choices_.end() && choices_[0].expectedScore - opposite->expectedScore < 1)
      return std::nullopt;
    const std::string_view kind = best.to ? topic::kStep : topic::kWait;
    const std::vector<const Advice*> before = earlier(topic::kStep, topic::kWait);
    const int staysLeft = state_.rules().dormantLimit - view_.me().dormant - 1;
    const bool urgent = best.to && staysLeft == 0;
    if (!before.empty() && before[0]->topic == kind && !urgent) return std::nullopt;

    if (urgent) return advice(kind, best, "Staying would end the game.");
    if (best.to == view_.scenario().paths(view_.seat).goal())
      return advice(kind, best, "That is your goal, and ends the game.");
    if (best.to)
      return advice(kind, best, "There is more to gain from walking on than from waiting.");
    if (staysLeft == 0) return advice(kind, best, "That ends the game, which suits you now.");
    return advice(kind, best,
                  fmt::format("Waiting leaves time for more trades, but {} {} would end the game.",
                              staysLeft == 1 ? "one" : std::to_string(staysLeft),
                              staysLeft == 1 ? "more stay after this" : "more stays after this"));
  }

  const Transcript& transcript_;
  const View& view_;
  const State& state_;
  std::vector<Choice> choices_;
  std::string basis_;
  double chip_;
};

bool hasRealChoice(const View& view) {
  const State& state = view.state;
  switch (state.phase) {
    case Phase::Transfer:
      return !state.rules().binding && view.agreement() && !view.agreement()->give.empty();
    case Phase::Move:
      return !state.legalSteps(view.seat).empty();
    default:
      return state.phase != Phase::Over && state.turn == view.seat;
  }
}

std::optional<Action> advisedStep(const Advice& advice, const View& view) {
  // Advice has no field for a square, so it is read back from the text.
  for (const Square square : view.state.legalSteps(view.seat))
    if (advice.text.find(describe(square)) != std::string::npos) return Move{square};
  return std::nullopt;
}

}  // namespace

std::optional<Advice> counsel(Reasoner& reasoner, std::uint64_t seed, const Transcript& transcript,
                              const View& view) {
  if (!hasRealChoice(view)) return std::nullopt;
  reasoner.start(Game(view.scenario()).view(view.seat), seed);
  for (const Transcript::Line& line : transcript.lines)
    if (isGameEvent(line.event)) reasoner.observe({view.seat, line.before}, line.event);
  std::vector<Choice> choices = reasoner.choices(view, SIZE_MAX);
  if (choices.empty()) return std::nullopt;

  std::optional<Advice> advice =
      Counsellor(transcript, view, std::move(choices), basisOf(reasoner)).advise();
  const auto saidAlready = [&](std::size_t line) {
    return transcript.adviceAt(line).text == advice->text;
  };
  if (advice && std::any_of(transcript.advice.begin(), transcript.advice.end(), saidAlready))
    return std::nullopt;
  return advice;
}

std::string basisOf(const Reasoner& reasoner) {
  const bool simulated = lowerCase(reasoner.provenance()).find("simulated") != std::string::npos;
  return simulated ? "Going by simulated people" : "Going by earlier games";
}

std::string imperative(const Action& action, const Palette& palette) {
  const auto offer = [&](const Propose& propose) {
    const auto& [give, get] = propose.offer;
    if (give.empty()) return "ask for " + palette.describe(get) + ", and offer nothing";
    return "offer " + palette.describe(give) + " for " + palette.describe(get);
  };
  return std::visit(
      Overloaded{
          offer, [](const Pass&) -> std::string { return "pass"; },
          [](const Respond& respond) -> std::string {
            return respond.accept ? "accept" : "reject";
          },
          [&](const Transfer& transfer) { return "send " + palette.describe(transfer.send); },
          [](const Move& move) { return move.to ? "step to " + describe(*move.to) : "stay"; }},
      action);
}

std::optional<Action> advisedAction(const Advice& advice, const View& view) {
  if (advice.round != view.state.round || advice.seat != view.seat) return std::nullopt;
  std::optional<Action> action;
  if (advice.topic == topic::kPass) action = Pass{};
  if (advice.topic == topic::kOffer && advice.offer) action = Propose{*advice.offer};
  if (advice.topic == topic::kAccept) action = Respond{true};
  if (advice.topic == topic::kReject) action = Respond{false};
  if (advice.topic == topic::kSend && advice.offer) action = Transfer{advice.offer->give};
  if (advice.topic == topic::kWait) action = Move{};
  if (advice.topic == topic::kStep) action = advisedStep(advice, view);
  return action && !Game(view.state).check(view.seat, *action) ? action : std::nullopt;
}

}  // namespace trails::coach
