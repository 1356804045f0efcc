#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "agents/catalog.h"
#include "agents/delegate.h"
#include "agents/match.h"
#include "agents/one_way.h"
#include "agents/registry.h"
#include "boards/designs.h"
#include "coach/coach.h"
#include "coach/driver.h"
#include "coach/review.h"
#include "engine/random.h"
#include "engine/record_format.h"
#include "ui/cli/coaching.h"
#include "ui/cli/human.h"
#include "ui/cli/narration.h"
#include "ui/cli/review_text.h"
#include "ui/cli/terminal.h"

namespace trails::cli {
namespace {

struct PlayArguments {
  std::string scenario = "co-dependent";
  std::vector<std::string> agents;
  std::optional<std::uint64_t> seed;
  std::optional<std::filesystem::path> record;
  ProgramSettings programs;
  std::string condition = "none";
  coach::Settings coach;
  std::optional<int> coachedSeat;
  bool json = false;
};

RecordHeader headerOf(const PlayArguments& arguments) {
  RecordHeader header;
  header.seed = arguments.seed.value_or(drawSeed());
  header.scenario = boardNamed(arguments.scenario, header.seed);
  for (const Seat seat : kSeats) {
    header.agents[seat] = arguments.agents[static_cast<std::size_t>(seat)];
    header.kinds[seat] = playerKind(header.agents[seat]);
    requirePlayable(header.agents[seat], *header.scenario);
  }
  const auto waits = [](const std::string& spec) { return agentTraits(spec).waits; };
  if (std::ranges::any_of(header.agents.values, waits)) header.game = gameId(header);
  return header;
}

/// One game at the terminal: the players, the coach, the record and the narration.
class TerminalGame {
 public:
  explicit TerminalGame(const PlayArguments& arguments)
      : record_{headerOf(arguments), {}},
        color_(!arguments.json && useColor()),
        narrator_(color_),
        delegateSpec_(arguments.coach.reasoner) {
    for (const Seat seat : kSeats) {
      if (record_.header.kinds[seat] != PlayerKind::Person) continue;
      if (person_)
        throw InputError(
            "two people at one terminal would see each other's transfers: use `trails lab`");
      person_ = seat;
    }
    narrator_ = Narrator(color_, person_);
    // With --json, stdout holds the result alone.
    screen_ = !arguments.json ? stdout : person_ ? stderr : nullptr;
    hireCoach(arguments);
    for (const Seat seat : kSeats)
      agents_[seat] = seat == person_ ? makeHuman(seat)
                                      : makeAgent(record_.header.agents[seat], arguments.programs);
    if (arguments.record) writer_.emplace(*arguments.record, record_);
  }

  const RecordHeader& header() const { return record_.header; }

  Result play() {
    show(tellStart(header(), color_, person_));
    if (person_)
      show(fmt::format("\nYou are seat {}. Type \"help\" for the commands.\n", number(*person_)));
    match_.emplace(
        *header().scenario, PerSeat<Agent*>{{agents_[Seat::Zero].get(), agents_[Seat::One].get()}},
        header().seed, [this](const State& before, const Event& event) { hear(before, event); },
        header().game);
    const Game& game = match_->table().game();
    while (!game.over()) {
      show(narrator_.heading(game.state()));
      offerToPlayTheRest();
      consultCoach();
      match_->step();
    }
    if (person_ && coach_ && coachedSeat_ == person_)
      show("\n" + showReview(coach::review(*coach_, record_, *person_)));
    return match_->table().result();
  }

 private:
  std::unique_ptr<Agent> makeHuman(Seat seat) {
    const auto chat = [this, seat](const std::string& text) {
      match_->chat(seat, text);
      consultCoach();
    };
    Human::Surroundings surroundings{screen_, color_, chat, [this] { match_->table().abort(); },
                                     [this, seat] { playTheRest(seat); }};
    if (advisor_ && coachedSeat_ == seat && coach_->settings.whatToDo) {
      surroundings.ask = [this](const coach::Question& question) {
        advisor_->ask(question);
        consultCoach();
      };
      surroundings.advised = [this] { return advisor_->advised(); };
    }
    return std::make_unique<Human>(std::move(surroundings));
  }

  /// Once each time that the game stalls.
  void offerToPlayTheRest() {
    const bool now = person_ && stalled(record_.events);
    if (!std::exchange(stalled_, now) && now)
      show(
          "No chips have changed hands in the last two rounds. Type \"play the rest\" to let the "
          "computer finish the game for you.\n");
  }

