#include "lab/session/games.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "agents/catalog.h"
#include "boards/designs.h"
#include "engine/text.h"
#include "lab/session/forms.h"

namespace trails::lab {
namespace {

/// After a restart or an outage, the least time that a decision has left, so that clients can
/// reconnect.
constexpr Millis kRestartGrace{30'000};

Seat seatOf(const Subject& subject) { return subject.games.back().seat; }

bool missedLastDecision(const StudyGame& game, Seat seat) {
  const auto& all = game.decisions();
  const auto last = std::ranges::find(all.rbegin(), all.rend(), seat, &TimedDecision::seat);
  return last != all.rend() && last->defaulted;
}

}  // namespace

Games::Games(Roster& roster, const LoadedAgents& loaded, Store& store, Pace& pace,
             Executor executor)
    : study_(roster.study()),
      clock_(roster.clock()),
      roster_(roster),
      ready_(roster, loaded, executor),
      services_{roster, loaded, ready_, store, pace, std::move(executor), notices_},
      lastId_(store.progress().lastGame) {
  restore();
}

void Games::restore() {
  Pace& pace = services_.pace;
  services_.store.forEachGame(study_, [&](std::unique_ptr<StudyGame> game, const auto&) {
    const GameSetup setup = game->setup();
    countPairing(setup);
    for (const TimedDecision& decision : game->decisions()) pace.note(decision);
    for (const GameForm& form : game->forms()) pace.note(form);
    if (!game->game().over() || watcher(setup, Seat::Zero) != nullptr ||
        watcher(setup, Seat::One) != nullptr || awaitsErasure(setup, roster_.all()))
      live_.try_emplace(setup.id, services_, std::move(game));
  });
  for (const Subject& subject : roster_.all()) {
    for (const Played& played : subject.games)
      if (played.partner != 0) pace.note(Wait::Lobby, played.waited);
    if (subject.condition && pageOf(study_, subject).stage == Stage::Game &&
        !live_.contains(subject.games.back().game))
      throw InputError(services_.store.path(), 0, "a subject's game is missing from the store");
  }
  for (auto& [id, live] : live_) {
    Millis stopped{};
    for (const Seat seat : kSeats)
      if (const Subject* subject = watcher(live.game().setup(), seat)) {
        stopped = std::max(stopped, subject->cutOff.value_or(clock_.now()));
        roster_.edit(subject->id).cutOff =
            clock_.now();  // Or the next restart would hold it twice.
      }
    holdSince(live, stopped);
    leaveAtLeast(live, kRestartGrace);
  }
}

void Games::holdSince(LiveGame& live, Millis stopped) {
  for (const Seat seat : kSeats)
    if (const Millis lost = clock_.now() - std::max(stopped, live.game().askedAt(seat));
        lost > Millis(0) && live.game().awaits(seat) && live.game().occupant(seat).subject != 0)
      live.take(seat, input::Hold{lost});
}

void Games::leaveAtLeast(LiveGame& live, Millis time) {
  for (const Seat seat : kSeats)
    if (const auto deadline = live.game().deadline(seat)) {
      const Millis least = clock_.now() + std::min(time, live.game().limit(seat).value());
      if (*deadline < least) live.take(seat, input::Extend{least - *deadline});
    }
}

void Games::resume(const Subject& subject) {
  if (of(subject) == nullptr || of(subject)->over() || roster_.connected(subject.id) ||
      waitingFor(subject) != nullptr)
    return;
  LiveGame& live = liveOf(subject);
  Millis stopped = roster_.since(subject.id);
  if (const Subject* partner = watcher(live.game().setup(), other(seatOf(subject)))) {
    stopped = std::max(stopped, roster_.since(partner->id));
    roster_.renew(partner->id);
  }
  holdSince(live, stopped);
  // No more than they were away, or reloading the page would buy time.
  leaveAtLeast(live, std::min(kRestartGrace, clock_.now() - stopped));
}

void Games::start(GameSetup setup) {
  setup.id = ++lastId_;
  setup.seed =
      deriveSeed(deriveSeed(roster_.header().seed, "game"), static_cast<std::uint64_t>(setup.id));
  setup.start = clock_.now();
  setup.utc = clock_.utc();
  setup.version = roster_.header().version();
  if (const Treatment& treatment = study_.conditions[setup.condition].treatments[setup.planned];
      !treatment.generator.empty()) {
    Setup board = generateDesign(treatment.generator, deriveSeed(setup.seed, "board"));
    board.name = generatedName(treatment.generator);  // Its own name would tell of the seed.
    board.rules = treatment.scenario->rules;
    setup.generated = makeScenario(std::move(board));
  }
  for (const Seat seat : kSeats) {
    const SubjectId id = setup.seats[seat].subject;
    const Occupant& partner = setup.seats[other(seat)];
    for (const std::size_t asked :
         study_.conditions[*roster_[id != 0 ? id : partner.subject].condition].askedInGames)
      if (study_.questionnaires[asked].games.admits(setup.planned, setup.number))
        setup.questionnaires[seat].push_back(asked);
    if (id == 0) continue;
    const Millis waited = clock_.now() - roster_[id].pageSince;
    if (partner.subject != 0) services_.pace.note(Wait::Lobby, waited);
    roster_.edit(id).games.push_back(
        {setup.id, seat, partner.subject,
         partner.subject != 0 ? roster_[partner.subject].kind() : playerKind(partner.agent),
         waited});
    roster_.turnPage(id);
  }
  countPairing(setup);
  services_.store.add(setup);
  live_.try_emplace(lastId_, services_, std::make_unique<StudyGame>(study_, std::move(setup)));
}

Games::Pairing Games::pairingOf(const Subject& a, const Subject& b, std::size_t planned) const {
  return {std::min(a.condition.value(), b.condition.value()),
          std::max(a.condition.value(), b.condition.value()), study_.games[planned].name};
}

void Games::countPairing(const GameSetup& setup) {
  if (const auto& [zero, one] = setup.seats.values; zero.subject != 0 && one.subject != 0)
    ++pairings_[pairingOf(roster_[zero.subject], roster_[one.subject], setup.planned)];
}

int Games::countBetween(const Subject& a, const Subject& b, std::size_t planned) const {
  const auto found = pairings_.find(pairingOf(a, b, planned));
  return found == pairings_.end() ? 0 : found->second;
}

const LiveGame* Games::of(const Subject& subject) const {
  if (!subject.condition || pageOf(study_, subject).stage != Stage::Game) return nullptr;
  return &live_.at(subject.games.back().game);
}

const StudyGame* Games::awaiting(const Subject& subject) const {
  const LiveGame* live = of(subject);
  return live != nullptr && live->game().awaits(seatOf(subject)) ? &live->game() : nullptr;
}

const Subject* Games::watcher(const GameSetup& setup, Seat seat) const {
  if (setup.seats[seat].subject == 0) return nullptr;
  const Subject& subject = roster_[setup.seats[seat].subject];
  const bool watches = subject.mayCarryOn() && pageOf(study_, subject).stage == Stage::Game &&
                       subject.games.back().game == setup.id;
  return watches ? &subject : nullptr;
}

bool Games::attended(const GameSetup& setup) const {
  return std::ranges::any_of(kSeats, [&](Seat seat) {
    const Subject* subject = watcher(setup, seat);
    return subject != nullptr && !subject->lapsed;
  });
}

std::vector<const LiveGame*> Games::running() const {
  std::vector<const LiveGame*> all;
  for (const auto& [id, live] : live_)
    if (!live.over() && attended(live.game().setup())) all.push_back(&live);
  return all;
}

Verdict Games::act(const Subject& subject, int request, const request::Act& act) {
  if (of(subject) == nullptr) return Verdict::Invalid;
  const StudyGame* game = awaiting(subject);
  if (game == nullptr || act.decision != game->decision()) return Verdict::Stale;
  if (clock_.paused()) return Verdict::Paused;
  if (game->openQuestionnaire(seatOf(subject))) return Verdict::Invalid;
  const std::optional<Action> action = readAction(act.action, game->game().state());
  if (!action) return Verdict::Invalid;
  return liveOf(subject).take(seatOf(subject), input::Act{*action}, request) ? Verdict::Illegal
                                                                             : Verdict::Done;
}

Verdict Games::chat(const Subject& subject, int request, const std::string& text) {
  const std::string line = clipped(trimmed(text), kMaxChatLength);
  if (of(subject) == nullptr || line.empty()) return Verdict::Invalid;
  LiveGame& live = liveOf(subject);
  if (!live.game().treatment().chat || live.game().chatLines(seatOf(subject)) >= kMaxChatLines)
    return Verdict::ChatClosed;
  if (clock_.paused()) return Verdict::Paused;
  return live.take(seatOf(subject), input::Say{line}, request) ? Verdict::ChatClosed
                                                               : Verdict::Done;
}

Verdict Games::answer(const Subject& subject, int request, const request::Answer& answer) {
  if (of(subject) == nullptr) return Verdict::Invalid;
  const StudyGame* game = awaiting(subject);
  const auto open = game != nullptr ? game->openQuestionnaire(seatOf(subject)) : std::nullopt;
  if (!open || answer.decision != game->decision() || std::cmp_not_equal(answer.form, *open))
    return Verdict::Stale;
  const auto form = takeForm(roster_, subject.id, *open, answer.decision, answer.replies);
  if (!form) return Verdict::Invalid;
  liveOf(subject).take(seatOf(subject), input::Answer{*form}, request);
  return Verdict::Done;
}

Verdict Games::ask(const Subject& subject, const request::Ask& ask) {
  if (of(subject) == nullptr) return Verdict::Invalid;
  const StudyGame* game = awaiting(subject);
  if (game == nullptr || ask.decision != game->decision()) return Verdict::Stale;
  if (clock_.paused()) return Verdict::Paused;
  const Seat seat = seatOf(subject);
  // The coach's forecast must not become the subject's.
  if (!treatmentOf(study_, subject, game->setup().number).coach.takesQuestions() ||
      game->openQuestionnaire(seat))
    return Verdict::Invalid;
  coach::Question question;
  if (!ask.offer.empty()) {
    const std::optional<Action> action = readAction(ask.offer, game->game().state());
    if (!action || !std::holds_alternative<Propose>(*action)) return Verdict::Invalid;
    if (game->game().check(seat, *action)) return Verdict::Illegal;
    question.whatIf = std::get<Propose>(*action).offer;
  }
  return liveOf(subject).ask(seat, question) ? Verdict::Done : Verdict::Invalid;
}

Verdict Games::markShown(const Subject& subject, int advice) {
  if (of(subject) == nullptr) return Verdict::Invalid;
  LiveGame& live = liveOf(subject);
  const Seat seat = seatOf(subject);
  const bool given = std::ranges::any_of(live.game().lines(), [&](const Line& line) {
    const auto* said = std::get_if<Advice>(&line.event);
    return said != nullptr && said->seat == seat && said->id == advice;
  });
  if (!given) return Verdict::Invalid;
  if (!live.game().shown(seat).contains(advice)) live.take(seat, input::Shown{advice});
  return Verdict::Done;
}

Verdict Games::playTheRest(const Subject& subject) {
  const std::string& delegate = roster_.study().delegate;
  if (delegate.empty() || of(subject) == nullptr) return Verdict::Invalid;
  if (of(subject)->over() || of(subject)->delegated(seatOf(subject))) return Verdict::Stale;
  liveOf(subject).delegate(seatOf(subject), delegate);
  return Verdict::Done;
}

void Games::timeOut(const Subject& subject) {
  LiveGame& live = liveOf(subject);
  if (live.game().openQuestionnaire(seatOf(subject)))
    live.take(seatOf(subject),
              input::Answer{{subject.page, {}, {}, clock_.utc(), roster_.header().version()}});
  else
    live.take(seatOf(subject), input::Default{});
}

void Games::extend(const Subject& subject, Millis more) {
  liveOf(subject).take(seatOf(subject), input::Extend{more});
}

void Games::stop(const Subject& subject) {
  LiveGame& live = liveOf(subject);
  for (const Seat seat : kSeats)
    if (const Subject* player = watcher(live.game().setup(), seat))
      roster_.flag(player->id, "game_stopped");
  live.take(seatOf(subject), input::Stop{});
}

const Subject* Games::waitingFor(const Subject& subject) const {
  const LiveGame* live = of(subject);
  if (live == nullptr || live->over()) return nullptr;
  const Subject* partner = watcher(live->game().setup(), other(seatOf(subject)));
  return partner != nullptr && roster_.connected(partner->id) ? partner : nullptr;
}

std::optional<Millis> Games::decisionDeadline(const Subject& subject) const {
  const StudyGame* game = awaiting(subject);
  if (game == nullptr || (!roster_.connected(subject.id) && waitingFor(subject) == nullptr))
    return std::nullopt;
  return game->deadline(seatOf(subject));
}

std::optional<Millis> Games::absenceDeadline(const Subject& subject) const {
  if (!study_.absenceLimit || roster_.connected(subject.id)) return std::nullopt;
  const Subject* partner = waitingFor(subject);
  if (partner == nullptr) return std::nullopt;
  return std::max(roster_.since(subject.id), roster_.since(partner->id)) + *study_.absenceLimit +
         subject.extraAbsence;
}

void Games::run() {
  const auto passed = [&](std::optional<Millis> time) { return time && clock_.now() >= *time; };
  for (auto& [id, live] : live_) {
    live.collect();
    if (live.over()) continue;
    if (!attended(live.game().setup())) {
      live.rest();
      continue;
    }
    for (const Seat seat : kSeats) {
      const Subject* subject = watcher(live.game().setup(), seat);
      if (subject == nullptr) continue;
      if (passed(absenceDeadline(*subject))) {
        roster_.dismiss(subject->id, Ending::Absent);
        leave(live, seat);
      } else if (passed(live.game().deadline(seat)) && decisionDeadline(*subject)) {
        timeOut(*subject);
      }
    }
    live.runDrivers();
    for (const Seat seat : kSeats) {
      const SubjectId player = live.game().occupant(seat).subject;
      if (live.coachFailed(seat)) roster_.flag(player, "coach_failed");
      if (!live.agentTrouble(other(seat)).empty()) roster_.flag(player, "agent_unavailable");
      if (player != 0)
        for (const std::string& flag : live.game().agentFlags()) roster_.flag(player, flag);
    }
  }
}

void Games::settle() {
  for (auto next = live_.begin(); next != live_.end();) {
    LiveGame& live = next->second;
    live.collect();
    for (const Seat seat : kSeats) leave(live, seat);
    next = live.over() && close(live.game()) ? live_.erase(next) : std::next(next);
  }
  ready_.update();
}

/// If the seat's subject has been dismissed. An erasure does not wait for one who has lapsed.
void Games::leave(LiveGame& live, Seat seat) {
  if (live.game().occupant(seat).subject == 0 || live.over() || live.game().busy()) return;
  const GameSetup& setup = live.game().setup();
  if (const Subject* subject = watcher(setup, seat);
      subject != nullptr && !(subject->lapsed && awaitsErasure(setup, roster_.all())))
    return;
  const Subject* partner = watcher(setup, other(seat));
  const bool standIn = partner != nullptr && study_.matching.standInWhenLeft;
  if (partner != nullptr) roster_.flag(partner->id, "partner_left");
  if (standIn)
    roster_.edit(partner->id).games.back().partnerKind = playerKind(study_.matching.standIn);
  live.take(seat, input::Leave{standIn ? study_.matching.standIn : ""});
}

void Games::credit(const StudyGame& game, Seat seat) {
  const SubjectId id = game.setup().seats[seat].subject;
  const Ended& end = game.end();
  const bool aborted = end.reason == EndReason::Aborted;
  const auto payoff = static_cast<int>(std::lround(end.payoff(seat)));
  Played& played = roster_.edit(id).games.back();
  played.points = aborted ? std::max(payoff, study_.payment.abortedPoints) : payoff;
  played.questionPoints = game.questionPoints(seat);
  played.away =
      !roster_.connected(id) && !game.stopped() && (aborted || missedLastDecision(game, seat));
  if (game.forfeited(other(seat))) roster_.flag(id, "agent_forfeited");
  if (game.failure()) roster_.flag(id, "game_failed");
  if (roster_[id].lapsed) roster_.lapse(id);  // For the pay with this game in it.
}

bool Games::close(const StudyGame& game) {
  const GameSetup& setup = game.setup();
  const bool erasing = awaitsErasure(setup, roster_.all());
  bool watched = false;
  for (const Seat seat : kSeats)
    if (const Subject* subject = watcher(setup, seat)) {
      if (!subject->games.back().points) credit(game, seat);
      // An erased game waits only for a partner who looks at its end, or has yet to hear of it.
      const bool untold =
          game.end().reason == EndReason::Aborted && subject->games.back().away && !subject->lapsed;
      watched = watched || !erasing || untold || roster_.connected(subject->id);
    }
  if (erasing && !watched) deleteGame(game);
  return !watched;
}

void Games::deleteGame(const StudyGame& game) {
  const GameSetup& setup = game.setup();
  services_.store.eraseGame(setup.id);
  erased_ = true;
  for (const Seat seat : kSeats) {
    const SubjectId id = setup.seats[seat].subject;
    if (id == 0 || roster_[id].ending == Ending::Erased) continue;
    if (watcher(setup, seat) != nullptr) {
      roster_.edit(id).games.back().away = false;  // They can no longer come back to it.
      if (roster_[id].lapsed) roster_.lapse(id);
      roster_.turnPage(id);
    }
    for (Played& played : roster_.edit(id).games) {
      if (played.game != setup.id) continue;
      played.game = 0;
      // How a forecast was scored would tell what the erased subject did.
      for (const GameForm& asked : game.forms())
        if (asked.seat == seat)
          played.keptForms.push_back(
              {seat, asked.round, asked.questionnaire, asked.form, asked.took});
    }
    roster_.flag(id, "game_erased");
  }
}

void Games::erase(const Subject& subject) {
  settle();
  erased_ = true;
  Store& store = services_.store;
  for (const Played& played : subject.games) {
    if (const auto live = live_.find(played.game); live != live_.end()) {
      store.eraseWords(live->second.game(), played.seat);
      // Played again without the words, it has none to show the partner, their coach or an agent.
      live_.erase(live);
      live_.try_emplace(played.game, services_, store.game(study_, played.game));
    } else if (const auto game = store.game(study_, played.game)) {
      deleteGame(*game);
    }
  }
}

std::vector<std::string> Games::takeNotices() { return std::exchange(notices_, {}); }

bool Games::takeErased() { return std::exchange(erased_, false); }

}  // namespace trails::lab
