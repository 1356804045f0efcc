#include "coach/train/evaluation.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "coach/dialogue/corpus.h"
#include "coach/train/parallel.h"
#include "engine/error.h"

namespace trails::coach {
namespace {

using Cell = ResultTable::Cell;
using Sample = std::vector<std::size_t>;
/// For each dialogue.
using Counts = std::vector<Confusion>;
using TacticCounts = std::vector<PerTactic<Confusion>>;

Confusion sumOf(const Counts& counts, const Sample& sample) {
  Confusion sum;
  for (const std::size_t unit : sample) sum += counts[unit];
  return sum;
}

PerTactic<Confusion> sumOf(const TacticCounts& counts, const Sample& sample) {
  PerTactic<Confusion> sum;
  for (const std::size_t unit : sample)
    for (const Tactic tactic : kAllTactics) sum[tactic] += counts[unit][tactic];
  return sum;
}

Confusion totalOf(const Counts& counts) {
  Confusion sum;
  for (const Confusion& each : counts) sum += each;
  return sum;
}

Interval estimateOf(const Counts& counts, double (Confusion::*measure)() const) {
  return bootstrap(counts.size(),
                   [&](const Sample& sample) { return (sumOf(counts, sample).*measure)(); });
}

/// The paper's figures are for sales alone.
template <class Name>
Cell paperFigure(Domain domain, const std::map<Name, double>& figures, Name name) {
  const auto found = figures.find(name);
  return domain == Domain::Sale && found != figures.end() ? Cell(found->second) : Cell();
}

ResultTable tableFor(Domain domain, const std::string& key, const std::string& title,
                     std::vector<analysis::Heading> columns) {
  const PerDomain<std::string_view> sources{{"CraigslistBargain", "CaSiNo", "games"}};
  return {fmt::format("{}_{}", name(domain), key), fmt::format("{}: {}", sources[domain], title),
          std::move(columns)};
}

/// What is found in each labelled turn when it is given on its own.
std::map<const Turn*, TacticSet> foundAlone(const Coach& coach, const Dialogues& dialogues) {
  std::map<const Turn*, TacticSet> found;
  for (const Dialogue* dialogue : dialogues)
    for (const Turn& turn : dialogue->turns)
      if (turn.labels)
        found[&turn] = coach.model.detector.readAlone(turn.text, coach.lists).tactics;
  return found;
}

ResultTable detectors(const Coach& coach, Domain domain, const Dialogues& dialogues) {
  const std::map<const Turn*, TacticSet> alone = foundAlone(coach, dialogues);
  const std::map<Tactic, double> paper{{Tactic::Describe, .88},
                                       {Tactic::Rephrase, .74},
                                       {Tactic::Embellish, .70},
                                       {Tactic::AddressConcerns, .95},
                                       {Tactic::Propose, .88}};
  ResultTable table = tableFor(domain, "detectors", "learned detectors",
                               {{"tactic", "tactic"},
                                {"turns", "turns"},
                                {"uses", "uses"},
                                {"accuracy", "accuracy"},
                                {"majority", "majority"},
                                {"f1", "F1"},
                                {"f1_alone", "F1 of lone lines"},
                                {"paper_accuracy", "paper accuracy"}});
  for (const Tactic tactic : kLearnedTactics) {
    Counts counts;
    Counts countsAlone;
    for (const Dialogue* dialogue : dialogues) {
      if (!dialogue->labelled.has(tactic)) continue;
      Confusion& count = counts.emplace_back();
      Confusion& countAlone = countsAlone.emplace_back();
      for (const Turn& turn : dialogue->turns) {
        if (!turn.labels || !learnedIn(domain, turn.speaker).has(tactic)) continue;
        count.add(turn.reading.tactics.has(tactic), turn.labels->has(tactic));
        countAlone.add(alone.at(&turn).has(tactic), turn.labels->has(tactic));
      }
    }
    const Confusion total = totalOf(counts);
    if (total.total() == 0) continue;
    table.rows.push_back(
        {std::string(name(tactic)), static_cast<std::size_t>(total.total()),
         static_cast<std::size_t>(total.positives()), estimateOf(counts, &Confusion::accuracy),
         total.majority(), estimateOf(counts, &Confusion::f1),
         estimateOf(countsAlone, &Confusion::f1), paperFigure(domain, paper, tactic)});
  }
  if (domain == Domain::Sale) table.note = "The shipped labels are model-labelled.";
  if (domain == Domain::Campsite)
    table.note =
        "The labels are those of CaSiNo's annotators, but address_concerns and propose are "
        "model-labelled.";
  return table;
}

/// A sale is scored on the paper's tactics. Elsewhere, those that cannot occur are left out.
TacticSet scoredIn(Domain domain) {
  if (domain == Domain::Sale) return kPaperTactics;
  return kAllTactics - (kLearnedTactics - learnedIn(domain, kSeller));
}

std::vector<ResultTable> predictors(const Model& model, Domain domain, const Dialogues& dialogues) {
  using Kind = Predictor::Kind;
  const std::map<Kind, double> paperMacro{
      {Kind::LstmWords, .382}, {Kind::LstmCategory, .384}, {Kind::Lstm, .397}};
  const std::map<Kind, double> paperMicro{
      {Kind::LstmWords, .536}, {Kind::LstmCategory, .539}, {Kind::Lstm, .592}};
  std::vector<TacticCounts> counts(model.predictors.size());
  inParallel(counts.size(), [&](std::size_t i) {
    for (const Dialogue* dialogue : dialogues)
      counts[i].push_back(model.predictors[i].score(*dialogue, model.lexicon));
  });
  const TacticCounts& chosen = counts[static_cast<std::size_t>(model.chosen)];
  const TacticSet scored = scoredIn(domain);

  ResultTable table = tableFor(domain, "predictors", "predicting the next turn's tactics",
                               {{"predictor", "predictor"},
                                {"macro_f1", "macro F1"},
                                {"micro_f1", "micro F1"},
                                {"paper_macro", "paper macro"},
                                {"paper_micro", "paper micro"},
                                {"development_f1", "development F1"}});
  ResultTable lead = tableFor(
      domain, "predictor_lead", "the lead of " + name(model.chosen) + ", on the same dialogues",
      {{"over", "over"}, {"macro_f1", "macro F1"}, {"micro_f1", "micro F1"}});
  for (const Predictor& predictor : model.predictors) {
    const TacticCounts& own = counts[static_cast<std::size_t>(predictor.kind)];
    std::vector<Cell> row{name(predictor.kind)};
    std::vector<Cell> gaps = row;
    for (const auto f1 : {macroF1, microF1}) {
      row.emplace_back(bootstrap(
          own.size(), [&](const Sample& sample) { return f1(sumOf(own, sample), scored); }));
      gaps.emplace_back(bootstrap(own.size(), [&](const Sample& sample) {
        return f1(sumOf(chosen, sample), scored) - f1(sumOf(own, sample), scored);
      }));
    }
    row.push_back(paperFigure(domain, paperMacro, predictor.kind));
    row.push_back(paperFigure(domain, paperMicro, predictor.kind));
    row.emplace_back(predictor.developmentF1);
    table.rows.push_back(std::move(row));
    if (predictor.kind != model.chosen) lead.rows.push_back(std::move(gaps));
  }
  table.note =
      fmt::format("{} dialogues and {} tactics, as the detectors find them. The coach uses {}.",
                  dialogues.size(), scored.size(), name(model.chosen));
  return {table, lead};
}

ResultTable selectors(const Selector& selector, Domain domain, const Dialogues& dialogues) {
  using Kind = Selector::Kind;
  const std::array<std::string, Selector::kKindCount> names{
      "tactic counts",   "without the prior", "without abstract tactics", "without lexical tactics",
      "without stage 1", "without stage 2",   "word 1- to 3-grams"};
  const std::map<Kind, double> paper{{Kind::Tactics, .83},           {Kind::WithoutAbstract, .71},
                                     {Kind::WithoutLexical, .72},    {Kind::WithoutOpening, .81},
                                     {Kind::WithoutBargaining, .59}, {Kind::Words, .60}};
  ResultTable table = tableFor(domain, "selector", "predicting success",
                               {{"features", "features"},
                                {"accuracy", "accuracy"},
                                {"majority", "majority"},
                                {"paper", "paper"}});
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto kind = static_cast<Kind>(i);
    Counts counts;
    for (const Dialogue* dialogue : dialogues) {
      Confusion count;
      for (const Seat side : kSeats)
        if (const auto success = selector.label(*dialogue, side);
            success && dialogue->coached[side])
          count.add(selector.chance(*dialogue, side, kind) >= 0.5, *success);
      if (count.total() > 0) counts.push_back(count);
    }
    if (counts.empty()) break;
    table.rows.push_back({names[i], estimateOf(counts, &Confusion::accuracy),
                          totalOf(counts).majority(), paperFigure(domain, paper, kind)});
    table.note = fmt::format(
        "{} outcomes to train and {} to test. Failure is {:.3g} or less, and success {:.3g} or "
        "more.",
        selector.examples, totalOf(counts).total(), selector.failure, selector.success);
  }
  return table;
}

ResultTable weights(const Selector& selector, Domain domain) {
  ResultTable table = tableFor(domain, "weights", "the selector's weights for the coached side",
                               {{"tactic", "tactic"},
                                {"stage_1", "stage 1"},
                                {"stage_2", "stage 2"},
                                {"paper_stage_1", "paper stage 1"},
                                {"paper_stage_2", "paper stage 2"}});
  const auto paper = [&](Tactic tactic, Stage stage) {
    return domain == Domain::Sale ? analysis::cellOf(paperWeight(tactic, stage)) : Cell();
  };
  for (const Tactic tactic : scoredIn(domain))
    table.rows.push_back({std::string(name(tactic)), selector.weight(tactic, Stage::Opening),
                          selector.weight(tactic, Stage::Bargaining), paper(tactic, Stage::Opening),
                          paper(tactic, Stage::Bargaining)});
  table.note =
      selector.priorShare > 0
          ? fmt::format(
                "The prior is {} times the paper's weights, with not_first's sign reversed.",
                selector.priorShare)
          : "Cross-validation gave the paper's weights no share in the prior.";
  return table;
}

ResultTable talkativeness(const Coach& coach, Domain domain, const Dialogues& dialogues) {
  // Scoring "it happened" as a hit makes an accuracy of each rate.
  Counts quiet(dialogues.size()), repeated(dialogues.size());
  inParallel(dialogues.size(), [&](std::size_t i) {
    const std::vector<std::optional<Wording>> advice = adviseThrough(coach, *dialogues[i]);
    PerSeat<std::string> last;
    for (std::size_t at = 0; at < advice.size(); ++at) {
      const Turn& turn = dialogues[i]->turns[at];
      if (!isTarget(*dialogues[i], turn)) continue;
      quiet[i].add(!advice[at], true);
      repeated[i].add(advice[at] && advice[at]->instruction == last[turn.speaker], true);
      if (advice[at]) last[turn.speaker] = advice[at]->instruction;
    }
  });
  ResultTable table = tableFor(
      domain, "advice", "advice on each turn",
      {{"the_coach", "the coach"}, {"share_of_turns", "share of turns"}, {"paper", "paper"}});
  table.rows = {{"has nothing to say", estimateOf(quiet, &Confusion::accuracy), .018},
                {"repeats itself", estimateOf(repeated, &Confusion::accuracy), .10}};
  return table;
}

std::vector<ResultTable> evaluateDomain(const Coach& coach, Domain domain,
                                        const Dialogues& dialogues) {
  std::vector<ResultTable> tables{detectors(coach, domain, dialogues)};
  if (coach.model.dialogues[domain] > 0)
    for (ResultTable& table : predictors(coach.model, domain, dialogues))
      tables.push_back(std::move(table));
  if (const Selector& selector = coach.model.selectors[domain]; selector.trained()) {
    tables.push_back(selectors(selector, domain, dialogues));
    tables.push_back(weights(selector, domain));
  }
  if (domain == Domain::Sale) tables.push_back(talkativeness(coach, domain, dialogues));
  std::erase_if(tables, [](const ResultTable& table) { return table.rows.empty(); });
  if (std::any_of(dialogues.begin(), dialogues.end(),
                  [](const Dialogue* each) { return each->simulated; }))
    for (ResultTable& table : tables) table.title += " (with simulated people)";
  return tables;
}

}  // namespace

