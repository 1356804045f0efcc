#include "coach/game/point.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/role.h"

namespace trails::coach {
namespace {

struct Entry {
  std::string_view name;
  std::optional<Principle> principle = {};
};

constexpr auto kReasons = std::to_array<Entry>({
    {"good_deal"},
    {"leads_on"},
    {"last_chance", Principle::Clock},
    {"last_for_last", Principle::LastChip},
    {"sells_last_chip", Principle::LastChip},
    {"gives_last_chip", Principle::LastChip},
    {"part_paid", Principle::LastChip},
    {"keeps_hold", Principle::Leverage},
    {"holds_back", Principle::LastChip},
    {"sells_dear", Principle::Leverage},
    {"tests", Principle::SmallTest},
    {"tests_with_others", Principle::SmallTest},
    {"tests_again", Principle::SmallTest},
    {"gamble"},
    {"sweetens", Principle::Sweetener},
    {"pays_with_spares", Principle::Sweetener},
    {"pays_if_broken"},
    {"poor_deal"},
    {"ask_more", Principle::Leverage},
    {"frees_only_them", Principle::LastChip},
    {"all_at_once", Principle::LastChip},
    {"no_reason_to_pay", Principle::LastChip},
    {"test_first", Principle::SmallTest},
    {"failed_test", Principle::SmallTest},
    {"risky"},
    {"hold_out"},
    {"hold_out_needed", Principle::Leverage},
    {"spends_hold", Principle::Leverage},
    {"keeps_last_chip", Principle::LastChip},
    {"own_offer_left", Principle::Clock},
    {"close_call"},
    {"cannot_pay"},
    {"long_shot", Principle::Sweetener},
    {"no_good_offer"},
    {"no_safe_offer", Principle::SmallTest},
    {"lets_them_ask", Principle::Leverage},
    {"nothing_needed"},
    {"withdraw"},
    {"keeps_promise"},
    {"builds_trust", Principle::SmallTest},
    {"sends_extra", Principle::Sweetener},
    {"breaks_promise"},
    {"nothing_promised"},
    {"reaches_goal", Principle::Clock},
    {"walk_on", Principle::Clock},
    {"last_stay", Principle::Clock},
    {"ends_game", Principle::Clock},
    {"time_to_trade", Principle::Clock},
    {"partner_may_end", Principle::Clock},
    {"either_way"},
    {"cannot_step"},
    {"worth_offering"},
    {"not_worth_offering"},
    {"not_best_offer"},
    {"words_differ"},
    {"own_chips_lacking"},
    {"partner_chips_lacking"},
    {"partner_loses"},
    {"turned_down"},
    {"requested"},
    {"threatened"},
    {"insulted"},
    {"doubted_untested"},
    {"doubted_kept"},
    {"doubted_broken"},
    {"asked_needs"},
    {"asked_needs_independent"},
    {"own_threat"},
    {"partner_untested"},
    {"partner_kept"},
    {"partner_broke"},
    {"partner_needs"},
    {"partner_independent"},
});
static_assert(kReasons.size() == static_cast<std::size_t>(Reason::PartnerIndependent) + 1);

/// How many chips the seat would lack for its goal after a deal from its side.
int lackingAfter(const State& state, Seat seat, const Offer& deal) {
  const Player& player = state.players[seat];
  return state.scenario->paths(seat)
      .missing(player.position, player.chips - deal.give + deal.get)
      .total();
}

}  // namespace

std::string_view name(Reason reason) { return kReasons.at(static_cast<std::size_t>(reason)).name; }

std::optional<Principle> principleOf(std::string_view reason) {
  const auto* found = std::ranges::find(kReasons, reason, &Entry::name);
  return found == kReasons.end() ? std::nullopt : found->principle;
}

bool isDistrust(Reason reason) {
  return reason == Reason::AllAtOnce || reason == Reason::NoReasonToPay ||
         reason == Reason::TestFirst || reason == Reason::FailedTest || reason == Reason::Risky;
}

int rounded(double figure) { return static_cast<int>(std::lround(figure)); }

double quoted(double chance) { return std::clamp(std::round(20 * chance), 1.0, 19.0) / 20; }

double Outlook::gamble(const Rules& rules) const {
  const double paid = keeping         ? quoted(*keeping)
                      : expectedChips ? *expectedChips / deal.get.total()
                                      : 1;
  return rules.payoff(paid * kept + (1 - paid) * unpaid - now, partnerGain);
}

Outlook outlookOf(const View& view, const Offer& deal, bool toOffer) {
  const State& state = view.state;
  const Seat partner = other(view.seat);
  const int costs = state.rules().offerCost * (state.offersMade + (toOffer ? 1 : 0));
  const int lacking = lackingAfter(state, view.seat, deal);
  Outlook outlook{.deal = deal,
                  .now = state.finalScore(view.seat),
                  .kept = state.scoreAfter(view.seat, deal) - costs,
                  .unpaid = state.scoreAfter(view.seat, {deal.give, {}}) - costs,
                  .frees = frees(state, view.seat, deal),
                  .instalment = lacking > 0 && lacking < state.missing(view.seat).total()};
  if (!state.knowsScore(partner)) return outlook;
  outlook.partnerGain =
      state.scoreAfter(partner, deal.flipped()) - costs - state.finalScore(partner);
  outlook.freesPartner = frees(state, partner, deal.flipped());
  outlook.partnerLacks = lackingAfter(state, partner, deal.flipped());
  return outlook;
}

}  // namespace trails::coach
