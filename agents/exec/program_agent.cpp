#include "agents/exec/program_agent.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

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

Field identifiedAnswer(std::string_view line, std::uint64_t id) {
  try {
    Field answer = Field::fromJson(line, "bad answer");
    if (answer["id"].natural() != id)
      answer["id"].fail("expected the request's, " + std::to_string(id) + ", not " +
                        jsonLine(answer["id"].json()));
    return answer;
  } catch (const InputError& error) {
    throw OutOfStep(error.what());
  }
}

}  // namespace

Decision parseAnswer(std::string_view line, std::uint64_t id, Phase phase, const Setup& setup) {
  const Field answer = identifiedAnswer(line, id);
  try {
    const std::optional<Field> say = answer.find("say");
    return {parseAction(answer, phase, setup), say ? say->text() : std::string()};
  } catch (const InputError& error) {
    throw AgentFault(error.what());
  }
}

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
  startLine_ = line({{"type", "start"},
                     {"protocol", kProtocolVersion},
                     {"seat", number(view.seat)},
                     {"seed", seed},
                     {"scenario", toJson(view.scenario())}});
  answeredInGame_ = false;
  unsent_.clear();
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

Action ProgramAgent::ask(const View& view, const char* key, const Json* value) {
  if (!child_) throw AgentFault("the program has been stopped");
  Json request{{"type", name(view.state.phase)}, {"id", ++id_}};
  request["state"] = toJson(view.state);
  if (key) request[key] = *value;
  lastRequest_ = line(std::move(request));
  const std::string messages = std::exchange(unsent_, {}) + lastRequest_;
  try {
    try {
      child_->send(messages);
      return awaitAnswer(view);
    } catch (const OutOfStep&) {
      // Which games share a process depends on --jobs, so what one game left behind must not
      // decide the next: that begins again in a new process.
      if (!proven_ || answeredInGame_) throw;
      launch();
      child_->send(startLine_);
      child_->send(messages);
      return awaitAnswer(view);
    }
  } catch (const AgentFault&) {
    dismiss();
    throw;
  }
}

Action ProgramAgent::awaitAnswer(const View& view) {
  using Kind = Child::Reply::Kind;
  Child::Reply reply =
      child_->receive(settings_.timeoutSeconds, answeredInGame_ ? 0 : settings_.startupSeconds);
  lastAnswer_ = std::move(reply.line);
  if (reply.kind == Kind::Late)
    throw AgentFault(fmt::format("timed out: no answer to a {} request within {} s",
                                 name(view.state.phase), settings_.timeoutSeconds));
  if (reply.kind == Kind::TooLong)
    throw OutOfStep(fmt::format("an answer is longer than {} bytes", kMaxAnswerBytes));
  if (reply.kind == Kind::Closed) {
    const std::string ending = "the program " + child_->ending();
    const std::string& error = child_->lastError();
    throw OutOfStep(error.empty() ? ending : ending + ": " + printable(clipped(error, 200)));
  }
  Decision decision = parseAnswer(lastAnswer_, id_, view.state.phase, view.scenario());
  proven_ = answeredInGame_ = true;
  said_ = std::move(decision.say);
  return decision.action;
}

std::optional<Offer> ProgramAgent::propose(const View& view) {
  const Action action = ask(view);
  const auto* proposal = std::get_if<Propose>(&action);
  return proposal ? std::optional(proposal->offer) : std::nullopt;
}

bool ProgramAgent::respond(const View& view, const Offer& offer) {
  const Json terms = toJson(offer, view.scenario().palette);
  return std::get<Respond>(ask(view, "offer", &terms)).accept;
}

ChipSet ProgramAgent::transfer(const View& view) {
  const std::optional<Offer> agreement = view.agreement();
  const Json terms = agreement ? toJson(*agreement, view.scenario().palette) : Json();
  return std::get<Transfer>(ask(view, "agreement", &terms)).send;
}

std::optional<Square> ProgramAgent::move(const View& view) {
  Json legal = Json::array();
  for (const Square step : view.state.legalSteps(view.seat)) legal.push_back(toJson(step));
  return std::get<Move>(ask(view, "legal", &legal)).to;
}

std::string ProgramAgent::say() { return std::exchange(said_, {}); }

void ProgramAgent::dismiss() {
  child_.reset();
  said_.clear();
}

}  // namespace trails::exec
