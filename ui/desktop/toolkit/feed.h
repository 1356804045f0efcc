#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "ui/desktop/toolkit/scroll_area.h"

namespace trails::desktop {

/// A scrolling list that grows at its end. It measures each item once and then draws only those in
/// view, so a frame costs about the same however long the list is.
class Feed {
 public:
  explicit Feed(ScrollArea::Follow follow = ScrollArea::Follow::End) : scroll_(follow) {}

  /// Cuts one item off the top of the column. An item that cuts nothing is never asked for again.
  using Item = std::function<void(Rect& column, std::size_t index)>;
  void frame(Ui& ui, std::string_view id, const Rect& box, std::size_t count, const Item& item);
  void toEnd() { scroll_.toEnd(); }

 private:
  ScrollArea scroll_;
  std::vector<double> heights_;
};

}  // namespace trails::desktop
