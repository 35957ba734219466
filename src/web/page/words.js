// What the page says about a game.

/** From this side on, places are named as gomoku players name them. */
const LETTERED_SIDE = 10;

/** @typedef {[number, number]} Cell */

/** How the rows, columns and cells of a board are named. */
export function names({ rows, cols }, wantsLetters) {
  const hasLetters = wantsLetters || Math.max(rows, cols) >= LETTERED_SIDE;
  const row = (at) => `${hasLetters ? rows - at : at}`;
  const col = (at) => (hasLetters ? "abcdefghijklmnopqrst"[at] : `${at}`);
  return { hasLetters, row, col, cell: ([r, c]) => (hasLetters ? col(c) + row(r) : `row ${r}, column ${c}`) };
}

export const people = ({ computer }, { symbols }) => symbols.map((_, index) => index + 1).filter((player) => !computer.includes(player));

/** The visitor's player, if they have just one. */
export const yourSide = (entry, status) => entry.side ?? (people(entry, status).length === 1 ? people(entry, status)[0] : undefined);

export const moverOf = ({ cells }, [row, col]) => cells[row][col];

const result = ({ state, winner, symbols }) => (state === "draw" ? "A draw" : `${symbols[winner - 1]} wins`);

/** A game's line in the list of games. */
export function title({ computer, level, origin }, { status, moves }) {
  const { rows, cols, k, rules, symbols, state } = status;
  const seats = symbols.map((symbol, index) => (computer.includes(index + 1) ? `${symbol} (${level})` : symbol)).join(" v ");
  const source = { link: "From a link", branch: "Played on" }[origin];
  const facts = [[`${rows}×${cols}`, `${k} in a row`, ...rules].join(", ").replace("misere", "misère"), seats, `${moves.length} move${moves.length === 1 ? "" : "s"}`];
  return [...facts, state === "playing" ? "Unfinished" : result(status), source].filter(Boolean).join(" · ");
}

/** @param {import("./table.js").Table} table */
export function headline({ entry, view: { status, moves }, shown }) {
  const you = yourSide(entry, status);
  const next = status.symbols[status.next - 1];
  if (shown < moves.length) return shown ? `Move ${shown} of ${moves.length}` : "The start";
  if (status.state === "won" && status.winner === you) return "You win!";
  if (status.state !== "playing") return result(status);
  if (entry.computer.includes(status.next)) return `${next} is thinking…`;
  return status.next === you ? `Your move, ${next}` : `${next} to move`;
}

/** What the analysis says of the move that is shown, if it found fault with it. */
function verdict({ view: { status, moves }, shown, analysis, names }) {
  const { suggested, allowed, missed, is_proved: isProved } = analysis?.moves[shown - 1] ?? {};
  const advice = suggested && `${isProved ? "Better was" : "By estimate, better was"} ${names.cell(suggested)}: choose it to play on.`;
  const better = (allowed ? [`It ${allowed}.`, advice] : [advice, missed]).filter(Boolean).map((text) => ` ${text}`).join("");
  if (analysis?.losing !== shown) return better;
  const loser = status.symbols[moverOf(status, moves[shown - 1]) - 1];
  if (isProved) return ` This move lost the game for ${loser}.${better}`;
  return suggested ? ` This looks like the move that lost for ${loser}.${better}` : ` After this move the game was lost for ${loser}.${better}`;
}

/** @param {import("./table.js").Table} table */
export function detail(table) {
  const { entry, view: { status, moves, goal, ending }, shown, analysis, isAnalysing, names } = table;
  const last = moves[shown - 1];
  const played = last ? `${status.symbols[moverOf(status, last) - 1]} played ${names.cell(last)}.${verdict(table)}` : "";
  if (shown < moves.length) return played;
  const isFriendsTurn = entry.side && status.next && status.next !== entry.side;
  const label = isFriendsTurn ? "Choose Share, and send your friend the link." : !entry.side && entry.origin !== "own" && "This game is not scored.";
  if (status.state === "playing") return [label, played, goal, !last && "Choose a cell to start."].filter(Boolean).join(" ");
  const review = isAnalysing ? "Looking through the game…" : analysis?.was_lost_from_start && "With best play it was lost from the start.";
  return [ending, label, played, review].filter(Boolean).join(" ");
}
