#pragma once

#include <string_view>
#include <vector>

#include "engine/chips.h"

namespace trails::talk {

/// Something to say, before it is put into words. assets/translations/CODE/talk.toml has the
/// wordings of each key, in which the other members fill the `{names}`.
struct Remark {
  std::string_view key;
  Offer offer;  ///< {give} and {get}, from the speaker's side.
  ChipSet chips;
  int sent = 0;
  int promised = 0;
  int number = 0;
};

/// Remarks that are equally true, of which one is said. With none, nothing is.
using Remarks = std::vector<Remark>;

}  // namespace trails::talk
