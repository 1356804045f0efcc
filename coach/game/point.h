#pragma once

#include <cstdlib>
#include <optional>

#include "coach/game/principle.h"
#include "coach/game/transcript.h"

namespace trails::coach {

/// Why the coach says what it does. Each has its sentence in assets/translations/*/coach.toml.
enum class Reason : std::uint8_t {
  // For a deal.
  GoodDeal,
  LeadsOn,
  LastChance,
  LastForLast,
  SellsLastChip,
  GivesLastChip,
  PartPaid,
  KeepsHold,
  HoldsBack,
  SellsDear,
  Tests,
  TestsWithOthers,
  TestsAgain,
  Gamble,
  Sweetens,
  PaysWithSpares,
  PaysIfBroken,
  // Against a deal.
  PoorDeal,
  AskMore,
  FreesOnlyThem,
  AllAtOnce,
  NoReasonToPay,
  TestFirst,
  FailedTest,
  Risky,
  HoldOut,
  HoldOutNeeded,
  SpendsHold,
  KeepsLastChip,
  OwnOfferLeft,
  CloseCall,
  CannotPay,
  LongShot,
  // Passes.
  NoGoodOffer,
  NoSafeOffer,
  LetsThemAsk,
  NothingNeeded,
  Withdraw,
  // Transfers.
  KeepsPromise,
  BuildsTrust,
  SendsExtra,
  BreaksPromise,
  NothingPromised,
  // Moves.
  ReachesGoal,
  WalkOn,
  LastStay,
  EndsGame,
  TimeToTrade,
  PartnerMayEnd,
  EitherWay,
  CannotStep,
  // Offers in words, and those that the player asks about.
  WorthOffering,
  NotWorthOffering,
  NotBestOffer,
  WordsDiffer,
  OwnChipsLacking,
  PartnerChipsLacking,
  PartnerLoses,
  TurnedDown,
  Requested,
  // Answers to the partner.
  Threatened,
  Insulted,
  DoubtedUntested,
  DoubtedKept,
  DoubtedBroken,
  AskedNeeds,
  AskedNeedsIndependent,
  // Notes on what the player has written, and on the partner's promises.
  OwnThreat,
  PartnerUntested,
  PartnerKept,
  PartnerBroke,
  PartnerNeeds,
  PartnerIndependent,
};
/// Such as "good_deal".
std::string_view name(Reason reason);
/// The principle that a reason rests on, if any. `reason` is its name, as in Advice::reason.
std::optional<Principle> principleOf(std::string_view reason);

/// Whether it is that the partner may not pay, and not that the terms are poor.
bool isDistrust(Reason reason);

/// To the nearest whole number.
int rounded(double figure);
/// A chance as the coach quotes it. Estimates are rough, so it is a multiple of 0.05, and never
/// certain.
double quoted(double chance);

/// What a deal, from the seat's side, would bring.
struct Outlook {
  Offer deal;
  int now = 0;  ///< The seat's score: as it is, if both deliver, and if only the seat does.
  int kept = 0;
  int unpaid = 0;
  bool frees = false;
  bool instalment = false;  ///< It brings some of the chips that the seat lacks, but not all.

  // If both deliver. Each is 0 or false if the partner's score is hidden.
  int partnerGain = 0;
  bool freesPartner = false;
  int partnerLacks = 0;

  // The reasoner's estimates. Each is empty if it has none, or if there is nothing to doubt.
  std::optional<double> acceptance;
  std::optional<double> keeping;  ///< The chance that all the promised chips come.
  std::optional<double> expectedChips;
  std::optional<double> scoreIfKept;  ///< At the game's end.
  std::optional<double> scoreIfUnpaid;

  int stake() const { return now - unpaid; }
  /// The mean gain of this deal alone, as a player would work it out from the quoted figures.
  double gamble(const Rules& rules) const;
};
/// `toOffer` counts the cost of making the offer.
Outlook outlookOf(const View& view, const Offer& deal, bool toOffer);

/// The final scores to expect from the advised action and from another.
struct Forecast {
  Action advised;
  int score = 0;
  Action other;
  int otherScore = 0;

  /// Whether the gap is within the noise of such estimates.
  bool even() const { return std::abs(score - otherScore) <= 2; }
  bool clear() const { return score > otherScore && !even(); }
};

/// One thing that the coach has to say, before it is put into words.
struct Point {
  Reason reason{};
  std::optional<Action> action;  ///< What to do now.
  std::optional<Outlook> outlook;
  Offer said;  ///< The chips that its sentence names.
  int number = 0;
  std::optional<Reason> because;  ///< The ground for a verdict on terms that are not on the table.
  std::optional<Forecast> forecast;
  bool quiet = false;  ///< It matters too little to be said unasked.
};

}  // namespace trails::coach
