#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace trails {

/// The longest chat message, in characters.
inline constexpr std::size_t kMaxChatLength = 2000;

/// Valid UTF-8 of at most `most` characters. Bytes that are not UTF-8 become U+FFFD.
std::string clipped(std::string_view text, std::size_t most);
/// Safe for one line of a terminal: control characters are spelled out, as in "\x1b".
std::string printable(std::string_view text);
/// Users' text inside a message: shortened, printable and in quotation marks.
std::string inQuotes(std::string_view text);

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

}  // namespace trails
