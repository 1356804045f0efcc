// The experimenter's monitor. Whatever comes from the server goes in as text, never as markup.
"use strict";

const REFRESH_MS = 1000;
const MORE_SECONDS = 60;
const TINTS = {
  red: "#d9695a", yellow: "#f0cf63", gray: "#a9adb0", grey: "#a9adb0", blue: "#6b9bd6",
  green: "#72b37e", purple: "#a584c9", orange: "#ec9d55",
};
const STAGES = { lobby: "waiting for a partner", payment: "finished" };
const PHASES = {
  propose: "proposal", respond: "response", transfer: "transfer", move: "movement", over: "over",
};

const byId = (id) => document.getElementById(id);
const rows = new Map();
let paused = false;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function alarm(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

// The token stays after the "#", which a browser sends to nobody.
async function call(path, options = {}) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}` };
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error("The server does not answer. This page carries on once it is back.");
  });
  if (response.status === 401) {
    throw new Error("The token is missing or wrong. Open the whole link that the server printed.");
  }
  if (!response.ok) throw new Error(`Not done: ${await response.text()}.`);
  return response;
}

async function attempt(action) {
  alarm("refusal", "");
  try {
    await action();
  } catch (error) {
    alarm("refusal", error.message);
  }
}

function command(body) {
  return attempt(async () => {
    const response = await call("/api/command", { method: "POST", body: JSON.stringify(body) });
    show(await response.json());
  });
}

async function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await call("/api/data.zip")).blob());
  link.download = "study-data.zip";
  link.click();
}

function clock(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

function stageOf(subject, status) {
  if (!subject.stage) return "";
  if (subject.stage !== "game") return STAGES[subject.stage] ?? subject.stage;
  const game = `game ${subject.game} of ${status.games_each}`;
  if (subject.phase === "over") return `${game}: over`;
  if (!subject.awaited) return `${game}: waiting for the partner`;
  const left = "seconds_left" in subject ? `, ${clock(subject.seconds_left)} left` : "";
  return `${game}: deciding (${PHASES[subject.phase]}${left})`;
}

function connectionOf(subject) {
  if (subject.connected) return ["connected", "connected"];
  if (!subject.stage) return ["not arrived", "quiet"];
  return subject.ending === "none" ? ["lost", "lost"] : ["gone", "quiet"];
}

// Rows are kept from one refresh to the next, so that a button stays under the pointer.
function makeRow(code) {
  const button = (name, label, question) => {
    const made = element("button", name, label);
    made.addEventListener("click", () => {
      if (!question || confirm(question)) command({ command: name, code, seconds: MORE_SECONDS });
    });
    return made;
  };
  const cells = Array.from({ length: 7 }, () => element("td", ""));
  const row = element("tr", "", ...cells, element("td", "",
    button("more_time", "+1 min"),
    button("move_on", "Move on", `Move ${code} on? This skips the page, ends the wait, or takes the default action.`),
    button("remove", "Remove", `Remove ${code}? They are debriefed and paid, and cannot come back.`),
    button("erase", "Erase", `Erase ${code}'s answers and games for good? This cannot be undone.`)));
  row.id = code;
  cells[6].className = "number";
  byId("subjects").append(row);
  rows.set(code, row);
  return row;
}

function showSubject(subject, status) {
  const row = rows.get(subject.code) ?? makeRow(subject.code);
  const active = subject.ending === "none";
  const [connection, look] = connectionOf(subject);
  const notes = [subject.simulated ? "simulated" : "", active ? "" : subject.ending, ...(subject.flags ?? [])];
  [
    subject.code, connection, subject.condition ?? "", stageOf(subject, status),
    active && subject.stage ? clock(subject.seconds) : "",
    notes.filter(Boolean).join(", ").replaceAll("_", " "),
    subject.pay && status.currency ? `${subject.pay} ${status.currency}` : "",
  ].forEach((text, column) => {
    if (row.cells[column].textContent !== text) row.cells[column].textContent = text;
  });
  row.cells[1].className = look;
  const playing = subject.stage === "game" && subject.phase !== "over";
  const enabled = {
    more_time: subject.stage === "lobby" || playing,
    move_on: playing ? subject.awaited : subject.stage && !["consent", "payment"].includes(subject.stage),
    remove: active,
    erase: subject.stage && subject.ending !== "erased",
  };
  for (const button of row.querySelectorAll("button")) button.disabled = !enabled[button.className];
}

const pawn = (seat) => element("span", `pawn seat-${seat}`, String(seat));

function drawBoard(scenario, state) {
  const board = element("div", "board");
  board.style.gridTemplateColumns = `repeat(${scenario.board.rows[0].length}, 1fr)`;
  scenario.board.rows.forEach((letters, y) => [...letters].forEach((letter, x) => {
    const here = ([atX, atY]) => atX === x && atY === y;
    const square = element("div", scenario.players.some((player) => here(player.goal)) ? "square goal" : "square",
      ...state.players.flatMap((player, seat) => (here(player.position) ? [pawn(seat)] : [])));
    square.title = scenario.colors[letter];
    square.style.backgroundColor = TINTS[square.title] ?? square.title;
    board.append(square);
  }));
  return board;
}

function drawGame(game, status) {
  const seats = game.seats.map((seat, number) => {
    const chips = Object.entries(game.state.players[number].chips).map(([color, count]) => `${count} ${color}`);
    return element("p", "", pawn(number), " ", element("b", "", seat.name),
      ` ${seat.score} points${seat.awaited ? ", deciding" : ""}`, element("div", "quiet", chips.join(", ")));
  });
  const chat = game.chat.map((line) => element("p", "chat", pawn(line.seat), " ", element("bdi", "", line.text)));
  return element("article", "game",
    element("h3", "", `Game ${game.id}, round ${game.state.round}: ${PHASES[game.state.phase]}`),
    drawBoard(status.boards[game.board], game.state), ...seats, ...chat);
}

function show(status) {
  paused = status.paused;
  document.title = `${status.study} - Trails monitor`;
  byId("study").textContent = status.study;
  byId("rehearsal").hidden = !status.rehearsal;
  byId("paused").hidden = !paused;
  byId("pause").textContent = paused ? "Resume" : "Pause";
  byId("main").hidden = byId("controls").hidden = false;
  const count = (holds) => status.subjects.filter(holds).length;
  byId("counts").textContent = `${count((subject) => subject.stage)} of ${status.subjects.length} arrived, `
    + `${count((subject) => subject.connected)} connected, ${count((subject) => subject.ending !== "none")} finished`;
  byId("running").textContent = `${status.running} running`
    + (status.running > status.games.length ? `, the oldest ${status.games.length} shown` : "");
  for (const subject of status.subjects) showSubject(subject, status);
  byId("games").replaceChildren(...status.games.map((game) => drawGame(game, status)));
}

async function refresh() {
  try {
    show(await (await call("/api/status")).json());
    alarm("trouble", "");
  } catch (error) {
    alarm("trouble", error.message);
  }
  setTimeout(refresh, REFRESH_MS);
}

byId("pause").addEventListener("click", () => command({ command: paused ? "resume" : "pause" }));
byId("more-time").addEventListener("click", () => command({ command: "more_time", seconds: MORE_SECONDS }));
byId("download").addEventListener("click", () => attempt(download));
refresh();
