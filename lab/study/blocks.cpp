#include "lab/study/blocks.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "engine/text.h"

namespace trails::lab {
namespace {

/// Any other kind of address could run a script, or lead into the study's own site.
bool mayFollow(const std::string& address) {
  const std::string lower = lowerCase(address);
  return lower.starts_with("https://") || lower.starts_with("http://") ||
         lower.starts_with("mailto:") || lower.starts_with("tel:");
}

/// As people write it, without "mailto:" or "tel:".
std::string readable(const std::string& address) {
  const bool bare = mayFollow(address) && !lowerCase(address).starts_with("http");
  return bare ? address.substr(address.find(':') + 1) : address;
}

std::string wordsOf(const Spans& spans) {
  std::string words;
  for (const Span& span : spans) words += span.text;
  return words;
}

/// Flattens CommonMark's tree into blocks.
class BlockWriter {
 public:
  void visit(cmark_node* node, bool entering) {
    const int step = entering ? 1 : -1;
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_LIST:
        if (entering)
          lists_.push_back(cmark_node_get_list_type(node) == CMARK_ORDERED_LIST
                               ? std::optional(cmark_node_get_list_start(node))
                               : std::nullopt);
        else
          lists_.pop_back();
        break;
      case CMARK_NODE_ITEM:
        if (entering) open(lists_.back() ? Block::Kind::Numbered : Block::Kind::Bullet);
        if (entering && lists_.back()) blocks_.back().number = (*lists_.back())++;
        break;
      case CMARK_NODE_HEADING:
        if (entering) open(Block::Kind::Heading);
        open_ = entering;
        break;
      case CMARK_NODE_PARAGRAPH:
        open_ = open_ && entering;
        break;
      case CMARK_NODE_IMAGE:
        if (entering) {
          Block& picture = open(Block::Kind::Picture);
          picture.file = cmark_node_get_url(node);
          picture.url = pictureUrl(picture.file);
        }
        open_ = entering;
        break;
      case CMARK_NODE_LINK:
        visitLink(cmark_node_get_url(node), entering);
        break;
      case CMARK_NODE_STRONG:
        bold_ += step;
        break;
      case CMARK_NODE_EMPH:
        italic_ += step;
        break;
      case CMARK_NODE_SOFTBREAK:
        if (open_) write(" ");
        break;
      case CMARK_NODE_LINEBREAK:
        if (open_) write("\n");
        break;
      case CMARK_NODE_CODE_BLOCK:
      case CMARK_NODE_HTML_BLOCK:
        write(trimmed(cmark_node_get_literal(node)));
        open_ = false;
        break;
      default:
        if (const char* text = cmark_node_get_literal(node))
          write(text);
        else
          visitTable(node, entering);
    }
  }
  std::vector<Block> take() { return std::move(blocks_); }

 private:
  void visitLink(const std::string& address, bool entering) {
    const std::string link = mayFollow(address) ? address : "";
    const std::string words = std::exchange(linkWords_, {});
    link_ = entering ? link : "";
    if (entering || address.empty() || words == readable(address) || words == address) return;
    write(" (");
    append(readable(address), link);
    write(")");
  }

  /// An extension's nodes have no fixed numbers, and so go by their names.
  void visitTable(cmark_node* node, bool entering) {
    const std::string_view type = cmark_node_get_type_string(node);
    if (type == "table" && entering) {
      table_ = blocks_.size();
      Block& table = open(Block::Kind::Table);
      for (const std::uint8_t letter : std::span(cmark_gfm_extensions_get_table_alignments(node),
                                                 cmark_gfm_extensions_get_table_columns(node)))
        table.align.push_back(letter == 'c'   ? ColumnAlign::Center
                              : letter == 'r' ? ColumnAlign::End
                                              : ColumnAlign::Start);
      open_ = false;
    } else if (type == "table") {
      table_.reset();
    } else if (table_ && entering) {
      auto& rows = blocks_[*table_].rows;
      if (type == "table_cell")
        rows.back().emplace_back();
      else
        rows.emplace_back();
    }
  }

  Block& open(Block::Kind kind) {
    open_ = true;
    return blocks_.emplace_back(Block{.kind = kind, .depth = static_cast<int>(lists_.size())});
  }
  void write(std::string_view text) {
    linkWords_ += text;
    append(text, link_);
  }
  /// A picture in a cell stands under the table, and leaves its description in the cell.
  void append(std::string_view text, const std::string& link) {
    const auto addTo = [&](Spans& spans) {
      if (spans.empty() || spans.back().bold != (bold_ > 0) ||
          spans.back().italic != (italic_ > 0) || spans.back().link != link)
        spans.push_back({{}, bold_ > 0, italic_ > 0, link});
      spans.back().text += text;
    };
    if (table_)
      addTo(blocks_[*table_].rows.back().back());
    else if (!open_)
      open(Block::Kind::Paragraph);
    if (open_) addTo(blocks_.back().spans);
  }

  std::vector<Block> blocks_;
  std::vector<std::optional<int>> lists_;  ///< For a numbered one, its next number.
  std::optional<std::size_t> table_;       ///< The block whose cells are being written.
  bool open_ = false;                      ///< Whether text goes on in the last block.
  int bold_ = 0;
  int italic_ = 0;
  std::string link_;
  std::string linkWords_;  ///< What was written since a link last began or ended.
};

}  // namespace

const std::vector<std::string_view>& columnAlignNames() {
  static const std::vector<std::string_view> names{"start", "center", "end"};
  return names;
}

const std::vector<std::string_view>& blockKindNames() {
  static const std::vector<std::string_view> names{"paragraph", "heading", "bullet",
                                                   "numbered",  "picture", "table"};
  return names;
}

std::vector<Block> parseMarkdown(std::string_view markdown) {
  static cmark_syntax_extension* const tables = [] {
    cmark_gfm_core_extensions_ensure_registered();
    return cmark_find_syntax_extension("table");
  }();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), tables);
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> tree(
      cmark_parser_finish(parser.get()), cmark_node_free);
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(tree.get()),
                                                                     cmark_iter_free);
  BlockWriter writer;
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE)
    writer.visit(cmark_iter_get_node(walk.get()),
                 cmark_iter_get_event_type(walk.get()) == CMARK_EVENT_ENTER);
  return writer.take();
}

std::string plainText(const std::vector<Block>& blocks) {
  std::vector<std::string> parts;
  for (const Block& block : blocks) {
    std::string& part = parts.emplace_back();
    if (block.kind == Block::Kind::Bullet) part = "• ";
    if (block.kind == Block::Kind::Numbered) part = std::to_string(block.number) + ". ";
    part += wordsOf(block.spans);
    for (const std::vector<Spans>& row : block.rows) {
      if (!part.empty()) part += '\n';
      for (const Spans& cell : row) part += (&cell == &row.front() ? "" : " | ") + wordsOf(cell);
    }
  }
  return joined(parts, "\n\n");
}

std::string pictureUrl(const std::string& file) {
  static const boost::uuids::uuid secret = boost::uuids::random_generator()();
  return "pictures/" + to_string(boost::uuids::name_generator_sha1(secret)(file));
}

}  // namespace trails::lab
