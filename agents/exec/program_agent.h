#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "agents/exec/child.h"
#include "engine/document.h"

namespace trails::exec {

inline constexpr int kProtocolVersion = 1;

/// An outside program as an agent. Its process plays game after game until it faults.
class ProgramAgent : public WholeDecisionAgent {
 public:
  /// Starts the program.
  ProgramAgent(std::vector<std::string> words, ProgramSettings settings);
  ~ProgramAgent() override;

  void nameGame(const std::string& id) override { game_ = id; }
  void start(const View& view, std::uint64_t seed) override;
  Decision makeDecision(const View& view) override;
  Chats chatsWhen() const override { return chats_; }
  ChatAnswer answerChat(const View& view, const std::string& text) override;
  void observe(const View& before, const Event& event) override;
  void dismiss() override { child_.reset(); }

  /// Closes the program's stdin, and says whether it then exited by itself.
  bool finish();
  /// From now on, adds a field and a message that no release has, as a later one might.
  void addUnknownMessages() { addUnknown_ = true; }
  int launches() const { return launches_; }
  const std::string& lastRequest() const { return lastRequest_; }
  const std::string& lastAnswer() const { return lastAnswer_; }

 private:
  void launch();
  std::string line(Json message) const;
  /// `read` throws InputError for an answer that will not do.
  void ask(const Json& request, const std::function<void(const Field& answer)>& read);
  Field exchange(const Json& request, std::uint64_t firstId);
  bool endedWithLastGame() const;
  bool answersAfterStrayLines();
  Field awaitAnswer(const Json& request, std::uint64_t firstId);

  std::vector<std::string> words_;
  ProgramSettings settings_;
  std::unique_ptr<Child> child_;
  int launches_ = 0;
  std::uint64_t id_ = 0;
  bool proven_ = false;  ///< This process has answered before.
  bool answeredInGame_ = false;
  bool addUnknown_ = false;
  Chats chats_ = Chats::Never;
  std::string game_;
  std::string startLine_;
  std::string unsent_;  ///< Events wait for the next request, which saves waking the program.
  std::string lastRequest_;
  std::string lastAnswer_;
};

}  // namespace trails::exec
