#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/report/captions.h"
#include "analysis/report/figures.h"
#include "analysis/report/forfeits.h"
#include "analysis/report/head_to_head.h"
#include "analysis/report/lead.h"
#include "analysis/report/packing.h"
#include "analysis/report/page_games.h"
#include "engine/files.h"

// assets/report/types.js describes the page's data. Every figure that the page shows as text is
// written here, so that it is rounded alike wherever it stands.

namespace trails::analysis {
namespace {

/// A table with more cells is packed.
constexpr std::size_t kMostPlainCells = 5000;
constexpr std::size_t kMostBoards = 24;

/// With no "<" in it, no text can end the script element that holds it.
std::string scriptSafe(const Json& json) {
  std::string safe;
  for (const char byte : jsonLine(json))
    if (byte == '<')
      safe += "\\u003c";
    else
      safe += byte;
  return safe;
}

Json packedIfLarge(Json json, const TextTable& table) {
  return table.rows.size() * table.rows[0].size() > kMostPlainCells ? Json(packed(json))
                                                                    : std::move(json);
}

std::string withInterval(Unit unit, const Estimate& estimate) {
  const std::string figure = formatFigure(unit, estimate.value);
  return estimate.interval() ? figure + " (" + formatInterval(unit, estimate) + ")" : figure;
}

Json pointJson(const TextTable::Point& point, Unit unit) {
  const Estimate& estimate = point.estimate;
  Json json{{"label", point.label}, {"text", withInterval(unit, estimate)}};
  if (estimate.value) json["value"] = *estimate.value;
  if (const auto ends = estimate.interval()) json["ci95"] = *ends;
  if (point.published) json["published"] = *point.published;
  return json;
}

Json textTableJson(const TextTable& table, const Report& report) {
  Json json{{"title", table.title},
            {"about", table.about},
            {"source", table.source.empty() ? whoseFigures(report) : table.source},
            {"nameColumns", table.nameColumns},
            {"rows", packedIfLarge(table.rows, table)},
            {"detail", table.detail == Detail::Full},
            {"charts", Json::array()}};
  for (const auto& [title, unit, points, valueAxis, labelAxis, about] : table.charts) {
    Json& chart = json["charts"].emplace_back(Json{{"title", title},
                                                   {"rate", unit == Unit::Rate},
                                                   {"valueAxis", valueAxis},
                                                   {"labelAxis", labelAxis},
                                                   {"about", about},
                                                   {"points", Json::array()}});
    for (const TextTable::Point& point : points) chart["points"].push_back(pointJson(point, unit));
  }
  return json;
}

Json spreadJson(const Standing& standing) {
  Json json{{"name", standing.name},
            {"games", standing.games},
            {"scores", standing.scores},
            {"reliability", Json::array()}};
  for (const Total& round : standing.reliabilityByRound)
    json["reliability"].push_back({{"mean", round.mean().value_or(0)},
                                   {"text", formatFigure(Unit::Fine, round.mean())},
                                   {"n", round.count}});
  return json;
}

Json headToHeadJson(const Report& report, PageGames& games) {
  std::map<std::pair<std::string, std::string>, const PairGames*> pairs;
  for (const PairGames& pair : report.pairs) pairs[{pair.name, pair.partner}] = &pair;
  const auto addLinks = [&](Json& links, const std::string& name, const std::string& partner) {
    if (const auto pair = pairs.find({name, partner}); pair != pairs.end())
      for (const auto& [game, why] : pair->second->games)
        if (const auto slot = games.slotOf(game);
            slot &&
            std::ranges::none_of(links, [&](const Json& link) { return link["slot"] == *slot; }))
          links.push_back(
              {{"slot", *slot}, {"title", fmt::format("{} of {}, game {}", why, name, game)}});
  };
  const auto [table, means] = headToHead(report);
  Json cells = Json::array();
  for (std::size_t row = 0; row < means.size(); ++row) {
    Json& json = cells.emplace_back(Json::array());
    for (const Estimate& mean : means[row]) {
      Json& cell = json.emplace_back();
      if (!mean.value) continue;
      const std::string& name = table.rows[row + 1][0];
      const std::string& partner = table.rows[0][json.size()];
      cell = {{"value", *mean.value},
              {"text", fmt::format("mean {} {}", inWords(report.rankedBy),
                                   withInterval(Unit::Points, mean))},
              {"links", Json::array()}};
      addLinks(cell["links"], name, partner);
      if (report.subject == "agent") addLinks(cell["links"], partner, name);
    }
  }
  return {{"table", textTableJson(table, report)},
          {"cells", packedIfLarge(std::move(cells), table)}};
}

Json forfeitsJson(const Report& report, PageGames& games) {
  if (report.forfeits.empty()) return {};
  Json json{{"summary", countCauses(report)},
            {"table", textTableJson(forfeitTable(report), report)}};
  for (const Forfeits& kind : report.forfeits) {
    Json& example = json["examples"].emplace_back(
        Json{{"stderr", kind.detail.errors}, {"seat", number(kind.seat)}});
    if (const auto slot = games.slotOf(kind.firstGame)) example["slot"] = *slot;
  }
  return json;
}

Json pageData(const Report& report, const GameSource& source) {
  PageGames games(report, source);
  Json data{{"title", report.title},
            {"seed", report.seed ? Json(std::to_string(*report.seed)) : Json()},
            {"games", report.games},
            {"source", whoseFigures(report)},
            {"simulated", report.simulated},
            {"comparable", report.comparable},
            {"lead", describeLead(report)},
            {"notes", report.notes},
            {"reliability", define(Measure::Reliability)}};
  for (const char* list : {"failures", "boards", "spreads", "tables", "samples"})
    data[list] = Json::array();
  for (const Verdict& verdict : report.verdicts)
    if (!verdict.holds)
      data["failures"].push_back(
          {{"claim", verdict.claim},
           {"required", verdict.required},
           {"estimate", withInterval(unitOf(verdict.measure), verdict.estimate)}});
  for (const auto& [title, scenario] : report.boards)
    if (data["boards"].size() < kMostBoards)
      data["boards"].push_back({{"title", title}, {"board", boardJson(*scenario)}});
  data["moreBoards"] = report.boards.size() - data["boards"].size();
  for (const Standing& standing : report.standings)
    if (standing.games > 0) data["spreads"].push_back(spreadJson(standing));
  for (const TextTable& table : toTables(report, Detail::Full))
    data["tables"].push_back(textTableJson(table, report));
  data["hasRanking"] = !report.standings.empty();
  for (const SampleGame& sample : report.samples)
    data["samples"].push_back(
        {{"slot", games.slotOf(sample.number).value_or(0)}, {"title", sample.title}});
  data["forfeits"] = forfeitsJson(report, games);
  data["headToHead"] = headToHeadJson(report, games);
  data["shelves"] = games.shelves();
  return data;
}

}  // namespace

std::string toHtml(const Report& report, const GameSource& source) {
  const auto asset = [](const std::string& name) {
    return readText(assetPath("report/" + name), std::size_t{1} << 20);
  };
  std::string page = asset("page.html");
  const auto insert = [&](const std::string& mark, const std::string& content) {
    const std::size_t at = page.find(mark);
    if (at == std::string::npos) throw Error("the report's page.html has no " + mark);
    page.replace(at, mark.size(), content);
  };
  std::string script;
  for (const char* file : {"dom.js", "unpack.js", "columns.js", "saving.js", "tables.js",
                           "drawing.js", "charts.js", "board.js", "viewer.js", "page.js"})
    script += asset(file);
  insert("{{script}}", script);
  insert("{{style}}", asset("style.css"));
  // Last, since users' text in it may look like a mark.
  insert("{{data}}", scriptSafe(pageData(report, source)));
  return page;
}

}  // namespace trails::analysis
