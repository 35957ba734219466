// What stands beside the board: the words, the scores, the graph and the buttons.

import { byId, element, setText, shape } from "./dom.js";
import { latestOwn, score } from "./games.js";
import { warning } from "./storage.js";
import { detail, headline, moverOf, yourSide } from "./words.js";

function drawScores({ entry, view: { status } }) {
  const counts = score(entry, status);
  const card = (name, kind, count, attributes) => {
    const item = element("li", "", attributes);
    item.append(element("b", name), element("span", entry.origin === "own" ? count ?? 0 : "–"), element("small", kind));
    return item;
  };
  const cards = status.symbols.map((symbol, index) => {
    const player = index + 1;
    // A score belongs to a seat, whichever symbol was dealt to it.
    const person = player === yourSide(entry, status) ? "you" : entry.side ? "friend" : `player ${player}`;
    const kind = entry.computer.includes(player) ? `computer, ${entry.level}` : person;
    return card(symbol, kind, counts[player], { "data-player": player, ...(player === status.next && { "aria-current": "true" }) });
  });
  byId("scores").replaceChildren(...cards, card("=", "ties", counts[0]));
}

/** Player 1's expected share of the point after each move, filled from below in that player's colour. */
function drawGraph({ view: { moves, status }, shown, analysis }) {
  const x = (ply) => (100 * ply) / Math.max(1, moves.length);
  const line = (ply, kind) => shape("path", { class: kind, d: `M${x(ply)} 0V100` });
  const scores = analysis ? [analysis.moves[0].before, ...analysis.moves.map(({ after }) => after)] : [];
  const curve = scores.map((share, ply) => `L${x(ply)} ${100 - 100 * share}`).join("");
  const areas = analysis ? [[1, 100], [2, 0]].map(([player, edge]) => shape("path", { "data-player": player, d: `M0 ${edge}${curve}V${edge}z` })) : [];
  const losing = analysis?.losing ? [line(analysis.losing, "losing")] : [];
  byId("graph").replaceChildren(...areas, shape("path", { class: "even", d: "M0 50H100" }), ...losing, line(shown, "shown"));
  Object.assign(byId("ply"), { max: moves.length, value: shown });
  const share = analysis ? `, ${status.symbols[0]} scores ${analysis.moves[shown - 1]?.is_proved ? "" : "about "}${scores[shown].toFixed(2)}` : "";
  byId("ply").setAttribute("aria-valuetext", `Move ${shown} of ${moves.length}${share}`);
}

/** For each button that can be out of use: why it is, or nothing. */
export function excuses(table) {
  const { entry, view: { moves, status }, shown, analysis, isOver, isAtEnd } = table;
  const canUndo = moves.some((cell) => !entry.computer.includes(moverOf(status, cell)));
  const noLosingMove = () => {
    if (status.players > 2) return "Only a game of two players is looked through.";
    if (table.isAnalysing) return "Still looking through the game…";
    if (analysis?.was_lost_from_start) return "No move lost it: with best play it was lost from the start.";
    return isOver ? "No move lost this game." : "The game is not over yet.";
  };
  const [atStart, atEnd] = [shown === 0 && "This is the start.", isAtEnd && "This is the last position."];
  return {
    undo: !canUndo && "There is no move of yours to take back.",
    hint: table.hindrance || (isOver && "The game is over."),
    again: !isOver && "The game is not over yet. “New game” starts another, and keeps this one.",
    losing: !analysis?.losing && noLosingMove(),
    first: atStart,
    back: atStart,
    forward: atEnd,
    last: atEnd,
  };
}

/** @param {import("./table.js").Table} table */
export function drawPanel(table) {
  setText("unsaved", warning);
  setText("detail", table.note.text ?? (table.view ? detail(table) : ""));
  byId("detail").classList.toggle("error", Boolean(table.note.isError));
  if (!table.view) return;
  setText("headline", headline(table));
  setText("losing", table.isAnalysing ? "Looking…" : "The move that lost");
  drawScores(table);
  drawGraph(table);
  // Three buttons share one place, so that no other ever moves.
  const isAside = !table.isOver && table.entry.origin !== "own" && !table.entry.side && latestOwn();
  const primary = !table.isAtEnd ? "branch" : isAside ? "resume" : "again";
  for (const id of ["again", "branch", "resume"]) byId(id).hidden = id !== primary;
  // Unlike `disabled`, this leaves the keyboard's focus where it is, and lets a click be answered.
  for (const [id, excuse] of Object.entries(excuses(table))) byId(id).setAttribute("aria-disabled", Boolean(excuse));
}
