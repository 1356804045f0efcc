#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/captions.h"
#include "analysis/report/figures.h"
#include "analysis/report/lead.h"
#include "analysis/report/ranking_tables.h"
#include "analysis/report/study_tables.h"

namespace trails::analysis {
namespace {

using Row = std::vector<std::string>;

/// With more standings than this, a brief report compares each only with the next.
constexpr std::size_t kMostComparedInFull = 6;

constexpr const char* kDefinePart =
    "A part is the games against one partner, in one role, on one board or under one set of rules.";

void addMeans(Row& row, const Summary& summary, std::initializer_list<Measure> measures) {
  for (const Measure measure : measures)
    row.push_back(formatFigure(unitOf(measure), summary.measures[measure].value));
}

Row scoreHeadings(Row row, const Report& report) {
  row.insert(row.end(), {"games", inWords(report.rankedBy), "95% interval"});
  if (report.rankedBy != Measure::Score) row.emplace_back("score");
  row.insert(row.end(), {"partner's score", "goal"});
  return row;
}

void addScore(Row& row, const Summary& summary, const Report& report) {
  row.push_back(std::to_string(summary.games));
  addMeans(row, summary, {report.rankedBy});
  row.push_back(formatInterval(Unit::Points, summary.measures[report.rankedBy]));
  if (report.rankedBy != Measure::Score) addMeans(row, summary, {Measure::Score});
  addMeans(row, summary, {Measure::PartnerScore, Measure::GoalRate});
}

std::string defineScores(const Report& report) {
  return sentences({"Each figure is a mean over the games.", define(report.rankedBy),
                    defineInterval(report),
                    report.rankedBy == Measure::Score ? "" : define(Measure::Score),
                    define(Measure::GoalRate, "Goal")});
}

/// Adds the places that the tests leave open, and the chance of the first, where they are known.
void addPlaceColumns(TextTable& table, const Report& report) {
  if (std::ranges::none_of(report.standings, [](auto& one) { return one.places.has_value(); }))
    return;
  table.rows[0].insert(table.rows[0].end(), {"place", "chance of first"});
  for (std::size_t row = 1; const Standing& standing : report.standings) {
    std::string place = "-";
    if (const auto& ends = standing.places)
      place = (*ends)[0] == (*ends)[1] ? std::to_string((*ends)[0])
                                       : fmt::format("{} to {}", (*ends)[0], (*ends)[1]);
    table.rows[row].push_back(place);
    table.rows[row++].push_back(formatFigure(Unit::Rate, standing.chanceOfFirst));
  }
  table.about +=
      " Place: a range marks a tie, as the corrected tests leave each of those places open. Chance "
      "of first: that its true mean is the highest.";
}

TextTable ranking(const Report& report) {
  // A person never forfeits, but their agent may.
  const bool ofAgents = report.subject == "agent";
  TextTable table{!ofAgents           ? "Scores by group"
                  : report.comparable ? "Ranking"
                                      : "Scores, not ranked",
                  {scoreHeadings({report.subject}, report)}};
  table.about = sentences(
      {report.comparable ? ""
                         : "The agents met different partners, so their means cannot be compared.",
       defineScores(report),
       ofAgents ? "Forfeits: games in which the agent failed, and then took default actions."
                : "A game between two subjects counts once for each. Agent forfeited: games in "
                  "which a subject's computer partner failed."});
  table.rows[0].emplace_back(ofAgents ? "forfeits" : "agent forfeited");
  TextTable::Chart& chart = table.charts.emplace_back(TextTable::Chart{
      "", Unit::Points, {}, axisTitle(inWords(report.rankedBy), Unit::Points), report.subject});
  for (const Standing& standing : report.standings) {
    Row& row = table.rows.emplace_back(Row{standing.name});
    addScore(row, standing, report);
    row.push_back(std::to_string(ofAgents ? standing.forfeits : standing.partnerForfeits));
    chart.points.push_back({standing.name, standing.measures[report.rankedBy]});
  }
  if (ofAgents) addPlaceColumns(table, report);
  // Means on one axis would be read as a ranking.
  if (!report.comparable) table.charts.clear();
  return table;
}

TextTable modelTable(const Report& report) {
  TextTable table{"Language models",
                  {{"agent", "games", "answers", "bad answers", "rate", "prompt tokens",
                    "completion tokens", "tokens a game"}}};
  table.about =
      "A bad answer was malformed or illegal, whether or not a later try was good. Rate: their "
      "share of the answers. Tokens are as the model's server counted them.";
  for (const auto& [agent, summary] : report.models) {
    const auto& [answers, bad, prompt, completion] = summary.use;
    const double each =
        static_cast<double>(prompt + completion) / static_cast<double>(summary.games);
    table.rows.push_back({agent, std::to_string(summary.games), std::to_string(answers),
                          std::to_string(bad), formatFigure(Unit::Rate, summary.use.badRate()),
                          std::to_string(prompt), std::to_string(completion),
                          fmt::format("{:.0f}", each)});
  }
  return table;
}

TextTable behaviour(const Report& report) {
  TextTable table{"Behaviour",
                  {{report.subject, "reliability", "accepts", "a deal", "rounds", "joint score",
                    "to Pareto", "to Nash", "ms a decision"}}};
  table.about = sentences(
      {"Each figure is a mean over the games.", define(Measure::Reliability),
       define(Measure::AcceptanceRate, "Accepts"), define(Measure::AgreementRate, "A deal"),
       define(Measure::Rounds), define(Measure::JointScore),
       define(Measure::ParetoDistance, "To Pareto"), define(Measure::NashDistance, "To Nash"),
       define(Measure::DecisionMs, "Ms a decision")});
  for (const Standing& standing : report.standings)
    addMeans(
        table.rows.emplace_back(Row{standing.name}), standing,
        {Measure::Reliability, Measure::AcceptanceRate, Measure::AgreementRate, Measure::Rounds,
         Measure::JointScore, Measure::ParetoDistance, Measure::NashDistance, Measure::DecisionMs});
  return table;
}

TextTable breakdown(const Report& report) {
  TextTable table{"Scores in parts of the games",
                  {scoreHeadings({report.subject, "part"}, report)},
                  Detail::Full};
  table.about =
      sentences({kDefinePart, defineRoles(), defineScores(report), define(Measure::Reliability)});
  table.nameColumns = 2;
  table.rows[0].emplace_back("reliability");
  for (const Summary& summary : report.breakdown) {
    Row& row = table.rows.emplace_back(Row{summary.name, summary.slice.describe()});
    addScore(row, summary, report);
    addMeans(row, summary, {Measure::Reliability});
  }
  return table;
}

Row comparisonRow(const Comparison& comparison) {
  return {comparison.first,
          comparison.second,
          formatFigure(Unit::Points, comparison.difference.value),
          formatInterval(Unit::Points, comparison.difference),
          formatP(comparison.holm),
          whetherReal(comparison.difference, comparison.holm)};
}

/// Adds the overall differences, and then those in parts of the games.
void addDifferences(std::vector<TextTable>& tables, const Report& report, Detail detail) {
  const bool neighboursOnly =
      detail == Detail::Brief && report.standings.size() > kMostComparedInFull;
  const std::string title =
      fmt::format("Differences in {}, clustered by {}", inWords(report.rankedBy), report.cluster);
  TextTable overall{title + (neighboursOnly ? " (neighbours in the ranking)" : ""),
                    {{"first", "second", "difference", "95% interval", "p (Holm)", "real?"}}};
  overall.about = sentences(
      {fmt::format("Difference: the first's mean {} less the second's.", inWords(report.rankedBy)),
       report.subject == "agent" ? "" : kDefineAdjustment, define(report.rankedBy),
       defineInterval(report),
       "It holds for one pair chosen in advance, but p (Holm) is corrected for testing every pair.",
       defineReal()});
  overall.nameColumns = 2;
  TextTable parts{"Differences in parts of the games", overall.rows, Detail::Full};
  parts.about = sentences({kDefinePart, defineRoles(), overall.about});
  parts.nameColumns = 3;
  parts.rows[0].insert(parts.rows[0].begin(), "part");
  for (const Comparison& comparison : report.comparisons) {
    Row row = comparisonRow(comparison);
    if (comparison.slice != Slice()) {
      row.insert(row.begin(), comparison.slice.describe());
      parts.rows.push_back(std::move(row));
    } else if (!neighboursOnly || overall.rows.size() == 1 || overall.rows.back()[0] != row[0]) {
      overall.rows.push_back(std::move(row));
    }
  }
  tables.push_back(std::move(overall));
  tables.push_back(std::move(parts));
}

TextTable anovas(const Report& report) {
  TextTable table{"Analysis of variance of scores",
                  {{"factor", "scores of", "degrees of freedom", "F", "p"}},
                  Detail::Full};
  table.about = sentences(
      {"A one-way analysis for each factor. F: the variance between its levels over that within "
       "them. The p-values are not corrected.",
       report.subject == "agent"
           ? "It takes games as independent, which those on one seed are not: "
             "prefer the table of differences."
           : "It takes one mean score for each subject."});
  table.nameColumns = 2;
  for (const auto& [factor, within, result] : report.anovas)
    table.rows.push_back({factor, within.empty() ? "all" : within,
                          fmt::format("{:.0f}, {:.0f}", result.between, result.within),
                          formatFigure(Unit::Fine, result.f), formatP(result.p)});
  return table;
}

TextTable beside(const PublishedTable& published, const Report& report) {
  TextTable table{
      published.title,
      {{"player", "condition", "n", "measured", "95% interval", "published", "difference"}}};
  const Unit unit = unitOf(published.measure);
  TextTable::Chart& chart = table.charts.emplace_back(TextTable::Chart{
      "", unit, {}, axisTitle(inWords(published.measure), unit), "player and condition"});
  const bool balanced =
      std::ranges::count(published.cells, "balanced", &PublishedTable::Cell::condition) > 0;
  table.about = sentences(
      {define(published.measure), "Measured: its mean here, over n observations.",
       defineInterval(report), "Difference: measured less published.",
       balanced ? "Balanced: each of the player's roles weighs the same." : "", defineRoles()});
  table.source =
      fmt::format("Measured: {} Published: {}.", whoseFigures(report),
                  published.source.empty() ? "as the plan gives them, which does not say who played"
                                           : published.source);
  table.nameColumns = 2;
  for (const auto& [row, condition, measured, figure] : published.cells) {
    const auto gap = measured.value ? std::optional(*measured.value - figure) : std::nullopt;
    table.rows.push_back({row, condition, fmt::format("{:.0f}", measured.count),
                          formatFigure(unit, measured.value), formatInterval(unit, measured),
                          formatFigure(unit, figure), formatFigure(unit, gap)});
    chart.points.push_back({fmt::format("{}, {}", row, condition), measured, figure});
  }
  return table;
}

const char* resultOf(const Verdict& verdict) {
  if (!verdict.holds) return verdict.required ? "FAILS" : "does not hold";
  constexpr std::array kWords{"holds", "no exception seen", "may be chance"};
  return kWords.at(static_cast<std::size_t>(verdict.ground));
}

TextTable verdicts(const Report& report) {
  TextTable table{"Expectations", {{"result", "estimate", "95% interval", "measure", "claim"}}};
  table.about =
      sentences({"Claims that the plan makes. Estimate: the mean or the difference that a "
                 "claim is about.",
                 "A claim \"holds\" if the whole interval agrees with it. \"No exception seen\": "
                 "the figure never varied, which meets the claim but does not prove it. \"May be "
                 "chance\": only the estimate agrees, which is all that the plan asks. FAILS marks "
                 "a claim that is required and not met.",
                 defineInterval(report)});
  for (const Verdict& verdict : report.verdicts) {
    const Unit unit = unitOf(verdict.measure);
    table.rows.push_back({resultOf(verdict), formatFigure(unit, verdict.estimate.value),
                          formatInterval(unit, verdict.estimate), inWords(verdict.measure),
                          verdict.claim});
    if (const std::string meaning = define(verdict.measure);
        table.about.find(meaning) == std::string::npos)
      table.about += " " + meaning;
  }
  return table;
}

TextTable fullNames(const Report& report) {
  TextTable table{"Full names", {{"agent", "command"}}, Detail::Full};
  table.about = "The program that each short name stands for. The data files have these commands.";
  for (const auto& [brief, full] : report.fullNames) table.rows.push_back({brief, full});
  return table;
}

}  // namespace

std::vector<TextTable> toTables(const Report& report, Detail detail) {
  std::vector<TextTable> tables{ranking(report), behaviour(report), modelTable(report),
                                breakdown(report)};
  if (report.comparable) addDifferences(tables, report, detail);
  std::ranges::move(rankingTables(report), std::back_inserter(tables));
  tables.push_back(anovas(report));
  std::ranges::move(studyTables(report), std::back_inserter(tables));
  for (const PublishedTable& table : report.tables) tables.push_back(beside(table, report));
  tables.push_back(verdicts(report));
  tables.push_back(fullNames(report));
  std::erase_if(tables, [&](const TextTable& table) {
    return table.rows.size() < 2 || table.detail > detail;
  });
  for (TextTable& table : tables)
    if (table.source.empty()) table.source = whoseFigures(report);
  return tables;
}

}  // namespace trails::analysis
