#include "lab/client/plant.h"

#include <algorithm>

#include "engine/document.h"
#include "engine/text.h"

namespace trails::lab {
namespace {

template <class Cell>
bool picks(const std::string& word, const Cell& cell) {
  return goesBy(word, cell.name, cell.levels) || goesBy(word, cell.table, {});
}

std::string numericQuestion(const Study& study, const std::string& name) {
  for (const Questionnaire& questionnaire : study.questionnaires)
    for (const Question& question : questionnaire.questions)
      if (question.rule.numeric() && goesBy(name, question.name, {})) return question.name;
  throw InputError("--plant: the study has no scale, slider or number named " + inQuotes(name));
}

}  // namespace

bool Plant::reaches(const Study& study, const Subject& subject, int game) const {
  return std::ranges::all_of(where, [&](const std::string& word) {
    return picks(word, conditionOf(study, subject)) ||
           (game > 0 && picks(word, study.games[subject.planned(game)]));
  });
}

Plant parsePlant(const std::string& text, const Study& study) {
  const std::size_t colon = text.find(':');
  const std::size_t equals = text.find('=', colon);
  if (equals == std::string::npos || colon == 0)
    throw InputError("--plant takes FACTOR=LEVEL:QUESTION=SHIFT or FACTOR=LEVEL:agent=AGENT");
  Plant plant{.where = split(text.substr(0, colon), '+')};
  for (const std::string& word : plant.where) {
    const auto picked = [&](const auto& cell) { return picks(word, cell); };
    if (std::ranges::none_of(study.conditions, picked) && std::ranges::none_of(study.games, picked))
      throw InputError("--plant: " + inQuotes(word) + " is no condition, game or FACTOR=LEVEL");
  }
  const std::string target = text.substr(colon + 1, equals - colon - 1);
  const std::string value(trimmed(text.substr(equals + 1)));
  if (goesBy(target, "agent", {})) {
    if (value.empty()) throw InputError("--plant: name an agent after agent=");
    plant.agent = value;
  } else {
    plant.question = numericQuestion(study, target);
    plant.shift = Field::fromJson(value.substr(value.starts_with('+') ? 1 : 0), "--plant's shift")
                      .real(-1e9, 1e9);
  }
  return plant;
}

}  // namespace trails::lab
