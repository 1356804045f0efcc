#include "agents/exec/words.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "engine/error.h"
#include "engine/text.h"

namespace trails::exec {
namespace {

bool among(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

bool namesScript(const std::string& word) {
  constexpr std::array<std::string_view, 10> kEndings{".py", ".js", ".mjs", ".r",   ".jl",
                                                      ".rb", ".pl", ".sh",  ".lua", ".java"};
  const std::string ending = lowerCase(std::filesystem::path(word).extension().string());
  return !word.starts_with('-') && std::ranges::count(kEndings, ending) > 0;
}

}  // namespace

std::vector<std::string> splitWords(std::string_view command) {
  std::vector<std::string> words;
  bool inWord = false;
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char letter = command[at];
    const bool escapes = letter == '\\' && quote != '\'' && at + 1 < command.size() &&
                         (quote == 0 || among(command[at + 1], "\"\\$`\n"));
    if (escapes && command[at + 1] == '\n') {
      ++at;
      continue;
    }
    if (quote == 0 && among(letter, " \t\n")) {
      inWord = false;
      continue;
    }
    if (!inWord) words.emplace_back();
    inWord = true;
    if (escapes)
      words.back() += command[++at];
    else if (quote == 0 && among(letter, "'\""))
      quote = letter;
    else if (letter == quote)
      quote = 0;
    else
      words.back() += letter;
  }
  if (quote != 0) throw InputError("the command " + inQuotes(command) + " has an unclosed quote");
  return words;
}

std::vector<std::string> commandWords(std::string_view command) {
  std::vector<std::string> words = splitWords(command);
  if (words.empty() || words[0].empty())
    throw InputError("exec: needs a command, as in \"exec:python3 agent.py\"");
  std::error_code ignored;
  if (words.size() > 1 && namesScript(words[1]) && !std::filesystem::exists(words[1], ignored))
    throw InputError("cannot start " + inQuotes(words[0]) + ": there is no file " +
                     inQuotes(words[1]));
  return words;
}

}  // namespace trails::exec
