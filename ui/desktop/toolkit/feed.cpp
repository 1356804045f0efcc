#include "ui/desktop/toolkit/feed.h"

namespace trails::desktop {

void Feed::frame(Ui& ui, std::string_view id, const Rect& box, std::size_t count,
                 const Item& item) {
  scroll_.frame(ui, id, box, [&](Rect& column) {
    for (std::size_t index = 0; index < count; ++index) {
      const double top = column.y;
      if (index == heights_.size()) {
        heights_.emplace_back();
      } else if (heights_[index] == 0 || top > box.bottom() || top + heights_[index] < box.y) {
        column.cutTop(heights_[index]);
        continue;
      }
      item(column, index);
      heights_[index] = column.y - top;
    }
  });
}

}  // namespace trails::desktop
