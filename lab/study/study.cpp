#include "lab/study/study.h"

#include <algorithm>

#include "engine/text.h"

namespace trails::lab {

const std::string& Text::in(const std::string& language) const {
  const auto found = byLanguage.find(language);
  return found == byLanguage.end() ? forAll : found->second;
}

const std::string& Text::any() const {
  return byLanguage.empty() || byLanguage.contains("en") ? in("en") : byLanguage.begin()->second;
}

const std::vector<std::string_view>& questionKindNames() {
  static const std::vector<std::string_view> names{"choice", "scale", "number", "text"};
  return names;
}

bool ReplyRule::allows(const Reply& reply) const {
  return std::visit(Overloaded{[&](std::monostate) { return !required; },
                               [&](int value) {
                                 return kind != QuestionKind::Text && value >= low && value <= high;
                               },
                               [&](const std::string& text) {
                                 return kind == QuestionKind::Text && !trimmed(text).empty() &&
                                        clipped(text, kMaxAnswerLength) == text;
                               }},
                    reply);
}

bool Questionnaire::allows(const std::vector<Reply>& replies) const {
  return std::equal(
      questions.begin(), questions.end(), replies.begin(), replies.end(),
      [](const Question& question, const Reply& reply) { return question.rule.allows(reply); });
}

const std::vector<std::string_view>& stageNames() {
  static const std::vector<std::string_view> names{"consent", "instructions",  "tutorial",
                                                   "quiz",    "questionnaire", "lobby",
                                                   "game",    "debriefing",    "payment"};
  return names;
}

std::string_view name(Stage stage) { return stageNames()[static_cast<std::size_t>(stage)]; }

bool Condition::mayMeet(std::size_t condition) const {
  return std::find(pairsWith.begin(), pairsWith.end(), condition) != pairsWith.end();
}

bool Study::fitsQuiz(const std::vector<int>& answers) const {
  return std::equal(quiz.begin(), quiz.end(), answers.begin(), answers.end(),
                    [](const QuizItem& item, int answer) {
                      return answer >= 0 && answer < static_cast<int>(item.choices.size());
                    });
}

}  // namespace trails::lab
