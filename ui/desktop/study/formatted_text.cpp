#include "ui/desktop/study/formatted_text.h"

#include <algorithm>
#include <numeric>

#include "ui/desktop/toolkit/widgets.h"

namespace trails::desktop {
namespace {

using namespace theme;
using BlockKind = lab::Block::Kind;

constexpr double kListIndent = 30;
constexpr double kTallestPicture = 380;
constexpr double kCellPadding = 10;

TextBlockPtr typeset(Ui& ui, const lab::Spans& spans, const TextStyle& style, double width) {
  std::string text;
  std::vector<Emphasis> emphases;
  for (const lab::Span& span : spans) {
    const auto from = static_cast<unsigned>(text.size());
    // Unicode's isolates keep an address in one piece in right-to-left text.
    text += span.link.empty() ? span.text : "\xe2\x81\xa8" + span.text + "\xe2\x81\xa9";
    if (span.bold || span.italic)
      emphases.push_back({from, static_cast<unsigned>(text.size()), span.bold, span.italic});
  }
  return ui.typesetter().set(text, style, width, Flow::Wrap, emphases);
}

TextStyle styleOfRow(std::size_t row) { return row == 0 ? kProse.bold() : kProse; }

/// Each column gets what its text needs. If that is too much, the widest ones wrap.
std::vector<double> columnWidths(Ui& ui, const lab::Block& table, double room) {
  std::vector<double> widths(table.align.size());
  for (std::size_t row = 0; row < table.rows.size(); ++row)
    for (std::size_t at = 0; at < widths.size(); ++at)
      widths[at] = std::max(
          widths[at],
          2 * kCellPadding + 2 + typeset(ui, table.rows[row][at], styleOfRow(row), room)->width());
  std::vector<std::size_t> narrowFirst(widths.size());
  std::iota(narrowFirst.begin(), narrowFirst.end(), 0);
  std::ranges::stable_sort(narrowFirst, {}, [&](std::size_t at) { return widths[at]; });
  auto left = static_cast<double>(widths.size());
  for (const std::size_t at : narrowFirst) {
    widths[at] = std::min(widths[at], room / left--);
    room -= widths[at];
  }
  return widths;
}

void drawTable(Ui& ui, Rect& column, double indent, const lab::Block& table) {
  const std::vector<double> widths = columnWidths(ui, table, column.w - indent);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    std::vector<TextBlockPtr> texts;
    double height = 0;
    for (std::size_t at = 0; at < widths.size(); ++at) {
      texts.push_back(
          typeset(ui, table.rows[row][at], styleOfRow(row), widths[at] - 2 * kCellPadding));
      height = std::max(height, texts.back()->height());
    }
    Rect line = column.cutTop(height + kCellPadding);
    line.cutStart(indent);
    for (std::size_t at = 0; at < widths.size(); ++at) {
      const Rect cell = line.cutStart(widths[at]);
      // Neighbours overlap, and so share one line.
      ui.box({cell.x, cell.y, cell.w + 1, cell.h + 1}, row == 0 ? kWell : kClear, 0, kRule);
      Rect inside = cell.inset(kCellPadding, kCellPadding / 2);
      const double share = static_cast<int>(table.align[at]) / 2.0;
      inside.cutStart(share * (inside.w - texts[at]->width()));
      ui.tightText(inside.cutStart(texts[at]->width()).cutTop(texts[at]->height()), texts[at],
                   kInk);
    }
  }
  column.cutTop(kGap);
}

bool isListItem(const lab::Block& block) {
  return block.kind == BlockKind::Bullet || block.kind == BlockKind::Numbered;
}

}  // namespace

void FormattedText::frame(Ui& ui, Rect& column, const std::vector<lab::Block>& blocks) {
  loading_ = false;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const lab::Block& block = blocks[index];
    if (block.kind == BlockKind::Picture && drawPicture(ui, column, block.url)) continue;

    const double indent =
        std::min(column.w / 2, kListIndent * std::max(block.depth, isListItem(block) ? 1 : 0));
    if (block.kind == BlockKind::Table) {
      drawTable(ui, column, indent, block);
      continue;
    }
    const TextStyle style = block.kind == BlockKind::Heading ? kHeading.sized(20) : kProse;
    const TextBlockPtr text = typeset(ui, block.spans, style, column.w - indent);
    const bool tight =
        block.kind == BlockKind::Heading ||
        (isListItem(block) && index + 1 < blocks.size() && isListItem(blocks[index + 1]));
    Rect row = column.cutTop(text->height(), tight ? 4 : kGap);
    const Rect marker = row.cutStart(indent).cutEnd(kListIndent).cutTop(2 * text->middle());
    if (block.kind == BlockKind::Bullet) ui.box(marker.centered(6, 6), kAccent, 3);
    if (block.kind == BlockKind::Numbered)
      label(ui, marker, std::to_string(block.number) + ".", kProse.bold().centered().in(kAccent));
    // An item stays beside its marker, whichever way its own text runs.
    if (isListItem(block))
      ui.tightText(row.cutStart(text->width()), text, kInk);
    else
      ui.text(row, text, block.kind == BlockKind::Heading ? kAccent : kInk);
  }
}

bool FormattedText::drawPicture(Ui& ui, Rect& column, const std::string& url) {
  const Picture* fetched =
      pictures_.try_emplace(url, "http://" + server_ + "/" + url, waker_).first->second.picture();
  if (fetched == nullptr) {
    loading_ = true;
    notice(ui, column, ui.tr("study.picture_due"), kAccent);
    return true;
  }
  const Picture& picture = *fetched;
  if (!picture.pixels) return false;
  const double scale = std::min({1.0, column.w / picture.width, kTallestPicture / picture.height});
  ui.draw(column.cutTop(picture.height * scale, kGap)
              .centered(picture.width * scale, picture.height * scale),
          picture);
  return true;
}

}  // namespace trails::desktop