  void playTheRest(Seat seat) {
    advisor_.reset();
    delegate_.emplace(delegateFor(header(), seat, delegateSpec_), runAtOnce);
    walk(record_, [this](const State& before, const Event& event, const State&) {
      delegate_->observe(before, event);
    });
    Table& table = match_->table();
    // The delegate leaves the partner as the only seat that is awaited.
    for (delegate_->playAt(table); !table.game().over(); delegate_->playAt(table)) match_->step();
  }

  void hireCoach(const PlayArguments& arguments) {
    coach::Settings settings = arguments.coach;
    settings.condition = coach::parseCondition(arguments.condition);
    if (settings.condition == coach::Condition::None && !settings.whatToDo) return;
    coach_ = coach::loadCoach(settings);
    coachedSeat_ = arguments.coachedSeat ? kSeats[static_cast<std::size_t>(*arguments.coachedSeat)]
                                         : person_.value_or(Seat::Zero);
    record_.header.tags["coach"] = name(settings.condition);
    if (settings.whatToDo) record_.header.tags["coach_reasoner"] = settings.reasoner;
    advisor_.emplace(coach_, header().scenario, coachedSeat_, seatSeed(header().seed, coachedSeat_),
                     runAtOnce);
  }

  void consultCoach() {
    if (!advisor_) return;
    Table& table = match_->table();
    for (const Event& line : advisor_->poll(table.game())) table.note(line);
    if (advisor_->failure()) throw Error("the coach failed: " + *advisor_->failure());
  }

  void hear(const State& before, const Event& event) {
    if (writer_) writer_->write(event);
    record_.events.push_back(event);
    if (advisor_) advisor_->observe(before, event);
    if (delegate_) delegate_->observe(before, event);
    const auto* advice = std::get_if<Advice>(&event);
    if (advice != nullptr) advisor_->shown(advice->id);
    if (screen_ == nullptr || (person_ && !visibleTo(event, *person_))) return;
    show(advice ? showAdvice(advice->text) : narrator_.tell(before, event));
  }

  void show(const std::string& text) const {
    if (screen_ != nullptr) fmt::print(screen_, "{}", text);
  }

  Record record_;
  bool color_;
  Narrator narrator_;
  std::string delegateSpec_;
  bool stalled_ = false;
  std::optional<SeatDriver> delegate_;
  std::FILE* screen_ = nullptr;
  std::optional<Seat> person_;
  PerSeat<std::unique_ptr<Agent>> agents_;
  coach::CoachPtr coach_;
  Seat coachedSeat_ = Seat::Zero;
  std::optional<coach::Driver> advisor_;
  std::optional<RecordWriter> writer_;
  std::optional<Match> match_;
};

int play(const PlayArguments& arguments) {
  TerminalGame game(arguments);
  const Result result = game.play();
  if (arguments.json) printJson(resultJson(game.header(), result));
  return 0;
}

const Registration kPlay([](Command trails) {
  static PlayArguments arguments;
  Command command = trails.subcommand(
      "play", "Play one game",
      "trails play --scenario co-dependent --agents pal sim:profile=us --record game.jsonl\n"
      "  trails play --agents human pal:talk=true --coach dynamic --what-to-do");
  command.option("--scenario", arguments.scenario,
                 "A scenario file, a shipped board or generated:DESIGN (co-dependent)");
  command
      .option("--agents", arguments.agents,
              "Who sits in seats 0 and 1: human, or see `trails agents`")
      .required()
      .count(2, 2)
      .valueName("SPEC");
  command.seedOption(arguments.seed);
  command.option("--record", arguments.record, "Write the game here as it is played");
  arguments.programs.log = [](const std::string& line) { fmt::print(stderr, "{}\n", line); };
  command.timeoutOption(arguments.programs.timeoutSeconds);
  command
      .option("--retries", arguments.programs.retries,
              "How often a program is asked again after a bad answer (0)")
      .range(0, 100);
  command.option("--coach", arguments.condition, "Advice on wording (none)")
      .choices({"none", "static", "dynamic"});
  command.flag("--what-to-do", arguments.coach.whatToDo, "Advice on offers, transfers and steps");
  addReasoner(command, arguments.coach);
  command.option("--coach-seat", arguments.coachedSeat, "Who is advised (the human, or 0)")
      .range(0, 1);
  addCoachFiles(command, arguments.coach, "--coach-");
  command.jsonFlag(arguments.json);
  command.action([] { return play(arguments); });
});

}  // namespace
}  // namespace trails::cli
