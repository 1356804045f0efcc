#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "agents/options.h"
#include "engine/document.h"

namespace trails::llm {

/// The options that `RequestFormat` reads.
std::vector<AgentOption> requestOptions();

/// What is asked of a model.
struct Request {
  Json messages;
  std::string schemaName;
  Json schema;
  std::uint64_t seed = 0;
};

/// Where a server departs from the usual fields. Its refusals tell us.
struct Dialect {
  bool refusesSeed = false;
  bool refusesMaxTokens = false;  ///< It takes max_completion_tokens for that.

  bool operator==(const Dialect&) const = default;
};

/// Writes requests with the fields that the user has chosen.
class RequestFormat {
 public:
  /// Throws InputError for a field that cannot be set.
  explicit RequestFormat(const AgentOptions& options);

  std::string body(const Request& request, Dialect dialect) const;
  /// The dialect to try after a refusal in these words. It is the same if they name no such field.
  Dialect after(const std::string& refusal, Dialect dialect) const;

  bool sendsSchema() const { return sendsSchema_; }
  /// The most tokens that the user allows an answer.
  std::optional<double> tokenLimit() const;

 private:
  Json fields_;
  Json extra_ = Json::object();  ///< A JSON merge patch, in which null removes a field.
  bool sendsSchema_;
};

}  // namespace trails::llm
