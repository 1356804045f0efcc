#include <fmt/format.h>

#include "coach/review.h"
#include "coach/review/markup.h"

namespace trails::coach {
namespace {

constexpr const char* kHandoutStyle = R"(
body { max-width: 42rem; margin: 1.5rem auto; padding: 0 1rem; font: 15px/1.4 "Noto Sans", sans-serif;
       color: #22303a; overflow-wrap: anywhere; }
h1, h2 { font-family: "Noto Serif", Georgia, serif; break-after: avoid; }
h1 { margin: 0; font-size: 1.6em; }
h2 { margin: 0.9em 0 0.3em; border-bottom: 1px solid #d8ccb0; color: #1c6470; font-size: 1.1em; }
p { margin: 0.3em 0; }
figure { max-width: 27rem; margin: 0.8em auto; break-inside: avoid; text-align: center; }
figcaption { font-weight: bold; }
@page { margin: 15mm; }
@media print { body { margin: 0 auto; font-size: 10pt; } figure { max-width: 95mm; } }
)";

}  // namespace

std::string toHtml(const Review& review) {
  std::string body;
  for (const Review::Section& section : review.sections) {
    body += "<h2>" + asMarkup(section.heading) + "</h2>\n";
    for (const std::string& line : section.lines) body += "<p>" + asMarkup(line) + "</p>\n";
    if (&section == review.sections.data())
      body += fmt::format(
          "<figure><figcaption>{}</figcaption><div role=\"img\" "
          "aria-label=\"{}\">{}</div></figure>\n",
          asMarkup(review.chart.title), asMarkup(toWords(review.chart)), toSvg(review.chart));
  }
  return fmt::format(R"(<!doctype html>
<html lang="{0}" dir="{1}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{2}</title>
<style>{3}</style>
<h1>{2}</h1>
{4}</html>
)",
                     asMarkup(review.language.code), review.language.rightToLeft ? "rtl" : "ltr",
                     asMarkup(review.title), kHandoutStyle, body);
}

}  // namespace trails::coach
