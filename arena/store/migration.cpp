#include "arena/store/migration.h"

#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>

#include "agents/catalog.h"
#include "arena/plan/plan.h"

namespace trails::arena {
namespace {

/// Programs were told other seeds in revision 1. Those games are as good as those of revision 2.
constexpr int kFirstProgramRevision = 2;

}  // namespace

Field migrateSchedule(const Field& stored, const std::string& file) {
  const Plan plan = parsePlan(stored["plan"]);
  const std::vector<std::string> names = plan.entrants();
  const auto listed = stored.find("entrants");
  const std::vector<Field> entrants = listed ? listed->items() : std::vector<Field>();

  Json json = stored.json();
  if (!plan.forfeitScore) json["plan"]["forfeit_score"] = "final";
  for (std::size_t at = 0; at < names.size(); ++at) {
    int revision = at < entrants.size() ? entrants[at]["revision"].integer(1, INT_MAX) : 1;
    if (programCommand(plan.spec(names[at]))) revision = std::max(revision, kFirstProgramRevision);
    Json& entrant = json["entrants"][at];
    entrant["revision"] = revision;
    if (entrant["hashes"].is_null()) entrant["hashes"] = Json::object();
  }
  return Field::fromJson(jsonLine(json), file);
}

void migrateFault(Fault& fault) {
  if (fault.detail.cause == FaultCause::Other && fault.text.starts_with("timed out"))
    fault.detail.cause = FaultCause::Timeout;
}

}  // namespace trails::arena
