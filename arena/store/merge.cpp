#include "arena/store/merge.h"

#include <fmt/format.h>

#include <map>

#include "arena/plan/overlap.h"
#include "arena/results/settling.h"
#include "engine/text.h"

namespace trails::arena {
namespace {

namespace fs = std::filesystem;
using Folders = std::map<std::uint64_t, fs::path>;

constexpr std::size_t kMostNamed = 20;

std::optional<std::string> missingFrom(const Folders& found, std::uint64_t count) {
  std::vector<std::string> missing;
  for (std::uint64_t index = 0; index < count && missing.size() < kMostNamed; ++index)
    if (!found.contains(index)) missing.push_back(Shard{index, count}.describe());
  if (missing.empty()) return std::nullopt;
  const std::uint64_t more = count - found.size() - missing.size();
  return (missing.size() > 1 ? "missing shards: " : "missing shard: ") + joined(missing, ", ") +
         (more > 0 ? " and " + std::to_string(more) + " more" : "");
}

/// Anything by which the two could not be parts of one run.
std::optional<std::string> mismatch(const Schedule& one, const Schedule& other) {
  if (auto difference = one.difference(other)) return difference;
  const Plan& ours = one.plan();
  const Plan& theirs = other.plan();
  if (ours.timeoutSeconds != theirs.timeoutSeconds)
    return fmt::format("timeout: {} and {}", ours.timeoutSeconds, theirs.timeoutSeconds);
  if (ours.retries != theirs.retries)
    return fmt::format("retries: {} and {}", ours.retries, theirs.retries);
  const Overlap overlap(one, other);
  for (std::size_t at = 0; at < one.versions().size(); ++at) {
    std::optional<std::string> change = overlap.change(at);
    if (const auto path = overlap.newFile(at)) change = "one has no hash of " + inQuotes(*path);
    if (change) return "the play of " + inQuotes(ours.entrants()[at]) + " (" + *change + ")";
  }
  return std::nullopt;
}

/// Each shard's folder, by index, if together they are the whole of `first`'s run.
Folders survey(const std::vector<fs::path>& folders, const Store& first) {
  Folders found;
  std::vector<std::string> problems;
  for (const fs::path& folder : folders) {
    const Store store(folder);
    const std::string shard = "shard " + store.shard().describe();
    std::optional<std::string> difference = mismatch(store.schedule(), first.schedule());
    if (!difference && store.schedule().forfeitScore() != first.schedule().forfeitScore())
      difference = "--forfeit-score";
    if (!difference && !store.schedule().stopsLike(first.schedule()))
      difference = "the comparison to settle";
    if (!difference && store.shard().count != first.shard().count)
      difference = "the number of shards: " + std::to_string(store.shard().count) + " and " +
                   std::to_string(first.shard().count);
    if (difference)
      problems.push_back("mismatched " + shard + ": " + folder.string() + " and " +
                         folders[0].string() + " differ in " + *difference);
    else if (const auto [known, added] = found.emplace(store.shard().index, folder); !added)
      problems.push_back("repeated " + shard + ": in " + known->second.string() + " and " +
                         folder.string());
    else if (!store.complete())
      problems.push_back("unfinished " + shard + ": " + folder.string() + " has " +
                         store.describeProgress() + "; run its command again");
  }
  if (const auto missing = missingFrom(found, first.shard().count)) problems.push_back(*missing);
  if (!problems.empty()) throw InputError("cannot merge: " + joined(problems, "; "));
  return found;
}

}  // namespace

std::unique_ptr<Store> merge(const std::vector<fs::path>& shards, const fs::path& out) {
  if (shards.empty()) throw InputError("there are no shards to merge");
  const Schedule schedule = Store(shards[0]).schedule();
  const Folders folders = survey(shards, Store(shards[0]));
  auto whole = std::make_unique<Store>(out, schedule, Shard());
  std::optional<std::string> difference = mismatch(whole->schedule(), schedule);
  if (whole->shard() != Shard()) difference = "shard: " + whole->shard().describe() + " and 0/1";
  if (difference)
    throw InputError(out.string(), 0,
                     "it holds a run with other settings. That run and this one differ in " +
                         *difference + ". Use another folder.");
  whole->reschedule(schedule);
  for (const auto& [index, folder] : folders) {
    const Store shard(folder);
    whole->copy(shard, [&](const StoredGame& game) {
      // A damaged game is reported here, where its shard is known.
      shard.measures(game);
      return game.fixture;
    });
  }
  Settling(whole->schedule()).catchUp(*whole);
  return whole;
}

}  // namespace trails::arena
