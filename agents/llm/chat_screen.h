#pragma once

#include <set>
#include <string>
#include <vector>

namespace trails::llm {

/// Texts of chat lines.
using Lines = std::set<std::string>;

/// Finds the chat lines that a provider's filter stops, so that a game can go on without them.
/// Providers do not say which line it was, and each has its own words for a filter.
class ChatScreen {
 public:
  /// What to leave out of a prompt that has `chat`, oldest first. Each choice is for when the
  /// server has refused the one before. The first has the lines that it is known to refuse, and the
  /// last has them all.
  std::vector<Lines> choices(const std::vector<std::string>& chat) const;
  /// The server has answered a prompt that had `chat` but for `withheld`.
  void answered(const std::vector<std::string>& chat, const Lines& withheld);

 private:
  Lines passed_;
  Lines withheld_;
};

/// A server's message, with stars where it quotes the chat. What people write is not for a log.
std::string withoutQuotes(const std::string& message, const std::vector<std::string>& chat);

}  // namespace trails::llm
