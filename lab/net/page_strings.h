#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "lab/net/network.h"

namespace trails::lab {

/// The translations for the subjects' page, each read once.
class PageStrings {
 public:
  /// `fallback` is the language for a request that names none that the program has.
  PageStrings(std::string fallback, std::filesystem::path folder);

  HttpResponse serve(const net::Requested& request);

 private:
  std::string fallback_;
  std::filesystem::path folder_;
  std::map<std::string, std::string> bodies_;  ///< By language. Empty until it is asked for.
};

}  // namespace trails::lab
