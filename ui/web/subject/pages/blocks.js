// A study's formatted text, which comes as blocks and never as markup.

import { element, withAttributes } from "../dom.js";

/** @typedef {{text: string, bold?: boolean, italic?: boolean, link?: string}} Span */
/** @typedef {import("./pictures.js").Pictures} Pictures */

/**
 * @typedef {object} Block
 * @property {"paragraph" | "heading" | "bullet" | "numbered" | "picture" | "table"} kind
 * @property {Span[]} spans
 * @property {number} [depth]
 * @property {number} [number]
 * @property {string} [url]
 * @property {Span[][][]} [rows]
 * @property {("start" | "center" | "end")[]} [align]
 */

/** @param {Span} span */
function run({ text, bold, italic, link }) {
  const slanted = italic ? element("em", "", text) : text;
  const words = bold ? element("strong", "", slanted) : slanted;
  // In a tab of its own, so that the subject keeps their place.
  return link ? withAttributes(element("a", "", words), { href: link, target: "_blank", rel: "noreferrer", dir: "auto" }) : words;
}

/** @param {Block} block */
function table({ rows = [], align = [] }) {
  const lines = rows.map((cells, row) => element("tr", "", ...cells.map((spans, column) => withAttributes(
    element(row === 0 ? "th" : "td", align[column], ...spans.map(run)), { scope: row === 0 ? "col" : null }))));
  // A wide one scrolls by itself, by keyboard too.
  return withAttributes(element("div", "table-frame", element("table", "", ...lines)), { tabindex: 0, dir: "auto" });
}

/**
 * @param {Block} block
 * @param {Pictures} pictures
 */
function content(block, pictures) {
  if (block.kind === "table") return table(block);
  if (block.url) return pictures.add(block.url, block.spans.map((span) => span.text).join(""));
  return element(block.kind === "heading" ? "h2" : "p", "wording", ...block.spans.map(run));
}

/**
 * @param {Block[]} blocks
 * @param {Pictures} pictures
 */
export function formattedText(blocks, pictures) {
  const root = element("div", "prose");
  /**
   * The latest item of each list that is still open, outermost first.
   * @type {HTMLElement[]}
   */
  const items = [];
  for (const block of blocks) {
    const isItem = block.kind === "bullet" || block.kind === "numbered";
    items.splice(isItem ? Math.max(block.depth || 0, 1) - 1 : block.depth || 0);
    const parent = items[items.length - 1] || root;
    if (!isItem) {
      parent.append(content(block, pictures));
      continue;
    }
    const tag = block.kind === "bullet" ? "ul" : "ol";
    const last = parent.lastElementChild;
    const list = last && last.localName === tag ? last : parent.appendChild(element(tag, ""));
    const item = withAttributes(element("li", "", content(block, pictures)), { value: tag === "ol" ? block.number || 0 : null });
    items.push(list.appendChild(item));
  }
  return root;
}
