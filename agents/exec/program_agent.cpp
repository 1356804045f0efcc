#include "agents/exec/program_agent.h"

#include <fmt/format.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <utility>

#include "agents/exec/messages.h"
#include "agents/one_way.h"
#include "engine/json_format.h"
#include "engine/scenario_format.h"
#include "engine/text.h"

namespace trails::exec {
namespace {

/// How long a program may take to exit once its stdin is closed.
constexpr double kExitSeconds = 2;

/// A fault that a process may owe to an earlier game: it has exited, or has written a stray line.
class OutOfStep : public AgentFault {
 public:
  using AgentFault::AgentFault;
};

/// A line that is not the answer to the request. The program still runs, so it can be asked again.
class StrayLine : public OutOfStep {
 public:
  using OutOfStep::OutOfStep;
};

/// Empty for an answer to one of the requests from `firstId` on that `id` has replaced.
std::optional<Field> identifiedAnswer(std::string_view line, std::uint64_t firstId,
                                      std::uint64_t id) {
  try {
    Field answer = Field::fromJson(line, "bad answer");
    const std::uint64_t given = answer["id"].natural();
    if (given < firstId || given > id)
      answer["id"].fail(fmt::format("expected the request's, {}, not {}", id, given));
    return given == id ? std::optional(std::move(answer)) : std::nullopt;
  } catch (const InputError& error) {
    throw StrayLine(error.what());
  }
}

}  // namespace

ProgramAgent::ProgramAgent(std::vector<std::string> words, ProgramSettings settings)
    : words_(std::move(words)), settings_(std::move(settings)) {
  launch();
}

ProgramAgent::~ProgramAgent() { finish(); }

bool ProgramAgent::finish() {
  const bool exited = !child_ || child_->finish(kExitSeconds);
  child_.reset();
  return exited;
}

void ProgramAgent::launch() {
  child_.reset();
  child_ = std::make_unique<Child>(words_, settings_);
  ++launches_;
  proven_ = false;
}

std::string ProgramAgent::line(Json message) const {
  if (!addUnknown_) return jsonLine(message) + '\n';
  message["added_later"] = true;
  return "{\"type\":\"added_later\"}\n" + jsonLine(message) + '\n';
}

void ProgramAgent::start(const View& view, std::uint64_t seed) {
  if (!child_) launch();
  Json message{{"type", "start"},
               {"protocol", kProtocolVersion},
               {"seat", number(view.seat)},
               {"seed", oneWaySeed(seed)},
               {"scenario", toMessage(view.scenario())}};
  if (!game_.empty()) message["game"] = std::exchange(game_, {});
  startLine_ = line(std::move(message));
  chats_ = Chats::Never;
  answeredInGame_ = false;
  unsent_.clear();
  child_->forgetErrors();
  child_->mark();
  child_->send(startLine_);
}

void ProgramAgent::observe(const View& before, const Event& event) {
  if (!child_ || std::holds_alternative<Fault>(event) || std::holds_alternative<Uptake>(event))
    return;
  Json happened = toJson(event, before.scenario().palette);
  if (std::holds_alternative<Ended>(event))
    child_->send(std::exchange(unsent_, {}) + line(std::move(happened)));
  else
    unsent_ += line({{"type", "event"}, {"event", std::move(happened)}});
}

Decision ProgramAgent::makeDecision(const View& view) {
  Decision decision;
  ask(requestFor(view), [&](const Field& answer) { decision = readLegalDecision(answer, view); });
  return decision;
}

ChatAnswer ProgramAgent::answerChat(const View& view, const std::string& text) {
  ChatAnswer words;
  ask({{"type", "chat"}, {"state", toJson(view)}, {"text", text}},
      [&](const Field& answer) { words = readChatAnswer(answer); });
  return words;
}

void ProgramAgent::ask(const Json& request, const std::function<void(const Field&)>& read) try {
  if (!child_) throw AgentFault("the program has been stopped");
  Json numbered{{"type", request["type"]}, {"id", 0}};
  numbered.update(request);
  const std::uint64_t firstId = id_ + 1;
  for (int retries = 0;; ++retries) {
    numbered["id"] = ++id_;
    std::optional<Field> answer;
    FaultCause cause = FaultCause::BadAnswer;
    try {
      answer = exchange(numbered, firstId);
      if (const auto chats = answer->find("chats"))
        chats_ = chats->boolean() ? Chats::UnlessSealed : Chats::Never;
      return read(*answer);
    } catch (const StrayLine& error) {
      numbered["error"] = error.what();
    } catch (const IllegalAnswer& error) {
      cause = FaultCause::IllegalAction;
      numbered["error"] = error.what();
    } catch (const InputError& error) {
      if (!answer) throw;
      numbered["error"] = error.what();
    }
    if (retries >= settings_.retries)
      throw AgentFault(numbered["error"].get<std::string>(), {cause});
  }
} catch (const AgentFault& fault) {
  FaultDetail detail{fault.detail().cause, child_ ? child_->lastErrors() : ""};
  dismiss();
  throw AgentFault(fault.what(), std::move(detail));
}

Field ProgramAgent::exchange(const Json& request, std::uint64_t firstId) {
  lastRequest_ = line(request);
  const std::string messages = std::exchange(unsent_, {}) + lastRequest_;
  try {
    child_->send(messages);
    return awaitAnswer(request, firstId);
  } catch (const OutOfStep& fault) {
    // Which games share a process depends on --jobs, so what one game left behind must not
    // decide the next: that begins again in a new process.
    if (!proven_ || answeredInGame_) throw;
    const bool stray = dynamic_cast<const StrayLine*>(&fault) != nullptr;
    if (!(stray ? answersAfterStrayLines() : endedWithLastGame())) throw;
    launch();
    child_->send(startLine_);
    child_->send(messages);
    return awaitAnswer(request, firstId);
  }
}

/// A program that reads ahead on a thread may have seen this game's start before it ends normally.
bool ProgramAgent::endedWithLastGame() const {
  return !child_->hasReadPastMark() || child_->exitedNormally();
}

/// Words printed after a game may sit in a buffer until the next answer pushes them out. If no
/// answer follows them, they were the answer.
bool ProgramAgent::answersAfterStrayLines() {
  using Clock = std::chrono::steady_clock;
  const double limit = settings_.timeoutSeconds + settings_.startupSeconds;
  for (const auto began = Clock::now();;) {
    const double left = limit - std::chrono::duration<double>(Clock::now() - began).count();
    if (left <= 0) return false;
    const Child::Reply reply = child_->receive(left, 0);
    if (reply.kind != Child::Reply::Kind::Line) return !child_->hasReadPastMark();
    const Json line = Json::parse(reply.line, nullptr, false);
    if (line.is_object() && line.value("id", Json()) == id_) return true;
  }
}

Field ProgramAgent::awaitAnswer(const Json& request, std::uint64_t firstId) {
  using Kind = Child::Reply::Kind;
  // Each request that this one has replaced may still get its answer, once.
  for (std::uint64_t oldest = firstId;; ++oldest) {
    Child::Reply reply =
        child_->receive(settings_.timeoutSeconds, answeredInGame_ ? 0 : settings_.startupSeconds);
    lastAnswer_ = std::move(reply.line);
    if (reply.kind == Kind::Late)
      throw AgentFault(fmt::format("timed out: no answer to a {} request within {} s",
                                   request["type"].get<std::string>(), settings_.timeoutSeconds),
                       {FaultCause::Timeout});
    if (reply.kind == Kind::TooLong)
      throw OutOfStep(fmt::format("an answer is longer than {} bytes", kMaxAnswerBytes),
                      {FaultCause::BadAnswer});
    if (reply.kind == Kind::Closed) {
      const std::string ending = "the program " + child_->ending();
      const std::string& error = child_->lastError();
      throw OutOfStep(
          error.empty() ? ending : ending + ": " + printable(clipped(trimmed(error), 200)),
          {child_->endedBySignal() ? FaultCause::Signal : FaultCause::Exit});
    }
    if (std::optional<Field> answer = identifiedAnswer(lastAnswer_, oldest, id_)) {
      proven_ = answeredInGame_ = true;
      return std::move(*answer);
    }
  }
}

}  // namespace trails::exec
