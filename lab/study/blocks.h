#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A study's formatted text. Clients get it as blocks, so none has to read Markdown.

namespace trails::lab {

struct Span {
  std::string text;  ///< It may hold line breaks.
  bool bold = false;
  bool italic = false;
  std::string link;  ///< An http, https, mailto or tel address that it leads to.
  bool operator==(const Span&) const = default;
};
using Spans = std::vector<Span>;

enum class ColumnAlign : std::uint8_t { Start, Center, End };
const std::vector<std::string_view>& columnAlignNames();

struct Block {
  enum class Kind : std::uint8_t { Paragraph, Heading, Bullet, Numbered, Picture, Table };

  Kind kind = Kind::Paragraph;
  Spans spans;       ///< For a picture, its description.
  int depth = 0;     ///< How many lists it is inside.
  int number = 0;    ///< Of a numbered item.
  std::string file;  ///< A picture's, as the study names it. It is not sent to clients.
  std::string url;   ///< Where a client fetches a picture: see `pictureUrl`.
  std::vector<std::vector<Spans>> rows;  ///< Of a table. The first is its header.
  std::vector<ColumnAlign> align;        ///< One for each cell of a row.
};
const std::vector<std::string_view>& blockKindNames();

/// Reads CommonMark with GitHub's tables. Code and HTML stay as text. A link's address follows its
/// words, so that it can be read on any screen and on paper.
std::vector<Block> parseMarkdown(std::string_view markdown);
/// The words alone, for a client that draws no blocks.
std::string plainText(const std::vector<Block>& blocks);

/// Where this process serves a study's picture, relative to the subjects' page. It cannot be worked
/// out from the file's name or from another picture's address, so only those who are sent a
/// picture's page can fetch it.
std::string pictureUrl(const std::string& file);

}  // namespace trails::lab
