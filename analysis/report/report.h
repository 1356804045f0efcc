#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/effects.h"
#include "analysis/ranking/meta_game.h"
#include "analysis/sequential.h"
#include "engine/document.h"

namespace trails::analysis {

/// A part of the games. What is absent is pooled.
struct Slice {
  std::optional<std::string> partner;
  std::optional<std::string> condition;  ///< The Role of the seat that is reported.
  std::optional<std::string> board;
  std::optional<std::string> variant;

  /// Such as "against fair, when dependent", or "overall".
  std::string describe() const;
  bool operator==(const Slice&) const = default;
};

/// How an agent, or a group of subjects, did in a slice.
struct Summary {
  std::string name;
  Slice slice;
  std::uint64_t games = 0;
  std::uint64_t forfeits = 0;
  PerMeasure<Estimate> measures;
  std::uint64_t partnerForfeits = 0;
};

struct Standing : Summary {
  std::map<int, std::uint64_t> scores;    ///< How many games ended on each score.
  std::vector<Total> reliabilityByRound;  ///< From round 1.
  /// That its true mean is the highest. Absent where nothing is compared, or with one cluster.
  std::optional<double> chanceOfFirst;
  /// The best and the worst place, from 1, that the corrected tests leave open. It is tied with
  /// another agent if they differ. Absent where `chanceOfFirst` is.
  std::optional<std::array<std::size_t, 2>> places;
};

/// The first's mean ranked payoff less the second's.
struct Comparison {
  std::string first;
  std::string second;
  Slice slice;
  Estimate difference;
  std::optional<double> holm;  ///< The p-value, corrected among slices of the same kind.
};

/// Sets `holm` in each. Those whose slices are of one kind must stand together.
void correctByKind(std::vector<Comparison>& comparisons);

struct ScoreAnova {
  std::string factor;
  std::string within;  ///< The agent or group whose scores it covers, or empty for all.
  Anova result;
};

/// A claim that a plan makes about the results.
struct Verdict {
  std::string claim;
  Measure measure = Measure::Score;
  Estimate estimate;  ///< Of the mean or difference that the claim is about.
  bool holds = false;
  bool required = true;
  /// What it holds by. Only a whole interval on the right side shows that it is more than chance.
  enum class Ground : std::uint8_t { Interval, NeverVaried, EstimateAlone };
  Ground ground = Ground::Interval;
};

/// Measured values beside published ones.
struct PublishedTable {
  struct Cell {
    std::string row;
    std::string condition;
    Estimate measured;
    double published = 0;
  };
  std::string title;
  Measure measure = Measure::Score;
  std::vector<Cell> cells;
  std::string source;  ///< Who published them, and who played. It may be empty.
};

struct ModelSummary {
  std::uint64_t games = 0;
  ModelUse use;

  void add(const ModelUse& game) {
    ++games;
    use.add(game);
  }
};

/// How a figure is written: 12.3, 45%, 0.67, or as milliseconds.
enum class Unit : std::uint8_t { Points, Rate, Fine, Time };
Unit unitOf(Measure measure);

/// Something that a study observed, by the levels of its factors.
struct Variable : Effects {
  enum class Source : std::uint8_t { Games, Questions, Advice };

