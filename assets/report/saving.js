// What leaves the page takes its caption along.

/** For each size of type: the ems in a line of the article class, and the letters that can be fitted into it. */
const LATEX_SIZES = [{ name: "footnotesize", ems: 40.4, letters: 86 }, { name: "scriptsize", ems: 43.1, letters: 94 }];
/** In ems. */
const LATEX_LETTER = 0.48;
const LATEX_GAP = 0.5;
const LATEX_ESCAPES = new Map(Object.entries({
  "\\": "\\textbackslash{}", "^": "\\textasciicircum{}", "~": "\\textasciitilde{}", "<": "\\textless{}",
  ">": "\\textgreater{}", "|": "\\textbar{}", '"': "''", "`": "\\textasciigrave{}", "[": "{[}", "]": "{]}", "*": "{*}",
  "≥": "$\\geq$", "≤": "$\\leq$", "≠": "$\\neq$", "≈": "$\\approx$", "−": "$-$",
}));

/** @param {Captioned} captioned */
function captionText({ title, about, source }) {
  return `${title}. ${about} ${source}`;
}

/**
 * @param {string} title
 * @param {string} extension
 * @param {string} text
 */
function save(title, extension, text) {
  const name = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) || ["report"]).join("-").slice(0, 80);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * The rows for a spreadsheet: an interval's ends have a column each, and no text can be taken for a formula.
 * @param {Table} table
 */
function sheetRows(table) {
  const columns = columnsOf(table);
  /** @param {string} cell */
  const safe = (cell) => (/^\s*[-+=@]/.test(cell) && !/^-[\d.]+%?$/.test(cell) ? `'${cell}` : cell);
  return table.rows.map((row, line) => columns.flatMap(({ at, figures }) => {
    const cell = figures && row[at] === "-" ? "" : row[at];
    if (!figures || !/^[\d.]+% interval$/.test(table.rows[0][at])) return [cell];
    if (line === 0) return [`${cell}, low`, `${cell}, high`];
    return cell ? cell.split(" to ") : ["", ""];
  }).concat(line === 0 ? "caption" : line === 1 ? captionText(table) : "").map(safe));
}

/**
 * @param {Table} table
 * @param {string} separator
 */
function separated(table, separator) {
  /** @param {string} cell */
  const quoted = (cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return sheetRows(table).map((row) => row.map(quoted).join(separator) + "\r\n").join("");
}

/**
 * The byte order mark tells a spreadsheet that it is UTF-8.
 * @param {Table} table
 */
function toCsv(table) {
  return "\ufeff" + separated(table, ",");
}

/** @param {string} text */
function latexText(text) {
  return text.replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\^~<>|"`[\]*{}$&#_%≥≤≠≈−]/g, (letter) => LATEX_ESCAPES.get(letter) || `\\${letter}`)
    .replace(/-(?=-)/g, "-{}").replace(/(?<=^| )''(?=\S)/g, "``");
}

/** @param {string} text */
function latexCell(text) {
  return pieces(text).map(latexText).reduce((cell, piece) => cell + (cell.endsWith(" ") ? "" : "\\allowbreak{}") + piece);
}

/**
 * The columns' widths, in ems. They narrow to fit the line, and any spare room goes to those that would wrap.
 * @param {Column[]} columns
 * @param {number} line
 */
function latexWidths(columns, line) {
  const room = line - LATEX_GAP * (columns.length - 1);
  const least = columns.map(({ width }) => LATEX_LETTER * (width + 1));
  const wanted = columns.map(({ width, unwrapped }) => LATEX_LETTER * (unwrapped - width));
  const spare = room - sum(least);
  if (spare <= 0) return least.map((width) => (width * room) / sum(least));
  const granted = Math.min(1, spare / sum(wanted));
  return least.map((width, at) => width + granted * wanted[at]);
}

/** @param {Table} table */
function toLatex(table) {
  const [larger, smaller] = LATEX_SIZES;
  const size = columnBlocks(table, larger.letters).length > 1 ? smaller : larger;
  const blocks = columnBlocks(table, size.letters);
  const tables = blocks.map((block, part) => {
    const [header, ...rows] = table.rows.map((row, line) => block.map(({ at, figures }) =>
      (figures && line > 0 ? latexText(row[at]).replace(/-(?=\d)/g, "$$-$$") : latexCell(row[at]))).join(" & ") + " \\\\");
    const formats = latexWidths(block, size.ems).map((width, at) =>
      `>{\\ragged${block[at].figures ? "left" : "right"}\\arraybackslash}p{${width.toFixed(2)}em}`);
    const title = table.title + blockNote(part, blocks.length);
    const head = ["\\toprule", header, "\\midrule"];
    return [
      `\\begin{longtable}{@{}${formats.join("")}@{}}`,
      `\\caption{${latexText(title)}} \\\\`,
      ...head, "\\endfirsthead", ...head, "\\endhead", rows.join("\n"), "\\bottomrule", "\\end{longtable}",
    ].join("\n");
  });
  return ["% Needs \\usepackage{array,booktabs,longtable}",
    `{\\${size.name}\\setlength{\\tabcolsep}{${LATEX_GAP / 2}em}\\setlength{\\LTcapwidth}{\\linewidth}`,
    // LaTeX first sets a caption in one line, and stops at one of a few thousand letters. A note has no such limit.
    ...tables, `\\noindent\\emph{Note.} ${latexText(`${table.about} ${table.source}`)}\\par`, "}", ""].join("\n");
}

/**
 * Copies the whole table: formatted for a document, and with tabs as plain text.
 * @param {Table} table
 */
function copyTable(table) {
  const [header, ...rows] = sheetRows(table).map((row) => row.slice(0, -1));
  const body = html("tbody");
  for (const row of rows) body.append(html("tr", {}, row.map((cell) => html("td", {}, cell))));
  const markup = html("table", {}, html("thead", {}, html("tr", {}, header.map((cell) => html("th", {}, cell)))), body);
  document.addEventListener("copy", (event) => {
    event.stopPropagation();
    setClipboard(event, separated(table, "\t"), html("p", {}, captionText(table)).outerHTML + markup.outerHTML);
  }, { once: true, capture: true });
  // Unlike navigator.clipboard, it also works on a page that is served over plain HTTP.
  document.execCommand("copy");
}

/**
 * @param {ClipboardEvent} event
 * @param {string} text
 * @param {string} markup
 */
function setClipboard(event, text, markup) {
  if (!event.clipboardData) return;
  event.clipboardData.setData("text/plain", text);
  event.clipboardData.setData("text/html", markup);
  event.preventDefault();
}

/**
 * Adds the caption to a selection of several cells.
 * @param {ClipboardEvent} event
 * @param {Table} table
 */
function captionSelection(event, table) {
  const selection = getSelection();
  if (!selection || selection.rangeCount === 0) return;
  const chosen = selection.getRangeAt(0).cloneContents();
  if (!chosen.querySelector("td, th") || chosen.querySelector("caption, table")) return;
  setClipboard(event, `${captionText(table)}\n${selection}`,
    html("p", {}, captionText(table)).outerHTML + html("table", {}, chosen).outerHTML);
}
