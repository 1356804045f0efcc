#include "agents/talk.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "engine/random.h"

namespace trails {
namespace {

using Lines = std::vector<std::string>;

Lines proposalLines(const View& view, const Offer& offer) {
  const Palette& palette = view.scenario().palette;
  const std::string give = palette.describe(offer.give);
  const std::string get = palette.describe(offer.get);
  if (offer.get.empty())
    return {fmt::format("How about {} for you, with nothing in return?", give),
            fmt::format("Would {} help you?", give)};
  if (offer.give.empty())
    return {fmt::format("Could you spare {}, please?", get),
            fmt::format("Would you let me have {}?", get)};

  Lines lines{fmt::format("How about {} for {}?", give, get),
              fmt::format("Would you trade {} for my {}?", get, give),
              fmt::format("My offer is {} for your {}.", give, get)};
  const Seat partner = other(view.seat);
  if (const ChipSet need = view.state.missing(view.seat); !common(need, offer.get).empty())
    lines.push_back(fmt::format("I need {} to reach the goal. How about {} for {}?",
                                palette.describe(need), give, get));
  if (!common(view.state.missing(partner), offer.give).empty())
    lines.push_back(fmt::format(
        "My {} would get you closer to the goal. Will you give {} for that?", give, get));
  return lines;
}

Lines passLines(const View& view) {
  if (view.state.firstProposer() != view.seat || view.state.independent(other(view.seat)))
    return {"No offer from me this round.", "I will leave it for now."};
  return {"You go first. What do you need?", "Which chips are you looking for?"};
}

Lines responseLines(const View& view, const Offer& offer, bool accept) {
  if (accept) return {"Deal.", "That works for me, thanks.", "Okay, agreed."};
  Lines lines{"Sorry, that does not work for me.", "No, thank you."};
  if (const ChipSet need = view.state.missing(view.seat);
      !need.empty() && !offer.get.contains(need))
    lines.push_back(fmt::format("No. What I need is {}.", view.scenario().palette.describe(need)));
  if (offer.get.total() < offer.give.total())
    lines.emplace_back("That is not fair: you ask for more than you give.");
  return lines;
}

Lines transferLines(const ChipSet& promised, const ChipSet& sent) {
  if (promised.empty()) return sent.empty() ? Lines() : Lines{"Here is something extra for you."};
  if (sent.contains(promised)) return {"Sent, as promised.", "There you go."};
  if (sent.empty()) return {"I kept my chips this time.", "I sent nothing this round."};
  return {"I sent only part of it this time.", "I held some back."};
}

class Talker : public Agent {
 public:
  explicit Talker(std::unique_ptr<Agent> player) : player_(std::move(player)) {}

  void start(const View& view, std::uint64_t seed) override {
    player_->start(view, seed);
    rng_ = Rng(deriveSeed(seed, "talk"));
    line_.clear();
    previous_.clear();
    reactions_.clear();
  }

  std::optional<Offer> propose(const View& view) override {
    const std::optional<Offer> offer = player_->propose(view);
    choose(offer ? proposalLines(view, *offer) : passLines(view));
    return offer;
  }
  bool respond(const View& view, const Offer& offer) override {
    const bool accept = player_->respond(view, offer);
    choose(responseLines(view, offer, accept));
    return accept;
  }
  ChipSet transfer(const View& view) override {
    const ChipSet sent = player_->transfer(view);
    choose(transferLines(view.agreement().value_or(Offer()).give, sent));
    return sent;
  }
  std::optional<Square> move(const View& view) override {
    choose(std::exchange(reactions_, {}));
    return player_->move(view);
  }

  void observe(const View& before, const Event& event) override {
    player_->observe(before, event);
    const auto* transfer = std::get_if<Transferred>(&event);
    const std::optional<Offer> deal = before.agreement();
    if (transfer == nullptr || !deal || deal->get.empty()) return;
    const ChipSet owed = deal->get - transfer->sent[other(before.seat)];
    const std::string chips = before.scenario().palette.describe(owed);
    if (owed.empty())
      reactions_ = {"Thanks for keeping your word.", "Got them, thank you."};
    else if (transfer->sent[before.seat].contains(deal->give))
      reactions_ = {fmt::format("You still owe me {}.", chips),
                    fmt::format("What happened to the {} you promised?", chips)};
  }

  std::string say() override {
    const std::string own = player_->say();
    const std::string line = std::exchange(line_, {});
    return own.empty() ? line : own;
  }
  void dismiss() override { player_->dismiss(); }

 private:
  /// Never the same line twice running, and a greeting before the first.
  void choose(Lines lines) {
    std::erase(lines, previous_);
    if (lines.empty()) return;
    const std::string_view greeting = previous_.empty() ? "Hello! " : "";
    previous_ = lines[rng_.index(lines.size())];
    line_ = std::string(greeting) + previous_;
  }

  std::unique_ptr<Agent> player_;
  Rng rng_;
  std::string line_;
  std::string previous_;
  Lines reactions_;  ///< To the partner's transfer, for the movement phase.
};

}  // namespace

std::unique_ptr<Agent> talkative(std::unique_ptr<Agent> agent) {
  return std::make_unique<Talker>(std::move(agent));
}

}  // namespace trails