  Source source = Source::Games;
  std::string name;  ///< A column of the export, or "QUESTIONNAIRE / QUESTION".
  Unit unit = Unit::Points;
  std::string meaning;  ///< Such as "points at the end of a game".
};

/// How often each choice of a question was taken in a group.
struct ChoiceCounts {
  std::string question;
  std::string group;
  std::vector<std::pair<std::string, int>> counts;
};

struct SampleGame {
  std::string title;  ///< Why it was picked.
  Record record;
  std::uint64_t number = 0;
  std::string name;  ///< Such as "Game 7".
};

/// The games that a cell of the head-to-head table opens.
struct PairGames {
  struct Link {
    std::uint64_t game = 0;
    std::string why;  ///< Such as "Lowest score", which is that of `name`.
  };
  std::string name;
  std::string partner;
  std::vector<Link> games;
};

/// An agent's forfeits that have one cause, message and traceback. The words are those of the
/// first.
struct Forfeits {
  std::string agent;
  FaultDetail detail;
  std::string text;
  std::uint64_t firstGame = 0;
  std::uint64_t games = 0;
  bool mixed = false;      ///< The agent had too many messages to list, and these are the rest.
  Seat seat = Seat::Zero;  ///< The agent's, in the first game.
};

struct ShownBoard {
  std::string title;
  ScenarioPtr scenario;
};

/// Who, other than agents, played the games that are counted.
struct People {
  std::size_t realSubjects = 0;
  std::size_t simulatedSubjects = 0;
  std::vector<std::string> simulatedAgents;  ///< Entrants or partners that imitate people.
};

/// A comparison that was watched while the games were played.
struct Stopping {
  std::string first;
  std::string second;
  SequentialTest::Result test;
  /// If so, only the test's own interval is valid for this pair, and the others are approximate.
  bool stoppedEarly = false;
};

struct Report {
  std::string title;
  std::string subject = "agent";  ///< What a standing is of.
  std::string cluster = "seed";   ///< What intervals are clustered by.
  std::optional<std::uint64_t> seed;
  std::uint64_t games = 0;
  bool simulated = false;          ///< Simulated people took part. Every output then says so.
  std::vector<std::string> notes;  ///< Shown under the title.
  /// `forfeits`, as lines for a terminal. They quote output that may vary, so JSON omits them.
  std::vector<std::string> faults;
  std::vector<Standing> standings;  ///< Highest mean payoff first.
  std::vector<Summary> breakdown;
  std::vector<Comparison> comparisons;
  std::vector<ScoreAnova> anovas;
  std::vector<PublishedTable> tables;
  std::vector<Verdict> verdicts;
  std::vector<SampleGame> samples;
  /// Payoff if some rule makes it differ from the score. RankedPayoff if a forfeit lowered one.
  Measure rankedBy = Measure::Score;
  std::map<std::string, ModelSummary> models;  ///< By agent.
  std::vector<Variable> variables;
  std::vector<ChoiceCounts> choices;
  ForfeitScore forfeitScore = ForfeitScore::Final;
  /// False if the agents met different partners. The standings are then in the plan's order and are
  /// no ranking, and their comparisons are in JSON alone.
  bool comparable = true;
  std::optional<MetaGame> metaGame;  ///< Of a round robin.
  std::optional<Stopping> stopping;
  People people;
  std::vector<ShownBoard> boards;
  std::vector<Forfeits> forfeits;
  std::vector<PairGames> pairs;
  std::vector<SampleGame> linkedGames;  ///< Those of `forfeits` and `pairs`, if no source has them.
  std::map<std::string, std::string> fullNames;  ///< By short name. See `withShortNames`.
};

/// The report for people to read. `shortNames` is by full name.
Report withShortNames(Report report, const std::map<std::string, std::string>& shortNames);

/// Decision times differ from run to run, so JSON has them only on request.
enum class Times : std::uint8_t { Omit, Include };
Json toJson(const Report& report, Times times = Times::Omit);

/// Brief is what fits a terminal.
enum class Detail : std::uint8_t { Brief, Full };

/// A titled table of plain text, whose first row is its header. Its caption is `about` and then
/// `source`, and goes wherever the table or one of its charts goes.
struct TextTable {
  std::string title;
  std::vector<std::vector<std::string>> rows;
  Detail detail = Detail::Brief;  ///< The least that shows it.
  std::string about;              ///< Defines its terms, for a reader who sees nothing else.

  struct Point {
    std::string label;
    Estimate estimate;
    std::optional<double> published;
  };
  struct Chart {
    std::string title;
    Unit unit = Unit::Points;
    std::vector<Point> points;
    std::string valueAxis;  ///< Such as "mean score (points)".
    std::string labelAxis;  ///< Such as "agent".
    std::string about;      ///< What its caption needs beyond the table's.
  };
  std::vector<Chart> charts;  ///< What the page draws above it.
  /// Whose figures they are: agents', simulated people's or real people's. `toTables` sets it.
  std::string source;
  std::size_t nameColumns = 1;  ///< This many, from the left, say what a row is of.
  bool unfamiliar = false;      ///< Even a terminal shows its `about`.
};
/// The lines that go under the title: the notes, and what must be said of simulated people.
std::vector<std::string> remarks(const Report& report);
std::vector<TextTable> toTables(const Report& report, Detail detail = Detail::Brief);

/// Reads a game by its number, so that a report need not hold all that its page shows.
using GameSource = std::function<SampleGame(std::uint64_t number)>;
/// One page that needs no other file and no network.
std::string toHtml(const Report& report, const GameSource& source = {});

}  // namespace trails::analysis
