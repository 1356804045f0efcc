#include <algorithm>

#include "lab/export/tables.h"

namespace trails::lab {
namespace {

using analysis::Columns;

struct AnswerRow : SubjectRow {
  std::string form;
  std::optional<int> number;
  std::string question;
  std::optional<int> value;
  std::string text;
  std::optional<bool> correct;
  const FilledForm* filled = nullptr;
  std::optional<std::ptrdiff_t> position;
  const GameForm* inGame = nullptr;
  const GameForm::Scored* scored = nullptr;

  void choose(const std::vector<Text>& choices, int index) {
    value = index + 1;
    text = choices[static_cast<std::size_t>(index)].in(subject.language);
  }
};

analysis::Cell gameOf(const AnswerRow& row) {
  if (row.gameNumber == 0 || row.gameNumber > std::ssize(row.subject.games)) return {};
  const GameId id = row.subject.games[static_cast<std::size_t>(row.gameNumber - 1)].game;
  return id == 0 ? analysis::Cell() : id;
}

analysis::Cell isAnalysed(const AnswerRow& row) {
  if (row.filled == nullptr) return {};
  if (row.inGame == nullptr) return row.data.analysed(row.subject, *row.filled);
  const GameData* game = row.data.gameOf(row.subject, row.gameNumber);
  return game != nullptr && game->analysed();
}

Columns<AnswerRow> answerColumns(const StudyData& data) {
  return Columns<AnswerRow>(
             subjectKey(),
             {{"form", "The questionnaire's name, or (quiz)", &AnswerRow::form},
              {"number", "The subject's game that it was in or after, or the quiz attempt, from 1",
               &AnswerRow::number},
              {"question", "The question's name, or its number in the quiz", &AnswerRow::question},
              {"value", "The number given, or the choice's place in its list, from 1",
               &AnswerRow::value},
              {"text", "The text written, or the choice as the subject read it", &AnswerRow::text},
              {"correct", "In the quiz or an attention check: 1 for the right answer",
               &AnswerRow::correct},
              {"game", "The id of the game that it was in or after", gameOf},
              {"position", "The question's place on the screen, from 1", &AnswerRow::position}})
      .add(Columns<FilledForm>{{"utc", "When the questionnaire was handed in",
                                [&](auto& form) { return data.privacy.time(form.utc); }},
                               {"version", "The version of the study's texts",
                                &FilledForm::version}},
           &AnswerRow::filled)
      .add(Columns<GameForm>{{"round", "Inside a game: the round", &GameForm::round},
                             {"seconds", "Inside a game: the time taken over the questionnaire",
                              [](auto& form) { return seconds(form.took); }}},
           &AnswerRow::inGame)
      .add(Columns<GameForm::Scored>{{"truth", "Under a scoring rule: what then happened",
                                      &GameForm::Scored::truth},
                                     {"points", "Under a scoring rule: what the answer earned",
                                      &GameForm::Scored::points}},
           &AnswerRow::scored);
}

void addQuizAnswers(std::vector<AnswerRow>& rows, const SubjectRow& of) {
  int attempt = 0;
  for (const std::vector<int>& answers : of.subject.quizAttempts) {
    ++attempt;
    for (std::size_t at = 0; at < answers.size(); ++at) {
      const QuizItem& item = of.data.study.quiz[at];
      AnswerRow& row = rows.emplace_back(AnswerRow{of, "(quiz)", attempt, std::to_string(at + 1)});
      row.choose(item.choices, answers[at]);
      row.correct = answers[at] == item.correct;
    }
  }
}

void setReply(AnswerRow& row, const Question& question, const Reply& reply) {
  if (const auto* text = std::get_if<std::string>(&reply)) row.text = row.data.privacy.typed(*text);
  if (const auto* value = std::get_if<int>(&reply)) row.value = *value;
  if (question.expected) row.correct = row.value == question.expected;
  if (row.value && question.rule.kind == QuestionKind::Choice)
    row.choose(question.choices, *row.value);
}

void addFormAnswers(std::vector<AnswerRow>& rows, const SubjectRow& of, std::size_t index,
                    const FilledForm& form, const GameForm* inGame = nullptr) {
  const Questionnaire& questionnaire = of.data.version(form.version).questionnaires[index];
  for (std::size_t at = 0; at < questionnaire.questions.size(); ++at) {
    const Question& question = questionnaire.questions[at];
    AnswerRow& row = rows.emplace_back(AnswerRow{of, questionnaire.name, {}, question.name});
    if (of.gameNumber > 0) row.number = of.gameNumber;
    if (at < form.replies.size()) setReply(row, question, form.replies[at]);
    row.filled = &form;
    row.position =
        1 + (form.order.empty() ? static_cast<std::ptrdiff_t>(at)
                                : std::ranges::find(form.order, at) - form.order.begin());
    row.inGame = inGame;
    if (inGame != nullptr && inGame->scored.contains(at)) row.scored = &inGame->scored.at(at);
  }
}

void explainQuestions(Tables& tables, const Study& study) {
  const auto explain = [&](const std::string& question, std::string text,
                           const std::vector<Text>& choices) {
    for (std::size_t choice = 0; choice < choices.size(); ++choice)
      text += " [" + std::to_string(choice + 1) + " = " + choices[choice].any() + "]";
    tables.codebook += analysis::csvLine({"answers.csv", "question: " + question, text});
  };
  const auto end = [](int value, const Text& label) {
    return std::to_string(value) + (label.empty() ? "" : " = " + label.any());
  };
  int place = 0;
  for (const QuizItem& item : study.quiz)
    explain("(quiz) / " + std::to_string(++place), item.text.any(), item.choices);
  for (const Questionnaire& questionnaire : study.questionnaires)
    for (const Question& question : questionnaire.questions) {
      std::string text =
          (question.grid > 0 ? question.gridText.any() + " " : "") + question.text.any();
      if (question.rule.numeric())
        text += " [" + end(question.rule.low, question.lowLabel) + " to " +
                end(question.rule.high, question.highLabel) + "]";
      explain(questionnaire.name + " / " + question.name, text, question.choices);
    }
}

}  // namespace

void addAnswerTable(Tables& tables, const StudyData& data) {
  std::vector<AnswerRow> rows;
  for (const Subject& subject : data.subjects) {
    if (!hasData(subject)) continue;
    addQuizAnswers(rows, {data, subject});
    for (const FilledForm& form : subject.forms) {
      const Page& page = data.conditionOf(subject).flow[form.page];
      addFormAnswers(rows, {data, subject, page.game}, page.index, form);
    }
    for (int number = 1; const Played& played : subject.games) {
      for (const GameForm& kept : played.keptForms)
        addFormAnswers(rows, {data, subject, number}, kept.questionnaire, kept.form, &kept);
      ++number;
    }
  }
  for (const SubjectGame& side : data.sides)
    for (const GameForm& asked : side.game.played->forms())
      if (asked.seat == side.seat)
        addFormAnswers(rows, {data, side.subject, side.number}, asked.questionnaire, asked.form,
                       &asked);
  Columns<AnswerRow> columns = withDesign(answerColumns(data), data.study, true);
  columns.add({{columns.freeName("analysed"), "For a questionnaire: 1 if the report counts it",
                isAnalysed}});
  tables.add("answers.csv", columns, rows);
  explainQuestions(tables, data.study);
}

}  // namespace trails::lab
