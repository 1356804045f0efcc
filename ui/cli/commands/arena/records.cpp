#include <fmt/format.h>

#include "arena/store/store.h"
#include "engine/record_format.h"
#include "ui/cli/command.h"

namespace trails::cli {
namespace {

struct RecordsArguments {
  std::filesystem::path source;
  std::optional<std::uint64_t> game;
};

void printGamesOfRun(const RecordsArguments& arguments) {
  const arena::Store store(arguments.source);
  if (arguments.game)
    fmt::print("{}", formatRecord(store.record(*arguments.game)));
  else
    store.forEach(store.begin(), store.end(), [&](const arena::StoredGame& game) {
      fmt::print("{}", formatRecord(store.record(game)));
    });
}

void printGamesOfFile(const RecordsArguments& arguments) {
  std::uint64_t games = 0;
  forEachRecord({arguments.source}, Unfinished::Allow, [&](const Record& record) {
    if (arguments.game.value_or(games) == games) fmt::print("{}", formatRecord(record));
    ++games;
  });
  if (arguments.game && *arguments.game >= games)
    throw InputError(
        arguments.source, 0,
        fmt::format("there is no game {}: its games are 0 to {}", *arguments.game, games - 1));
}

const Registration kRecords([](Command trails) {
  static RecordsArguments arguments;
  Command command =
      trails.subcommand("records", "Print the games of a tournament or a file, or one of them",
                        "trails records results --game 7 > game.jsonl");
  command.option("source", arguments.source, "A tournament's --out, or a file of many records")
      .required();
  command.option("--game", arguments.game, "Only the game with this number, counted from 0");
  command.action([] {
    const bool run = std::filesystem::is_directory(arguments.source);
    (run ? printGamesOfRun : printGamesOfFile)(arguments);
    return 0;
  });
});

}  // namespace
}  // namespace trails::cli
