#include "arena/outputs.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "arena/tidy.h"
#include "engine/files.h"

namespace trails::arena {
namespace {

namespace fs = std::filesystem;

Columns withKeys(const Columns& rest) {
  Columns columns{
      {"game", "The game's number, as `trails records --game` takes it"},
      {"cluster", "Games with the same value share a seed or a generated board"},
      {"scenario", "The scenario's name, or the condition that its board was generated for"},
      {"board", "The board's name"},
      {"variant", "The variant of the rules"},
      {"index", "The game's index among those of its pair, seating, board and variant"},
      {"agent_0", "Who sat in seat 0"},
      {"agent_1", "Who sat in seat 1"},
      {"kind_0", "Seat 0: agent, or simulated for a simulated person"},
      {"kind_1", "Seat 1: agent, or simulated for a simulated person"}};
  columns.insert(columns.end(), rest.begin(), rest.end());
  return columns;
}

/// A table too large to hold. It takes its name only once it is whole.
class CsvFile {
 public:
  CsvFile(fs::path path, const Columns& columns)
      : path_(std::move(path)), draft_(path_.string() + ".part"), out_(draft_), csv_(columns) {}
  CsvFile(const CsvFile&) = delete;
  CsvFile& operator=(const CsvFile&) = delete;
  ~CsvFile() {
    std::error_code gone;
    fs::remove(draft_, gone);
  }

  Csv& csv() { return csv_; }
  void endRow() {
    csv_.endRow();
    out_ << csv_.take();
    check();
  }
  void finish() {
    out_ << csv_.take();
    out_.close();
    check();
    fs::rename(draft_, path_);
  }

 private:
  void check() const {
    if (!out_)
      throw Error("cannot write " + path_.string() + ": " + std::generic_category().message(errno));
  }

  fs::path path_;
  fs::path draft_;
  std::ofstream out_;
  Csv csv_;
};

std::string codebook() {
  Csv csv({{"file"}, {"column"}, {"meaning"}});
  for (const Column& column : withKeys(gameColumns()))
    csv.text("games.csv").text(column.name).text(column.meaning).endRow();
  for (const Column& column : withKeys(roundColumns()))
    csv.text("rounds.csv").text(column.name).text(column.meaning).endRow();
  return csv.take();
}

}  // namespace

void writeReport(const Report& report, const fs::path& folder) {
  writeFile(folder / "summary.json", jsonLine(toJson(report)) + '\n');
  writeFile(folder / "report.html", toHtml(report));
}

void writeCsv(const Store& store, const fs::path& folder) {
  const Schedule& schedule = store.schedule();
  const std::vector<std::string> entrants = schedule.plan().entrants();
  CsvFile games(folder / "games.csv", withKeys(gameColumns()));
  CsvFile rounds(folder / "rounds.csv", withKeys(roundColumns()));
  store.forEach(store.begin(), store.next(), [&](const StoredGame& game) {
    const Fixture& fixture = game.fixture;
    const Record record = store.record(game);
    const Schedule::Board& board = schedule.boards()[fixture.board];
    const auto keyed = [&](CsvFile& file) -> Csv& {
      Csv& csv = file.csv();
      csv.integer(static_cast<std::int64_t>(fixture.number));
      csv.integer(static_cast<std::int64_t>(fixture.cluster));
      csv.text(schedule.scenarioNames()[board.scenario]).text(board.setup.name);
      csv.text(schedule.plan().variants[fixture.variant].name);
      csv.integer(static_cast<std::int64_t>(fixture.index));
      for (const Seat seat : kSeats) csv.text(entrants[fixture.entrants[seat]]);
      for (const Seat seat : kSeats) csv.text(name(record.header.kinds[seat]));
      return csv;
    };
    addCells(keyed(games), store.measures(game));
    games.endRow();
    for (const RoundMeasures& round : measureRounds(record)) {
      addCells(keyed(rounds), round, board.setup.palette);
      rounds.endRow();
    }
  });
  games.finish();
  rounds.finish();
  writeFile(folder / "codebook.csv", codebook());
}

}  // namespace trails::arena
