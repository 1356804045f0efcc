#include "ui/desktop/toolkit/text_box.h"

#include <glib.h>

#include "engine/text.h"
#include "ui/desktop/toolkit/widgets.h"

namespace trails::desktop {
namespace {

constexpr double kPaddingX = 10;
constexpr double kPaddingY = 8;
constexpr double kOneLine = 40;

std::size_t characters(const std::string& text) {
  return static_cast<std::size_t>(g_utf8_strlen(text.c_str(), -1));
}

/// Pasted line breaks and tabs become spaces, and other control characters go.
std::string oneParagraph(std::string text) {
  std::ranges::replace_if(
      text, [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
  std::erase_if(text, [](char byte) { return g_ascii_iscntrl(byte); });
  return text;
}

}  // namespace

TextBlockPtr TextBox::shaped(Ui& ui, double width) const {
  return ui.wrapped(text_, theme::kBody.sized(size_), width);
}

double TextBox::height(Ui& ui, double width) const {
  return std::max(kOneLine, shaped(ui, width - 2 * kPaddingX)->height() + 2 * kPaddingY);
}

void TextBox::setText(std::string_view text) {
  text_.clear();
  moveCaret(0, false);
  replaceSelection(text);
}

std::string TextBox::selection() const {
  const auto [from, to] = std::minmax(caret_, anchor_);
  return text_.substr(from, to - from);
}

void TextBox::replaceSelection(std::string_view with) {
  const std::size_t from = std::min(caret_, anchor_);
  text_.erase(from, selection().size());
  const std::string added = oneParagraph(clipped(with, most_ - characters(text_)));
  text_.insert(from, added);
  moveCaret(from + added.size(), false);
}

void TextBox::moveCaret(std::size_t to, bool select) {
  caret_ = to;
  if (!select) anchor_ = to;
}

void TextBox::point(const Touch& touch, const TextBlock& block, Point at, bool select) {
  const std::size_t place = block.placeAt(at);
  if (touch.doubled) {
    caret_ = block.boundary(place, 1, TextBlock::Unit::Word);
    anchor_ = block.boundary(caret_, -1, TextBlock::Unit::Word);
  } else {
    moveCaret(place, select);
  }
}

std::optional<std::size_t> TextBox::destination(const KeyPressed& key,
                                                const TextBlock& block) const {
  const Rect caret = block.caret(caret_);
  switch (key.key) {
    case Key::Left:
    case Key::Right: {
      const int side = key.key == Key::Left ? -1 : 1;
      const int onward = block.rightToLeft() ? -side : side;
      if (key.control) return block.boundary(caret_, onward, TextBlock::Unit::Word);
      if (caret_ == anchor_ || key.shift) return block.beside(caret_, side);
      return onward < 0 ? std::min(caret_, anchor_) : std::max(caret_, anchor_);
    }
    case Key::Up:
      return block.placeAt({caret.x, caret.center().y - size_ * 1.4});
    case Key::Down:
      return block.placeAt({caret.x, caret.center().y + size_ * 1.4});
    case Key::Home:
      return 0;
    case Key::End:
      return text_.size();
    default:
      return std::nullopt;
  }
}

bool TextBox::edit(Ui& ui, const KeyPressed& key, const TextBlock& block) {
  if (const auto place = destination(key, block)) {
    moveCaret(*place, key.shift);
    return true;
  }
  switch (key.key) {
    case Key::Backspace:
    case Key::Delete:
      if (caret_ == anchor_)
        anchor_ = block.boundary(caret_, key.key == Key::Delete ? 1 : -1,
                                 key.control ? TextBlock::Unit::Word : TextBlock::Unit::Letter);
      replaceSelection({});
      return true;
    case Key::SelectAll:
      anchor_ = 0;
      caret_ = text_.size();
      return true;
    case Key::Copy:
    case Key::Cut:
      if (caret_ != anchor_) ui.clipboard().write(selection());
      if (key.key == Key::Cut) replaceSelection({});
      return true;
    case Key::Paste:
      replaceSelection(ui.clipboard().read());
      return true;
    default:
      return false;
  }
}

bool TextBox::frame(Ui& ui, std::string_view id, const Rect& box, std::string_view hint) {
  const auto* key = ui.peek<KeyPressed>();
  const bool enter = key && key->key == Key::Enter;
  const Touch touch = ui.control(id, box);
  const Rect inner = box.inset(kPaddingX, kPaddingY);

  ui.box(box, theme::kWhite, 8, touch.focused ? theme::kAccent : theme::kRule.darker(0.15),
         touch.focused ? 2 : 1);
  if (text_.empty())
    label(ui, Rect(box).cutTop(kOneLine).inset(kPaddingX + 2, 0), hint,
          theme::kNote.sized(size_ - 1));

  ui.unmirrored(box, [&] {
    const TextBlockPtr block = shaped(ui, inner.w);
    if (touch.pressed || (touch.held && ui.peek<PointerMoved>()))
      point(touch, *block, {ui.pointer().x - inner.x, ui.pointer().y - inner.y + scroll_},
            !touch.pressed || ui.shiftHeld());
    if (touch.focused) {
      if (const auto* typed = ui.peek<TextTyped>()) {
        replaceSelection(typed->text);
        ui.take();
      }
      if (const auto* pressed = ui.peek<KeyPressed>(); pressed && edit(ui, *pressed, *block))
        ui.take();
    }
    ui.clipped(box.inset(3), [&] { draw(ui, inner, touch.focused); });
  });
  return touch.activated && enter;
}

void TextBox::draw(Ui& ui, const Rect& inner, bool focused) {
  const TextBlockPtr block = shaped(ui, inner.w);
  const Rect place = block->caret(caret_);
  const Rect caret = place.centered(1.5, size_ * 1.25);
  scroll_ = std::min(std::max(scroll_, caret.bottom() - inner.h), caret.y);
  scroll_ = std::clamp(scroll_, 0.0, std::max(0.0, block->height() - inner.h));

  const double top = inner.y - scroll_;
  if (focused)
    for (const Rect& part : block->boxes(std::min(caret_, anchor_), std::max(caret_, anchor_)))
      ui.box(part.moved(inner.x, top), theme::kAccent.faded(0.25));
  ui.text(inner.moved(0, -scroll_), block, theme::kInk);
  // The caret does not blink, so that a window that waits for typing can sleep.
  if (focused) ui.box(caret.moved(inner.x, top), theme::kInk);
}

}  // namespace trails::desktop
