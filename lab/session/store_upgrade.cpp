#include "lab/session/store_upgrade.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "lab/session/store_format.h"
#include "lab/study/study_file.h"

// A store of version 2 may hold rows of version 1 too, so each row goes by the keys that it has.

namespace trails::lab {
namespace {

void supply(Json& row, const Json& defaults) {
  for (const auto& [key, value] : defaults.items())
    if (!row.contains(key)) row[key] = value;
}

void upgradeStudyRow(Json& row) {
  if (row.contains("clock")) return supply(row, {{"scrub_due", false}});
  if (!row.contains("versions")) {
    row["versions"].push_back(
        {{"utc", 0}, {"changes", Json::array()}, {"snapshot", row.at("snapshot")}});
    row.erase("snapshot");
  }
  // No agents were named. These revisions are the last that could have written such a store.
  supply(row, {{"sitting", ""}, {"agents", {{"pal", 2}, {"planner", 2}, {"sim", 2}}}});
}

Json visitsOf(const Json& subject) {
  Json visits = Json::array();
  for (const Json& time : subject.at("page_times"))
    visits.push_back({{"page", visits.size()}, {"utc", 0}, {"version", 1}, {"took", time}});
  if (subject.at("ending") != "erased")
    visits.push_back({{"page", subject.at("page")}, {"utc", 0}, {"version", 1}});
  return visits;
}

void upgradeSubject(Json& row, const Study& study) {
  if (row.contains("payout")) supply(row["payout"], {{"game", 0}});
  if (!row.contains("condition")) return;
  std::vector<std::size_t> asListed(study.games.size());
  std::iota(asListed.begin(), asListed.end(), 0);
  supply(row, {{"order", 0},
               {"sequence", asListed},
               {"language", study.conditions.at(row["condition"].get<std::size_t>()).language},
               {"extra_absence", 0}});
  row["reports_shown"] = row.value("reports_shown", false) || row.at("games").empty();
  for (Json& form : row.at("forms")) supply(form, {{"utc", 0}, {"version", 1}});
  if (!row.contains("visits")) row["visits"] = visitsOf(row);
  row.erase("page_times");
}

/// Version 1 did not keep which game it had drawn, but the same draw gives it.
int paidGame(const Study& study, std::uint64_t seed, Subject subject) {
  const Payout paid = std::exchange(subject.payout, std::nullopt).value();
  const Payout again = earnings(study, subject, seed);
  return again.points == paid.points ? again.game : 0;
}

void upgradeGame(Json& row) {
  supply(row, {{"planned", row.at("number").get<int>() - 1}, {"utc", 0}, {"version", 1}});
}

/// Whether any row had to change.
bool upgradeTable(storage::Database& file, const std::string& table,
                  const std::function<void(Json&)>& upgrade) {
  SQLite::Database& sql = file.sql();
  std::map<std::int64_t, std::string> changed;
  for (SQLite::Statement rows(sql, "SELECT id, body FROM " + table); rows.executeStep();) {
    const Field stored = Field::fromJson(rows.getColumn(1).getString(), file.name());
    Json row = stored.json();
    try {
      upgrade(row);
    } catch (const Json::exception& error) {
      stored.fail("a row of " + table + " is damaged: " + error.what());
    } catch (const std::out_of_range&) {
      stored.fail("a row of " + table + " does not fit the study");
    }
    if (row != stored.json()) changed[rows.getColumn(0).getInt64()] = jsonLine(row);
  }
  if (changed.empty()) return false;
  // SQLite looks for a name among the temporary tables first.
  sql.exec(
      fmt::format("CREATE TEMP TABLE {0} AS SELECT * FROM main.{0};"
                  "CREATE INDEX temp.by_id_{0} ON {0} (id)",
                  table));
  if (table == "steps") sql.exec("CREATE INDEX temp.by_game ON steps (game)");
  SQLite::Statement update(sql, fmt::format("UPDATE temp.{} SET body = ? WHERE id = ?", table));
  for (const auto& [id, body] : changed) {
    update.reset();
    update.bind(1, body);
    update.bind(2, id);
    update.exec();
  }
  return true;
}

}  // namespace

std::vector<std::string> upgradeInMemory(storage::Database& file) {
  SQLite::Database& sql = file.sql();
  const int queryOnly = sql.execAndGet("PRAGMA query_only").getInt();
  sql.exec("PRAGMA query_only = OFF; PRAGMA temp_store = MEMORY");
  std::vector<std::string> tables;
  const auto upgrade = [&](const std::string& table, const std::function<void(Json&)>& step) {
    if (upgradeTable(file, table, step)) tables.push_back(table);
  };
  const auto asField = [&](const Json& row) { return Field::fromJson(jsonLine(row), file.name()); };

  std::optional<StoreHeader> header;
  upgrade("study", [&](Json& row) {
    upgradeStudyRow(row);
    if (row.contains("versions")) header = parseHeader(asField(row));
  });
  if (header) {
    const Study study = restoreStudy(header->versions.back().snapshot, file.name());
    upgrade("subjects", [&](Json& row) {
      const bool gameUnknown = row.contains("payout") && !row["payout"].contains("game");
      upgradeSubject(row, study);
      if (gameUnknown)
        row["payout"]["game"] =
            paidGame(study, header->seed, parseSubject(asField(row), study, kMaxSubjects));
    });
    upgrade("games", upgradeGame);
    upgrade("steps", [](Json& row) { supply(row, {{"utc", 0}}); });
  }
  sql.exec(fmt::format("PRAGMA query_only = {}", queryOnly));
  return tables;
}

void storeUpgrade(storage::Database& file, const std::vector<std::string>& tables) {
  for (const std::string& table : tables)
    file.sql().exec(
        fmt::format("REPLACE INTO main.{0} SELECT * FROM temp.{0}; DROP TABLE temp.{0}", table));
  file.upgrade();
}

}  // namespace trails::lab
