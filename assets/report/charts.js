const PUBLISHED = "#c46f00";
/** Below this width, a point's name and figures stand above its mark. */
const NARROW_CHART = 600;
/** What fits a page. A taller chart repeats its axes. */
const TALLEST_STRIP = 850;
const PANEL = { narrowest: 220, plot: 100, left: 48, right: 16 };

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 */
function inGroups(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/**
 * @param {Point} point
 * @param {(value: number) => number} x
 * @param {number} y
 */
function pointMarks({ value, ci95, published }, x, y) {
  return [
    published === undefined ? [] : svg("path", { fill: PUBLISHED, d: `M${x(published)} ${y - 7}l7 7l-7 7l-7 -7z` }),
    ci95 ? svg("path", { stroke: ACCENT, "stroke-width": 2, fill: "none", d: `M${x(ci95[0])} ${y - 5}v10m0 -5H${x(ci95[1])}m0 -5v10` }) : [],
    value === undefined ? [] : svg("circle", { fill: ACCENT, cx: x(value), cy: y, r: 4 }),
  ];
}

/** @param {Point[]} points */
function plottedValues(points) {
  return points.flatMap(({ value, ci95, published }) => [value, published, ...(ci95 || [])])
    .flatMap((value) => (value === undefined ? [] : [value]));
}

/**
 * A row for each point: its value with the interval, and any published figure.
 * @param {Chart} chart
 * @param {number} width
 * @returns {Strip[]}
 */
function intervalStrips({ rate, points, valueAxis, labelAxis }, width) {
  const narrow = width < NARROW_CHART;
  const scale = rate ? 100 : 1;
  const ends = plottedValues(points).map((value) => scale * value);
  const figures = Math.max(...points.map(({ text }) => widthOf(text)));
  const names = narrow ? width - figures - 12
    : Math.min(0.38 * width, Math.max(1.1 * widthOf(labelAxis), ...points.map(({ label }) => widthOf(label))) + 2);
  const [left, right] = narrow ? [18, width - 18] : [names + 24, width - figures - 24];
  const x = axis(Math.min(...ends), Math.max(...ends), left, right, Math.max(3, (right - left) / 80));
  const [nameX, anchor] = narrow ? [0, "start"] : [names, "end"];
  const overGrid = { stroke: narrow ? "#fff" : "none", "stroke-width": 4, "paint-order": "stroke" };
  const heading = wrapped(labelAxis, names);
  const title = wrapped(valueAxis, right - left);
  /** @param {Point} point */
  const heightOf = ({ label }) => LINE * wrapped(label, names).length + (narrow ? 24 : 6);
  const strips = Math.ceil(sum(points.map(heightOf)) / TALLEST_STRIP);
  return inGroups(points, Math.ceil(points.length / strips)).map((group) => {
    const top = LINE * heading.length + 6;
    let bottom = top;
    const rows = group.map((point) => {
      const lines = wrapped(point.label, names);
      const y = bottom + 15;
      bottom += heightOf(point);
      return [
        svg("g", overGrid,
          textLines(lines, nameX, y, { "text-anchor": anchor }),
          svg("text", { class: "figures", x: width - 1, y, "text-anchor": "end", fill: FAINT }, point.text)),
        pointMarks(point, (value) => x(scale * value), narrow ? bottom - 11 : y - 4),
        narrow ? svg("line", { stroke: RULE, x1: 0, x2: width, y1: bottom, y2: bottom }) : [],
      ];
    });
    return {
      height: bottom + 26 + LINE * title.length,
      content: [textLines(heading, nameX, 14, { class: "axis-title", "text-anchor": anchor, "font-style": "italic" }),
        xAxis(x, top, bottom, title), rows],
    };
  });
}

/** @param {Table} table */
function intervalCharts(table) {
  return table.charts.filter(({ points }) => plottedValues(points).length > 0).map((chart) => {
    const published = chart.points.some((point) => "published" in point);
    const legend = "A dot is the figure measured here, and its bar the 95% interval." + (published ? " A diamond is the published figure." : "");
    const title = table.charts.length > 1 ? `${table.title}, ${chart.title}` : table.title;
    return [table.charts.length > 1 ? html("h3", {}, chart.title) : [],
      chartView({ ...table, title, about: `${chart.about} ${table.about}`.trim() }, `${chart.about} ${legend}`.trim(),
        (width) => intervalStrips(chart, width))];
  });
}

/**
 * One small chart for each spread, all on the same axes.
 * @param {Spread[]} spreads
 * @param {number} width
 * @param {{title: string, low: number, high: number, ticks: number}[]} axes The horizontal, then the vertical.
 * @param {(spread: Spread, x: Axis, y: Axis) => Content} plot
 * @returns {Strip[]}
 */
function panelStrips(spreads, width, [across, up], plot) {
  const inRow = Math.max(1, Math.min(Math.floor(width / PANEL.narrowest), Math.max(3, spreads.length)));
  const each = width / inRow;
  return inGroups(spreads, inRow).map((row) => {
    const names = row.map(({ name }) => wrapped(name, 0.9 * (each - PANEL.left)));
    const top = LINE * Math.max(...names.map((lines) => lines.length)) + 14;
    const bottom = top + PANEL.plot;
    const x = axis(across.low, across.high, PANEL.left, each - PANEL.right, across.ticks);
    const y = axis(up.low, up.high, bottom, top, up.ticks);
    return {
      height: bottom + 46,
      content: row.map((spread, at) => svg("g", { transform: `translate(${at * each} 0)` },
        textLines(names[at], PANEL.left, 16, { "font-weight": "bold" }),
        xAxis(x, bottom - 3, bottom, [across.title]), yAxis(y, PANEL.left, each - PANEL.right, up.title), plot(spread, x, y))),
    };
  });
}

/** @param {Results} report */
function distributions({ spreads, source }) {
  const low = Math.min(...spreads.map(({ scores }) => scores[0][0]));
  const high = Math.max(...spreads.map(({ scores }) => scores[scores.length - 1][0]));
  // Scores usually come in fives, and bins that are a multiple of that hold equally many of them.
  const bin = 5 * Math.ceil((high - low + 1) / 150);
  /** @param {number} score */
  const binOf = (score) => Math.floor(score / bin) * bin;
  /** @param {Spread} spread */
  const shares = ({ scores, games }) => {
    /** @type {Map<number, number>} */
    const bins = new Map();
    for (const [score, count] of scores) bins.set(binOf(score), (bins.get(binOf(score)) || 0) + (100 * count) / games);
    return bins;
  };
  const tallest = Math.max(...spreads.flatMap((spread) => [...shares(spread).values()]));
  const axes = [{ title: "score (points)", low: binOf(low), high: binOf(high) + bin, ticks: 4 },
    { title: "games (%)", low: 0, high: Math.min(tallest, 100), ticks: 4 }];
  return chartView({ title: "Score distributions", about: "", source },
    `The share of games that ended on each score, in steps of ${bin} points.`,
    (width) => panelStrips(spreads, width, axes, (spread, x, y) => [...shares(spread)].map(([from, share]) =>
      svg("rect", { fill: ACCENT, x: x(from), y: y(share), width: 0.9 * (x(bin) - x(0)), height: y(0) - y(share) },
        svg("title", {}, `${from} to ${from + bin - 1} points: ${counted(Math.round((share * spread.games) / 100))} of ${counted(spread.games)} games`)))));
}

/** @param {Results} report */
function reliabilityByRound({ spreads, source, reliability }) {
  const rounds = Math.max(5, ...spreads.map((spread) => spread.reliability.length));
  const axes = [{ title: "round", low: 0, high: rounds, ticks: 5 }, { title: "reliability", low: 0, high: 1, ticks: 2 }];
  return chartView({ title: "Reliability by round", about: "", source },
    `${reliability} A dot is the mean for the promises of one round. A larger dot stands for more promises.`,
    (width) => panelStrips(spreads, width, axes, (spread, x, y) => {
      const points = spread.reliability.map((point, at) => ({ ...point, round: at + 1 })).filter(({ n }) => n > 0);
      if (points.length === 0) return svg("text", { x: x(0) + 8, y: y(0.7), fill: FAINT }, "made no promise");
      const most = Math.max(...points.map(({ n }) => n));
      return [
        svg("polyline", { stroke: ACCENT, "stroke-width": 2, fill: "none", points: points.map(({ round, mean }) => [x(round), y(mean)]).join(" ") }),
        points.map(({ round, mean, text, n }) => svg("circle", { fill: ACCENT, cx: x(round), cy: y(mean), r: 2 + 4 * Math.sqrt(n / most) },
          svg("title", {}, `Round ${round}: ${text} over ${counted(n)} promises`))),
      ];
    }));
}
