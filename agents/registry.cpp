#include "agents/registry.h"

#include <algorithm>

#include "agents/baselines.h"
#include "agents/exec/program.h"
#include "agents/options.h"
#include "agents/pal/pal.h"
#include "agents/planner/planner.h"
#include "agents/purb.h"
#include "agents/sim/person.h"
#include "agents/social.h"
#include "agents/talk.h"
#include "engine/agent_spec.h"
#include "engine/text.h"

namespace trails {
namespace {

struct Entry {
  AgentInfo info;
  std::function<AgentFactory(const AgentOptions&)> prepare;
};

Entry plain(const std::string& name, const std::string& summary, const AgentFactory& make) {
  return {{name, summary, {}}, [make](const AgentOptions&) { return make; }};
}

AgentFactory social(const AgentOptions& options) {
  SocialWeights weights;
  weights.joint = options.real("joint", weights.joint, -10, 10);
  weights.inequality = options.real("inequality", weights.inequality, -10, 10);
  weights.noise = options.real("noise", weights.noise, 0.01, 1000);
  return [weights] { return makeSocial(weights); };
}

AgentFactory purb(const AgentOptions& options) {
  return [unreliable = options.flag("unreliable")] { return makePurb(unreliable); };
}

AgentFactory sim(const AgentOptions& options) {
  return [profile = profileNamed(options.text("profile").value_or("us"))] {
    return makeSimulatedPerson(profile);
  };
}

PeopleModelPtr modelOf(const AgentOptions& options) {
  const std::optional<std::string> file = options.text("model");
  if (file && options.text("culture")) throw InputError("give either culture or model, not both");
  return file ? loadPeopleModel(*file) : shippedModel(options.text("culture").value_or("pooled"));
}

AgentFactory pal(const AgentOptions& options) {
  const auto among = static_cast<std::size_t>(options.real("among", kPalTremblesAmong, 1, 1000));
  return [model = modelOf(options), among] { return makePal(model, among); };
}

AgentFactory planner(const AgentOptions& options) {
  PlannerSettings settings;
  settings.samples = static_cast<int>(options.real("samples", settings.samples, 0, 1e6));
  settings.honest = options.flag("honest");
  return [model = modelOf(options), settings] { return makePlanner(model, settings); };
}

std::vector<Entry> entries() {
  const AgentOption model{"model", "FILE", "a model from `trails train`"};
  std::vector<Entry> all{
      plain("random", "Takes random legal actions", makeRandom),
      plain("passive", "Never trades, and walks as far as its chips go", makePassive),
      plain("fair", "Proposes the Nash bargain and keeps its promises", makeFair),
      plain("defector", "Agrees to anything and sends nothing", makeDefector),
      plain("tit-for-tat", "Bargains like fair, and is as reliable as its partner last was",
            makeTitForTat),
      {{"social",
        "Weighs own gain, joint gain and inequality, with logistic choice",
        {{"joint", "NUMBER", "the weight of the joint gain (0.3)"},
         {"inequality", "NUMBER", "the weight against unequal gains (0.3)"},
         {"noise", "NUMBER", "the temperature of its choices, in points (5)"}}},
       social},
      {{"purb",
        "A reconstruction of the rule-based agent that PAL was trained against",
        {{"unreliable", "true|false", "break half of its promises"}}},
       purb},
      {{"sim",
        "A simulated person, drawn afresh for each game",
        {{"profile", "us|lebanon|israel", "whose published reliability it imitates (us)"}}},
       sim},
      {{"pal",
        "Plans two rounds ahead against learned models of people",
        {{"culture", "us|lebanon|israel|pooled", "a shipped model, of simulated people (pooled)"},
         {"among", "NUMBER", "how many of its best offers its hand trembles among (4)"},
         model}},
       pal},
      {{"planner",
        "Plans to the end by sampling, and infers what kind of partner it has",
        {{"samples", "NUMBER",
          "games imagined for one decision (" + std::to_string(PlannerSettings().samples) + ")"},
         {"honest", "true|false", "keep every promise"},
         model}},
       planner},
  };
  for (Entry& entry : all)
    entry.info.options.push_back({"talk", "true|false", "say short lines that fit what it does"});
  return all;
}

}  // namespace

std::vector<AgentInfo> builtInAgents() {
  std::vector<AgentInfo> infos;
  for (Entry& entry : entries()) infos.push_back(std::move(entry.info));
  return infos;
}

AgentFactory agentFactory(const std::string& spec, const ProgramSettings& settings) {
  const auto [name, rest] = AgentSpec(spec);
  if (name == "exec") return programFactory(rest, settings);
  std::vector<std::string> names;
  for (const Entry& entry : entries()) {
    names.push_back(entry.info.name);
    if (entry.info.name != name) continue;
    const AgentOptions options(entry.info, rest);
    AgentFactory make = entry.prepare(options);
    if (options.flag("talk")) return [make] { return talkative(make()); };
    return make;
  }
  throw InputError("unknown agent " + inQuotes(name) + " (the agents are " + joined(names, ", ") +
                   ", and exec:COMMAND)");
}

}  // namespace trails
