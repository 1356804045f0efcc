#include "agents/llm/chat_screen.h"

#include <algorithm>

#include "engine/text.h"

namespace trails::llm {

std::vector<Lines> ChatScreen::choices(const std::vector<std::string>& chat) const {
  // A provider may close an account that its filter stops too often.
  constexpr std::size_t kMostTriedAlone = 8;
  Lines known;
  Lines untried;
  for (const std::string& line : chat) {
    if (withheld_.contains(line)) known.insert(line);
    if (!passed_.contains(line)) untried.insert(line);
  }
  std::vector<Lines> all;
  const auto add = [&](Lines lines) {
    lines.insert(known.begin(), known.end());
    if (std::ranges::count(all, lines) == 0) all.push_back(std::move(lines));
  };
  add({});
  for (auto line = chat.rbegin(); line != chat.rend() && all.size() <= kMostTriedAlone; ++line)
    if (untried.contains(*line)) add({*line});
  add(untried);
  add({chat.begin(), chat.end()});
  return all;
}

void ChatScreen::answered(const std::vector<std::string>& chat, const Lines& withheld) {
  withheld_ = withheld;
  passed_.clear();
  for (const std::string& line : chat)
    if (!withheld.contains(line)) passed_.insert(line);
}

std::string withoutQuotes(const std::string& message, const std::vector<std::string>& chat) {
  // In bytes. A server may quote only a part of a line, and a shorter line is in any message.
  constexpr std::size_t kPart = 10;
  constexpr std::size_t kShortestLine = 4;
  std::string hidden = message;
  for (const std::string& line : chat) {
    const std::size_t size = std::clamp(line.size(), kShortestLine, kPart);
    for (std::size_t at = 0; at + size <= message.size(); ++at)
      if (line.find(std::string_view(message).substr(at, size)) != std::string::npos)
        hidden.replace(at, size, size, '*');
  }
  return clipped(hidden, hidden.size());
}

}  // namespace trails::llm
