#include <nlohmann/json.hpp>

#include "coach/review.h"
#include "engine/json_format.h"

namespace trails::coach {
namespace {

Json turningPointJson(const TurningPoint& point) {
  const std::optional<PastDecision>& decision = point.decision;
  return {{"kind", name(point.kind)},
          {"round", point.round ? Json(*point.round) : Json()},
          {"worth", decision && decision->worth ? Json(*decision->worth) : Json()},
          {"other_worth", decision && decision->other ? Json(decision->other->worth) : Json()},
          {"coach_was_wrong", point.coachWasWrong()}};
}

}  // namespace

Json toJson(const Review& review, const Palette& palette) {
  Json json;
  json["seat"] = number(review.seat);
  json["starting_score"] = review.startingScore;
  json["score"] = review.score;
  json["partner_score"] = review.partnerScore ? Json(*review.partnerScore) : Json();
  for (const char* list : {"deals", "advice", "tactics", "sections"}) json[list] = Json::array();
  for (const Trade& deal : review.trades) {
    if (!deal.promised) continue;
    Json& item = json["deals"].emplace_back();
    item["round"] = deal.round;
    item["promised"] = toJson(*deal.promised, palette);
    item["sent"] = toJson(deal.sent, palette);
    item["gain"] = deal.own.gain();
  }
  for (const Review::Advised& advised : review.advice) {
    Json& item = json["advice"].emplace_back(toJson(Event(advised.advice), palette));
    item["followed"] = advised.followed ? Json(*advised.followed) : Json();
  }
  for (const Review::TacticUse& use : review.tactics) {
    Json& item = json["tactics"].emplace_back();
    item["tactic"] = use.tactic;
    item["mine"] = use.mine;
    item["partner"] = use.partner;
  }
  for (const Review::Section& section : review.sections) {
    Json& item = json["sections"].emplace_back();
    item["heading"] = section.heading;
    item["lines"] = section.lines;
  }
  json["scores"] = review.chart.own.scores;
  json["partner_scores"] = review.chart.partner ? Json(review.chart.partner->scores) : Json();
  json["turning_point"] = turningPointJson(review.turningPoint);
  json["lesson"] = name(review.turningPoint.lesson);
  json["simulated_people"] = review.simulated;
  return json;
}

}  // namespace trails::coach