std::vector<ResultTable> evaluate(const Coach& coach, std::vector<Dialogue> dialogues) {
  PerDomain<Dialogues> unseen;
  PerDomain<std::size_t> seen;
  for (const Dialogue& dialogue : dialogues) {
    if (coach.model.hasSeen(dialogue))
      ++seen[dialogue.domain];
    else
      unseen[dialogue.domain].push_back(&dialogue);
  }
  inParallel(dialogues.size(), [&](std::size_t i) {
    if (!coach.model.hasSeen(dialogues[i])) coach.read(dialogues[i]);
  });

  std::vector<ResultTable> tables{
      {"dialogues",
       "Dialogues",
       {{"kind", "kind"},
        {"tested", "tested"},
        {"left_out_as_seen_in_training", "left out as seen in training"}},
       {},
       coach.model.provenance}};
  for (const Domain domain : kDomains) {
    if (seen[domain] + unseen[domain].size() > 0)
      tables[0].rows.push_back({std::string(name(domain)), unseen[domain].size(), seen[domain]});
    if (unseen[domain].empty()) continue;
    for (ResultTable& table : evaluateDomain(coach, domain, unseen[domain]))
      tables.push_back(std::move(table));
  }
  if (tables.size() == 1)
    throw InputError(
        "nothing can be measured: that takes dialogues of a kind that the model was trained on, "
        "or with labels, and not those it was trained on. " +
        coach.model.provenance);
  return tables;
}

