#pragma once

#include <string>
#include <string_view>

#include "ui/desktop/toolkit/ui.h"

namespace trails::desktop {

/// Editable text in any script, with selection and the clipboard. It is one paragraph, which wraps
/// to the box and scrolls with the caret: one line needs a box 40 high.
class TextBox {
 public:
  explicit TextBox(std::size_t mostCharacters = 2000, double size = 16)
      : most_(mostCharacters), size_(size) {}

  /// Whether Enter was pressed in it. `hint` shows while it is empty.
  bool frame(Ui& ui, std::string_view id, const Rect& box, std::string_view hint = {});
  /// The height at which all of the text shows.
  double height(Ui& ui, double width) const;

  const std::string& text() const { return text_; }
  void setText(std::string_view text);

 private:
  TextBlockPtr shaped(Ui& ui, double width) const;
  std::string selection() const;
  void replaceSelection(std::string_view with);
  void moveCaret(std::size_t to, bool select);
  void point(const Touch& touch, const TextBlock& block, Point at, bool select);
  std::optional<std::size_t> destination(const KeyPressed& key, const TextBlock& block) const;
  bool edit(Ui& ui, const KeyPressed& key, const TextBlock& block);
  void draw(Ui& ui, const Rect& inner, bool focused);

  std::size_t most_;
  double size_;
  std::string text_;
  std::size_t caret_ = 0;  ///< In bytes, as is the anchor, the selection's other end.
  std::size_t anchor_ = 0;
  double scroll_ = 0;
};

}  // namespace trails::desktop
