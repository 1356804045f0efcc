// Agents' names and chat are anyone's text, so the page is built from nodes and never from markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity));
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function picture(width, height, label, ...children) {
  const viewBox = `0 0 ${width} ${height}`;
  return svg("svg", { width, height, viewBox, role: "img", "aria-label": label }, children);
}

function textTable([header, ...rows]) {
  const isNumber = (cell) => /^[-<\d.,% ]*( to [-\d.%]+)?$/.test(cell);
  const classes = header.map((_, i) => (rows.every((row) => isNumber(row[i])) ? "number" : ""));
  const line = (tag, row) => html("tr", {}, row.map((c, i) => html(tag, { class: classes[i] }, c)));
  const body = html("tbody");
  for (const row of rows) body.append(line("td", row));
  return html("div", { class: "scroll" },
    html("table", {}, html("thead", {}, line("th", header)), body));
}
