// The list of games, and the scores that their results make.

import { newId, read, update } from "./storage.js";
import { title } from "./words.js";

/** Past this many, the finished game that was played longest ago goes; if none is finished, the oldest. */
export const MOST_GAMES = 100;

/** @type {(id: string) => import("./storage.js").Entry | undefined} */
export const find = (id) => read().games.find((entry) => entry.id === id);

/** The game of the visitor's own that was last played. */
export const latestOwn = () => read().games.find(({ origin }) => origin === "own");

/** Each kind of board and line-up has its own score, however the symbols were dealt. */
function scoreKey({ computer, level, undealt }, { rows, cols, k, rules, symbols }) {
  const seats = (undealt ?? symbols).map((symbol, index) => (computer.includes(index + 1) ? `${symbol}=${level}` : symbol));
  return [`${rows}x${cols} k=${k}`, ...rules, seats.join(",")].join(" ");
}

/** The ties, and then each player's wins. */
export const score = (entry, status) => read().scores[scoreKey(entry, status)] ?? [];

function putFirst(saved, entry) {
  // An empty board is not worth keeping once another game has begun.
  saved.games = [entry, ...saved.games.filter(({ id, isBlank, waiting }) => id !== entry.id && (!isBlank || waiting))];
  if (saved.games.length > MOST_GAMES) saved.games.splice(saved.games.findLastIndex(({ isOver }, index) => isOver && index > 0), 1);
}

/** Stores a game as `view` has it. A result counts once, and for as long as the game is over. */
export function store(entry, view) {
  return update((saved) => {
    const { status, game, moves } = view;
    const counted = status.state === "playing" || entry.origin !== "own" ? null : status.winner ?? 0;
    const { counted: before = counted } = saved.games.find(({ id }) => id === entry.id) ?? entry;
    if (before !== counted) {
      const score = (saved.scores[scoreKey(entry, status)] ??= Array(status.players + 1).fill(0));
      if (before !== null) score[before] = Math.max(0, score[before] - 1);
      if (counted !== null) score[counted] += 1;
    }
    const isBlank = moves.length === 0 && status.moves === 0;
    const stored = { ...entry, game, counted, isBlank, isOver: status.state !== "playing", title: title(entry, view), at: Date.now() };
    putFirst(saved, stored);
    return stored;
  });
}

/** A game that is not in the list yet. */
export const begin = (view, fields) => store({ id: newId(), counted: null, ...fields }, view);

/** Changes a game's other fields, and leaves its moves as they are stored. */
export function amend(entry, fields) {
  return update((saved) => {
    const stored = { ...(saved.games.find(({ id }) => id === entry.id) ?? entry), ...fields };
    putFirst(saved, stored);
    return stored;
  });
}