ResultTable userStudy(const std::filesystem::path& folder) {
  struct Arm {
    std::string condition;
    std::string file;
    double paperRatio;
    double paperDeals;
  };
  ResultTable table{"user_study",
                    "The paper's user study, recomputed",
                    {{"condition", "condition"},
                     {"dialogues", "dialogues"},
                     {"sale_to_list", "sale-to-list"},
                     {"paper", "paper"},
                     {"in_deals_only", "in deals only"},
                     {"deals", "deals"},
                     {"paper_deals", "paper deals"}},
                    {},
                    "Sale-to-list counts a dialogue with no deal as 0."};
  for (const Arm& arm : {Arm{"none", "no", .22, .66}, Arm{"static", "static", .19, .51},
                         Arm{"dynamic", "dynamic", .35, .83}}) {
    std::vector<double> ratios, inDeals, deals;
    for (const Dialogue& dialogue :
         readDialogues({folder / ("result_dialogs_" + arm.file + ".json")})) {
      const std::optional<double>& ratio = dialogue.outcome[kSeller];
      ratios.push_back(ratio.value_or(0));
      deals.push_back(ratio ? 1 : 0);
      if (ratio) inDeals.push_back(*ratio);
    }
    table.rows.push_back({arm.condition, ratios.size(), meanOf(ratios), arm.paperRatio,
                          meanOf(inDeals), meanOf(deals, analysis::kRateBounds), arm.paperDeals});
  }
  return table;
}

}  // namespace trails::coach
