#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "coach/advisor.h"
#include "engine/state.h"
#include "lab/study/payment.h"

namespace trails::lab {

using Millis = std::chrono::milliseconds;
inline double seconds(Millis time) { return std::chrono::duration<double>(time).count(); }

inline constexpr int kMaxSubjects = 2000;
/// The longest written answer, in characters.
inline constexpr std::size_t kMaxAnswerLength = 1000;

/// What subjects read: one wording for all, or one for each language.
struct Text {
  std::string forAll;
  std::map<std::string, std::string> byLanguage;

  const std::string& in(const std::string& language) const;
  /// For the experimenter: in English if there is such a wording.
  const std::string& any() const;
  bool empty() const { return forAll.empty() && byLanguage.empty(); }
};

struct Notice {
  Text title;
  Text text;
};

struct QuizItem {
  Text text;
  std::vector<Text> choices;
  int correct = 0;  ///< An index into `choices`.
  Text hint;
};

enum class QuestionKind : std::uint8_t { Choice, Scale, Number, Text };
const std::vector<std::string_view>& questionKindNames();

/// Nothing, a choice's index, a whole number, or written text.
using Reply = std::variant<std::monostate, int, std::string>;

/// What a question takes for an answer.
struct ReplyRule {
  QuestionKind kind = QuestionKind::Choice;
  int low = 0;
  int high = 0;
  bool required = true;

  bool numeric() const { return kind == QuestionKind::Scale || kind == QuestionKind::Number; }
  bool allows(const Reply& reply) const;
};

struct Question {
  std::string name;
  ReplyRule rule;
  Text text;
  std::vector<Text> choices;
  Text lowLabel;
  Text highLabel;
};

struct Questionnaire {
  std::string name;
  Text title;
  std::vector<Question> questions;

  bool allows(const std::vector<Reply>& replies) const;
};

enum class Stage : std::uint8_t {
  Consent,
  Instructions,
  Tutorial,
  Quiz,
  Questionnaire,
  Lobby,
  Game,
  Debriefing,
  Payment,
};
const std::vector<std::string_view>& stageNames();
std::string_view name(Stage stage);

/// One step of a subject's way through a study.
struct Page {
  Stage stage = Stage::Consent;
  std::size_t index = 0;  ///< Which of the study's instructions or questionnaires.
  int game = 0;           ///< Which of the subject's games it belongs to, from 1, or 0.
};

struct Condition {
  std::string name;
  int weight = 1;
  ScenarioPtr scenario;
  std::optional<Seat> seat;           ///< Counterbalanced when absent.
  std::optional<Seat> firstProposer;  ///< Likewise.
  std::string agent;                  ///< The partner. Empty for a person.
  /// The conditions that a human partner may come from, which may be this one alone.
  std::vector<std::size_t> pairsWith;
  bool hidePartner = false;
  bool chat = false;
  bool pathFinder = true;
  coach::Settings coach;
  std::string language = "en";
  std::vector<Page> flow;

  bool coached() const { return coach.condition != coach::Condition::None || coach.whatToDo; }
  bool mayMeet(std::size_t condition) const;
};

/// What a subject can be kept waiting for. The first four are the phases of a round.
enum class Wait : std::uint8_t { Propose, Respond, Transfer, Move, Lobby };
inline constexpr std::size_t kWaits = 5;
constexpr Wait waitFor(Phase phase) { return static_cast<Wait>(phase); }
static_assert(waitFor(Phase::Move) == Wait::Move);

template <class T>
struct PerWait {
  std::array<T, kWaits> values{};

  T& operator[](Wait wait) { return values[static_cast<std::size_t>(wait)]; }
  const T& operator[](Wait wait) const { return values[static_cast<std::size_t>(wait)]; }
};

enum class Rematch : std::uint8_t { Strangers, Partners, Any };

struct Matching {
  Rematch rematch = Rematch::Strangers;
  std::string standIn;  ///< The agent for the two cases below.
  bool standInWhenUnmatched = false;
  bool standInWhenLeft = false;
};

/// What a study file says. docs/study-file.md explains each part.
struct Study {
  std::string name;
  std::string file;
  /// Where the files that it names are.
  std::filesystem::path folder;
  /// The file and its boards as JSON, which a store keeps so that it needs no other file.
  std::string snapshot;
  std::optional<std::uint64_t> seed;
  int subjects = 0;
  int games = 1;

  Notice consent;
  std::vector<Notice> instructions;
  std::vector<QuizItem> quiz;
  int quizAttempts = 0;
  std::vector<Questionnaire> questionnaires;
  Notice debriefing;
  bool revealPartners = true;

  std::vector<Condition> conditions;
  Matching matching;
  PerWait<std::optional<Millis>> limits;
  std::optional<Millis> absenceLimit;
  PerWait<Millis> pace;  ///< People's median times, as guessed before any are seen.
  PaymentRule payment;

  /// Whether there is one choice for each question of the quiz, right or wrong.
  bool fitsQuiz(const std::vector<int>& answers) const;
};

}  // namespace trails::lab
