#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "agents/llm/chat_screen.h"
#include "agents/llm/prompts.h"
#include "agents/llm/server.h"

namespace trails::llm {

/// The options that `Model` reads.
std::vector<AgentOption> modelOptions();

/// A language model that is asked for answers in JSON. A copy shares the server and the prompts,
/// and has a connection of its own.
class Model {
 public:
  explicit Model(const AgentOptions& options, Patience patience = {});
  Model(const Model& model);
  Model& operator=(const Model&) = delete;

  const Prompts& prompts() const { return *prompts_; }

  struct Question {
    std::string name;  ///< Of the schema.
    Json properties;   ///< Of the schema.
    std::string system;
    std::vector<std::string> chat;  ///< The lines that `user` can quote, oldest first.
    std::function<std::string(const Lines& withheld)> user;
    std::uint64_t seed = 0;  ///< It is sent by way of a one-way hash.
  };
  struct Outcome {
    std::string note;  ///< JSON: the model, tokens, answers, bad ones and why, and reasoning.
    Lines withheld;    ///< The chat that the server's filter would not let through.
  };
  using Reader = std::function<void(const Field& answer)>;
  /// `read` throws InputError for an answer that will not do. The model is then told why and asked
  /// again, as often as its `retries` allow. Throws AgentUnavailable if the server fails.
  Outcome ask(const Question& question, const Reader& read);

 private:
  struct Tally;
  void converse(const Question& question, const Lines& withheld, const Reader& read, Tally& tally);

  std::shared_ptr<const Server> server_;
  std::shared_ptr<const Prompts> prompts_;
  int retries_;
  HttpClient client_;
  ChatScreen screen_;
};

}  // namespace trails::llm
