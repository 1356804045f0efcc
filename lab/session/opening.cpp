#include "lab/session/opening.h"

#include <algorithm>
#include <set>

#include "engine/random.h"
#include "engine/text.h"
#include "lab/study/corrections.h"
#include "lab/study/loaded_agents.h"

namespace trails::lab {
namespace {

constexpr std::size_t kMaxSittingName = 60;

/// The study's agents that play otherwise than when the store was last served.
std::vector<std::string> changedAgents(const Study& study, const StoreHeader& header) {
  std::vector<std::string> names;
  for (const auto& [name, revision] : agentRevisions(study))
    if (const auto was = header.agents.find(name);
        revision != (was == header.agents.end() ? 1 : was->second))
      names.push_back(name);
  return names;
}

void takeCorrections(const Store& store, const Study& study, const Opening& opening,
                     StoreHeader& header) {
  StudyChanges changes = compareStudies(store.study(), study);
  if (!changes.toDesign.empty())
    throw InputError(store.path(), 0,
                     "the design has changed since the first subject came, at " +
                         printable(joined(changes.toDesign, ", ")) +
                         ". Only texts, times and numbers of subjects can be corrected: undo the "
                         "change to carry on, or name a new store");
  const std::vector<std::string> agents = changedAgents(study, header);
  if (!agents.empty() && !opening.acceptChangedAgents)
    throw InputError(store.path(), 0,
                     "another release of Trails served this study, and " + joined(agents, " and ") +
                         " played differently in it. Finish the study with that release, or name a "
                         "new store. To go on here, add --accept-changed-agents: the data then "
                         "says who met which version");
  for (const std::string& agent : agents) changes.corrections.push_back("agent." + agent);
  if (!changes.corrections.empty())
    header.versions.push_back({study.snapshot, utcNow(), changes.corrections});
}

/// The sitting to open, with the number of its codes.
Sitting sittingFor(const Study& study, const std::vector<Subject>& subjects,
                   const std::string& typed) {
  const auto named = [&](const std::string& name) { return goesBy(typed, name, {}); };
  if (study.sittings.empty()) {
    const auto earlier = std::ranges::find_if(subjects, named, &Subject::sitting);
    const std::string name =
        earlier != subjects.end() ? earlier->sitting : std::string(trimmed(typed));
    if (printable(clipped(name, kMaxSittingName)) != name)
      throw InputError("a sitting's name is one line of at most 60 characters");
    return {name, study.subjects};
  }
  if (typed.empty()) return study.sittings.front();
  std::vector<std::string> names;
  for (const Sitting& sitting : study.sittings) {
    if (named(sitting.name)) return sitting;
    names.push_back(sitting.name);
  }
  throw InputError(study.file, 0,
                   "there is no sitting " + inQuotes(typed) + ": name one of " +
                       joined(names, ", ") + " with --sitting, or add it to [[sittings]]");
}

void addCodes(Store& store, const std::vector<Subject>& subjects, const Sitting& sitting) {
  const auto lacking = sitting.subjects - std::ranges::count_if(subjects, [&](const Subject& each) {
                         return each.sitting == sitting.name && !each.beyondCap;
                       });
  const auto total = std::ssize(subjects) + lacking;
  if (total > kMaxSubjects)
    throw InputError(store.path(), 0,
                     "a store holds at most " + std::to_string(kMaxSubjects) + " seat codes");
  std::set<std::string> codes;
  for (const Subject& subject : subjects) codes.insert(subject.code);
  while (std::ssize(codes) < total)
    if (const auto [code, fresh] = codes.insert(drawCode()); fresh)
      store.put(
          Subject{.id = static_cast<int>(codes.size()), .code = *code, .sitting = sitting.name});
}

}  // namespace

StoreHeader prepareStore(Store& store, const Study& study, const Opening& opening) {
  const std::optional<StoreHeader> stored = store.header();
  StoreHeader header =
      stored ? *stored : StoreHeader{{}, drawSeed(), drawSecret(), opening.rehearsal, {}};
  if (header.rehearsal != opening.rehearsal)
    throw InputError(store.path(), 0,
                     opening.rehearsal
                         ? "this store is for real subjects: rehearse in another"
                         : "this store holds a rehearsal: seat real subjects in another");
  const std::vector<Subject> subjects =
      stored ? store.subjects(store.study()) : std::vector<Subject>();
  if (std::ranges::any_of(subjects, &Subject::seated)) {
    takeCorrections(store, study, opening, header);
  } else {
    header.versions = {{study.snapshot, Utc(), {}}};
    header.seed = study.seed.value_or(header.seed);
  }
  Sitting sitting = sittingFor(study, subjects, opening.sitting.value_or(header.sitting));
  sitting.subjects = opening.subjects.value_or(sitting.subjects);
  header.sitting = sitting.name;
  header.agents = agentRevisions(study);
  addCodes(store, subjects, sitting);
  store.put(header);
  store.commit();
  return header;
}

}  // namespace trails::lab
