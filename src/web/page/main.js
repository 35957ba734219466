// Joins the table to the board, the panel and the dialogs.

import { Board } from "./board.js";
import { offerRescue, showRecent, showSharing } from "./dialogs.js";
import { byId, guardDoubleClicks } from "./dom.js";
import { latestOwn } from "./games.js";
import { drawPanel, excuses } from "./panel.js";
import { editSettings } from "./settings.js";
import { onChangeElsewhere, read } from "./storage.js";
import { Table } from "./table.js";

const table = new Table(draw);
const board = new Board(byId("board"), tap);

/** Where cells are too small for a finger, the first tap only points. */
function tap([row, col], isUnsure) {
  const { move, refusal } = table.view.taps[row][col];
  if (table.hindrance || refusal) table.say(table.hindrance || refusal);
  else if (isUnsure && `${table.note.cell}` !== `${move}`) table.say(`Tap again to play ${table.names.cell(move)}.`, move);
  else table.play(move);
}

function draw() {
  const focused = document.activeElement;
  drawPanel(table);
  if (!table.view) return;
  const { entry, view: { status, moves, taps, falls }, shown, note, analysis, isAtEnd } = table;
  const cells = status.cells.map((row) => [...row]);
  for (const [row, col] of moves.slice(shown)) cells[row][col] = null;
  const waiting = isAtEnd ? entry.waiting : undefined;
  if (waiting && cells[waiting[0]]?.[waiting[1]] === null) cells[waiting[0]][waiting[1]] = status.next;
  board.draw({
    cells,
    falls,
    waiting,
    names: table.names,
    symbols: status.symbols,
    winning: isAtEnd ? status.line : [],
    last: moves[shown - 1],
    pointed: note.cell ?? analysis?.moves[shown - 1]?.suggested,
    taps: isAtEnd ? taps : [],
    isOpen: !table.hindrance,
  });
  // The keyboard's focus would be lost with the button that had it.
  if (focused.closest("aside [hidden]")) board.focus();
}

const actions = {
  undo: () => table.undo(),
  hint: () => table.hint(),
  branch: () => table.branch(),
  resume: () => table.show(latestOwn()),
  again: () => {
    table.again();
    board.focus();
  },
  new: () => editSettings(read().settings ?? table.offer.settings, (...form) => table.start(...form)),
  games: () => showRecent(table.entry.id, (entry) => table.show(entry)),
  share: () => {
    table.share();
    showSharing(table.view.game);
  },
  losing: () => table.step(table.analysis.losing),
  first: () => table.step(0),
  back: () => table.step(table.shown - 1),
  forward: () => table.step(table.shown + 1),
  last: () => table.step(Infinity),
};

function press(id) {
  const excuse = table.view && excuses(table)[id];
  if (excuse) table.say(excuse);
  else if (table.view) actions[id]();
}

for (const id of Object.keys(actions)) byId(id).addEventListener("click", () => press(id));
byId("ply").addEventListener("input", ({ target }) => table.view && table.step(Number(target.value)));

const STEP_KEYS = new Map([[",", "back"], [".", "forward"], ["<", "first"], [">", "last"]]);
addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.ctrlKey || document.querySelector("dialog[open]")) return;
  if (STEP_KEYS.has(event.key)) press(STEP_KEYS.get(event.key));
  else if (event.key.startsWith("Arrow") && !event.target.matches(".cell, input")) board.focus();
  else return;
  event.preventDefault();
});

addEventListener("hashchange", () => table.view && table.followLink());
onChangeElsewhere(() => table.view && table.refresh());
guardDoubleClicks();
offerRescue(draw);
table.load();
