#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace trails::exec {

/// Splits at blanks, with a POSIX shell's quotes and backslashes, and expands nothing. Throws
/// InputError for a quote that is not closed.
std::vector<std::string> splitWords(std::string_view command);

/// The same for a command that is to be run. It also refuses an empty one, and one such as
/// "python3 agnet.py" whose script is not there: its interpreter would start, and be scored.
std::vector<std::string> commandWords(std::string_view command);

}  // namespace trails::exec
