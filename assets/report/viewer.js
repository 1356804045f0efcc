const LONGEST_NAME_IN_LOG = 24;
const ENDINGS = new Map(Object.entries({
  goal: "a player is at its goal", dormant: "a player has not moved for too long",
  aborted: "it was stopped", rounds: "the last round is over",
}));

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length <= LONGEST_NAME_IN_LOG ? name : `${letters.slice(0, 11).join("")}…${letters.slice(-12).join("")}`;
}

/**
 * The players' names as the log has them: without what follows in brackets, and short, if they then still differ.
 * @param {string[]} players
 */
function logNames(players) {
  const names = players.map((name) => shortened(name.replace(/ \([^(]*\)$/, "")));
  return names[0] === names[1] ? players : names;
}

/** @param {string} text */
function stderrView(text) {
  return html("pre", { tabindex: 0, "aria-label": "The end of the program's stderr" }, text);
}

/**
 * A step in words: a line for each seat that acts in it.
 * @param {Game} game
 * @param {Step} step
 */
function stepView({ players, board, steps }, step) {
  const names = logNames(players);
  const defaulted = step.defaulted || [];
  /** @type {(seat: number, ...words: Content[]) => Element} */
  const line = (seat, ...words) => html("div", {}, seatBadge(seat), " ", html("bdi", {}, names[seat]), " ", words,
    defaulted.includes(seat) ? [" ", html("span", { class: "tag" }, "by default")] : []);
  switch (step.type) {
    case "pass": return line(step.seat, "passes");
    case "offer": return line(step.seat, `offers ${chipsText(step.give)} for ${chipsText(step.get)}`);
    case "response": return line(step.seat, step.accept ? "accepts" : "rejects");
    case "transfer":
      if (!step.promised && defaulted.length === 0 && step.sent.every((chips) => Object.keys(chips).length === 0))
        return html("div", { class: "faint" }, "There is no agreement, and no chips are sent.");
      return step.sent.map((chips, seat) => {
        const sends = `sends ${chipsText(chips)}`;
        if (!step.promised || !step.kept) return line(seat, sends, ", with no agreement");
        const promised = `promised ${chipsText(step.promised[seat])} and ${sends}`;
        return line(seat, promised, step.kept[seat] ? [] : [" ", html("span", { class: "tag broken" }, "promise broken")]);
      });
    case "move": return step.to.map((to, seat) => line(seat, to ? `steps to ${squareText(to)}` : "stays"));
    case "chat": return line(step.seat, "says: ", html("bdi", {}, step.text));
    case "advice": return html("div", { class: "faint" }, line(step.seat, "is advised: ", html("bdi", {}, step.text)));
    case "fault": return [line(step.seat, html("span", { class: "tag broken" }, "forfeits"), ": ", html("bdi", {}, step.text)),
      step.stderr ? stderrView(step.stderr) : []];
    case "end": return [html("div", {}, `The game ends: ${ENDINGS.get(step.reason) || step.reason}.`),
      step.scores.map((score, seat) => line(seat, `scores ${score}`, step.payoffs ? `, for a payoff of ${step.payoffs[seat]}` : "",
        steps.some((other) => other.type === "fault" && other.seat === seat)
          ? `, but forfeited. Its starting score was ${board.start[seat].score}.` : ""))];
  }
}

/**
 * The board and the players after so many steps.
 * @param {Game} game
 * @param {number} count
 */
function positionView({ board, steps, players, simulated, settled }, count) {
  const states = [board.start, ...steps.slice(0, count).flatMap((step) => (step.players ? [step.players] : []))];
  const over = count > 0 && steps[count - 1].type === "end";
  const walked = players.map((_, seat) => states.map((state) => state[seat].position));
  return [
    drawBoard(board, Math.min(460, innerWidth - 50), walked, over ? settled : undefined),
    states[states.length - 1].map((player, seat) => html("div", { class: "player" }, seatBadge(seat), html("div", {},
      html("bdi", {}, html("b", {}, players[seat])), `${simulated[seat] ? ", a simulated person," : ""} at ${squareText(player.position)}`,
      html("div", { class: "faint" },
        `${over ? "score" : "score if it ended now"}: ${player.score}, running reliability: ${player.reliability}, `,
        `rounds without a move: ${player.dormant}`),
      holdings(board, player, seat)))),
  ];
}

/**
 * One game, to step through. It opens at its first forfeit, if it has one.
 * @param {Game} game
 * @param {number} [seat] Only this seat's forfeit counts.
 */
function gameView(game, seat) {
  const slider = html("input", { type: "range", min: 0, max: game.steps.length, "aria-label": "Step" });
  const back = button("Back", () => show(slider.valueAsNumber - 1));
  const next = button("Next", () => show(slider.valueAsNumber + 1));
  const state = html("div");
  const lines = [html("li", {}, "The game begins."), ...game.steps.map((step, at) => html("li", {},
    step.round && (at === 0 || step.round !== game.steps[at - 1].round) ? html("b", { class: "round" }, `Round ${step.round}`) : [],
    stepView(game, step)))];
  const log = html("ol", { class: "log", tabindex: 0, "aria-label": "What happened" }, lines);
  const reveal = () => {
    const { offsetTop, offsetHeight } = lines[slider.valueAsNumber];
    log.scrollTop = Math.min(offsetTop, Math.max(log.scrollTop, offsetTop + offsetHeight - log.clientHeight));
  };
  /** @param {number} count */
  const show = (count) => {
    slider.valueAsNumber = count;
    back.disabled = count === 0;
    next.disabled = count === game.steps.length;
    lines.forEach((line, at) => line.classList.toggle("now", at === count));
    state.replaceChildren(html("div", {}, positionView(game, count)));
    reveal();
  };
  lines.forEach((line, at) => (line.onclick = () => show(at)));
  slider.oninput = () => show(slider.valueAsNumber);
  new ResizeObserver(reveal).observe(log);
  show(game.steps.findIndex((step) => step.type === "fault" && (seat === undefined || step.seat === seat)) + 1);
  return html("div", {}, html("h3", {}, `${game.name}, on ${game.board.name}`),
    html("div", { class: "game" }, state, html("div", {}, html("div", { class: "controls" }, back, next, slider), log)),
    html("p", { class: "small faint" }, `${game.board.rules} ${boardLegend([game.board])} A dotted line is the walk that a player's chips pay for at the end. `,
      game.steps.some(({ defaulted }) => defaulted && defaulted.length > 0)
        ? '"By default" marks an action that was taken for a player who had forfeited or run out of time.' : ""));
}

/**
 * @param {Shelf[]} shelves
 * @param {Link[]} links
 */
function gameViewer(shelves, links) {
  const chooser = html("select", { "aria-label": "Game" }, links.map(({ title }) => html("option", {}, title)));
  const frame = html("div");
  const show = async () => {
    const chosen = chooser.selectedIndex;
    const game = await gameAt(shelves, links[chosen].slot);
    if (chosen === chooser.selectedIndex) frame.replaceChildren(gameView(game, links[chosen].seat));
  };
  chooser.onchange = show;
  show();
  return html("div", { class: "viewer" }, chooser, frame);
}

/**
 * Opens games over the page, which keeps its place. Printing then gives the game alone.
 * @param {Shelf[]} shelves
 * @param {string} title
 * @param {Link[]} links
 */
function openGames(shelves, title, links) {
  const dialog = html("dialog", { "aria-label": title });
  fill(dialog, {}, [button("Close", () => dialog.close()), html("h2", {}, title), gameViewer(shelves, links)]);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
